"""Sums over games. They are whole numbers, so they add exactly, however the games were shared out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from machine.simulate.trial import MOVES, Column, Trial


class Sheet:
    """The rows of some games."""

    def __init__(self, rows: Any) -> None:
        self.rows = rows

    def sums(self) -> list[int]:
        """The total of each column."""
        return [sum(column) for column in zip(*self.rows, strict=True)]

    def products(self, other: Self, mine: Sequence[int], theirs: Sequence[int]) -> list[int]:
        """For each pair of a column here and one in `other`, the total of their products, game by game."""
        pairs = list(zip(self.rows, other.rows, strict=True))
        return [sum(a[left] * b[right] for a, b in pairs) for left, right in zip(mine, theirs, strict=True)]

    def counts(self, place: int) -> dict[int, int]:
        """How many games have each value of a column."""
        return Counter(row[place] for row in self.rows)


@dataclass
class Tally:
    """One trial's totals. `paired` holds each column's products with the first trial's, in the same games."""

    games: int = 0
    sums: Counter[Column] = field(default_factory=Counter)
    squares: Counter[Column] = field(default_factory=Counter)
    paired: Counter[Column] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)

    def add(self, other: Tally) -> None:
        """Take in the totals of more games."""
        self.games += other.games
        self.sums.update(other.sums)
        self.squares.update(other.squares)
        self.paired.update(other.paired)
        self.lengths.update(other.lengths)


def tally(trials: Sequence[Trial], sheets: Sequence[Sheet]) -> list[Tally]:
    """The totals of the same games under each trial."""
    tallies: list[Tally] = []
    for trial, sheet in zip(trials, sheets, strict=True):
        columns, first = trial.columns, trials[0].columns
        places = list(columns.values())
        shared = [column for column in columns if column in first] if tallies else []
        paired = sheet.products(sheets[0], [columns[one] for one in shared], [first[one] for one in shared])
        tallies.append(
            Tally(
                len(sheet.rows),
                Counter(dict(zip(columns, sheet.sums(), strict=True))),
                Counter(dict(zip(columns, sheet.products(sheet, places, places), strict=True))),
                Counter(dict(zip(shared, paired, strict=True))),
                Counter(sheet.counts(columns[MOVES])),
            )
        )
    return tallies
