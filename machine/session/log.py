"""The log of a match: where it began, its commands, and how the cards fell. Everything else follows from it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from machine.base.rng import generators
from machine.play.state import Orders, State


class LogEntry(NamedTuple):
    """An accepted line. With no `player`, it was sent as at a console that all share."""

    player: int | None
    line: str
    orders: Orders = ()


class Origin(NamedTuple):
    """The `position` at which a log begins, or else the rules' first phase. `orders` come before any command.

    A `fill` that has no order in the log keeps its own, and a `shuffle` that has none draws on `rng_state`.
    """

    position: State | None
    rng_state: int
    orders: Orders = ()


class Log:
    """A log never changes. A longer one links to it, so that a command costs one small object, and copies share it."""

    __slots__ = ("before", "last", "length", "origin", "replayed")

    def __init__(self, origin: Origin, before: Log | None = None, last: LogEntry | None = None) -> None:
        self.origin, self.before, self.last = origin, before, last
        self.length: int = before.length + 1 if before else 0
        self.replayed: object = None
        """A cache for `recording`."""

    def after(self, player: int | None, line: str, orders: Orders = ()) -> Log:
        """This log with one more command."""
        return Log(self.origin, self, LogEntry(player, line, orders))

    @property
    def entries(self) -> list[LogEntry]:
        """The commands, from the first."""
        entries, log = [], self
        while log.before and log.last:
            entries.append(log.last)
            log = log.before
        return entries[::-1]

    def __reduce__(self) -> tuple[object, ...]:
        return logged, (self.origin, self.entries)  # flat, as pickle recurses


def logged(origin: Origin, entries: Iterable[LogEntry]) -> Log:
    """The log that has these commands."""
    log = Log(origin)
    for entry in entries:
        log = log.after(*entry)
    return log


def from_seed(seed: int) -> Log:
    """The log of a new match."""
    return Log(Origin(None, generators(seed)[0]))


def from_position(state: State) -> Log:
    """The log of a match of which nothing earlier is known."""
    return Log(Origin(state, state.shuffle_rng))
