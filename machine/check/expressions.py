"""Python's syntax tree to typed expressions. Whatever is not named here is not in the language."""

import ast
from dataclasses import replace
from itertools import pairwise

from machine.base.faults import Mark, RuleError, error
from machine.base.spelling import did_you_mean, nearest
from machine.base.types import ITEM_OF, LIST_OF, SINGLE, Type
from machine.check.scope import Binding, Scope, broken, converted, expect, known, listed, matched, stored
from machine.check.syntax import Parsed, Snippet, free_words, parse_expression
from machine.check.tree import (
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
    Op,
    Operation,
    Saying,
)
from machine.check.vocabulary import ATTRIBUTES, EFFECTS, FOLDS, FUNCTIONS
from machine.read.nodes import Scalar

_ARITHMETIC = {
    ast.Add: Op.ADD,
    ast.Sub: Op.SUBTRACT,
    ast.Mult: Op.MULTIPLY,
    ast.FloorDiv: Op.DIVIDE,
    ast.Mod: Op.MODULO,
}
_ORDER = {ast.Lt: Op.LESS, ast.LtE: Op.AT_MOST, ast.Gt: Op.MORE, ast.GtE: Op.AT_LEAST}


def check_expression(
    scope: Scope, source: Scalar | Snippet, wanted: Type | None = None, optional: bool = False
) -> Expression:
    """The typed form of `source`. Its faults are reported, and never raised."""
    snippet = Snippet.of(source) if isinstance(source, Scalar) else source
    with scope.names.faults.caught():
        reader = Reader.of(scope, snippet)
        value = reader.read(reader.parsed.tree)
        return expect(value, wanted, optional) if wanted else value
    return broken(snippet.at)


def check_clause(scope: Scope, name: str, source: Scalar) -> Clause:
    """A named condition."""
    test = check_expression(scope, source, Type.FLAG)
    return Clause(Type.FLAG, source.at, " ".join(source.text.split()), name, test)


def check_saying(scope: Scope, source: Scalar | None) -> Saying | None:
    """A message with its arguments, as in `else: short_deck(n, deck)`."""
    if source:
        with scope.names.faults.caught():
            reader = Reader.of(scope, Snippet.of(source))
            return reader.saying(reader.parsed.tree)
    return None


def check_loop(scope: Scope, source: Snippet) -> tuple[Loop, Scope]:
    """`p in players if …`, with the scope inside it. Raises `RuleError`."""
    reader = Reader.of(scope, source, "[x for ", "]")
    if not isinstance(tree := reader.parsed.tree, ast.ListComp):
        raise error(source.at, "expected a loop, as `p in players`")
    loop, inside = reader.loop(tree)
    return loop, inside.scope


def unify(values: list[Expression]) -> tuple[list[Expression], Type, bool]:
    """The branches of one choice as a single type, and whether any may be none. Raises `RuleError`."""
    kinds: list[Type] = list(dict.fromkeys(value.type for value in values if value.type is not Type.NONE))
    optional = any(value.optional for value in values)
    if Type.BROKEN in kinds:
        return values, Type.BROKEN, False
    given = [value for value in values if value.type is not Type.NONE]
    kind = next((kind for kind in kinds if all(converted(value, kind) for value in given)), [*kinds, Type.NONE][0])
    if optional and kind in ITEM_OF:
        raise error(values[0].at, "a pile or list cannot be none")
    return [expect(value, kind, optional=True) for value in values], kind, optional


def pile_of(scope: Scope, cards: Expression) -> Expression | None:
    """The pile in which a card or some cards plainly lie."""
    match cards:
        case Expression(type=Type.PILE):
            return cards
        case Local(name=name):
            return scope.bindings[name].pile
        case Operation(op=Op.TOP | Op.BOTTOM | Op.KNOWN, operands=(inner,)):
            return pile_of(scope, inner)
        case Gather(fold=Fold.LIST | Fold.FIRST, loop=loop, item=Local(name=name)) if name == loop.name:
            return pile_of(scope, loop.source)
    return None


