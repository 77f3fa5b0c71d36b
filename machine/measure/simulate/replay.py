"""`--replay`: one simulated game as the commands that `play` would take."""

from collections import deque
from collections.abc import Iterator

from machine.bots.search import choose
from machine.measure.simulate.trial import Trial
from machine.play.notation import split, write_move
from machine.play.past import REMEMBERED, Ply, ply_of
from machine.play.referee import Referee


def commands(trial: Trial, seed: int) -> Iterator[str]:
    """The commands of the game with that seed of its own, up to the first that fails. Raises `RuleError`."""
    referee = Referee(trial.rules)
    state, _ = referee.start(seed)
    past: deque[Ply] = deque(maxlen=REMEMBERED)  # only `search` reads it
    for line, _ in trial.opening:
        yield line
        after, reply = referee.send(state, line)
        if not reply.accepted:
            return
        if trial.searches:
            past.append(ply_of(referee, state, referee.read(state, split(line))))
        state = after
    bots, moves = dict(zip(state.ids, trial.bots, strict=False)), 0
    while choice := choose(
        referee, [*past], state, {player: bots[name] for player, name in enumerate(state.ids) if name in bots}
    ):
        if moves == trial.max_moves:
            return
        yield write_move(trial.rules, state, choice.move)
        state, reply = referee.play(choice.state, choice.move)
        if not reply.accepted:
            return
        if trial.searches:
            past.append(ply_of(referee, choice.state, choice.move))
        moves += 1
    for line, _ in trial.closing:
        if not referee.statechart.takes(line.split()[0], state.phase):
            return
        yield line
        state, reply = referee.send(state, line)
        if not reply.accepted:
            return
