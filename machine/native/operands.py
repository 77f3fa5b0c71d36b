"""What an expression has become: a piece of code, and how to read the integer that it gives."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Operand:
    """`code` has no effects, and holds good until the next effect."""

    code: str


@dataclass(frozen=True)
class Word(Operand):
    """A single value."""


@dataclass(frozen=True)
class SomeCard(Operand):
    """The top or bottom of cards whose order is not kept. It can be passed on, but to read it `piles` need order."""

    piles: frozenset[str]


@dataclass(frozen=True)
class Listed(Operand):
    """The address of a list of at most `room` items. A `live` one is a pile; a constant one has its `values`."""

    room: int
    live: bool = False
    values: tuple[int, ...] | None = None


@dataclass(frozen=True)
class Lazy(Operand):
    """The address of a pile that is shuffled as it is drawn from."""

    piles: frozenset[str]


@dataclass(frozen=True)
class Bits(Operand):
    """Some of the cards of `piles` as a mask, with a bit for each card."""

    piles: frozenset[str]


@dataclass(frozen=True)
class Masked(Operand):
    """The address of a pile that is a mask."""

    piles: frozenset[str]


@dataclass(frozen=True)
class PerCard(Operand):
    """While all the cards are tested at once: a value for each of them. It has no code."""

    values: tuple[int, ...]


Locals = dict[str, Operand]
