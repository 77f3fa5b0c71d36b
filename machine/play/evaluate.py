"""The meaning of expressions. Each is turned once into a closure, which is several times faster than a tree walk."""

from collections.abc import Callable, Iterator

from machine.base.faults import Mark, error
from machine.base.types import Value, written
from machine.check.rules import Rules
from machine.check.tree import (
    Call,
    Can,
    Cases,
    Clause,
    Constant,
    Expression,
    Fold,
    Gather,
    Local,
    Logic,
    Lookup,
    Loop,
    Operation,
    Pile,
    Variable,
    walk,
)
from machine.play.operations import checked_number, compile_operation
from machine.play.run import Compiled, Frame, Observer, Run

_FOLDS: dict[Fold, Callable[[Iterator[Value]], Value]] = {
    Fold.ANY: any,
    Fold.ALL: all,
    Fold.SUM: sum,
    Fold.COUNT: lambda items: sum(1 for _ in items),
    Fold.MIN: lambda items: min(items, default=None),
    Fold.MAX: lambda items: max(items, default=None),
    Fold.FIRST: lambda items: next(items, None),
    Fold.LIST: list,
}


def cost(node: object) -> int:
    """The steps that one pass over `node` counts for: one, unless it is very large."""
    return 1 + sum(1 for _ in walk(node)) // 100


class Evaluator:
    """Compiles the expressions of one game. `can` answers for the legality check, which is built on this."""

    def __init__(self, rules: Rules, can: Callable[[str, Run], bool], observer: Observer | None) -> None:
        self.rules, self.observer, self._can = rules, observer, can
        self._compiled: dict[Expression, Compiled] = {}
        self._definitions: dict[str, tuple[Compiled, int]] = {}

    def expression(self, node: Expression) -> Compiled:
        """`node` as a function of a run and a frame."""
        match node:
            case Constant(value=value):
                return lambda run, frame: value
            case Local(name=name):
                return lambda run, frame: frame[name]
            case Pile(name=name, owner=None):
                return lambda run, frame: run.state.piles[name][0]
            case Variable(name=name, owner=None):
                return lambda run, frame: run.state.variables[name][0]
            case Pile(name=name, owner=Expression() as player):
                owner = self.expression(player)
                return lambda run, frame: run.state.piles[name][owner(run, frame)]
            case Variable(name=name, owner=Expression() as player):
                owner = self.expression(player)
                return lambda run, frame: run.state.variables[name][owner(run, frame)]
            case Operation(operands=operands):
                return compile_operation(self.rules, node, list(map(self.expression, operands)))
            case Can(command=command):
                return lambda run, frame: self._can(command, run)
            case Clause():
                return self._clause(node)
            case Logic():
                return self._logic(node)
            case Cases():
                return self._cases(node)
            case Call():
                return self._call(node)
            case Lookup():
                return self._lookup(node)
            case Gather():
                return self._gather(node)
        raise NotImplementedError(type(node).__name__)

    def compiled(self, node: Expression) -> Compiled:
        """As `expression`, for one that is asked for again and again in play: it is compiled only once."""
        if node not in self._compiled:
            self._compiled[node] = self.expression(node)
        return self._compiled[node]

    def charged(self, node: Expression) -> Compiled:
        """As `expression`, for a test that is no step itself: a very large one still counts as some."""
        test, steps = self.expression(node), cost(node) - 1

        def large(run: Run, frame: Frame) -> Value:
            run.spend(steps, node.at)
            return test(run, frame)

        return large if steps else test

    def frame(self, names: tuple[str, ...], arguments: tuple[Expression, ...]) -> Callable[[Run, Frame], Frame]:
        """A function that makes the frame of a call."""
        values = list(zip(names, map(self.expression, arguments), strict=True))
        if not values:
            return lambda run, frame: {}
        if len(values) == 1:
            name, only = values[0]
            return lambda run, frame: {name: only(run, frame)}
        return lambda run, frame: {name: value(run, frame) for name, value in values}

    def loop(self, loop: Loop, at: Mark, steps: int = 1) -> Callable[[Run, Frame], Iterator[None]]:
        """A generator function that puts each item in the frame in turn, at a cost of `steps` each."""
        name, source = loop.name, self.expression(loop.source)
        where = self.expression(loop.where) if loop.where else None

        def each(run: Run, frame: Frame) -> Iterator[None]:
            items = tuple(source(run, frame))
            run.spend(len(items) * steps, at)
            for frame[name] in items:
                if where is None or where(run, frame):
                    yield

        return each

    def _clause(self, node: Clause) -> Compiled:
        test, observer = self.expression(node.test), self.observer
        if observer is None:
            return test

        def observed(run: Run, frame: Frame) -> Value:
            observer.judged(node, held := test(run, frame))
            return held

        return observed

    def _logic(self, node: Logic) -> Compiled:
        parts, every = list(map(self.expression, node.parts)), node.every

        def logic(run: Run, frame: Frame) -> bool:
            for part in parts:
                if part(run, frame) != every:
                    return not every
            return every

        return parts[0] if len(parts) == 1 else logic

    def _cases(self, node: Cases) -> Compiled:
        cases = [(self.expression(when), self.expression(value)) for when, value in node.cases]
        otherwise = self.expression(node.otherwise)

        def choose(run: Run, frame: Frame) -> Value:
            for when, value in cases:
                if when(run, frame):
                    return value(run, frame)
            return otherwise(run, frame)

        return choose

    def _call(self, node: Call) -> Compiled:
        definition, at = self.rules.definitions[node.name], node.at
        if node.name not in self._definitions:
            self._definitions[node.name] = self.expression(definition.body), cost(definition.body)
        body, steps = self._definitions[node.name]
        inner = self.frame(tuple(definition.parameters), node.arguments)

        def call(run: Run, frame: Frame) -> Value:
            run.spend(steps, at)
            return body(run, inner(run, frame))

        return call

    def _lookup(self, node: Lookup) -> Compiled:
        table, key = node.table, self.expression(node.key)

        def lookup(run: Run, frame: Frame) -> Value:
            if (wanted := key(run, frame)) not in table:
                raise error(node.at, f"`{node.name}` has no entry for {written(wanted, node.key.type)}")
            return table[wanted]

        return lookup

    def _gather(self, node: Gather) -> Compiled:
        each = self.loop(node.loop, node.at, cost((node.loop.where, node.item)))
        item, fold = self.expression(node.item), _FOLDS[node.fold]

        def gather(run: Run, outer: Frame) -> Value:
            frame = outer.copy()  # a domain or a move's source is evaluated among names that it was not written among
            result = fold(item(run, frame) for _ in each(run, frame))
            if result is None and not node.optional:
                raise error(node.at, f"`{node.text}` has no items to choose from")
            return checked_number(result, node) if node.fold is Fold.SUM else result

        return gather
