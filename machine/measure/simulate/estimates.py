"""Each figure of a trial, and its change between two, from the tallies and what the rules say of its range."""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction
from math import inf, isinf
from typing import NamedTuple

from machine.base import limits
from machine.base.types import Type
from machine.measure.simulate import intervals
from machine.measure.simulate.intervals import Counts
from machine.measure.simulate.tally import Tally
from machine.measure.simulate.trial import BOT_PAYOFF, FIRED, MOVES, OWN, PAYOFF, READ, Column, Trial

GAMES, DEALS = "games", "deals"


class Totals(NamedTuple):
    """A trial, with the totals of its games."""

    trial: Trial
    tally: Tally

    @property
    def deals(self) -> int:
        """How many different seeds were played."""
        return self.tally.games // len(self.trial.seatings)

    def counts(self, column: Column) -> Counts:
        """How many deals had each sum of the column's cells. A transition or ending that these rules lack is 0."""
        return self.tally.deal_counts.get(column) or {0: self.deals}

    def values(self, name: str) -> Counter[int]:
        """How many games gave each value to one of the rules' own measures."""
        return self.tally.counts[Column(OWN, name)] - Counter({0: self.tally.counts[Column(READ, name)][0]})

    def is_flag(self, name: str) -> bool:
        """Whether that measure of the rules' own is true or false."""
        return dict(self.trial.rules.simulation.measures)[name].type is Type.FLAG

    def always_read(self, name: str) -> bool:
        """Whether every game gave that measure a value."""
        return self.tally.sums[Column(READ, name)] == self.tally.games


class Unvaried(NamedTuple):
    """Says that all of `number` games or deals gave one value. Its ends are all that is then known of the mean."""

    number: int
    of: str
    low: float
    high: float
    open_below: bool
    open_above: bool


class Figure(NamedTuple):
    """An estimate whose ends are numbers. Where the games give no bound, a limit of the run stands in for it.

    If it is `constant`, its own ends rest on a guess at the games that were missed. They serve to judge a difference,
    and are never reported.
    """

    value: float
    low: float
    high: float
    open_below: bool = False
    open_above: bool = False
    constant: Unvaried | None = None

    @property
    def sign(self) -> int:
        """1 or -1 if the whole interval is on that side of 0, and otherwise 0."""
        return (self.low > 0 and not self.open_below) - (self.high < 0 and not self.open_above)

    def widened(self, among: int, most: float = inf) -> "Figure":
        """The figure as one of that many whose intervals are all to hold. It cannot lie further than `most` from 0."""
        wider = intervals.widening(among)
        low = self.low if self.open_below else self.value - wider * (self.value - self.low)
        high = self.high if self.open_above else self.value + wider * (self.high - self.value)
        return self._replace(low=max(low, -most), high=min(high, most))


class Scale(NamedTuple):
    """Whole numbers that count in parts of `unit`. Divided by it, they lie from `least` to `most`.

    `limit` stands in for an end that has no bound.
    """

    unit: int
    least: float = -inf
    most: float = inf
    limit: float = limits.NUMBER


def mean_of(counts: Counts, scale: Scale, size: float = 0, alike: int = 1, possible: Collection[int] = ()) -> Figure:
    """The mean of the values that `counts` has for some games or deals. See `intervals.mean` for the rest."""
    unit, least, most, limit = scale

    def ends(low: float, high: float) -> tuple[float, float, bool, bool]:
        return -limit if isinf(low) else low, limit if isinf(high) else high, isinf(low), isinf(high)

    estimate = intervals.mean(counts, (size or _size(counts, scale)) * unit, least * unit, most * unit, alike, possible)
    value, low, high = (number / unit for number in estimate)
    figure, seen = Figure(value, *ends(low, high)), sum(counts.values())
    if len(counts) > 1 or seen == 1 or ((least, most) == (0, 1) and value in (0, 1)):  # the last is a plain rate
        return figure
    # Games that all agree show nothing of how large a rare exception is, unless the rules bound it.
    known = ends(least, most) if isinf(most) else ends(low, high)
    return figure._replace(constant=Unvaried(seen, GAMES, *known))


