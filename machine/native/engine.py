"""The native engine. A game in which the compiled code doubts anything is played again by the Python engine."""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from machine.native.code import Unsuitable
from machine.native.compiler import Compiled
from machine.native.layout import FIRST_STREAM, GAME, GAMES, LOG, LOG_ROOM, ROWS
from machine.native.primitives import signed
from machine.native.program import generate
from machine.simulate.playout import PythonEngine
from machine.simulate.tally import Sheet
from machine.simulate.trial import Trial

__all__ = ["NativeEngine", "Unsuitable"]

Words = NDArray[np.int64]
Runner = Callable[[Words], bool]


class NativeEngine:
    """Plays a trial's games in compiled code, from any number of threads. Raises `Unsuitable`."""

    name = "native"

    def __init__(self, trial: Trial, compiler: Callable[[str], Runner] = Compiled) -> None:
        try:
            self.trial, self.program = trial, generate(trial)
            self._run = compiler(self.program.source)
        except (RecursionError, SyntaxError, MemoryError):  # the ways in which Python's parser says "too deep"
            raise Unsuitable("the rules are nested too deep to compile") from None
        self.replayed = 0

    def play(self, first: int, count: int) -> Sheet:
        """The rows of `count` games, numbered from `first`. Raises `Stopped`."""
        return _ArraySheet(self._play(first, count, 0)[0])

    def logged(self, game: int, moves: int) -> list[list[int]]:
        """A game's first `moves` moves, each as its command's place in the rules and then its arguments' words."""
        log: list[list[int]] = self._play(game, 1, moves)[1].tolist()
        return log

    def _play(self, first: int, count: int, logged: int) -> tuple[Words, Words]:
        program, width = self.program, len(self.trial.columns)
        log_at = program.size + count * width
        words = np.zeros(log_at + logged * program.move_width, np.int64)
        for address, values in program.contents.items():
            words[address : address + len(values)] = values
        stream = signed(self.trial.stream_at(first))
        words[[GAMES, FIRST_STREAM, ROWS, LOG, LOG_ROOM]] = count, stream, program.size, log_at, logged
        rows, python = words[program.size : log_at].reshape(count, width), None
        while not self._run(words):
            python, game = python or PythonEngine(self.trial), int(words[GAME])
            rows[game] = python.row(first + game)
            words[GAME] = game + 1
            self.replayed += 1
        return rows, words[log_at:].reshape(logged, program.move_width)


class _ArraySheet(Sheet):
    def __init__(self, rows: Words) -> None:
        largest = max(int(rows.max()), -int(rows.min()))
        super().__init__(rows if largest**2 * len(rows) < 2**63 else rows.astype(object))  # sums must not wrap

    def sums(self) -> list[int]:
        sums: list[int] = np.einsum("ij->j", self.rows).tolist()
        return sums

    def products(self, other: Self, mine: Sequence[int], theirs: Sequence[int]) -> list[int]:
        products: list[int] = np.einsum("ij,ij->j", self._columns(mine), other._columns(theirs)).tolist()
        return products

    def counts(self, place: int) -> dict[int, int]:
        values, counts = np.unique(self.rows[:, place], return_counts=True)
        return dict(zip(values.tolist(), counts.tolist(), strict=True))

    def _columns(self, places: Sequence[int]) -> Words:
        columns: Words = self.rows if places == list(range(self.rows.shape[1])) else self.rows[:, places]
        return columns
