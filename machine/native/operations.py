"""The code for each built-in operation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from machine.base import limits
from machine.base.types import SPELLINGS
from machine.check.tree import Op, Operation
from machine.native.layout import DIRECTION, ID, TURN
from machine.native.operands import Bits, Listed, Locals, Masked, Operand, Word
from machine.native.primitives import NONE
from machine.play import prices

if TYPE_CHECKING:
    from machine.native.expressions import Writer

_NEVER_FAIL = {
    Op.SEAT: "({} + 1)",
    Op.NOT: "({} == 0)",
    Op.NEGATE: "(-{})",
    Op.MIN: "min({}, {})",
    Op.MAX: "max({}, {})",
    Op.EQUAL: "({} == {})",
    Op.UNEQUAL: "({} != {})",
    Op.LESS: "({} < {})",
    Op.AT_MOST: "({} <= {})",
    Op.MORE: "({} > {})",
    Op.AT_LEAST: "({} >= {})",
}
_ARITHMETIC = {Op.ADD: "+", Op.SUBTRACT: "-", Op.MULTIPLY: "*", Op.DIVIDE: "//", Op.MODULO: "%"}


def operation(writer: Writer, node: Operation, scope: Locals) -> Operand:
    """`node` as code."""
    if template := _NEVER_FAIL.get(node.op):
        return Word(template.format(*(writer.word(operand, scope) for operand in node.operands)))
    if node.op in (Op.LEN, Op.TOP, Op.BOTTOM, Op.IN, Op.WITHIN):
        return _of_a_list(writer, node, scope)
    words = [writer.pinned(operand, scope) for operand in node.operands]
    if node.op in _ARITHMETIC:
        return _arithmetic(writer, node, *words)
    return _of_words(writer, node.op, words)


def _of_words(writer: Writer, op: Op, words: list[str]) -> Operand:
    code, layout, seats = writer.code, writer.layout, writer.seats
    match op, words:
        case Op.PLAYER, []:
            if not code.seated:
                code.need(seats)
            return Word(f"s[{TURN}]")
        case Op.PLAYERS, []:
            return Listed(str(layout.seats), writer.rules.max_players)
        case Op.AT_SEAT, [seat]:
            code.need(f"({seat} >= 1) & ({seat} <= {seats})")
            return Word(f"({seat} - 1)")
        case Op.ID, [player]:
            return Word(f"s[{layout.of_player(player, ID)}]")
        case Op.NEXT | Op.PREVIOUS, [player]:
            moved = code.variable(f"{player} {'+' if op is Op.NEXT else '-'} s[{DIRECTION}]")
            return Word(f"({seats} - 1 if {moved} < 0 else 0 if {moved} == {seats} else {moved})")
        case Op.RANK | Op.SUIT, [card]:
            return Word(f"s[{layout.ranks if op is Op.RANK else layout.suits} + {card}]")
        case Op.CARDS_OF, [deck]:
            return layout.deck(deck)
        case Op.KNOWN, [value]:
            code.need(f"{value} != {NONE}")
            return Word(value)
        case Op.NUMBERS, [first, last]:
            buffer = layout.buffer(limits.CARDS)
            code.need(f"{last} - {first} < {limits.CARDS}")
            code.line(f"count_up(s, {buffer.code}, {first}, {last})")
            return buffer
    raise NotImplementedError(op)


def _arithmetic(writer: Writer, node: Operation, left: str, right: str) -> Word:
    if node.op is Op.MULTIPLY and writer.facts.largest(node) > limits.NUMBER:
        return Word(writer.code.risky(f"product({left}, {right}, {limits.NUMBER})"))
    if node.op in (Op.DIVIDE, Op.MODULO) and not (right.isdigit() and int(right)):
        writer.code.need(right)
    return writer.checked(f"({left} {_ARITHMETIC[node.op]} {right})", node)


def _of_a_list(writer: Writer, node: Operation, scope: Locals) -> Operand:
    lists, first = writer.lists, node.operands[0]
    items = writer.operand(node.operands[-1], scope)
    if node.op is Op.LEN:
        return Word(lists.length(items))
    if node.op in (Op.TOP, Op.BOTTOM):
        return lists.end(items, top=node.op is Op.TOP)
    writer.code.cost(items.room // prices.ITEMS_SEARCHED if isinstance(items, Listed) else 0)
    if node.op is Op.WITHIN:
        some = lists.in_any_order(writer.operand(first, scope))
        return Word(writer.code.variable(f"within(s, {some.code}, {lists.in_any_order(items).code})"))
    item = writer.pinned(first, scope)
    fixed = isinstance(items, Listed) and items.values is not None and first.type in SPELLINGS
    if fixed or isinstance(items, Bits | Masked):
        place = f"(63 if {item} == {NONE} else {item})" if first.optional else item  # no mask has that bit
        return Word(f"({lists.mask(items)} >> {place} & 1)")
    at = lists.ordered(items).code
    return Word(writer.code.variable(f"find(s, {at} + 1, 1, s[{at}], {item}) >= 0"))
