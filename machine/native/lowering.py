"""Generated Python to the instructions that numba's compiler takes.

Numba's own front end infers types at several milliseconds a line, which would make every edit of a large
game cost most of a minute. Here each value is a 64-bit integer, so there is nothing to infer. The subset:
assignment, `if`, `while`, `for … in range`, `break`, `continue`, `return`, arithmetic, single comparisons,
`s[…]`, calls, and `a if c else b`, which computes both sides.
"""

import ast
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir

from machine.play import luck

WORD = ir.IntType(64)
GAVE_UP = -(2**63)
"""What a function returns when a `need` fails, in it or in anything that it calls."""

_Value = Any
_ARRAY = "s"
_OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.LShift: "shl", ast.RShift: "ashr"}
_OPERATORS |= {ast.BitAnd: "and_", ast.BitOr: "or_", ast.BitXor: "xor"}
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


class Lowering:
    """Adds functions to `module` as they are first called. `deposit` says whether the processor has x86's PDEP."""

    def __init__(self, module: ir.Module, source: str, deposit: bool) -> None:
        self.module, self.deposit = module, deposit
        self._trees = {node.name: node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}
        self._functions: dict[str, _Function] = {}

    def function(self, name: str) -> "_Function":
        """The function of that name in the source."""
        if name not in self._functions:
            self._functions[name] = _Function(self, self._trees[name])
        return self._functions[name]


