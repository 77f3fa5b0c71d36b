"""The code for each built-in operation that takes or makes a list."""

from collections.abc import Callable, Iterable, Iterator

from machine.base import limits
from machine.base.types import Type
from machine.check.rules import Store
from machine.check.tree import Expression, Op, Operation, Pile
from machine.native import folds, lists
from machine.native.frame import Frame
from machine.native.layout import SITTING_OUT
from machine.native.operands import Bits, Listed, Operand, PileAt, Word
from machine.native.primitives import NONE

_FEW = 4


def piles_of(frame: Frame, row: PileAt, index: str) -> PileAt:
    """The pile at `index`, from 0, of a row."""
    (name,) = row.names
    return PileAt(f"({row.code} + 1 + {index} * {frame.layout.words_of_a_pile(name)})", row.names)


def row_length(frame: Frame, row: PileAt) -> str:
    """How many piles a row has."""
    (name,) = row.names
    store = frame.rules.piles[name]
    return str(store.count) if store.count == store.capacity else f"s[{row.code}]"


def every_pile(frame: Frame, names: Iterable[str]) -> Iterator[tuple[PileAt, Store, str]]:
    """Each pile of those names with its store and owner, while what is written goes inside the loops that reach it."""
    for name in names:
        store = frame.rules.piles[name]
        with frame.code.loop(frame.seats if store.per_player else 1) as owner:
            whole = PileAt(frame.layout.address(name, owner), frozenset({name}))
            if store.type is Type.ROW:
                with frame.code.loop(row_length(frame, whole)) as index:
                    yield piles_of(frame, whole, index), store, owner
            else:
                yield whole, store, owner


def _length(frame: Frame, node: Operation, items: Expression) -> Operand:
    match items:
        case Pile(type=Type.ROW):
            return Word(row_length(frame, _row(frame, items)))
        case Operation(op=Op.PLAYING):
            return Word(f"({frame.seats} - s[{SITTING_OUT}])" if frame.facts.sitting_out else frame.seats)
        case Operation(op=Op.DISTINCT, operands=(inner,)) if different := folds.set_of(frame, inner):
            return Word(f"count_bits({different})")
    return Word(lists.length(frame, frame.value(items)))


def _end(frame: Frame, node: Operation, cards: Expression) -> Operand:
    return lists.end(frame, frame.value(cards), node.op is Op.TOP, node.at)


def _in(frame: Frame, node: Operation, sought: Expression, among: Expression) -> Operand:
    item, fits = frame.once(sought), lists.fits_a_mask(frame, sought.type)
    mask = folds.set_of(frame, among) if fits else None
    if mask is None:
        items = frame.value(among)
        if not fits and isinstance(items, Listed) and items.values and len(items.values) <= _FEW:
            return Word(f"({' | '.join(f'({item} == {value})' for value in items.values)})")
        if not (fits and (lists.as_bits(frame, items) or (isinstance(items, Listed) and items.values is not None))):
            at = lists.in_any_order(frame, items).code
            return Word(frame.code.variable(f"find(s, {at} + 1, s[{at}], {item}) >= 0"))
        mask = lists.mask(frame, items)
    place = f"(63 if {item} == {NONE} else {item})" if sought.optional else item  # no mask has that bit
    return Word(f"({mask} >> {place} & 1)")


def _within(frame: Frame, node: Operation, some: Expression, cards: Expression) -> Operand:
    sides = (lists.in_any_order(frame, frame.value(side)).code for side in (some, cards))
    return Word(frame.code.variable(f"within(s, {', '.join(sides)})"))


def _position(frame: Frame, node: Operation, sought: Expression, among: Expression) -> Operand:
    item, at = frame.once(sought), lists.in_order(frame, frame.value(among)).code
    place = frame.code.variable(f"find(s, {at} + 1, s[{at}], {item})")
    return Word(f"({NONE} if {place} < 0 else {place} + 1)")


def _compare(frame: Frame, node: Operation, left: Expression, right: Expression) -> Operand:
    sides = (lists.in_order(frame, frame.value(side)).code for side in (left, right))
    return Word(frame.code.variable(f"compare(s, {', '.join(sides)})"))


def _item(frame: Frame, node: Operation, items: Expression, index: Expression) -> Operand:
    at, number = lists.in_order(frame, frame.value(items)).code, frame.once(index)
    frame.code.need(f"({number} >= 1) & ({number} <= s[{at}])", node.at)
    return Word(f"s[{at} + {number}]")


def _list(frame: Frame, node: Operation, *items: Expression) -> Operand:
    words = list(map(frame.once, items))
    if node.type is Type.CARDS and not frame.layout.is_listed(node):
        mask = frame.code.variable(" | ".join(f"1 << {word}" for word in words))
        if len(words) == 1:
            return Bits(mask)
        frame.code.need(f"count_bits({mask}) == {len(words)}", node.at, "it has equal cards", guess=node)
        return Bits(mask, frozenset({node}))
    result = frame.layout.buffer(len(words))
    for place, word in enumerate([str(len(words)), *words]):
        frame.code.line(f"s[{result.code} + {place}] = {word}")
    return result


