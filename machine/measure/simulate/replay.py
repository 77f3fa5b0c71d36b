"""`--replay`: one simulated game as the commands that `play` would take."""

from collections.abc import Iterator

from machine.measure.simulate.trial import Trial
from machine.play.notation import write_move
from machine.play.referee import Referee
from machine.session.choosing import choose
from machine.session.log import from_seed


def commands(trial: Trial, seed: int) -> Iterator[str]:
    """The commands of the game with that seed of its own, up to the first that fails. Raises `RuleError`."""
    referee = Referee(trial.rules)
    state, _ = referee.start(seed)
    log = from_seed(seed)
    for line, _ in trial.opening:
        yield line
        after, reply = referee.send(state, line)
        if not reply.accepted:
            return
        log = log.after(None, line)
        state = after
    bots, moves = dict(zip(state.ids, trial.bots, strict=False)), 0
    while choice := choose(
        referee, log, state, {player: bots[name] for player, name in enumerate(state.ids) if name in bots}
    ):
        if moves == trial.max_moves:
            return
        yield (line := write_move(trial.rules, state, choice.move))
        state, reply = referee.play(choice.state, choice.move)
        if not reply.accepted:
            return
        log = log.after(None, line)
        moves += 1
    for line, _ in trial.closing:
        if not referee.statechart.takes(line.split()[0], state.phase):
            return
        yield line
        state, reply = referee.send(state, line)
        if not reply.accepted:
            return
