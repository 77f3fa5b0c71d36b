"""Expressions as code. Wherever the interpreter would raise a fault, this code gives the game up."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from machine.base import limits
from machine.base.types import ITEM_OF, SPELLINGS, Type
from machine.check.tree import (
    Call,
    Can,
    Cases,
    Clause,
    Constant,
    Expression,
    Gather,
    Local,
    Logic,
    Lookup,
    Operation,
    Pile,
    Variable,
)
from machine.native.code import Code
from machine.native.facts import Facts
from machine.native.folds import fold
from machine.native.layout import Layout
from machine.native.lists import Lists
from machine.native.moves import can
from machine.native.operands import Listed, Locals, Operand, SomeCard, Word
from machine.native.operations import operation
from machine.native.primitives import NONE
from machine.play.evaluate import cost


class Writer:
    """Writes the expressions of one game, and holds what every other part of the generator writes with."""

    def __init__(self, facts: Facts, layout: Layout) -> None:
        self.rules, self.facts, self.layout, self.code = facts.rules, facts, layout, Code()
        self.lists = Lists(self.code, layout)
        self.seats = f"s[{layout.seats}]"
        """How many are seated."""

    def word(self, node: Expression, scope: Locals) -> str:
        """The code for a single value."""
        operand = self.operand(node, scope)
        if isinstance(operand, SomeCard):
            self.layout.need_order(operand)
        return operand.code

    def judged(self, test: Expression | None, scope: Locals) -> str:
        """The code for a condition that stands by itself, and holds if there is none."""
        self.code.cost(cost(test) - 1 if test else 0)
        return self.word(test, scope) if test else "1"

    def pinned(self, node: Expression, scope: Locals) -> str:
        """The code for a single value that is used more than once."""
        return self.code.pinned(self.word(node, scope))

    def kept(self, node: Expression, scope: Locals) -> Operand:
        """A value to give a name to. As in the interpreter, a pile stays that pile, and all else is fixed now."""
        operand = self.operand(node, scope)
        if node.type is Type.PLAYERS and self.facts.seats_shift:
            return self.lists.copied(operand)
        return replace(operand, code=self.code.pinned(operand.code))

    def arguments(self, nodes: Sequence[Expression], scope: Locals) -> list[Operand]:
        """The arguments of a call."""
        return [self.kept(node, scope) for node in nodes]

    def address(self, node: Variable, scope: Locals) -> str:
        """Where a variable lies."""
        return self.layout.address(node.name, self.word(node.owner, scope) if node.owner else None)

    def checked(self, number: str, node: Expression) -> Word:
        """`number`, which the game cannot go on with if it is past the limit."""
        if self.facts.largest(node) > limits.NUMBER:
            number = self.code.pinned(number)
            self.code.need(f"abs({number}) <= {limits.NUMBER}")
        return Word(number)

    def operand(self, node: Expression, scope: Locals) -> Operand:
        """Write whatever has to run first, and give the code for the value."""
        if not isinstance(node, Constant) and (known := self.facts.known(node, [{}])):
            self.code.cost(known.steps)
            node = Constant(node.type, node.at, node.text, known.values[0])
        match node:
            case Constant(type=kind, value=value):
                return self.layout.constant_list(value) if kind in ITEM_OF else Word(str(self.layout.word(value, kind)))
            case Local(name=name):
                return scope[name]
            case Pile(name=name, owner=owner):
                return self.layout.pile(name, self.word(owner, scope) if owner else None)
            case Variable():
                return Word(f"s[{self.address(node, scope)}]")
            case Operation():
                return operation(self, node, scope)
            case Gather():
                return fold(self, node, scope)
            case Can(command=command):
                return Word(self.code.call(("can", command), [], lambda _: can(self, self.rules.commands[command])))
            case Clause(test=test):
                return self.operand(test, scope)
            case Logic():
                return self._logic(node, scope)
            case Cases():
                return self._cases(node, scope)
            case Call():
                return self._call(node, scope)
            case Lookup():
                return self._lookup(node, scope)
        raise NotImplementedError(type(node).__name__)

    def _logic(self, node: Logic, scope: Locals) -> Word:
        undecided = int(node.every)
        result = self.code.variable(undecided)
        for part in node.parts:
            with self.code.block(f"if {result} == {undecided}"):
                self.code.line(f"{result} = {(held := self.word(part, scope))}")
            if held == str(1 - undecided):
                break
        return Word(result)

    def _cases(self, node: Cases, scope: Locals) -> Operand:
        result, lists = self.code.variable(0), []

        def give(value: Expression) -> None:
            if node.type in ITEM_OF:
                lists.append(self.lists.ordered(self.operand(value, scope)))
            self.code.line(f"{result} = {lists[-1].code if lists else self.word(value, scope)}")

        branches = [(partial(self.word, when, scope), partial(give, value)) for when, value in node.cases]
        self.code.first_of(branches, partial(give, node.otherwise))
        return Listed(result, max(one.room for one in lists), any(one.live for one in lists)) if lists else Word(result)

    def _call(self, node: Call, scope: Locals) -> Operand:
        definition, arguments = self.rules.definitions[node.name], self.arguments(node.arguments, scope)
        self.code.cost(cost(definition.body))

        def inside(parameters: list[Operand]) -> Locals:
            return dict(zip(definition.parameters, parameters, strict=True))

        if node.type in ITEM_OF:  # written in place, so that each use has buffers of its own
            return self.operand(definition.body, inside(arguments))
        return Word(self.code.call(definition, arguments, lambda given: self.word(definition.body, inside(given))))

    def _lookup(self, node: Lookup, scope: Locals) -> Word:
        entries = [self.layout.word(node.table.get(key), node.type) for key in range(len(SPELLINGS[node.key.type]))]
        entry = f"s[{self.layout.table(entries)} + {self.word(node.key, scope)}]"
        if NONE in entries:
            entry = self.code.pinned(entry)
            self.code.need(f"{entry} != {NONE}")
        return Word(entry)
