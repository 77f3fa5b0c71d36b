"""Effects as code. Whoever writes a block has spent its steps, but for those of its loops."""

from dataclasses import replace
from functools import partial

from machine.base import limits
from machine.base.types import ITEM_OF
from machine.check.tree import (
    Act,
    Assign,
    Do,
    Effect,
    Expression,
    For,
    If,
    Local,
    Op,
    Operation,
    Pile,
    Repeat,
    Say,
    Variable,
    Verb,
    While,
)
from machine.native import folds, lists
from machine.native.expressions import address
from machine.native.frame import Frame
from machine.native.messages import check_saying
from machine.native.operands import Counted, PileAt, Word
from machine.native.seating import SeatVerbs
from machine.native.verbs import CardVerbs
from machine.play import prices


def block(frame: Frame, effects: tuple[Effect, ...]) -> None:
    """Write a list of effects."""
    for effect in effects:
        frame.code.check_size(effect.at)
        match effect:
            case Assign(target=Local(name=name), value=value):
                frame = frame.having(name, lists.kept(frame, frame.value(value)))
            case Act(verb=Verb.NEW_GAME | Verb.JOIN | Verb.LEAVE):
                _act(frame, effect)
                frame = replace(frame, seated=effect.verb is not Verb.LEAVE)
            case _:
                _effect(frame, effect)


def _effect(frame: Frame, node: Effect) -> None:
    code = frame.code
    match node:
        case Act():
            _act(frame, node)
        case Assign(target=Variable() as target, value=value):
            _assign(frame, target, value)
        case Say():
            _say(frame, node)
        case Do(action=name, arguments=arguments):
            action = frame.rules.actions[name]
            given = [lists.kept(frame, frame.value(argument)) for argument in arguments]
            frame.call(action, dict(zip(action.parameters, given, strict=True)), partial(block, effects=action.effects))
        case If(branches=branches, otherwise=otherwise):
            tests = [(partial(frame.word, test), partial(block, frame, body)) for test, body in branches]
            code.first_of(tests, partial(block, frame, otherwise))
        case For():
            _for(frame, node)
        case Repeat(times=times, body=body):
            count = code.variable(f"min(max({frame.word(times)}, 0), {limits.LISTING_STEPS})")
            with lists.each(frame, Counted(count, 0), _of_a_pass(frame, node), node.at):
                block(frame, body)
        case While(test=test, body=body):
            with code.block("while 1"):
                code.break_if(f"{frame.word(test)} == 0")
                frame.spend(_of_a_pass(frame, node) + frame.steps.outside_loops(test))
                frame.check_steps(node.at)
                block(frame, body)
        case _:
            raise NotImplementedError(type(node).__name__)


def _of_a_pass(frame: Frame, node: For | Repeat | While) -> int:
    return prices.of_a_pass(node) + frame.steps.of_a_block(node.body)


def _act(frame: Frame, node: Act) -> None:
    operands = [lists.named(frame, frame.value(operand)) for operand in node.operands]
    verbs = CardVerbs(frame, node) if hasattr(CardVerbs, node.verb) else SeatVerbs(frame, node.at)
    getattr(verbs, node.verb)(*operands)


def _assign(frame: Frame, target: Variable, value: Expression) -> None:
    code = frame.code
    if isinstance(value, Operation) and value.op is Op.REPLACED:
        at, (index, item) = code.once(address(frame, target)), map(frame.once, value.operands[1:])
        code.need(f"({index} >= 1) & ({index} <= s[{at}])", value.at)
        code.line(f"s[{at} + {index}] = {item}")
    elif (added := _item_added(target, value)) is not None:
        at, item = code.once(address(frame, target)), frame.once(added)
        code.need(f"s[{at}] < {frame.rules.variables[target.name].capacity}", target.at)
        code.line(f"append(s, {at}, {item})")
    elif target.type in ITEM_OF:
        items = lists.in_order(frame, frame.value(value)).code
        code.need(f"s[{items}] <= {frame.rules.variables[target.name].capacity}", target.at)
        code.line(f"copy(s, {items}, {address(frame, target)}, s[{items}] + 1)")
    else:
        code.line(f"s[{address(frame, target)}] = {frame.word(value)}")


def _item_added(target: Variable, value: Expression) -> Expression | None:
    """The item, if `value` is the list in `target` with one more."""
    match value:
        case Operation(op=Op.JOIN, operands=(Variable() as start, Operation(op=Op.LIST, operands=(item,)))):
            return item if (start.name, start.text) == (target.name, target.text) else None
    return None


def _for(frame: Frame, node: For) -> None:
    items, ordered = folds.source(frame, node.loop), not _only_moves_to_a_mask(frame, node)
    if not isinstance(items, Counted) and (ordered or not lists.as_bits(frame, items)):
        items = lists.in_order(frame, items)
        if items.stored or items.of_a_pile:
            items = lists.copied(frame, items)
    steps = _of_a_pass(frame, node) + frame.steps.outside_loops((node.loop.where,))
    if node.counter and frame.layout.removals:
        with lists.each(frame, Counted(f"s[{items.code}]", 0, "1"), steps, node.at) as number:
            item = Word(frame.code.variable(f"s[{items.code} + {number.code}]"))
            inside = frame.having(node.loop.name, item).having(node.counter[0], items).having(node.counter[1], number)
            with frame.code.block(f"if {inside.word(node.loop.where)}"):
                block(inside, node.body)
        return
    with folds.each(frame, node.loop, items, steps, ordered) as inside:
        block(inside, node.body)


def _only_moves_to_a_mask(frame: Frame, node: For) -> bool:
    """Whether the loop just takes its cards from one fixed pile to another that keeps no order."""
    match node.body:
        case [Act(verb=Verb.MOVE | Verb.MOVE_COPY, operands=(*_, Local(name=node.loop.name), source, target))]:
            if not node.loop.where and _is_fixed(source) and _is_fixed(target):
                pile = frame.locals[target.name] if isinstance(target, Local) else None
                names = pile.names if isinstance(pile, PileAt) else [target.name] if isinstance(target, Pile) else []
                return not any(map(frame.layout.is_listed, names))
    return False


def _is_fixed(node: Expression | None) -> bool:
    """Whether moving cards cannot change which pile, or whose, this is."""
    match node:
        case None | Local() | Operation(op=Op.PLAYER):
            return True
        case Pile(owner=inner, index=None) | Operation(op=Op.CAPTAIN, operands=(inner,)):
            return _is_fixed(inner)
    return False


def _say(frame: Frame, node: Say) -> None:
    name = node.saying.message
    parameters, reactions = list(frame.rules.messages[name].parameters), frame.rules.reactions_to.get(name, ())
    used = [
        {field: own for field, own in zip(one.fields, parameters, strict=False) if field in frame.facts.reads(one)}
        for one in reactions
    ]

    def react(inside: Frame) -> None:
        for reaction, fields in zip(reactions, used, strict=True):
            own = inside.inside(fields, [inside.locals[parameter] for parameter in fields.values()])
            with frame.code.block(f"if {own.word(reaction.when)}"):
                block(own, reaction.effects)

    if frame.watcher:
        frame.watcher.saying(frame, node.saying)
    arguments = check_saying(frame, node.saying, {parameter for fields in used for parameter in fields.values()})
    if reactions:
        frame.call(("say", name), arguments, react)
