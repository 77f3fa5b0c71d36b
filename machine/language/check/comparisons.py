"""Typed comparisons: `==`, `<` and `in`."""

import ast
from dataclasses import replace

from machine.base.faults import Location, error
from machine.base.types import ITEM_OF, LIST_OF, Type
from machine.language.check.lists import number
from machine.language.check.scope import broken, converted, expect, listed, unify
from machine.language.check.tree import Expression, Op, Operation

_ORDER = {ast.Lt: Op.LESS, ast.LtE: Op.AT_MOST, ast.Gt: Op.MORE, ast.GtE: Op.AT_LEAST}


def comparison(sign: ast.cmpop, left: Expression, right: Expression, at: Location, text: str) -> Expression:
    """One link of a chain of comparisons. Raises `RuleError`."""
    if Type.BROKEN in (left.type, right.type):
        return broken(at)
    if isinstance(sign, ast.In | ast.NotIn):
        items, kind = listed(converted(right, LIST_OF.get(left.type, right.type)) or right)
        within = Operation(Type.FLAG, at, text, Op.IN, (expect(left, kind, optional=True), items))
        return within if isinstance(sign, ast.In) else replace(within, op=Op.NOT, operands=(within,))
    op = _ORDER.get(type(sign)) or (Op.EQUAL if isinstance(sign, ast.Eq | ast.Is) else Op.UNEQUAL)
    if left.type is right.type is Type.NUMBERS:
        order = Operation(Type.NUMBER, at, text, Op.COMPARE, (left, right))
        return Operation(Type.FLAG, at, text, op, (order, number(0, at)))
    if type(sign) in _ORDER:
        return Operation(Type.FLAG, at, text, op, (expect(left, Type.NUMBER), expect(right, Type.NUMBER)))
    return Operation(Type.FLAG, at, text, op, _equatable(left, right))


def _equatable(left: Expression, right: Expression) -> tuple[Expression, ...]:
    for side in (left, right):
        if side.type in ITEM_OF or side.type in (Type.ROW, Type.SUBSETS, Type.EMPTY):
            problem = f"`{side.text}` is {side.type.described}, which `==` cannot compare"
            raise error(side.at, problem, "Use `in` or `len`.")
    for none, other in ((left, right), (right, left)):
        if none.type is Type.NONE and not other.optional:
            raise error(other.at, f"`{other.text}` is never none")
    if left.type is Type.CARD and right.type in (Type.RANK, Type.SUIT, Type.NUMBER):
        expect(left, Type.SUIT if right.type is Type.SUIT else Type.RANK)
    if left.type is Type.NUMBER and right.type is Type.RANK:
        expect(left, Type.RANK, optional=True)
    return tuple(unify([left, right])[0])
