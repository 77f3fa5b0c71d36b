"""The code for `any`, `sum`, a list in brackets and the other folds."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from machine.base.types import Type
from machine.check.tree import Expression, Fold, Gather, Local, Loop, Op, Operation
from machine.native.masks import all_of, select
from machine.native.operands import Bits, Locals, Masked, Operand, Word
from machine.native.primitives import NONE
from machine.play.evaluate import cost

if TYPE_CHECKING:
    from machine.native.expressions import Writer

# For each fold: the result before any item, the result after one more, and when to stop early.
_RUNNING = {
    Fold.ANY: (0, "{item}", "{result}"),
    Fold.ALL: (1, "{item}", "{result} == 0"),
    Fold.SUM: (0, "{result} + {item}", ""),
    Fold.COUNT: (0, "{result} + 1", ""),
    Fold.MIN: (-NONE, "min({result}, {item})", ""),
    Fold.MAX: (NONE, "max({result}, {item})", ""),
    Fold.FIRST: (NONE, "{item}", "1"),
}


@contextmanager
def each(writer: Writer, loop: Loop, items: Operand, scope: Locals, steps: int, in_order: bool) -> Iterator[Locals]:
    """What is written inside runs for each of `items` that passes the loop's test, with the locals given."""
    with writer.lists.each(items, steps, in_order) as item:
        inside = scope | {loop.name: item}
        with writer.code.block(f"if {writer.word(loop.where, inside) if loop.where else 1}"):
            yield inside


def fold(writer: Writer, node: Gather, scope: Locals) -> Operand:
    """`node` as code."""
    code, loop, steps = writer.code, node.loop, cost((node.loop.where, node.item))
    items = writer.operand(loop.source, scope)
    if isinstance(items, Bits | Masked) and (quick := _of_a_mask(writer, node, items, scope, steps)):
        return quick
    if node.fold is Fold.LIST:
        items = writer.lists.ordered(items)
        buffer, length = writer.layout.buffer(items.room), code.variable(0)
        with each(writer, loop, items, scope, steps, in_order=True) as inside:
            code.line(f"s[{buffer.code} + 1 + {length}] = {writer.word(node.item, inside)}")
            code.line(f"{length} += 1")
        code.line(f"s[{buffer.code}] = {length}")
        return buffer
    start, step, stop = _RUNNING[node.fold]
    result = code.variable(start)
    with each(writer, loop, items, scope, steps, in_order=bool(stop)) as inside:
        code.line(f"{result} = " + step.format(result=result, item=writer.word(node.item, inside)))
        if stop:
            with code.block("if " + stop.format(result=result)):
                code.line("break")
    if node.fold in (Fold.MIN, Fold.MAX):
        code.need(f"{result} != {start}")
    return writer.checked(result, node) if node.fold is Fold.SUM else Word(result)


def _of_a_mask(writer: Writer, node: Gather, cards: Bits | Masked, scope: Locals, steps: int) -> Operand | None:
    """The folds that only ask which cards pass a test."""
    loop, item = node.loop, node.item

    def passing(*tests: Expression) -> str:
        test = all_of(node.at, [*([loop.where] if loop.where else []), *tests])
        return select(writer, writer.lists.mask(cards), loop.name, test, scope, steps)

    match node.fold, item:
        case Fold.ANY, _:
            return Word(f"({passing(item)} != 0)")
        case Fold.ALL, _:
            return Word(f"({passing(Operation(Type.FLAG, item.at, item.text, Op.NOT, (item,)))} == 0)")
        case Fold.COUNT, _:
            return Word(f"count_bits({passing()})")
        case Fold.LIST, Local(name=loop.name):
            return Bits(passing(), cards.piles)
    return None
