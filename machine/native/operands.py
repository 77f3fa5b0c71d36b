"""What an expression has become: a piece of code, and how to read the integer that it gives."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Operand:
    """`code` has no effects, and holds good until the next effect."""

    code: str


@dataclass(frozen=True)
class Word(Operand):
    """A single value."""


@dataclass(frozen=True)
class Listed(Operand):
    """The address of a list of at most `room` items. A constant one has its `values`.

    It is `stored` if it is a variable's own, which an effect may overwrite; and `of_a_pile` if it may be a pile's.
    If it `has_mask`, that is the word before it.
    """

    room: int
    values: tuple[int, ...] | None = None
    stored: bool = False
    of_a_pile: bool = False
    has_mask: bool = False


@dataclass(frozen=True)
class Counted(Operand):
    """How many numbers or players there are, at most `room`, counting up from the code `first`."""

    room: int
    first: str = "0"


@dataclass(frozen=True)
class Bits(Operand):
    """Different cards as a mask, with a bit for each.

    Their order is that of their values, unless they have `origins`: the piles and expressions that would have to be
    lists for it to be known.
    """

    origins: frozenset[Hashable] = frozenset()


@dataclass(frozen=True)
class PileAt(Operand):
    """The address of a pile, or of a row. It is one of those `names`, which all have the same form."""

    names: frozenset[str]


@dataclass(frozen=True)
class ByItem(Operand):
    """While all the cards, ranks or suits are tested at once: a value for each of them. It has no code."""

    values: tuple[int, ...]


Locals = Mapping[str, Operand]


def is_literal(code: str) -> bool:
    """Whether `code` is just a number."""
    return code.removeprefix("-").isdigit()