class Reader:
    """Reads the nodes of one parsed expression in one scope."""

    def __init__(self, scope: Scope, parsed: Parsed) -> None:
        self.scope, self.parsed, self.names = scope, parsed, scope.names

    @classmethod
    def of(cls, scope: Scope, source: Snippet, before: str = "", after: str = "") -> "Reader":
        """Parse `source`. Raises `RuleError`."""
        try:
            return cls(scope, parse_expression(source, before, after))
        except RuleError:
            scope.names.doubtful |= free_words(source.text)
            raise

    def place(self, node: ast.expr) -> tuple[Mark, str]:
        """Where a node is, and what it says."""
        snippet = self.parsed.snippet(node)
        return snippet.at, " ".join(snippet.text.split())

    def read(self, node: ast.expr, wanted: Type | None = None) -> Expression:
        """The typed form of `node`, or a broken one after its fault is reported."""
        at, text = self.place(node)
        with self.names.faults.caught():
            value = self._read(node, at, text)
            return expect(value, wanted) if wanted else value
        self.names.doubtful |= free_words(text)
        return broken(at)

    def call(self, node: ast.expr) -> tuple[str, Mark, list[ast.expr]]:
        """The name and arguments of `name(a, b)` or a bare `name`. Raises `RuleError`."""
        function, arguments = (node.func, node.args) if isinstance(node, ast.Call) else (node, [])
        at, name = self.place(function)
        if not isinstance(function, ast.Name) or (isinstance(node, ast.Call) and node.keywords):
            raise error(at, f"expected a name, with any arguments in brackets, but found `{name}`")
        return name, at, arguments

    def saying(self, node: ast.expr) -> Saying:
        """A message with its arguments. Raises `RuleError`."""
        name, at, nodes = self.call(node)
        given = [self.read(argument) for argument in nodes]
        self.names.refer("messages", name, at)
        return Saying(at, name, self.scope.arguments("messages", name, at, given))

    def loop(self, node: ast.ListComp | ast.GeneratorExp) -> tuple[Loop, "Reader"]:
        """The `for` of a generator, with a reader for what is inside it. Raises `RuleError`."""
        clause = node.generators[0]
        at, name = self.place(clause.target)
        if len(node.generators) > 1 or len(clause.ifs) > 1 or not isinstance(clause.target, ast.Name):
            raise error(at, "a loop has one `for`, one name and at most one `if`", "Put one loop inside another.")
        source, item = listed(self.read(clause.iter))
        scope = self.scope.binding(name, at, Binding(item, pile=pile_of(self.scope, source)))
        inside = Reader(scope, self.parsed)
        return Loop(name, source, inside.read(clause.ifs[0], Type.FLAG) if clause.ifs else None), inside

    def _read(self, node: ast.expr, at: Mark, text: str) -> Expression:
        match node:
            case ast.Name():
                return self.scope.resolve(text, at)
            case ast.Attribute():
                return self._attribute(node, at, text)
            case ast.Call(func=ast.Name()):
                return self._function(node, at, text)
            case ast.Subscript(value=ast.Name()):
                return self._lookup(node, at, text)
            case ast.BoolOp(op=op, values=parts):
                return Logic(
                    Type.FLAG, at, text, isinstance(op, ast.And), tuple(self.read(p, Type.FLAG) for p in parts)
                )
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return Operation(Type.FLAG, at, text, Op.NOT, (self.read(operand, Type.FLAG),))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                number = self.read(operand, Type.NUMBER)
                if isinstance(number, Constant) and number.type is Type.NUMBER and not number.name:
                    return Constant(Type.NUMBER, at, text, -number.value)
                return Operation(Type.NUMBER, at, text, Op.NEGATE, (number,))
            case ast.BinOp(op=op, left=left, right=right) if type(op) in _ARITHMETIC:
                operands = self.read(left, Type.NUMBER), self.read(right, Type.NUMBER)
                return Operation(Type.NUMBER, at, text, _ARITHMETIC[type(op)], operands)
            case ast.Compare(left=left, ops=ops, comparators=rest):
                pairs = pairwise(self.read(side) for side in (left, *rest))
                tests = tuple(_comparison(op, *pair, at, text) for op, pair in zip(ops, pairs, strict=True))
                return tests[0] if len(tests) == 1 else Logic(Type.FLAG, at, text, True, tests)
            case ast.IfExp(test=test, body=body, orelse=other):
                (then, otherwise), kind, optional = unify([self.read(body), self.read(other)])
                return Cases(kind, at, text, ((self.read(test, Type.FLAG), then),), otherwise, optional=optional)
            case ast.List(elts=items):
                return self._list(items, at, text)
            case ast.ListComp() | ast.GeneratorExp():
                loop, inside = self.loop(node)
                item = known(inside.read(node.elt))
                if item.type not in (*LIST_OF, Type.BROKEN):
                    raise error(item.at, f"a list cannot hold {item.type.described}")
                return Gather(LIST_OF.get(item.type, Type.BROKEN), at, text, Fold.LIST, loop, item)
            case ast.Tuple():
                raise error(at, f"`{text}` is not part of the language", "A list is written in [ ].")
        raise error(at, f"`{text}` is not part of the language")

    def _attribute(self, node: ast.Attribute, at: Mark, text: str) -> Expression:
        holder, word = self.read(node.value), self.parsed.attribute(node)
        name = word.text
        if holder.type is Type.BROKEN:
            return holder
        if isinstance(holder, Operation) and holder.op is Op.PLAYERS and name in ("min", "max"):
            bound = self.names.min_players if name == "min" else self.names.max_players
            return Constant(Type.NUMBER, at, text, bound, f"players.{name}")
        if holder.type is Type.PLAYER and self.names.section_of.get(name) in ("piles", "variables"):
            self.names.used[self.names.section_of[name]].add(name)
            if (store := self.names.stores.get(name)) is None:
                return broken(at)
            if store.per_player:
                return stored(name, store, known(holder), at, text)
        kind = Type.CARDS if holder.type is Type.PILE else holder.type
        if name in ATTRIBUTES and ATTRIBUTES[name].takes == (kind,):
            return Operation(ATTRIBUTES[name].gives, at, text, ATTRIBUTES[name].op, (known(holder),))
        has = [name for name, builtin in ATTRIBUTES.items() if builtin.takes == (kind,)]
        if kind is Type.PLAYER:
            has += [name for name, store in self.names.stores.items() if store.per_player]
        raise error(
            word.at, f"`{holder.text}` is {holder.type.described}, and has no `{name}`", did_you_mean(name, has)
        )

    def _function(self, node: ast.Call, at: Mark, text: str) -> Expression:
        name, _, nodes = self.call(node)
        if self.names.section_of.get(name) in ("guards", "values"):
            return self.scope.call(name, at, text, [self.read(argument) for argument in nodes])
        if name == "can" and len(nodes) == 1 and isinstance(nodes[0], ast.Name):
            place, command = self.place(nodes[0])
            return Can(Type.FLAG, at, text, command) if self.names.refer("commands", command, place) else broken(at)
        if name in FOLDS and len(nodes) == 1:
            return self._fold(name, nodes[0], at, text)
        given = [self.read(argument) for argument in nodes]
        if builtin := FUNCTIONS.get(name):
            return Operation(builtin.gives, at, text, builtin.op, matched(builtin.usage, builtin.takes, at, given))
        if name in FOLDS or name == "can":
            raise error(at, f"write this as `{FOLDS[name].usage if name in FOLDS else 'can(command)'}`")
        if name in EFFECTS or name in self.names.section("actions"):
            raise error(at, f"`{name}` is an effect, and has no value", "Effects belong under `do`.")
        candidates = [*FUNCTIONS, *FOLDS, "can", *self.names.section("guards"), *self.names.section("values")]
        self.names.doubtful.add(nearest(name, candidates) or "")
        raise self.names.unknown("guard, value or function", name, at, candidates)

    def _fold(self, name: str, node: ast.expr, at: Mark, text: str) -> Expression:
        usage, _, takes, fold = FOLDS[name]
        if not isinstance(node, ast.ListComp | ast.GeneratorExp):
            whole = self.read(node)
            if fold is not Fold.COUNT:
                raise error(at, f"write this as `{usage}`")
            return Operation(Type.NUMBER, at, text, Op.LEN, (listed(whole)[0],))
        loop, inside = self.loop(node)
        item = known(inside.read(node.elt, takes))
        if fold is Fold.COUNT and not (isinstance(item, Local) or item.type is Type.BROKEN):
            mend = f"Write `len({loop.name} for {loop.name} in {loop.source.text} if …)`."
            raise error(item.at, "`len` counts every item, whatever stands before the `for`", mend)
        if fold is Fold.FIRST and item.type not in (*SINGLE, Type.BROKEN):
            raise error(item.at, f"`first` cannot give {item.type.described}")
        kind = Type.NUMBER if fold is Fold.COUNT else takes or item.type
        return Gather(kind, at, text, fold, loop, item, optional=fold is Fold.FIRST)

    def _lookup(self, node: ast.Subscript, at: Mark, text: str) -> Expression:
        _, name = self.place(node.value)
        setting = None if name in self.scope.bindings else self.names.settings.get(name)
        if setting and setting.key:
            self.names.used[self.names.section_of[name]].add(name)
            return Lookup(setting.type, at, text, name, setting.value, self.read(node.slice, setting.key))
        if (holder := self.read(node.value)).type is Type.BROKEN:
            return holder
        raise error(at, f"`{name}` is {holder.type.described}, not a table", "A pile has `.top` and `.bottom`.")

    def _list(self, nodes: list[ast.expr], at: Mark, text: str) -> Expression:
        items, kind, optional = unify([self.read(node) for node in nodes])
        if kind is Type.BROKEN:
            return broken(at)
        values = tuple(item.value for item in items if isinstance(item, Constant))
        if optional or kind not in LIST_OF or len(values) != len(items):
            raise error(at, "a list in [ ] holds fixed cards, ranks, suits or numbers, and at least one")
        return Constant(LIST_OF[kind], at, text, values)


