"""Games studied move by move, in Python: what each player could have done, and who was ahead."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from machine.base import limits, rng
from machine.base.faults import RuleError
from machine.language.check.rules import Reaction, Transition
from machine.language.check.tree import Clause, Expression
from machine.measure.simulate.python_engine import PythonEngine, Stopped
from machine.measure.simulate.trial import FIRED, PAYOFF, SHARED, UNFINISHED, WIN, Column, Trial
from machine.play import turns
from machine.play.legality import Move, sender
from machine.play.referee import Referee
from machine.play.run import Run
from machine.play.scripted import moves_of
from machine.play.state import State

STANDING_POINTS, REPLAY_POINTS = tuple(range(0, 100, 10)), (0, 20, 40, 60, 80, 90)
"""How far through a game's moves, in percent, the lead is read. A replay costs far more than a standing."""
TRANSITION, REACTION = "transition", "reaction"


class StudiedGame(NamedTuple):
    """One game, as the first of a trial's bots had it, wherever that sat."""

    seed: int
    bots: tuple[str, ...]
    finished: bool
    won: int
    shared: int
    payoff: int
    winners: int
    """How many seats won."""
    options: Counter[int]
    """How many of that bot's moves had each number of legal moves to choose from."""
    offered: set[str]
    """The commands that it could have sent when it could also have sent another."""
    chosen: set[str]
    """Those that it then did send."""
    fired: set[tuple[str, str]]
    """The kind and name of each rule that fired."""
    lead: tuple[bool, ...]
    """For each point of the game, whether it foretold the winner. Empty if not asked for, or if all or none won."""


class Study:
    """Gives the games of a trial, in which the bots move on a seat with each new deal. It can be pickled."""

    def __init__(self, trial: Trial, with_lead: bool = False) -> None:
        self._trial, self._with_lead = trial, with_lead
        self._students: dict[int, _Student] = {}

    def __call__(self, first: int, count: int) -> list[StudiedGame]:
        """`count` games, numbered from `first`. Raises `Stopped`."""
        return [self._game(game) for game in range(first, first + count)]

    def _game(self, game: int) -> StudiedGame:
        seat = (game + self._trial.seed) % len(self._trial.seatings)
        if seat not in self._students:
            self._students[seat] = _Student(self._trial.seatings[seat])
        try:
            return self._students[seat].study(game, seat, self._with_lead)
        except RuleError as fault:
            where = f"in game {game + 1:,}, whose own seed is {self._trial.seed_of(game)}"
            raise Stopped(f"{fault}\nThat stopped the run, {where}.") from None


class _Fired:
    """An observer that notes which rules fire."""

    def __init__(self) -> None:
        self.rules: set[tuple[str, str]] = set()

    def fired(self, rule: Transition | Reaction) -> None:
        self.rules.add((TRANSITION if isinstance(rule, Transition) else REACTION, rule.name))

    def judged(self, clause: Clause, held: bool) -> None:
        pass

    def leaving(self, state: State, player: int) -> None:
        pass


class _Student(PythonEngine):
    """Plays a game, and then goes through its moves again."""

    def __init__(self, trial: Trial) -> None:
        super().__init__(trial)
        self._fired = _Fired()
        self._reviewer = Referee(trial.rules, self._fired, silent=True)

    def study(self, game: int, seat: int, with_lead: bool) -> StudiedGame:
        trial, seed = self.trial, self.trial.seed_of(game)
        moves: list[Move] = []
        row = dict(zip(trial.columns, self.row(game, moves), strict=True))
        self._fired.rules = {(TRANSITION, one.name) for one in trial.rules.transitions if row[Column(FIRED, one.name)]}
        states = list(self._positions(seed, moves))
        ids = states[0].ids
        own = {name for name, bot in zip(ids, trial.bots, strict=True) if bot == trial.bots[seat]}
        options: Counter[int] = Counter()
        offered: set[str] = set()
        chosen: set[str] = set()
        for state, move in zip(states, moves, strict=False):
            player = sender(trial.rules, state, move)
            if player is not None and state.ids[player] in own:
                legal = {move, *self._legal(state, player)}
                options[len(legal)] += 1
                if len(commands := {one.command for one in legal}) > 1:
                    offered |= commands
                    chosen.add(move.command)
        winners = [name for place, name in enumerate(ids) if row.get(Column(WIN, place))]
        lead = self._lead(states, winners, seed) if with_lead and 0 < len(winners) < len(ids) else ()
        won, shared, payoff = (row[Column(measure, seat)] for measure in (WIN, SHARED, PAYOFF))
        results = not row[UNFINISHED], won, shared, payoff, len(winners)
        return StudiedGame(seed, trial.bots, *results, options, offered, chosen, self._fired.rules, lead)

    def _positions(self, seed: int, moves: Sequence[Move]) -> Iterator[State]:
        """The position before each move, and after the last."""
        state, _ = self._reviewer.start(seed)
        for line, _ in self.trial.opening:
            state, _ = self._reviewer.send(state, line)
        yield state
        for move in moves:
            state, _ = self._reviewer.play(state, move)
            yield state

    def _legal(self, state: State, player: int) -> list[Move]:
        commands = turns.commands_of(self.trial.rules, replace(state, asked=()), player)
        return moves_of(self._reviewer, Run(state, limits.LISTING_STEPS), player, commands, lambda move: 0)

    def _lead(self, states: Sequence[State], winners: Sequence[str], seed: int) -> tuple[bool, ...]:
        standing = self.trial.rules.simulation.standing
        stream, foretold = rng.draw(seed ^ rng.FIRST_MULTIPLIER)[1], []
        for percent in STANDING_POINTS if standing else REPLAY_POINTS:
            state = states[(len(states) - 1) * percent // 100]
            stream, bits = rng.draw(stream)
            if standing:
                leaders = self._leaders(state, standing)
                foretold.append(bool(leaders) and leaders[bits % len(leaders)] in winners)
            else:
                foretold.append(self._wins_again(state, winners[bits % len(winners)], bits))
        return tuple(foretold)

    def _leaders(self, state: State, standing: Expression) -> list[str]:
        read = {name: self._reviewer.value(replace(state, turn=one), standing) for one, name in enumerate(state.ids)}
        known = {name: value for name, value in read.items() if value is not None}
        return [name for name, value in known.items() if value == max(known.values())] or state.ids

    def _wins_again(self, state: State, winner: str, seed: int) -> bool:
        """Whether they win when the game is played on from there, with other shuffles and other draws for the bots."""
        if winner not in state.ids:  # they have left with their win
            return True
        shuffles, bots = rng.generators(seed)
        results = self._play(replace(state, shuffle_rng=shuffles, bot_rng=bots), None)
        return bool(results.get(Column(WIN, state.ids.index(winner))))
