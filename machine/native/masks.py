"""A test of one card turned into the mask of all the cards that pass it, with no loop."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from machine.base.cards import CARDS
from machine.base.faults import Mark
from machine.base.types import ITEM_OF, SPELLINGS, Type, Value
from machine.check.tree import Call, Cases, Clause, Expression, Local, Logic, Op, Operation
from machine.native.operands import Bits, Locals, Operand, PerCard
from machine.play.evaluate import cost

if TYPE_CHECKING:
    from machine.native.expressions import Writer

EVERY_CARD = 2 ** len(CARDS) - 1
_THE_CARD = PerCard("", tuple(range(len(CARDS))))
_WIDEST_TABLE = 256


class _Entangled(Exception):
    """What depends on the card cannot be told apart from what depends on the position."""


def all_of(at: Mark, tests: Sequence[Expression]) -> Logic:
    """The tests joined by `and`."""
    return Logic(Type.FLAG, at, "", True, tuple(tests))


def select(writer: Writer, cards: str, name: str, test: Expression, scope: Locals, steps: int) -> str:
    """The mask of those `cards` that pass `test` as the local `name`. Every one is tried, at a cost of `steps`."""
    code = writer.code
    cards, chosen = code.pinned(cards), code.variable(0)
    with code.attempt(_Entangled):
        with code.repeated(f"count_bits({cards})", len(CARDS), at_once=True), code.block(f"if {cards}"):
            code.cost(steps)
            code.line(f"{chosen} = {cards} & {_mask(writer, test, scope | {name: _THE_CARD})}")
        return chosen
    with writer.lists.each(Bits(cards, frozenset()), steps, in_order=False) as card:
        code.line(f"{chosen} |= {writer.word(test, scope | {name: card})} << {card.code}")
    return chosen


def _mask(writer: Writer, test: Expression, scope: Locals) -> str:
    if not _varies(writer, test, scope):
        return f"({EVERY_CARD} if {writer.word(test, scope)} else 0)"
    if values := _by_card(writer, test, scope):
        return str(_bits(values))
    match test:
        case Clause(test=inner):
            return _mask(writer, inner, scope)
        case Operation(op=Op.NOT, operands=(inner,)):
            return f"({_mask(writer, inner, scope)} ^ {EVERY_CARD})"
        case Logic():
            return _logic(writer, test, scope)
        case Cases():
            return _cases(writer, test, scope)
        case Call(name=name, arguments=arguments):
            definition = writer.rules.definitions[name]
            writer.code.cost(cost(definition.body))
            given = [_argument(writer, argument, scope) for argument in arguments]
            return _mask(writer, definition.body, dict(zip(definition.parameters, given, strict=True)))
        case Operation(op=Op.IN, operands=(item, items)):
            if item.type is Type.CARD and _argument(writer, item, scope) == _THE_CARD:
                return writer.lists.mask(_argument(writer, items, scope))
        case Operation(operands=(_, _)):
            return _comparison(writer, test, scope)
    raise _Entangled


def _logic(writer: Writer, test: Logic, scope: Locals) -> str:
    """A part is skipped once no card could reach it, since it may be one that would fail."""
    undecided, decided = (EVERY_CARD, 0) if test.every else (0, EVERY_CARD)
    result = writer.code.variable(undecided)
    for part in test.parts:
        with writer.code.block(f"if {result} != {decided}"):
            writer.code.line(f"{result} {'&' if test.every else '|'}= {_mask(writer, part, scope)}")
    return result


def _cases(writer: Writer, test: Cases, scope: Locals) -> str:
    code = writer.code
    result, left = code.variable(0), code.variable(EVERY_CARD)
    for when, value in (*test.cases, (all_of(test.at, ()), test.otherwise)):
        with code.block(f"if {left}"):
            taken = code.variable(f"{left} & {_mask(writer, when, scope)}")
            code.line(f"{left} ^= {taken}")
            with code.block(f"if {taken}"):
                code.line(f"{result} |= {taken} & {_mask(writer, value, scope)}")
    return result


def _comparison(writer: Writer, test: Operation, scope: Locals) -> str:
    """One side depends on the card alone, so a table by the other side's value holds every answer."""
    left, right = test.operands
    swapped = _varies(writer, right, scope)
    own, other = (right, left) if swapped else (left, right)
    values = _by_card(writer, own, scope)
    if not values or _varies(writer, other, scope):
        raise _Entangled
    key = writer.word(other, scope)
    if other.type in SPELLINGS and not other.optional:
        keys = range(len(SPELLINGS[other.type]))
    else:
        keys = range(min(values) - 1, max(values) + 2)
        key = f"min(max({key}, {keys[0]}), {keys[-1]})"
    if len(keys) > _WIDEST_TABLE:
        raise _Entangled
    sides = Local(own.type, test.at, "", "own"), Local(other.type, test.at, "", "other")
    bare = replace(test, operands=sides[::-1] if swapped else sides)
    answers = [writer.facts.known(bare, [{"own": value, "other": one} for value in values]) for one in keys]
    masks = [_bits(known.values) for known in answers if known]
    return f"s[{writer.layout.table(masks) - keys[0]} + {key}]"


def _argument(writer: Writer, node: Expression, scope: Locals) -> Operand:
    if not _varies(writer, node, scope):
        return writer.kept(node, scope)
    if values := _by_card(writer, node, scope):
        return PerCard("", values)
    raise _Entangled


def _varies(writer: Writer, node: Expression, scope: Locals) -> bool:
    return any(isinstance(scope.get(name), PerCard) for name in writer.facts.reads(node))


def _by_card(writer: Writer, node: Expression, scope: Locals) -> tuple[Value, ...] | None:
    """The value of `node` for each card, if it depends on nothing else and is a plain number inside."""
    tables = {name: operand.values for name, operand in scope.items() if isinstance(operand, PerCard)}
    if node.type in ITEM_OF or node.type in (Type.TEXT, Type.DECK) or node.optional:
        return None
    frames = [{name: values[card] for name, values in tables.items()} for card in range(len(CARDS))]
    if known := writer.facts.known(node, frames):
        writer.code.cost(known.steps)
    return known.values if known else None


def _bits(flags: Iterable[object]) -> int:
    return sum(1 << card for card, flag in enumerate(flags) if flag)