def _comparison(op: ast.cmpop, left: Expression, right: Expression, at: Mark, text: str) -> Expression:
    if Type.BROKEN in (left.type, right.type):
        return broken(at)
    if type(op) in _ORDER:
        return Operation(Type.FLAG, at, text, _ORDER[type(op)], (expect(left, Type.NUMBER), expect(right, Type.NUMBER)))
    if isinstance(op, ast.In | ast.NotIn):
        items, kind = listed(converted(right, LIST_OF.get(left.type, right.type)) or right)
        within = Operation(Type.FLAG, at, text, Op.IN, (expect(left, kind, optional=True), items))
        return within if isinstance(op, ast.In) else replace(within, op=Op.NOT, operands=(within,))
    for side in (left, right):
        if side.type in ITEM_OF:
            raise error(
                side.at, f"`{side.text}` is {side.type.described}, which `==` cannot compare", "Use `in` or `len`."
            )
    for none, other in ((left, right), (right, left)):
        if none.type is Type.NONE and not other.optional:
            raise error(other.at, f"`{other.text}` is never none")
    if left.type is Type.CARD and right.type in (Type.RANK, Type.SUIT, Type.NUMBER):
        expect(left, Type.SUIT if right.type is Type.SUIT else Type.RANK)
    if left.type is Type.NUMBER and right.type is Type.RANK:
        expect(left, Type.RANK, optional=True)
    sides, _, _ = unify([left, right])
    return Operation(Type.FLAG, at, text, Op.EQUAL if isinstance(op, ast.Eq | ast.Is) else Op.UNEQUAL, tuple(sides))
