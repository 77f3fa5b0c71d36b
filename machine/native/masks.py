"""A test of one card, rank or suit turned into the mask of all that pass it, with no loop where that can be done."""

import operator
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace

from machine.base import limits
from machine.base.types import FACES, ITEM_OF, Type, spellings
from machine.check.tree import Call, Cases, Clause, Expression, Logic, Op, Operation
from machine.native import lists
from machine.native.frame import Frame
from machine.native.operands import Bits, ByItem, Operand, Word
from machine.native.primitives import NONE

_Leaf = Callable[[Frame, Expression, str], str]
"""From an expression and the mask of the items that reach it, to the mask of those that pass."""

_WIDEST_TABLE = 256
_COMPARISONS = {
    Op.EQUAL: ("==", operator.eq, Op.EQUAL),
    Op.UNEQUAL: ("!=", operator.ne, Op.UNEQUAL),
    Op.LESS: ("<", operator.lt, Op.MORE),
    Op.AT_MOST: ("<=", operator.le, Op.AT_LEAST),
    Op.MORE: (">", operator.gt, Op.LESS),
    Op.AT_LEAST: (">=", operator.ge, Op.AT_MOST),
}
"""For each: its sign, its meaning, and what it is with its sides swapped."""


def every(frame: Frame, kind: Type) -> ByItem:
    """The item itself, while all the values of that type are tested at once."""
    return ByItem("", tuple(range(len(spellings(kind, frame.rules.cards)))))


def bits_of(flags: Iterable[object]) -> int:
    """A bit for each flag that is set."""
    return sum(1 << place for place, flag in enumerate(flags) if flag)


def passing(frame: Frame, test: Expression, live: str) -> str:
    """The mask of those in `live` that pass `test`. Each part is judged only for those that would reach it."""
    if not frame.varies(test):
        return _for_all_alike(frame, test, live, lambda held: f"({live} if {held} else 0)")
    if flags := by_item(frame, test, live):
        return f"({live} & {bits_of(flags)})"
    match test:
        case Clause(test=inner):
            return passing(frame, inner, live)
        case Operation(op=Op.NOT, operands=(inner,)):
            return f"({live} ^ {passing(frame, inner, live)})"
        case Logic():
            return _logic(frame, test, live)
        case Operation(op=Op.IN, operands=(item, items)) if not frame.varies(items) and _is_the_item(frame, item):
            return _for_all_alike(frame, items, live, None)
        case Operation(op=op, operands=(left, right)) if op in _COMPARISONS and not frame.varies(right):
            return _for_all_alike(frame, right, live, lambda other: _compared(frame, op, left, other, live))
        case Operation(op=op, operands=(left, right)) if op in _COMPARISONS and not frame.varies(left):
            swapped = _COMPARISONS[op][2]
            return _for_all_alike(frame, left, live, lambda other: _compared(frame, swapped, right, other, live))
    return _opened(frame, test, live, passing) or _one_by_one(frame, test, live, "{}")


def by_item(frame: Frame, node: Expression, live: str) -> tuple[int, ...] | None:
    """The word that `node` is for each item, if it depends on nothing else."""
    found = None if node.type in ITEM_OF else frame.by_item(node)
    if found and frame.facts.loops(node):
        frame.spend(found.steps, f"count_bits({live})")
    return tuple(frame.layout.word(value, node.type) for value in found.values) if found else None


def _is_the_item(frame: Frame, node: Expression) -> bool:
    found = None if frame.facts.loops(node) or not lists.fits_a_mask(frame, node.type) else frame.by_item(node)
    return found is not None and found.values == tuple(range(len(found.values)))


def _for_all_alike(frame: Frame, node: Expression, live: str, then: Callable[[str], str] | None) -> str:
    """Evaluate what does not depend on the item, if any item reaches it, and give the mask that `then` makes of it.

    Without `then` it is a list, and the mask is of the items that are in it.
    """
    code, result = frame.code, frame.code.variable(0)
    with code.block(f"if {1 if frame.is_cheap(node) else live}"):
        with ExitStack() as counting:
            if frame.facts.loops(node):
                counting.enter_context(frame.standing_for(f"count_bits({live})", node.at))
            value = frame.once(node) if then else lists.mask(frame, frame.value(node))
        code.line(f"{result} = {then(value) if then else f'{live} & {value}'}")
    return result


def _logic(frame: Frame, test: Logic, live: str) -> str:
    undecided = frame.code.once(live)
    for part in test.parts:
        passed = passing(frame, part, undecided)
        undecided = frame.code.variable(passed if test.every else f"{undecided} ^ {passed}")
    return undecided if test.every else f"({live} ^ {undecided})"


