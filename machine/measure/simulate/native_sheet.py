"""The rows of a batch in one array, column by column, counted by compiled code."""

from array import array
from collections.abc import Sequence
from typing import Self

from machine.measure.simulate.native_counting import BINS
from machine.measure.simulate.tally import Pair, Sheet
from machine.native.uncompiled import Function


class NativeSheet(Sheet):
    """A sheet counted by compiled code, or by `Sheet`'s methods where values are far apart or huge."""

    def __init__(self, words: "array[int]", games: int, functions: dict[str, Function]) -> None:
        self._words, self._functions, self.games = words, functions, games
        self._bins = array("q", bytes(8 * (BINS + 2)))

    @property
    def rows(self) -> list[list[int]]:
        """Each game's measures."""
        return [self._words[game :: self.games].tolist() for game in range(self.games)]

    def column(self, place: int) -> list[int]:
        """One measure, game by game."""
        return self._words[place * self.games : (place + 1) * self.games].tolist()

    def counts(self, place: int) -> dict[int, int]:
        """How many games have each value of a column."""
        bins = self._functions["count_values"](self._words, self._bins, self.games, place * self.games)
        if not bins:
            return super().counts(place)
        return {value: games for value, games in enumerate(self._bins[1 : 1 + bins], self._bins[0]) if games}

    def summed(self, groups: Sequence[Sequence[tuple[Self, int]]]) -> Self:
        """A sheet of as many rows, with a column for each group of sheets and places: their sum, row by row."""
        words, games = array("q", bytes(8 * self.games * len(groups))), self.games
        for column, group in enumerate(groups):
            for sheet, place in group:
                self._functions["add_column"](words, sheet._words, games, column * games, place * games)
        return type(self)(words, games, self._functions)

    def changes(self, other: Self, pairs: Sequence[Pair]) -> tuple[list[dict[int, int]], int]:
        """For each pair, how many games have each difference from `other`; and how many games have any but 0."""
        scratch, counts = array("q", bytes(16 * self.games)), []
        for mine, factor, theirs, other_factor in pairs:
            sides = mine * self.games, factor, theirs * self.games, other_factor
            if not self._functions["subtract"](scratch, self._words, other._words, self.games, *sides):
                return super().changes(other, pairs)
            counts.append(NativeSheet(scratch, self.games, self._functions).counts(0))
        return counts, sum(scratch[self.games :])