def _join(frame: Frame, node: Operation, left: Expression, right: Expression) -> Operand:
    code, sides = frame.code, [lists.named(frame, frame.value(side)) for side in (left, right)]
    if node.type is Type.CARDS and not frame.layout.is_listed(node):
        mask = code.variable(" | ".join(lists.mask(frame, side) for side in sides))
        length = " + ".join(lists.length(frame, side) for side in sides)
        code.need(f"count_bits({mask}) == {length}", node.at, "it has equal cards", guess=node)
        origins = (bits.origins for side in sides if (bits := lists.as_bits(frame, side)))
        return Bits(mask, frozenset({node}).union(*origins))
    first, second = (lists.in_order(frame, side) for side in sides)
    result = frame.layout.buffer(min(first.room + second.room, limits.CARDS))
    code.need(f"s[{first.code}] + s[{second.code}] <= {limits.CARDS}", node.at)
    code.line(f"copy(s, {first.code}, {result.code}, s[{first.code}] + 1)")
    code.line(f"extend(s, {result.code}, {second.code} + 1, s[{second.code}])")
    return result


def _without(frame: Frame, node: Operation, whole: Expression, unwanted: Expression) -> Operand:
    items, others = (lists.named(frame, frame.value(side)) for side in (whole, unwanted))
    if (bits := lists.as_bits(frame, items)) and not frame.layout.is_listed(node):
        return Bits(f"({bits.code} & ({lists.mask(frame, others)} ^ -1))", bits.origins | {node})
    result = lists.copied(frame, lists.in_order(frame, items))
    with lists.each(frame, others, 0, node.at, ordered=False) as item:
        frame.code.line(f"remove(s, {result.code}, {item.code})")
    return result


def _part(frame: Frame, node: Operation, count: Expression, whole: Expression) -> Operand:
    wanted, items = frame.once(count), lists.in_order(frame, frame.value(whole))
    code, taken = frame.code, frame.code.variable(f"min(max({wanted}, 0), s[{items.code}])")
    first = f"{items.code} + 1" + ("" if node.op is Op.FIRST else f" + s[{items.code}] - {taken}")
    if node.type is Type.CARDS and not frame.layout.is_listed(node):
        mask = code.variable(f"mask_of(s, {first}, {taken})")
        code.need(f"count_bits({mask}) == {taken}", node.at, guess=node)
        return Bits(mask, frozenset({node}))
    result = frame.layout.buffer(items.room)
    code.line(f"s[{result.code}] = {taken}")
    code.line(f"copy(s, {first}, {result.code} + 1, {taken})")
    return result


def _rearranged(frame: Frame, node: Operation, whole: Expression) -> Operand:
    items = lists.in_order(frame, frame.value(whole))
    result = frame.layout.buffer(items.room)
    if node.op is Op.DISTINCT:
        frame.code.line(f"distinct_into(s, {items.code}, {result.code})")
    else:
        frame.code.line(f"s[{result.code}] = 0")
        frame.code.line(f"extend_reversed(s, {result.code}, {items.code})")
    return result


def _row_cards(frame: Frame, node: Operation, whole: Expression) -> Operand:
    code, row = frame.code, _row(frame, whole)
    if not frame.layout.is_listed(node):
        mask = code.variable(0)
        with code.loop(row_length(frame, row)) as index:
            code.line(f"{mask} |= s[{piles_of(frame, row, index).code}]")
        return Bits(mask, frozenset({*row.names, node}))
    result = frame.layout.buffer(frame.layout.plan.most_cards)
    code.line(f"s[{result.code}] = 0")
    with code.loop(row_length(frame, row)) as index:
        at = lists.in_order(frame, piles_of(frame, row, index)).code
        code.line(f"extend(s, {result.code}, {at} + 1, s[{at}])")
    return result


def _row(frame: Frame, node: Expression) -> PileAt:
    row = lists.named(frame, frame.value(node))
    assert isinstance(row, PileAt)
    return row


LIST_OPERATIONS: dict[Op, Callable[..., Operand]] = {
    Op.LEN: _length,
    Op.TOP: _end,
    Op.BOTTOM: _end,
    Op.IN: _in,
    Op.WITHIN: _within,
    Op.POSITION: _position,
    Op.COMPARE: _compare,
    Op.ITEM: _item,
    Op.LIST: _list,
    Op.JOIN: _join,
    Op.WITHOUT: _without,
    Op.FIRST: _part,
    Op.LAST: _part,
    Op.REVERSED: _rearranged,
    Op.DISTINCT: _rearranged,
    Op.ROW_CARDS: _row_cards,
}
"""Each takes the frame, the operation and its operands. A loop writes `SUBSETS`, and an effect `REPLACED`."""
