"""Totals as the plain data that `--json` prints, and that the tables and plots are drawn from."""

from fractions import Fraction
from typing import Any

from machine.base.types import plain
from machine.check.rules import Setting
from machine.simulate import intervals
from machine.simulate.intervals import Estimate
from machine.simulate.tally import Tally
from machine.simulate.trial import DRAW, ENDING, FIRED, MOVES, PAYOFF, UNFINISHED, WIN, Column, Trial

Report = dict[str, Any]
_QUANTILES = {"median": Fraction(1, 2), "p95": Fraction(95, 100)}


def summary(trial: Trial, tally: Tally, engine: str) -> Report:
    """What `simulate` found."""
    games, sums = tally.games, tally.sums

    def mean(column: Column) -> Report:
        value, low, high = _mean(trial, tally, column)
        if column.measure != PAYOFF:  # a count is never below 0, and one that was never seen may only be rare
            low, high = max(low, 0.0), high or intervals.rate(0, games).high
        return {"mean": value, "ci95": [low, high]}

    def rate(column: Column, name: str = "rate", interval_name: str = "ci95") -> Report:
        value, *interval = intervals.rate(sums[column], games)
        return {name: value, interval_name: interval}

    moves = {"total": sums[MOVES], **mean(MOVES)}
    for name, share in _QUANTILES.items():
        moves[name], *moves[f"{name}_ci95"] = intervals.quantile(tally.lengths, share)
    endings = [column for column in _columns(ENDING, trial) if sums[column]]
    return {
        "rules": trial.rules.name,
        "house_rules": list(trial.rules.house_rules),
        "options": {name: _option(option) for name, option in trial.rules.options.items()},
        "games": games,
        "players": trial.players,
        "seed": trial.seed,
        "max_moves": trial.max_moves,
        "engine": engine,
        "moves": moves | {"min": min(tally.lengths), "max": max(tally.lengths)},
        "seats": [
            {
                "seat": seat + 1,
                "bot": bot,
                "wins": sums[Column(WIN, seat)],
                **rate(Column(WIN, seat), "win_rate"),
                "draws": sums[Column(DRAW, seat)],
                **rate(Column(DRAW, seat), "draw_rate", "draw_ci95"),
                "payoff": mean(Column(PAYOFF, seat)),
            }
            for seat, bot in enumerate(trial.bots)
        ],
        "endings": {column.of: sums[column] for column in endings},
        "ending_rates": {column.of: rate(column) for column in endings},
        "unfinished": sums[UNFINISHED],
        "unfinished_rate": rate(UNFINISHED),
        "transitions": {column.of: {"total": sums[column], **mean(column)} for column in _columns(FIRED, trial)},
    }


def comparison(trials: list[Trial], tallies: list[Tally], engine: str) -> Report:
    """What `compare` found: each side, and each figure's change from A to B."""
    (first, second), (a, b) = trials, tallies

    def change(column: Column) -> Report:
        # Both sides played from the same seeds, so the spread that counts is that of each game's difference.
        unit_a, unit_b = _unit(first, column), _unit(second, column)
        total = b.sums[column] * unit_b - a.sums[column] * unit_a
        squares = a.squares[column] * unit_a**2 - 2 * b.paired[column] * unit_a * unit_b + b.squares[column] * unit_b**2
        sides = (_mean(trial, tally, column).value for trial, tally in zip(trials, tallies, strict=True))
        return _change(*sides, difference=intervals.mean_difference(total, squares, a.games))

    def quantile_change(share: Fraction) -> Report:
        before, after = (intervals.quantile(tally.lengths, share) for tally in tallies)
        widest = Estimate(after.value - before.value, after.low - before.high, after.high - before.low)
        # Until the intervals of the two sides end short of their extremes, they are no 95% intervals.
        return _change(before.value, after.value, difference=widest, enough_games=a.games * (1 - share) >= 5)

    measures = {"win_rate": WIN, "draw_rate": DRAW, "payoff": PAYOFF}
    return {
        "a": summary(first, a, engine),
        "b": summary(second, b, engine),
        "differences": {
            "moves": {"mean": change(MOVES)} | {name: quantile_change(share) for name, share in _QUANTILES.items()},
            "seats": [
                {"seat": seat + 1} | {name: change(Column(measure, seat)) for name, measure in measures.items()}
                for seat in range(first.players)
            ],
            "endings": {one.of: change(one) for one in _columns(ENDING, *trials) if a.sums[one] or b.sums[one]},
            "unfinished": change(UNFINISHED),
            "transitions": {column.of: change(column) for column in _columns(FIRED, *trials)},
        },
    }


def _option(option: Setting) -> object:
    if option.key is None:
        return plain(option.value, option.type)
    return {plain(key, option.key): value for key, value in option.value.items()}


def _columns(measure: str, *trials: Trial) -> list[Column]:
    return list(dict.fromkeys(column for trial in trials for column in trial.columns if column.measure == measure))


def _unit(trial: Trial, column: Column) -> Fraction:
    return Fraction(1, trial.stake if column.measure == PAYOFF else 1)


def _mean(trial: Trial, tally: Tally, column: Column) -> Estimate:
    unit = _unit(trial, column)
    return intervals.mean(tally.sums[column] * unit, tally.squares[column] * unit**2, tally.games)


def _change(*sides: float, difference: Estimate, enough_games: bool = True) -> Report:
    value, low, high = difference
    chance = low <= 0 <= high or not enough_games
    return {"a": sides[0], "b": sides[1], "difference": value, "ci95": [low, high], "within_chance": chance}
