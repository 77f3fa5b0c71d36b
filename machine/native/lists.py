"""Reading piles and lists, whichever form they have."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from machine.base.cards import CARDS
from machine.native.code import Code
from machine.native.layout import Layout
from machine.native.operands import Bits, Lazy, Listed, Masked, Operand, SomeCard, Word


class Lists:
    """Writes the code for each way to read a list, and reports to the layout a pile whose form cannot do it."""

    def __init__(self, code: Code, layout: Layout) -> None:
        self._code, self._layout = code, layout

    def ordered(self, items: Operand) -> Listed:
        """`items` as a plain list."""
        if isinstance(items, Listed):
            return replace(items, code=self._code.pinned(items.code))
        assert isinstance(items, Bits | Lazy | Masked)
        self._layout.need_order(items)
        return Listed(items.code, 0)

    def in_any_order(self, items: Operand) -> Listed:
        """`items` as a plain list, for a use to which order is nothing."""
        if not isinstance(items, Bits | Masked):
            return self.ordered(items)
        buffer = self._layout.buffer(len(CARDS))
        self._code.line(f"list_bits(s, {self.mask(items)}, {buffer.code})")
        return buffer

    def copied(self, items: Operand) -> Listed:
        """The items as they are now, out of the reach of effects."""
        source = self.ordered(items)
        buffer = self._layout.buffer(source.room)
        self._code.line(f"copy(s, {source.code}, {buffer.code}, s[{source.code}] + 1)")
        return buffer

    def sorted(self, items: Operand, distinct: bool) -> Listed:
        """The items in order of value."""
        source = self.in_any_order(items)
        if isinstance(items, Bits | Masked):
            return source
        buffer = self._layout.buffer(source.room)
        self._code.line(f"sort_into(s, {source.code}, {buffer.code}, {int(distinct)})")
        return buffer

    def mask(self, items: Operand) -> str:
        """A bit for each card, rank or suit among `items`."""
        match items:
            case Bits(code=mask):
                return mask
            case Masked(code=address):
                return f"s[{address}]"
            case Listed(values=tuple(values)):
                return str(sum(1 << value for value in set(values)))
        return self._code.variable(f"mask_of(s, {self.ordered(items).code})")

    def length(self, items: Operand) -> str:
        """How many items there are."""
        return f"count_bits({self.mask(items)})" if isinstance(items, Bits | Masked) else f"s[{items.code}]"

    def end(self, cards: Operand, top: bool) -> Operand:
        """The top or bottom card."""
        if isinstance(cards, Bits | Masked):
            self._code.need(self.mask(cards))
            return SomeCard("0", cards.piles)
        lazily = top and isinstance(cards, Lazy)
        at = self._code.pinned(cards.code) if lazily else self.ordered(cards).code
        self._code.need(f"s[{at}]")
        if lazily:
            return Word(self._code.variable(f"lazy_top(s, {at})"))
        return Word(f"s[{at} + s[{at}]]" if top else f"s[{at} + 1]")

    @contextmanager
    def each(self, items: Operand, steps: int, in_order: bool = True) -> Iterator[Word]:
        """A loop over the items, each of which costs `steps` and whatever is counted inside."""
        code = self._code
        if isinstance(items, Bits | Masked) and not in_order:
            left = code.variable(self.mask(items))
            with code.repeated(f"count_bits({left})", len(CARDS)), code.block(f"while {left}"):
                code.cost(steps)
                item = code.variable(f"lowest_bit({left})")
                code.line(f"{left} &= {left} - 1")
                yield Word(item)
        else:
            source, place = self.ordered(items), code.name()
            with code.repeated(f"s[{source.code}]", source.room), code.block(f"for {place} in range(s[{source.code}])"):
                code.cost(steps)
                yield Word(code.variable(f"s[{source.code} + 1 + {place}]"))
