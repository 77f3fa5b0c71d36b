"""The Python engine: whole games under the referee that every `Match` uses. It defines what a simulated game is."""

from collections import Counter
from dataclasses import replace

from machine.base.faults import Location, RuleError, error
from machine.bots.search import Decision
from machine.language.check.rules import Reaction, Transition
from machine.language.check.tree import Clause
from machine.measure.simulate.tally import PlainSheet
from machine.measure.simulate.trial import (
    CLOSED,
    DECISIONS,
    ENDING,
    FIRED,
    FORGETFUL,
    MOVES,
    OWN,
    READ,
    RESULTS,
    SHARED,
    UNFINISHED,
    WIN,
    Column,
    Trial,
)
from machine.play.events import FAULT, Reply
from machine.play.legality import Move
from machine.play.notation import write_move
from machine.play.referee import Referee
from machine.play.run import Run
from machine.play.state import State
from machine.session.choosing import choose
from machine.session.log import from_seed


class Stopped(Exception):
    """The rules failed in a game, or refused to set it up. Prints as the fault, with its file and line."""

    game = 0
    """That game's number, from 0."""


class PythonEngine:
    """Plays a trial's games, one at a time."""

    name = "python"

    def __init__(self, trial: Trial) -> None:
        self.trial, self._record = trial, _Record()
        self.reasons: Counter[str] = Counter()
        self._referee = Referee(trial.rules, self._record, silent=True)
        self._log, self._searches = from_seed(0), Counter[Column]()

    def __reduce__(self) -> tuple[object, ...]:
        return PythonEngine, (self.trial,)  # closures cannot be sent to another process

    def play(self, first: int, count: int) -> PlainSheet:
        """The rows of `count` games, numbered from `first`. Raises `Stopped`."""
        return PlainSheet([self.row(game) for game in range(first, first + count)])

    def row(self, game: int, log: list[Move] | None = None) -> list[int]:
        """Play one game, adding the bots' moves to `log`. Raises `Stopped`."""
        self._record.times.clear()
        self._searches.clear()
        seed = self.trial.seed_of(game)
        try:
            measures = self._play(self._opened(seed), log)
        except (RuleError, Stopped) as fault:
            stop = Stopped(f"{fault}\nThat stopped the run, in game {game + 1:,}, whose own seed is {seed}.")
            stop.game = game
            raise stop from None
        measures |= {Column(FIRED, name): times for name, times in self._record.times.items()} | self._searches
        return [measures.get(column, 0) for column in self.trial.columns]

    def _opened(self, seed: int) -> State:
        trial = self.trial
        state, _ = self._referee.start(seed)
        self._log = from_seed(seed)
        for line, at in trial.opening:
            state = self._send(state, line, at)
        if len(state.ids) != trial.players:
            at = trial.opening[-1][1] if trial.opening else trial.rules.at
            hint = "Under `simulation`, give the commands that seat them, as `opening: start-game {players}`."
            raise error(at, f"setting up seats {len(state.ids)} players, but {trial.players} are to play", hint)
        return state

    def _play(self, state: State, log: list[Move] | None) -> dict[Column, int]:
        trial, referee = self.trial, self._referee
        seats = {name: seat for seat, name in enumerate(state.ids)}  # a player keeps theirs when others leave
        moves = 0
        self._record.left.clear()
        while choice := choose(
            referee, self._log, state, {p: trial.bots[n] for p, n in _seated(state, seats)}, self._count
        ):
            if moves == trial.max_moves:
                return {MOVES: moves, UNFINISHED: 1}
            state, reply = referee.play(choice.state, choice.move)
            _stop_on_fault(reply)
            if trial.searches:
                self._log = self._log.after(None, write_move(trial.rules, choice.state, choice.move))
            moves += 1
            if log is not None:
                log.append(choice.move)
        closed = bool(trial.closing)
        for line, at in trial.closing:
            if not referee.statechart.takes(line.split()[0], state.phase):
                closed = False
                break
            state = self._send(state, line, at)
        ended = trial.rules.phases[state.phase].ending
        if not ended and not closed:
            return {MOVES: moves, UNFINISHED: 1}
        ending = Column(ENDING, state.phase if ended else CLOSED)
        return {MOVES: moves, ending: 1} | self._measures(state) | self._results(state, seats)

    def _count(self, decision: Decision) -> None:
        self._searches.update({DECISIONS: 1, FORGETFUL: decision.has_forgotten})

    def _measures(self, state: State) -> dict[Column, int]:
        found: dict[Column, int] = {}
        for name, measure in self.trial.rules.simulation.measures:
            if (value := self._referee.value(state, measure)) is not None:
                found |= {Column(OWN, name): int(value), Column(READ, name): 1}
        return found

    def _results(self, state: State, seats: dict[str, int]) -> dict[Column, int]:
        players = self.trial.players
        # Each seat is judged as it last sat at the table: at the end, or as it left.
        last = {seats[name]: then for name, then in self._record.left.items() if name in seats}
        last |= {seat: replace(state, turn=player) for player, seat in _seated(state, seats)}
        simulation = self.trial.rules.simulation
        winners = [seat for seat, then in last.items() if then.turn in then.winners]
        results = {}
        for seat in range(players):
            gained = self._referee.value(last[seat], simulation.gain) if simulation.gain and seat in last else 0
            facts = {"won": seat in winners, "winners": len(winners), "seats": players, "gained": gained}
            facts["has_rivals"] = self.trial.rules.has_rivals(players)
            for measure, result in zip(RESULTS, simulation.results, strict=True):
                results[Column(measure, seat)] = int(self._referee.compiled(result)(Run(state), facts))
        won = {seat for seat in range(players) if results[Column(WIN, seat)]}
        return results | {Column(SHARED, seat): 1 for seat in won if won - {*self.trial.rules.team_of(seat, players)}}

    def _send(self, state: State, line: str, at: Location) -> State:
        after, reply = self._referee.send(state, line)
        _stop_on_fault(reply)
        if not reply.accepted:
            answer = " ".join(reply.events[0].lines) or reply.events[0].name
            raise error(at, f"the rules refuse `{line}`: {answer}")
        self._log = self._log.after(None, line)
        return after


def _stop_on_fault(reply: Reply) -> None:
    if not reply.accepted and reply.events[0].name == FAULT:
        raise Stopped("\n".join(reply.events[0].lines[:-1]))  # the last line says that play goes on


class _Record:
    """What a game's last state does not show: how often each transition fired, and how things stood as players left."""

    def __init__(self) -> None:
        self.times: Counter[str] = Counter()
        self.left: dict[str, State] = {}

    def leaving(self, state: State, player: int) -> None:
        self.left[state.ids[player]] = replace(state.copy(), turn=player)

    def judged(self, clause: Clause, held: bool) -> None:
        pass

    def fired(self, rule: Transition | Reaction) -> None:
        if isinstance(rule, Transition):
            self.times[rule.name] += 1


def _seated(state: State, seats: dict[str, int]) -> list[tuple[int, int]]:
    """Each player still at the table who began the game, with the seat that they began it in."""
    return [(player, seats[name]) for player, name in enumerate(state.ids) if name in seats]
