"""Messages as code. Nobody reads them here, but a placeholder that would fail stops the game."""

from collections.abc import Callable, Collection
from functools import partial

from machine.base import limits
from machine.base.types import Type
from machine.check.rules import Line, Message
from machine.check.tree import (
    Call,
    Constant,
    Expression,
    Fold,
    Gather,
    Local,
    Lookup,
    Loop,
    Op,
    Operation,
    Pile,
    Saying,
)
from machine.native import folds, lists, masks
from machine.native.frame import Frame
from machine.native.operands import Bits, Operand

_AT_HAND = (Local, Pile, Constant)


def check_saying(frame: Frame, saying: Saying, wanted: Collection[str] = ()) -> dict[str, Operand]:
    """Write whatever could fail in saying it. Gives the arguments for the parameters that are `wanted`."""
    message, checks = frame.rules.messages[saying.message], not frame.watcher
    parts = [part for part in (message.to, *message.text, *message.others) if part and checks and frame.may_fail(part)]
    needed, arguments = frozenset[str]().union(*map(frame.facts.reads, parts)), {}
    for name, argument in zip(message.parameters, saying.arguments, strict=True):
        if name in wanted or name in needed:
            arguments[name] = lists.kept(frame, frame.value(argument))
        elif checks:
            _check(frame, argument)
    if parts:
        frame.call(message, {name: arguments[name] for name in arguments if name in needed}, partial(_message, message))
    return {name: arguments[name] for name in arguments if name in wanted}


def _message(message: Message, frame: Frame) -> None:
    _check(frame, message.to)
    for line in (*message.text, *message.others):
        if line.loop is None:
            _line(frame, line)
        else:
            _check_loop(frame, line.loop, (line.when, line.parts), partial(_line, line=line))


def _line(frame: Frame, line: Line) -> None:
    if not frame.may_fail(line.parts):
        _check(frame, line.when)
        return
    with frame.code.block(f"if {frame.word(line.when)}"):
        for part in line.parts:
            if isinstance(part, Saying):
                frame.spend(1)
                frame.check_steps(part.at)
                check_saying(frame, part)
            elif not isinstance(part, str):
                _check(frame, part)


def _check(frame: Frame, node: Expression | None) -> None:
    """Write only as much of `node` as is needed to tell whether it fails."""
    if node is None or not frame.may_fail(node):
        return
    fails_itself = frame.facts.may_fail_itself(node, frame.seated)
    match node:
        case Operation(op=Op.TOP | Op.BOTTOM, operands=(cards,)):
            frame.code.need(lists.length(frame, frame.value(cards)), node.at)
        case Operation(op=Op.JOIN, operands=sides):
            frame.code.need(f"{' + '.join(_most_items(frame, side) for side in sides)} <= {limits.CARDS}", node.at)
        case Operation(operands=parts) if not fails_itself:
            for part in parts:
                _check(frame, part)
        case Lookup(key=key) if not fails_itself:
            _check(frame, key)
        case Gather(fold=Fold.LIST | Fold.SORTED) if not fails_itself:
            _check_loop(frame, node.loop, (node.item, node.key), partial(_check_item, node=node))
        case Call(type=Type.CARDS, name=name, arguments=arguments):
            definition = frame.rules.definitions[name]
            given = dict(
                zip(definition.parameters, [lists.named(frame, frame.value(one)) for one in arguments], strict=True)
            )
            frame.call(("checked", definition), given, partial(_check, node=definition.body))
        case _:
            frame.spend(frame.steps.outside_loops(node))
            frame.check_steps(node.at)
            frame.value(node)


def _check_item(frame: Frame, node: Gather) -> None:
    _check(frame, node.item)
    _check(frame, node.key)


def _check_loop(frame: Frame, loop: Loop, inside: object, check: Callable[[Frame], None]) -> None:
    """Write the checks of a loop, in which `check` writes those of what is `inside` it."""
    if not frame.may_fail((loop.where, inside)) and loop.source.type is not Type.SUBSETS:
        _check(frame, loop.source)
        return
    items = folds.source(frame, loop)
    if loop.where and loop.source.type is not Type.SUBSETS and (bits := lists.as_bits(frame, items)):
        every = frame.having(loop.name, masks.every(frame, Type.CARD))
        items = Bits(masks.passing(every, loop.where, frame.code.variable(bits.code)))
        loop = Loop(loop.name, loop.source, None)
    with folds.each(frame, loop, items, 1, ordered=False) as each:
        check(each)


def _most_items(frame: Frame, node: Expression) -> str:
    """Write the checks of a list. Gives the code for a length that it does not pass."""
    if isinstance(node, Gather) and node.fold in (Fold.LIST, Fold.SORTED) and isinstance(node.loop.source, _AT_HAND):
        _check(frame, node)
        node = node.loop.source
    return frame.code.once(lists.length(frame, frame.value(node)))
