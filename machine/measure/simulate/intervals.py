"""Estimates from counts of games, each with its 95% interval."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from math import ceil, floor, inf, sqrt
from statistics import NormalDist
from typing import NamedTuple

Counts = Mapping[int, int]
"""How many games had each value."""

FEWEST_GAMES = 5
"""Fewer games than this say nothing of how far a mean may be off."""
_Z = 1.959963984540054
_ENOUGH_UNUSUAL = 10
"""Once more games than this have strayed from the commonest value, their own range starts to be trusted."""


class Estimate(NamedTuple):
    """A figure, and the interval in which the true one lies. An end that the games do not bound is infinite."""

    value: float
    low: float
    high: float


def rate(count: int, games: int) -> Estimate:
    """A proportion with Wilson's interval, corrected for continuity: without that it fails for a count of 1 or 2."""

    def end(shifted: float, side: int) -> float:
        margin = _Z * sqrt(shifted * (games - shifted) / games + _Z**2 / 4)
        return (shifted + _Z**2 / 2 + side * margin) / (games + _Z**2)

    return Estimate(
        count / games, end(count - 0.5, -1) if count else 0.0, end(count + 0.5, 1) if count < games else 1.0
    )


def mean(
    counts: Counts, size: float, least: float = -inf, most: float = inf, alike: int = 1, possible: Collection[int] = ()
) -> Estimate:
    """The mean of values that lie from `least` to `most`. `size` is how large such a value usually is.

    Student's interval trusts the spread that was seen, which is too small whenever the sample lacks the rare large
    values. This is a score interval, as Wilson's is: each end is judged by the spread that there would be if that end
    were the truth, because the sample had missed some games with a value far out on that side. With many games it
    tends to Student's.

    Where the games come in groups of `alike` that may all turn out the same, a group counts as one game. `possible`
    holds values that are known to occur, whether or not the sample has them.
    """
    seen = sum(counts.values())
    total = sum(value * times for value, times in counts.items())
    squares = sum(value * value * times for value, times in counts.items())
    average, variance, games = total / seen, (squares * seen - total * total) / seen**2, seen // alike
    if games < FEWEST_GAMES:
        return Estimate(average, least, most)
    unusual = (seen - max(counts.values())) // alike
    beyond = 2 * size * (_ENOUGH_UNUSUAL / max(unusual, _ENOUGH_UNUSUAL)) ** 2
    lowest, highest = min([*counts, *possible]), max([*counts, *possible])
    continuity = max(highest - lowest, beyond) / (2 * games)
    below = _margin(min(average - lowest + beyond, average - least), variance, games) + continuity
    above = _margin(min(highest - average + beyond, most - average), variance, games) + continuity
    return Estimate(average, max(average - below, least), min(average + above, most))


def widening(among: int) -> float:
    """How much wider that many intervals have to be, for all to hold together 95% of the time (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / among) / _Z if among > 1 else 1


def usual_size(counts: Counts) -> float:
    """The root mean square of the values other than 0, or 0 if there are none."""
    games = sum(times for value, times in counts.items() if value)
    return sqrt(sum(value * value * times for value, times in counts.items()) / games) if games else 0.0


def quantile(counts: Counts, share: Fraction, alike: int = 1) -> Estimate:
    """The least value that `share` of the games do not pass, with an interval between two of the values seen."""
    games = sum(counts.values())
    margin = _Z * sqrt(alike * games * share * (1 - share))
    ranks = ceil(games * share), floor(games * share - margin + 1 - alike / 2), ceil(games * share + margin + alike / 2)
    return Estimate(*(_at_rank(counts, rank) for rank in ranks))


def _margin(distance: float, variance: float, games: int) -> float:
    """How far the mean moves when games at that `distance` from it are mixed in, until it is 1.96 standard errors off.

    A share p of them moves it by m = p * distance, and makes the variance (1 - p) * (variance + m * distance).
    So m solves games * m**2 = Z**2 * (1 - m / distance) * (variance + m * distance), which is a quadratic.
    """
    if distance <= 0:
        return 0.0
    square, linear = games + _Z**2, _Z**2 * (distance - variance / distance)
    return (linear + sqrt(linear**2 + 4 * square * _Z**2 * variance)) / (2 * square)


def _at_rank(counts: Counts, rank: int) -> float:
    if rank < 1:
        return -inf
    for value in sorted(counts):
        rank -= counts[value]
        if rank <= 0:
            return value
    return inf
