"""The games that an analysis keeps one by one. Each has a deal of its own, and the bots move on a seat each time."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from machine.base import limits, rng
from machine.language.check.tree import Expression
from machine.measure.simulate.batches import Engine
from machine.measure.simulate.python_engine import PythonEngine, SimulatedGame, stopping
from machine.measure.simulate.trial import PAYOFF, SHARED, WIN, Column, Trial
from machine.play import turns
from machine.play.legality import sender
from machine.play.referee import Referee
from machine.play.run import Run
from machine.play.scripted import moves_of
from machine.play.state import State

STANDING_POINTS, REPLAY_POINTS = tuple(range(0, 100, 10)), (0, 20, 40, 60, 80, 90)
"""How far through a game's moves, in percent, the lead is read. A replay costs far more than a standing."""


class StudiedGame(NamedTuple):
    """One game, with the results of the first of a trial's bots, wherever that sat."""

    seed: int
    bots: tuple[str, ...]
    won: int
    shared: int
    payoff: int
    winners: int
    """How many seats won."""
    measures: Counter[Column]
    """The game's row, without its zeros."""
    options: Counter[int]
    """How many moves had each number of legal moves to choose from. Empty unless the game was `studied`."""
    lead: tuple[bool, ...] = ()
    """For each point of the game, whether it predicted the winner. Empty if not asked for, or if all or none won."""


def searched(trials: Sequence[Trial], engines: Sequence[Engine], first: int, count: int) -> list[StudiedGame]:
    """A batch of one trial's games, known only by their rows, so that any engine can play them. Raises `Stopped`."""
    games = []
    for number in range(first, first + count):
        seat = (number + trials[0].seed) % len(engines)
        trial, sheet = engines[seat].trial, engines[seat].play(number, 1)
        measures = {column: sheet.column(place)[0] for column, place in trial.columns.items()}
        games.append(_summary(trial, number, seat, measures))
    return games


def studied(
    with_lead: bool, trials: Sequence[Trial], engines: Sequence[Engine], first: int, count: int
) -> list[StudiedGame]:
    """A batch of the games of one bot in every seat, which the Python engine studies move by move. Raises `Stopped`."""
    (engine,), games = engines, []
    assert isinstance(engine, PythonEngine)
    for number in range(first, first + count):
        with stopping(engine.trial, number):
            game = SimulatedGame(engine, engine.trial.seed_of(number))
            summary = _summary(engine.trial, number, 0, game.play())
            winners = [name for name, seat in game.seats.items() if summary.measures[Column(WIN, seat)]]
            is_decided = 0 < len(winners) < len(game.seats)
            lead = _lead(engine, game.positions, winners, summary.seed) if with_lead and is_decided else ()
            games.append(summary._replace(options=_options(engine.referee, game), lead=lead))
    return games


def _summary(trial: Trial, number: int, seat: int, measures: Mapping[Column, int]) -> StudiedGame:
    row = Counter({column: value for column, value in measures.items() if value})
    won, shared, payoff = (row[Column(measure, seat)] for measure in (WIN, SHARED, PAYOFF))
    winners = sum(row[Column(WIN, one)] for one in range(trial.players))
    return StudiedGame(trial.seed_of(number), trial.bots, won, shared, payoff, winners, row, Counter())


def _options(referee: Referee, game: SimulatedGame) -> Counter[int]:
    options: Counter[int] = Counter()
    for state, move in zip(game.positions, game.moves, strict=False):
        if (player := sender(referee.rules, state, move)) is not None:
            commands = turns.commands_of(referee.rules, replace(state, asked=()), player)
            legal = moves_of(referee, Run(state, limits.LISTING_STEPS), player, commands, lambda move: 0)
            options[len({move, *legal})] += 1
    return options


def _lead(engine: PythonEngine, states: Sequence[State], winners: Sequence[str], seed: int) -> tuple[bool, ...]:
    standing = engine.trial.rules.simulation.standing
    rng_state, predicted = rng.draw(seed ^ rng.FIRST_MULTIPLIER)[1], []
    for percent in STANDING_POINTS if standing else REPLAY_POINTS:
        state = states[(len(states) - 1) * percent // 100]
        rng_state, bits = rng.draw(rng_state)
        if standing:
            leaders = _leaders(engine.referee, state, standing)
            predicted.append(bool(leaders) and leaders[bits % len(leaders)] in winners)
        else:
            predicted.append(_wins_again(engine, state, winners[bits % len(winners)], bits))
    return tuple(predicted)


def _leaders(referee: Referee, state: State, standing: Expression) -> list[str]:
    read = {name: referee.value(replace(state, turn=player), standing) for player, name in enumerate(state.ids)}
    known = {name: value for name, value in read.items() if value is not None}
    return [name for name, value in known.items() if value == max(known.values())] or state.ids


def _wins_again(engine: PythonEngine, state: State, winner: str, seed: int) -> bool:
    """Whether `winner` wins when the game is played on from `state`, with random generators from a new seed."""
    if winner not in state.ids:  # they have left with their win
        return True
    shuffles, bots = rng.generators(seed)
    measures = SimulatedGame(engine, replace(state, shuffle_rng=shuffles, bot_rng=bots)).play()
    return bool(measures[Column(WIN, state.ids.index(winner))])
