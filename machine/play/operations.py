"""What each built-in operation computes."""

import operator
from collections import Counter
from collections.abc import Callable

from machine.base import limits
from machine.base.cards import RANKS
from machine.base.faults import error
from machine.base.types import Value
from machine.check.rules import Rules
from machine.check.tree import Expression, Op, Operation
from machine.play import prices
from machine.play.run import Compiled, Frame, Run

_RANKS = len(RANKS)
_NEVER_FAIL: dict[Op, Callable[[Value, Value], Value]] = {
    Op.EQUAL: operator.eq,
    Op.UNEQUAL: operator.ne,
    Op.LESS: operator.lt,
    Op.AT_MOST: operator.le,
    Op.MORE: operator.gt,
    Op.AT_LEAST: operator.ge,
    Op.MIN: min,
    Op.MAX: max,
}
_ARITHMETIC: dict[Op, Callable[[int, int], int]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.DIVIDE: operator.floordiv,
    Op.MODULO: operator.mod,
}


def checked_number(number: int, node: Expression) -> int:
    """`number`, unless it is past the limit."""
    if not -limits.NUMBER <= number <= limits.NUMBER:
        raise error(node.at, f"`{node.text}` is past the limit of ±10^15")
    return number


def compile_operation(rules: Rules, node: Operation, operands: list[Compiled]) -> Compiled:
    """`node` as a function, given its operands as functions."""
    if len(operands) == 2:
        return _binary(node, *operands)
    if operands:
        return _unary(rules, node, operands[0])

    def player(run: Run, frame: Frame) -> int:
        if not run.state.ids:
            raise error(node.at, f"`{node.text}` needs a player, and nobody is seated", "Use `new_game(n)` first.")
        return run.state.turn

    return player if node.op is Op.PLAYER else lambda run, frame: range(len(run.state.ids))


def _unary(rules: Rules, node: Operation, operand: Compiled) -> Compiled:
    end = -1 if node.op is Op.TOP else 0
    step = 1 if node.op is Op.NEXT else -1

    def card_at_end(run: Run, frame: Frame) -> Value:
        if cards := operand(run, frame):
            return cards[end]
        raise error(node.at, f"`{node.operands[0].text}` is empty, so it has no {node.op} card")

    def known(run: Run, frame: Frame) -> Value:
        if (value := operand(run, frame)) is None:
            raise error(node.at, f"`{node.text}` is none here", f"Test `{node.text} != none` first.")
        return value

    def at_seat(run: Run, frame: Frame) -> Value:
        if not 1 <= (seat := operand(run, frame)) <= len(run.state.ids):
            raise error(node.at, f"there is no seat {seat} among {len(run.state.ids)}")
        return seat - 1

    functions: dict[Op, Compiled] = {
        Op.TOP: card_at_end,
        Op.BOTTOM: card_at_end,
        Op.KNOWN: known,
        Op.AT_SEAT: at_seat,
        Op.RANK: lambda run, frame: operand(run, frame) % _RANKS,
        Op.SUIT: lambda run, frame: operand(run, frame) // _RANKS,
        Op.LEN: lambda run, frame: len(operand(run, frame)),
        Op.NOT: lambda run, frame: not operand(run, frame),
        Op.NEGATE: lambda run, frame: -operand(run, frame),
        Op.SEAT: lambda run, frame: operand(run, frame) + 1,
        Op.ID: lambda run, frame: run.state.ids[operand(run, frame)],
        Op.CARDS_OF: lambda run, frame: rules.decks[operand(run, frame)],
    }
    if node.op in (Op.NEXT, Op.PREVIOUS):
        return lambda run, frame: (operand(run, frame) + step * run.state.direction) % len(run.state.ids)
    return functions[node.op]


def _binary(node: Operation, left: Compiled, right: Compiled) -> Compiled:
    def within(run: Run, frame: Frame) -> bool:
        sought, items = left(run, frame), right(run, frame)
        run.steps -= len(items) // prices.ITEMS_SEARCHED
        return sought in items if one else Counter(sought) <= Counter(items)

    if (one := node.op is Op.IN) or node.op is Op.WITHIN:
        return within
    if compare := _NEVER_FAIL.get(node.op):
        return lambda run, frame: compare(left(run, frame), right(run, frame))

    def numbers(run: Run, frame: Frame) -> range:
        span = range(left(run, frame), right(run, frame) + 1)
        if len(span) > limits.CARDS:
            raise error(node.at, f"`{node.text}` is longer than the limit of {limits.CARDS:,} items")
        return span

    if node.op is Op.NUMBERS:
        return numbers
    compute = _ARITHMETIC[node.op]

    def arithmetic(run: Run, frame: Frame) -> int:
        try:
            return checked_number(compute(left(run, frame), right(run, frame)), node)
        except ZeroDivisionError:
            raise error(node.at, f"`{node.text}` divides by zero") from None

    return arithmetic
