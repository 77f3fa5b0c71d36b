"""Estimates from totals, each with its 95% interval."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor, fsum, sqrt
from typing import NamedTuple

_Z = 1.959963984540054
_STUDENT = {1: 12.706205, 2: 4.302653, 3: 3.182446, 4: 2.776445}
_FEW_GAMES = 30
Exact = int | Fraction


class Estimate(NamedTuple):
    """A figure, and the interval in which the true one lies."""

    value: float
    low: float
    high: float


def mean(total: Exact, squares: Exact, games: int) -> Estimate:
    """A mean with Student's interval. One game shows no spread, so its interval is a point."""
    value = float(total / games)
    if games == 1:
        return Estimate(value, value, value)
    variance = Fraction(squares * games - total * total, games * (games - 1))
    margin = _student(games - 1) * sqrt(variance / games)
    return Estimate(value, value - margin, value + margin)


def mean_difference(total: Exact, squares: Exact, games: int) -> Estimate:
    """The mean of differences taken game by game.

    A handful that all lean one way prove little, yet show little spread. So with few games the spread
    is taken about zero, and the interval is always widened by a continuity correction.
    """
    value, _, high = mean(total, squares, games)
    margin = high - value if games >= _FEW_GAMES else _Z * sqrt(squares) / games
    margin += min(1, sqrt(squares)) / games
    return Estimate(value, value - margin, value + margin)


def rate(count: int, games: int) -> Estimate:
    """A proportion with Wilson's interval, which holds near 0 and 1 too."""
    middle = (count + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    return Estimate(count / games, middle - margin if count else 0.0, middle + margin if count < games else 1.0)


def quantile(counts: Mapping[int, int], share: Fraction) -> Estimate:
    """The least value that `share` of the games do not pass, with an interval between two of the values seen."""
    games = sum(counts.values())
    margin = _Z * sqrt(games * share * (1 - share))
    ranks = ceil(games * share), floor(games * share - margin), ceil(games * share + margin) + 1
    return Estimate(*(_at_rank(counts, min(rank, games)) for rank in ranks))


def _at_rank(counts: Mapping[int, int], rank: int) -> int:
    for value in sorted(counts):
        rank -= counts[value]
        if rank <= 0:
            break
    return value


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t: from a table, and then by Fisher's series."""
    terms = (_Z, (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96, 2.555850, 1.589534)
    return _STUDENT.get(freedom) or fsum(term / float(freedom) ** power for power, term in enumerate(terms))
