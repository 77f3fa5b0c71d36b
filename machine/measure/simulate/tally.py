"""Counts of games. They are whole numbers, so they add exactly, however the games were shared out."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

from machine.measure.simulate.trial import (
    BOT_PAYOFF,
    BOT_SHARED,
    BOT_WIN,
    DECISIONS,
    FORGETFUL,
    MOVES,
    OWN,
    READ,
    UNFINISHED,
    Column,
    Trial,
)

UNFINISHED_KEPT = 10
"""How many unfinished games a tally remembers."""


class Sheet:
    """The rows of some games. An engine gives `games`, `column` and `summed`, and may count faster than this does."""

    games: int

    def column(self, place: int) -> list[int]:
        """One measure, game by game."""
        raise NotImplementedError

    def counts(self, place: int) -> dict[int, int]:
        """How many games have each value of a column."""
        return Counter(self.column(place))

    def summed(self, groups: Sequence[Sequence[tuple[Self, int]]]) -> Self:
        """A sheet of as many rows, with a column for each group of sheets and places: their sum, row by row."""
        raise NotImplementedError

    def changes(self, other: Self, pairs: Sequence[Pair]) -> tuple[list[dict[int, int]], int]:
        """For each pair, how many games have each difference from `other`; and how many games have any but 0."""
        counts: list[dict[int, int]] = []
        differing: set[int] = set()
        for mine, my_factor, theirs, their_factor in pairs:
            both = zip(self.column(mine), other.column(theirs), strict=True)
            differences = [a * my_factor - b * their_factor for a, b in both]
            counts.append(Counter(differences))
            differing.update(game for game, difference in enumerate(differences) if difference)
        return counts, len(differing)


class PlainSheet(Sheet):
    """The rows as lists."""

    def __init__(self, rows: list[list[int]]) -> None:
        self.rows, self.games = rows, len(rows)

    def column(self, place: int) -> list[int]:
        """One measure, game by game."""
        return [row[place] for row in self.rows]

    def summed(self, groups: Sequence[Sequence[tuple[Self, int]]]) -> Self:
        """A sheet of as many rows, with a column for each group of sheets and places: their sum, row by row."""
        games = range(self.games)
        return type(self)([[sum(one.rows[game][place] for one, place in group) for group in groups] for game in games])


Pair = tuple[int, int, int, int]
"""A column's place in one sheet and its factor, then the place and factor of the one to subtract from it."""


_Counts = defaultdict[Column, Counter[int]]


def _no_counts() -> _Counts:
    return defaultdict(Counter)


@dataclass
class Tally:
    """One trial's totals."""

    games: int = 0
    sums: Counter[Column] = field(default_factory=Counter)
    counts: _Counts = field(default_factory=_no_counts)
    """How many games had each value of a column."""
    changes: _Counts = field(default_factory=_no_counts)
    """How many games had each difference from the first trial's same game, times both trials' `unit`."""
    deal_counts: _Counts = field(default_factory=_no_counts)
    """How many deals had each sum of a column's `cells`."""
    deal_changes: _Counts = field(default_factory=_no_counts)
    """How many deals had each difference from the first trial's same deal, times both trials' `deal_unit`."""
    differing: int = 0
    """How many games differ from the first trial's in any column."""
    unfinished_lengths: Counter[int] = field(default_factory=Counter)
    unfinished_games: list[tuple[int, int]] = field(default_factory=list)
    """The first few, each as its deal and its seating, from 0."""

    @property
    def lengths(self) -> Counter[int]:
        """How many games took each number of moves."""
        return self.counts[MOVES]

    def add(self, other: Tally) -> None:
        """Take in the totals of other games."""
        self.games += other.games
        self.sums.update(other.sums)
        for mine, theirs in (
            (self.counts, other.counts),
            (self.changes, other.changes),
            (self.deal_counts, other.deal_counts),
            (self.deal_changes, other.deal_changes),
        ):
            for column, counts in theirs.items():
                mine[column].update(counts)
        self.differing += other.differing
        self.unfinished_lengths.update(other.unfinished_lengths)
        self.unfinished_games = sorted(self.unfinished_games + other.unfinished_games)[:UNFINISHED_KEPT]