def mean(side: Totals, column: Column, some_games: Counts | None = None, possible: Collection[int] = ()) -> Figure:
    """A column's mean in all the games, or in those whose values `some_games` counts.

    `possible` holds values that one game is known to be able to give.
    """
    if some_games:
        scale = scale_of(side.trial, column, side.tally.counts.get(column, ()))
        figure = mean_of(some_games, scale, alike=len(side.trial.seatings))
    else:
        scale = _deal_scale(side, column)
        sums = [value * scale.unit // side.trial.unit(column) for value in possible]
        figure = _by_game(mean_of(side.counts(column), scale, possible=sums), side, side.tally.counts.get(column))
    return figure._replace(high=min(figure.high, side.trial.max_moves)) if column == MOVES else figure


def rate(side: Totals, column: Column) -> Figure:
    """The share of games in which a column of 0s and 1s is 1."""
    if side.trial.deal_unit(column) > 1:
        return mean(side, column)
    return Figure(*intervals.rate(side.counts(column).get(1, 0), side.deals))


def measure(side: Totals, name: str) -> Figure | None:
    """The mean of one of the rules' own measures, over the games that gave it a value, if any did."""
    if not (values := side.values(name)):
        return None
    return mean(side, Column(OWN, name), None if side.always_read(name) else values)


def mean_change(a: Totals, b: Totals, column: Column) -> Figure:
    """The change in a column's mean. Both sides play from the same seeds, so each deal's own difference counts."""
    before, after = _deal_scale(a, column), _deal_scale(b, column)
    ends = after.least - before.most, after.most - before.least
    scale, counts = Scale(before.unit * after.unit, *ends, max(before.limit, after.limit)), b.tally.deal_changes[column]
    size = max(_size(a.counts(column), before), _size(b.counts(column), after))
    if len(counts) == 1 and isinf(scale.most):  # a change that every game shows is beyond chance, however small
        size = intervals.usual_size(counts) / scale.unit or size
    return _by_game(mean_of(counts, scale, size=size), b, b.tally.changes.get(column))


def quantile(side: Totals, share: Fraction) -> Figure:
    """The length that `share` of the games do not pass."""
    value, low, high = intervals.quantile(side.tally.lengths, share, len(side.trial.seatings))
    limit = side.trial.max_moves
    cut_short = high == limit and limit in side.tally.unfinished_lengths
    return Figure(value, max(low, 0), min(high, limit), open_above=isinf(high) or cut_short)


def unpaired_change(before: Figure, after: Figure) -> Figure:
    """A change that single games do not show. Its interval spans the two sides' own, which errs on the wide side."""
    ends = after.low - before.high, after.high - before.low
    unbounded = after.open_below or before.open_above, after.open_above or before.open_below
    change = Figure(after.value - before.value, *ends, *unbounded)
    if not (before.constant and after.constant):
        return change
    a, b = before.constant, after.constant
    unbounded = b.open_below or a.open_above, b.open_above or a.open_below
    return change._replace(constant=Unvaried(b.number, b.of, b.low - a.high, b.high - a.low, *unbounded))


def scale_of(trial: Trial, column: Column, seen: Collection[int] = ()) -> Scale:
    """The scale of one game's value in a column, of which some values have been `seen`."""
    unit = trial.unit(column)
    if column.measure in (PAYOFF, BOT_PAYOFF):
        most = inf if trial.rules.simulation.gain else trial.players - 1 if trial.rules.has_rivals(trial.players) else 1
        return Scale(unit, -most, most, limits.NUMBER / unit)
    if column.measure == OWN and dict(trial.rules.simulation.measures)[str(column.of)].type is not Type.FLAG:
        return Scale(unit)
    return Scale(unit, 0, inf if column == MOVES or column.measure == FIRED else 1, max([trial.max_moves, *seen]))


def _deal_scale(side: Totals, column: Column) -> Scale:
    return scale_of(side.trial, column, side.tally.counts.get(column, ()))._replace(unit=side.trial.deal_unit(column))


def _size(counts: Counts, scale: Scale) -> float:
    """How large a value is when it is not 0: as the games show, or as the rules allow if they set a bound."""
    return max(1, intervals.usual_size(counts) / scale.unit) if isinf(scale.most) else scale.most


def _by_game(figure: Figure, side: Totals, games: Counts | None) -> Figure:
    """Where every deal gave the same, say whether every game did too. `games` counts their values, if they have any."""
    if not figure.constant or side.deals == side.tally.games:
        return figure
    number, of = (side.tally.games, GAMES) if games and len(games) == 1 else (side.deals, DEALS)
    return figure._replace(constant=figure.constant._replace(number=number, of=of))