class _Function:
    def __init__(self, lowering: Lowering, tree: ast.FunctionDef) -> None:
        self._lowering, self.may_give_up = lowering, False
        names = [argument.arg for argument in tree.args.args]
        kind = ir.FunctionType(WORD, [WORD.as_pointer() if name == _ARRAY else WORD for name in names])
        self.compiled = ir.Function(lowering.module, kind, tree.name)
        self.compiled.linkage = "internal"
        self.compiled.attributes.add("nounwind")
        self._entry, first, self._giving_up = (ir.IRBuilder(self._block()) for _ in range(3))
        self._giving_up.ret(WORD(GAVE_UP))
        self._builder, start = first, first.block
        self._slots: dict[str, _Value] = {}
        self._loops: list[tuple[ir.Block, ir.Block]] = []
        for name, argument in zip(names, self.compiled.args, strict=True):
            if name == _ARRAY:
                self._array = argument
            else:
                first.store(argument, self._slot(name))
        self._statements(tree.body)
        first.ret(WORD(0))
        self._entry.branch(start)

    def _block(self) -> ir.Block:
        return self.compiled.append_basic_block()

    def _slot(self, name: str) -> _Value:
        if name not in self._slots:
            self._slots[name] = self._entry.alloca(WORD)
        return self._slots[name]

    def _place(self, node: ast.expr) -> _Value:
        if isinstance(node, ast.Subscript):
            return self._builder.gep(self._array, [self._value(node.slice)], inbounds=True)
        assert isinstance(node, ast.Name)
        return self._slot(node.id)

    def _statements(self, nodes: list[ast.stmt]) -> None:
        for node in nodes:
            self._statement(node)

    def _statement(self, node: ast.stmt) -> None:
        builder = self._builder
        match node:
            case ast.Pass() | ast.Expr(value=ast.Constant()):
                pass
            case ast.Expr(value=value):
                self._value(value)
            case ast.Assign(targets=[target], value=value):
                builder.store(self._value(value), self._place(target))
            case ast.AugAssign(target=target, op=op, value=value):
                place = self._place(target)
                builder.store(self._arithmetic(op, builder.load(place), self._value(value)), place)
            case ast.If(test=test, body=body, orelse=[]):
                with builder.if_then(self._test(test)):
                    self._statements(body)
            case ast.If(test=test, body=body, orelse=otherwise):
                with builder.if_else(self._test(test)) as branches:
                    for branch, statements in zip(branches, (body, otherwise), strict=True):
                        with branch:
                            self._statements(statements)
            case ast.While(test=test, body=body):
                self._loop(partial(self._test, test), body)
            case ast.For(target=target, iter=ast.Call(args=bounds), body=body):
                self._range(target, [WORD(0), *map(self._value, bounds)][-2:], body)
            case ast.Continue() | ast.Break():
                builder.branch(self._loops[-1][isinstance(node, ast.Break)])
                builder.position_at_end(self._block())
            case ast.Return(value=ast.expr() as value):
                builder.ret(self._value(value))
                builder.position_at_end(self._block())
            case _:
                raise NotImplementedError(ast.unparse(node))

    def _loop(self, goes_on: Callable[[], _Value], body: list[ast.stmt]) -> None:
        builder, (top, inside, after) = self._builder, (self._block() for _ in range(3))
        builder.branch(top)
        builder.position_at_end(top)
        builder.cbranch(goes_on(), inside, after)
        builder.position_at_end(inside)
        self._loops.append((top, after))
        self._statements(body)
        self._loops.pop()
        builder.branch(top)
        builder.position_at_end(after)

    def _range(self, target: ast.expr, bounds: list[_Value], body: list[ast.stmt]) -> None:
        builder, counter = self._builder, self._entry.alloca(WORD)
        builder.store(bounds[0], counter)

        def goes_on() -> _Value:
            count = builder.load(counter)
            builder.store(count, self._place(target))
            builder.store(builder.add(count, WORD(1)), counter)
            return builder.icmp_signed("<", count, bounds[1])

        self._loop(goes_on, body)

    def _test(self, node: ast.expr) -> _Value:
        return self._builder.icmp_signed("!=", self._value(node), WORD(0))

    def _value(self, node: ast.expr) -> _Value:
        builder = self._builder
        match node:
            case ast.Constant(value=int(number)):
                return WORD(int(number))
            case ast.Name(id=name) if name == _ARRAY:
                return self._array
            case ast.Name() | ast.Subscript():
                return builder.load(self._place(node))
            case ast.BinOp(left=left, op=op, right=right):
                return self._arithmetic(op, self._value(left), self._value(right))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return builder.neg(self._value(operand))
            case ast.Compare(left=left, ops=[op], comparators=[right]):
                sides = self._value(left), self._value(right)
                return builder.zext(builder.icmp_signed(_COMPARISONS[type(op)], *sides), WORD)
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return builder.select(self._test(test), self._value(body), self._value(otherwise))
            case ast.Call(func=ast.Name(id=name), args=arguments):
                return self._call(name, list(map(self._value, arguments)))
        raise NotImplementedError(ast.unparse(node))

    def _arithmetic(self, op: ast.operator, left: _Value, right: _Value) -> _Value:
        builder = self._builder
        if not isinstance(op, ast.FloorDiv | ast.Mod):
            return getattr(builder, _OPERATORS[type(op)])(left, right)
        # The processor rounds towards zero, and Python down.
        remainder = builder.srem(left, right)
        signs_differ = builder.icmp_signed("<", builder.xor(remainder, right), WORD(0))
        too_high = builder.and_(signs_differ, builder.icmp_signed("!=", remainder, WORD(0)))
        quotient = builder.sub(builder.sdiv(left, right), builder.zext(too_high, WORD))
        return quotient if isinstance(op, ast.FloorDiv) else builder.sub(left, builder.mul(quotient, right))

    def _call(self, name: str, values: list[_Value]) -> _Value:
        builder = self._builder
        match name, values:
            case "need", [condition]:
                return self._give_up_on(condition, 0)
            case "min" | "max", [left, right]:
                return builder.select(builder.icmp_signed("<" if name == "min" else ">", left, right), left, right)
            case "abs", [number]:
                return self._call("max", [number, builder.neg(number)])
            case "count_bits", [mask]:
                return builder.ctpop(mask)
            case "lowest_bit", [mask]:
                return builder.cttz(mask, ir.IntType(1)(1))
            case "nth_bit", [mask, skipped] if self._lowering.deposit:
                kind = ir.FunctionType(WORD, [WORD, WORD])
                deposit = builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", fnty=kind)
                return self._call("lowest_bit", [builder.call(deposit, [builder.shl(WORD(1), skipped), mask])])
            case "ahead", [stream, steps]:
                return builder.add(stream, builder.mul(steps, WORD(luck.STEP)))
            case "drawn", [stream]:
                bits = builder.add(stream, WORD(luck.STEP))
                for shift, multiplier in ((30, luck.FIRST_MULTIPLIER), (27, luck.SECOND_MULTIPLIER), (31, 1)):
                    bits = builder.mul(builder.xor(bits, builder.lshr(bits, WORD(shift))), WORD(multiplier))
                return bits
            case "below", [stream, count]:
                high = builder.lshr(self._call("drawn", [stream]), WORD(32))
                return builder.lshr(builder.mul(high, count), WORD(32))
        callee = self._lowering.function(name)
        result = builder.call(callee.compiled, values)
        if callee.may_give_up:
            self._give_up_on(result, GAVE_UP)
        return result

    def _give_up_on(self, value: _Value, bad: int) -> None:
        builder, onward, self.may_give_up = self._builder, self._block(), True
        branch = builder.cbranch(builder.icmp_signed("==", value, WORD(bad)), self._giving_up.block, onward)
        branch.set_weights([1, 100_000])
        builder.position_at_end(onward)