def tally(trials: Sequence[Trial], sheets: Sequence[Sheet], first: int) -> list[Tally]:
    """The totals of the same deals, numbered from `first`, under each trial. Each of their seatings has a sheet."""
    rest = iter(sheets)
    sides = [_Played(trial, [next(rest) for _ in trial.seatings]) for trial in trials]
    tallies = [side.totals(first) for side in sides]
    for side, totals in zip(sides[1:], tallies[1:], strict=True):
        side.count_changes(sides[0], totals)
    return tallies


class _Played:
    """A trial, with a sheet for each seating."""

    def __init__(self, trial: Trial, sheets: Sequence[Sheet]) -> None:
        self.trial, self.sheets = trial, sheets
        # Where a deal is one game, only the bots' columns are not the game's own.
        gathered = [column for column in trial.cells if len(sheets) > 1 or column not in trial.columns]
        self.places = {column: place for place, column in enumerate(gathered)}
        self.deals = sheets[0].summed(
            [[(sheets[seating], trial.columns[cell]) for seating, cell in trial.cells[column]] for column in gathered]
        )

    def totals(self, first: int) -> Tally:
        totals, *others = (self._of_a_seating(seating, first) for seating in range(len(self.sheets)))
        for other in others:
            totals.add(other)
        totals.deal_counts.update((column, counts.copy()) for column, counts in totals.counts.items())
        totals.deal_counts.update((column, Counter(self.deals.counts(place))) for column, place in self.places.items())
        return totals

    def count_changes(self, before: _Played, totals: Tally) -> None:
        a, b = before.trial, self.trial
        pairs = {
            column: _pair(column, b.columns, b.unit(column), a.columns, a.unit(column))
            for column in _comparable(a, b, a.columns | b.columns)
        }
        for mine, theirs in zip(self.sheets, before.sheets, strict=True):
            changes, differing = mine.changes(theirs, list(pairs.values()))
            totals.differing += differing
            for column, counts in zip(pairs, changes, strict=True):
                totals.changes[column].update(counts)
        totals.deal_changes.update((column, counts.copy()) for column, counts in totals.changes.items())
        pairs = {
            column: _pair(column, self.places, b.deal_unit(column), before.places, a.deal_unit(column))
            for column in _comparable(a, b, before.places | self.places)
        }
        changes, _ = self.deals.changes(before.deals, list(pairs.values()))
        totals.deal_changes.update(zip(pairs, map(Counter, changes), strict=True))

    def _of_a_seating(self, seating: int, first: int) -> Tally:
        sheet, columns = self.sheets[seating], self.trial.columns
        totals = Tally(sheet.games)
        for column, place in columns.items():
            totals.counts[column] = Counter(sheet.counts(place))
            totals.sums[column] = sum(value * games for value, games in totals.counts[column].items())
        if totals.sums[UNFINISHED]:
            games = [game for game, unfinished in enumerate(sheet.column(columns[UNFINISHED])) if unfinished]
            lengths = sheet.column(columns[MOVES])
            totals.unfinished_lengths.update(lengths[game] for game in games)
            totals.unfinished_games = [(first + game, seating) for game in games[:UNFINISHED_KEPT]]
        return totals


def _comparable(a: Trial, b: Trial, columns: Iterable[Column]) -> list[Column]:
    """The columns to compare. A transition or ending that one side lacks counts as 0; a measure or bot is dropped."""
    unknown = (OWN, READ, BOT_WIN, BOT_SHARED, BOT_PAYOFF)
    figures = (column for column in columns if column not in (DECISIONS, FORGETFUL))  # these describe a bot, not a game
    return [column for column in figures if column.measure not in unknown or (column in a.cells and column in b.cells)]


def _pair(column: Column, after: dict[Column, int], after_unit: int, before: dict[Column, int], unit: int) -> Pair:
    """A column of two sheets, in a unit common to both. In one that lacks it, it is 0."""
    return after.get(column, 0), unit * (column in after), before.get(column, 0), after_unit * (column in before)
