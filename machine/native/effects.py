"""Effects as code."""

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
    Verb,
    While,
)
from machine.native.expressions import Writer
from machine.native.folds import each
from machine.native.messages import rehearse, rehearse_message
from machine.native.operands import Listed, Locals, Masked, Operand, Word
from machine.native.verbs import Verbs
from machine.play.evaluate import cost


class Effects:
    """Writes the effects of one game."""

    def __init__(self, writer: Writer) -> None:
        self._writer, self._rules, self._code = writer, writer.rules, writer.code
        self.verbs = Verbs(writer)

    def block(self, effects: tuple[Effect, ...], outer: Locals) -> None:
        """Write a list of effects."""
        scope = dict(outer)
        self._code.cost(sum(map(cost, effects)))
        for effect in effects:
            self._effect(effect, scope)

    def _effect(self, node: Effect, scope: Locals) -> None:
        writer, code = self._writer, self._code
        match node:
            case Act():
                self._act(node, scope)
            case Assign(target=Local(name=name), value=value):
                scope[name] = writer.kept(value, scope)
            case Assign(target=target, value=value) if not isinstance(target, Local):
                code.line(f"s[{writer.address(target, scope)}] = {writer.word(value, scope)}")
            case Say():
                self._say(node, scope)
            case Do(action=name, arguments=arguments):
                action = self._rules.actions[name]
                code.call(
                    action,
                    writer.arguments(arguments, scope),
                    lambda given: self.block(action.effects, dict(zip(action.parameters, given, strict=True))),
                )
            case If(branches=branches, otherwise=otherwise):
                code.first_of(
                    [(partial(writer.word, test, scope), partial(self.block, body, scope)) for test, body in branches],
                    partial(self.block, otherwise, scope),
                )
            case For():
                self._for(node, scope)
            case Repeat(times=times, body=body):
                count = code.variable(f"min(max({writer.word(times, scope)}, 0), {limits.STEPS + 1})")
                with code.repeated(count, writer.facts.largest(times)), code.block(f"for _ in range({count})"):
                    self._pass(body, scope)
            case While(test=test, body=body):
                with code.block("while 1"), code.repeated():
                    with code.block(f"if {writer.judged(test, scope)} == 0"):
                        code.line("break")
                    self._pass(body, scope)
            case _:
                raise NotImplementedError(type(node).__name__)

    def _pass(self, body: tuple[Effect, ...], scope: Locals) -> None:
        self._code.cost(not body)
        self.block(body, scope)

    def _act(self, node: Act, scope: Locals) -> None:
        writer = self._writer
        operands = [
            writer.kept(operand, scope) if operand.type in ITEM_OF else Word(writer.pinned(operand, scope))
            for operand in node.operands
        ]
        getattr(self.verbs, node.verb)(*operands)

    def _for(self, node: For, scope: Locals) -> None:
        items = self._writer.operand(node.loop.source, scope)
        if isinstance(items, Listed) and items.live:
            items = self._writer.lists.copied(items)
        in_order = not self._only_moves_to_a_mask(node, scope)
        with each(self._writer, node.loop, items, scope, cost((node.loop.where,)), in_order) as inside:
            self._pass(node.body, inside)

    def _only_moves_to_a_mask(self, node: For, scope: Locals) -> bool:
        """Whether the loop just takes its cards from one fixed pile to another that keeps no order."""
        match node.body:
            case [Act(verb=Verb.MOVE, operands=(Local(name=node.loop.name), source, target))] if not node.loop.where:
                if _is_fixed(source) and _is_fixed(target):
                    return isinstance(self._writer.operand(target, scope), Masked)
        return False

    def _say(self, node: Say, scope: Locals) -> None:
        writer, code, name = self._writer, self._code, node.saying.message
        if name not in self._rules.reactions_to:
            rehearse(writer, node.saying, scope)
            return

        def write(fields: list[Operand]) -> None:
            rehearse_message(writer, name, fields)
            for reaction in self._rules.reactions_to[name]:
                inside = dict(zip(reaction.fields, fields, strict=False))
                code.cost(1)
                with code.block(f"if {writer.judged(reaction.when, inside)}"):
                    self.block(reaction.effects, inside)

        code.call(("say", name), writer.arguments(node.saying.arguments, scope), write)


def _is_fixed(pile: Expression) -> bool:
    """Whether moving cards cannot change which pile this is."""
    match pile:
        case Local() | Pile(owner=None | Local() | Operation(op=Op.PLAYER)):
            return True
    return False
