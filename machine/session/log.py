"""What a match remembers, as plain data: where it began, its commands, and how the cards fell."""

from __future__ import annotations

from typing import NamedTuple

from machine.base.rng import generators
from machine.play.state import State

Orders = tuple[tuple[int, ...], ...]
"""The outcome of each `fill` and `shuffle` in turn, from the bottom up."""


class Sent(NamedTuple):
    """An accepted line. With no `player`, it was sent as at a console that all share."""

    player: int | None
    line: str
    orders: Orders = ()


class History(NamedTuple):
    """A match from the position `start`, or else from the rules' first phase, where `opening` came before any command.

    A `fill` that has no order here keeps its own, and a `shuffle` that has none draws on `rng_state`.
    `replay.Replayer.written_out` gives them all.
    """

    start: State | None
    rng_state: int
    opening: Orders = ()
    commands: tuple[Sent, ...] = ()


Memory = History | tuple["Memory", int | None, str]
"""A history, or an earlier memory with one more player and line: so a command costs one tuple, and copies share it."""


def from_seed(seed: int) -> History:
    """The history of a new match."""
    return History(None, generators(seed)[0])


def from_position(state: State) -> History:
    """The history of a match of which nothing earlier is known."""
    return History(state, state.shuffle_rng)


def recalled(memory: Memory) -> History:
    """`memory` as one flat history."""
    later = []
    while not isinstance(memory, History):
        memory, player, line = memory
        later.append(Sent(player, line))
    return memory._replace(commands=(*memory.commands, *reversed(later)))