def _opened(frame: Frame, node: Expression, live: str, leaf: _Leaf) -> str | None:
    """The mask from applying `leaf` to each branch of a `Cases`, or the body of a `Call`; `None` for other nodes."""
    code = frame.code
    if isinstance(node, Cases):
        result, left = code.variable(0), code.once(live)
        for when, value in node.cases:
            taken = code.variable(passing(frame, when, left))
            code.line(f"{result} |= {leaf(frame, value, taken)}")
            left = code.variable(f"{left} ^ {taken}")
        code.line(f"{result} |= {leaf(frame, node.otherwise, left)}")
        return result
    if not isinstance(node, Call) or not all(_can_be_passed(frame, one) for one in node.arguments):
        return None
    definition, result = frame.rules.definitions[node.name], code.variable(0)
    code.check_size(node.at)
    with code.block(f"if {live if frame.may_fail(node.arguments) else 1}"):
        inside = frame.inside(definition.parameters, [_passed(frame, one) for one in node.arguments])
        code.line(f"{result} = {leaf(inside, definition.body, live)}")
    return result


def _can_be_passed(frame: Frame, node: Expression) -> bool:
    if frame.facts.loops(node):
        return False
    is_a_plain_word = node.type in (*FACES, Type.NUMBER, Type.FLAG)
    return not frame.varies(node) or (is_a_plain_word and frame.by_item(node) is not None)


def _passed(frame: Frame, node: Expression) -> Operand:
    found = frame.by_item(node)
    return ByItem("", found.values) if found else lists.named(frame, frame.value(node))


def _compared(frame: Frame, op: Op, side: Expression, other: str, live: str) -> str:
    """The mask of those for which `side` stands in that relation to the code `other`."""
    sign, holds, _ = _COMPARISONS[op]
    if not frame.varies(side):
        return _for_all_alike(frame, side, live, lambda own: f"({live} if {own} {sign} {other} else 0)")
    words = by_item(frame, side, live)
    # A table by the other side's value holds every answer.
    if words and side.type in FACES:
        keys = range(-1, len(spellings(side.type, frame.rules.cards)))  # none is one below the first
        masks = [bits_of(holds(max(word, -1), key) for word in words) for key in keys]
        return f"({live} & {frame.layout.looked_up(masks, f'1 + max({other}, -1)')})"
    if words and NONE not in words and max(words) - min(words) < _WIDEST_TABLE:
        keys = range(min(words) - 1, max(words) + 2)
        masks = [bits_of(holds(word, key) for word in words) for key in keys]
        clamped = f"min(max({other}, {keys[0]}), {keys[-1]}) - {keys[0]}"
        return f"({live} & {frame.layout.looked_up(masks, clamped)})"
    match side:
        case Operation(op=Op.ADD, operands=terms) if not all(map(frame.varies, terms)):
            own, shift = terms if frame.varies(terms[0]) else terms[::-1]
            if frame.facts.largest(own) <= limits.NUMBER // 2:

                def moved(amount: str) -> str:
                    frame.code.need(f"abs({amount}) <= {limits.NUMBER // 2}", shift.at)
                    return _compared(frame, op, own, frame.code.variable(f"{other} - {amount}"), live)

                return _for_all_alike(frame, shift, live, moved)

    def leaf(inside: Frame, node: Expression, reaching: str) -> str:
        return _compared(inside, op, node, other, reaching)

    return _opened(frame, side, live, leaf) or _one_by_one(frame, side, live, f"({{}} {sign} {other})")


def _one_by_one(frame: Frame, node: Expression, live: str, passes: str) -> str:
    """The plain way: a loop, in which `passes` makes a flag of the code for `node`."""
    result = frame.code.variable(0)
    with lists.each(frame, Bits(live), 0, node.at) as item:
        frame.code.line(f"{result} |= {passes.format(with_item(frame, item).word(node))} << {item.code}")
    return result


def with_item(frame: Frame, item: Word) -> Frame:
    """`frame`, with each local that depends on the item looked up for this one."""

    def looked_up(table: ByItem) -> Word:
        if table.values == tuple(range(len(table.values))):
            return item
        return Word(frame.code.variable(frame.layout.looked_up(map(int, table.values), item.code)))

    return replace(
        frame, locals={name: looked_up(one) if isinstance(one, ByItem) else one for name, one in frame.locals.items()}
    )
