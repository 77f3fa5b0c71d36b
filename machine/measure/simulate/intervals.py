"""Estimates from counts of games, each with its 95% interval."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from math import ceil, floor, inf, isinf, sqrt
from statistics import NormalDist
from typing import NamedTuple

Counts = Mapping[int, int]
"""How many games had each value."""

FEWEST_GAMES = 5
"""Fewer games than this say nothing of how far a mean may be off."""
_Z = 1.959963984540054
_ENOUGH_UNUSUAL = 10
"""Once more games than this have strayed from the commonest value, their own range starts to be trusted."""


class Unvaried(NamedTuple):
    """Says that all of `number` games or deals gave one value. `known` is all that they show of the mean."""

    number: int
    of: str
    known: "Estimate"


class Estimate(NamedTuple):
    """A figure, and the interval in which the true one lies.

    An end that the games do not bound is open. It is infinite here, until `estimates` puts a limit of the run in its
    place. If the figure is `unvaried`, its own ends rest on a guess at the games that were missed. They serve to judge
    a difference, and are never reported.
    """

    value: float
    low: float
    high: float
    open_below: bool = False
    open_above: bool = False
    unvaried: Unvaried | None = None

    @property
    def sign(self) -> int:
        """1 or -1 if the whole interval is on that side of 0, and otherwise 0."""
        return (self.low > 0 and not self.open_below) - (self.high < 0 and not self.open_above)

    def widened(self, among: int, most: float = inf) -> "Estimate":
        """As one of `among` intervals that all hold together 95% of the time (Bonferroni), within `most` of 0."""
        wider = NormalDist().inv_cdf(1 - 0.025 / among) / _Z if among > 1 else 1
        low = self.low if self.open_below else self.value - wider * (self.value - self.low)
        high = self.high if self.open_above else self.value + wider * (self.high - self.value)
        return self._replace(low=max(low, -most), high=min(high, most))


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
        return _between(average, least, most)
    unusual = (seen - max(counts.values())) // alike
    beyond = 2 * size * (_ENOUGH_UNUSUAL / max(unusual, _ENOUGH_UNUSUAL)) ** 2
    lowest, highest = min([*counts, *possible]), max([*counts, *possible])
    continuity = max(highest - lowest, beyond) / (2 * games)
    below = _margin(min(average - lowest + beyond, average - least), variance, games) + continuity
    above = _margin(min(highest - average + beyond, most - average), variance, games) + continuity
    return Estimate(average, max(average - below, least), min(average + above, most))


def usual_size(counts: Counts) -> float:
    """The root mean square of the values other than 0, or 0 if there are none."""
    games = sum(times for value, times in counts.items() if value)
    return sqrt(sum(value * value * times for value, times in counts.items()) / games) if games else 0.0


def quantile(counts: Counts, share: Fraction, alike: int = 1) -> Estimate:
    """The least value that `share` of the games do not pass, with an interval between two of the values seen."""
    games = sum(counts.values())
    margin = _Z * sqrt(alike * games * share * (1 - share))
    ranks = ceil(games * share), floor(games * share - margin + 1 - alike / 2), ceil(games * share + margin + alike / 2)
    return _between(*(_at_rank(counts, rank) for rank in ranks))


def _between(value: float, low: float, high: float) -> Estimate:
    return Estimate(value, low, high, isinf(low), isinf(high))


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
