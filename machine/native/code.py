"""Source being written, with the count of the steps that the Python engine could spend on the same work."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count

from machine.base import limits
from machine.native.operands import Operand

STEPS_LEFT = "s[0]"
_MOST_LINES = 30_000
_STEPS_NOT_WORTH_COUNTING = 300

Branch = tuple[Callable[[], str], Callable[[], object]]
"""Two functions that write code: a test, whose result the first gives, and what follows if it holds."""


class Unsuitable(Exception):
    """These rules are left to the Python engine. Prints as the reason."""


@dataclass
class _Body:
    """One function. `cost` is steps that no line spends yet; `checks` counts the lines that can give up."""

    name: str
    lines: list[str] = field(default_factory=list)
    depth: int = 1
    cost: int = 0
    checks: int = 0
    spends: int = 0


class Code:
    """Writes functions over the array `s`. Names in them are counters, so no text from the rules gets in."""

    def __init__(self) -> None:
        self._body, self._names, self._written = _Body("play"), count(), 0
        self._functions: dict[Hashable, _Body] = {}
        self._sources: list[str] = []
        self.seated = False
        """Whether somebody is certainly at the table where the next line runs."""

    def source(self) -> str:
        """Every function, with `play` last."""
        return "\n".join([*self._sources, _source(self._body, [])])

    def line(self, text: str) -> None:
        """Write one statement."""
        self._written += 1
        if self._written > _MOST_LINES:
            raise Unsuitable("the rules are too large to compile")
        self._body.lines.append("    " * self._body.depth + text)

    def name(self) -> str:
        """A new local's name."""
        return f"t{next(self._names)}"

    def variable(self, start: object) -> str:
        """A new local, with that value."""
        self.line(f"{(name := self.name())} = {start}")
        return name

    def pinned(self, code: str) -> str:
        """The present value of `code`, in a form that is cheap to repeat and that no effect changes."""
        return code if code.isidentifier() or is_literal(code) else self.variable(code)

    def need(self, condition: object) -> None:
        """Give up the game unless `condition` holds."""
        self.line(f"need({condition})")
        self._body.checks += 1

    def risky(self, call: str) -> str:
        """The result of a routine that can give up."""
        self._body.checks += 1
        return self.variable(call)

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        """What is written inside goes under `header`."""
        self.line(header + ":")
        body, start, seated = self._body, len(self._body.lines), self.seated
        body.depth += 1
        try:
            yield
            if len(body.lines) == start:
                self.line("pass")
        finally:
            body.depth -= 1
            self.seated &= seated

    def first_of(self, branches: Sequence[Branch], otherwise: Callable[[], object] = lambda: None) -> None:
        """Write the branches so that the first whose test holds is taken. A flag keeps a long chain flat."""
        body, undecided, dearest = self._body, self.variable(1), 0
        for test, then in (*branches, (lambda: "1", otherwise)):
            with self.block(f"if {undecided}"):
                if (holds := test()) == "0":
                    continue
                with self.block(f"if {holds}"):
                    self.line(f"{undecided} = 0")
                    tests = body.cost
                    then()
                    dearest, body.cost = max(dearest, body.cost - tests), tests
            if holds == "1":
                break
        body.cost += dearest

    def call(self, key: Hashable, arguments: Sequence[Operand], write: Callable[[list[Operand]], str | None]) -> str:
        """The result of the function that `write` makes of its parameters: once for each `key` and kinds of them."""
        key = key, self.seated, *(replace(argument, code="") for argument in arguments)
        if key not in self._functions:
            caller, seated, self._body = self._body, self.seated, _Body(f"f{next(self._names)}")
            parameters = [replace(argument, code=self.name()) for argument in arguments]
            if result := write(parameters):
                self.line(f"return {result}")
            self._sources.append(_source(self._body, [parameter.code for parameter in parameters]))
            self._functions[key], self._body, self.seated = self._body, caller, seated
        callee = self._functions[key]
        self._body.checks += callee.checks
        self._body.spends += callee.spends
        self.cost(callee.cost)
        given = ", ".join(["s", *(argument.code for argument in arguments)])
        return self.variable(f"{callee.name}({given})") if callee.lines else "0"

    @contextmanager
    def for_its_faults(self) -> Iterator[None]:
        """What is written inside is dropped again, unless it can give up."""
        start, checks = len(self._body.lines), self._body.checks
        yield
        if self._body.checks == checks:
            del self._body.lines[start:]

    @contextmanager
    def attempt(self, failure: type[Exception]) -> Iterator[None]:
        """If `failure` is raised inside, all is as before."""
        before = vars(self._body) | {"lines": self._body.lines[:]}
        try:
            yield
        except failure:
            vars(self._body).update(before)

    def cost(self, steps: int) -> None:
        """Count steps, which a line around this place will spend."""
        self._body.cost = min(self._body.cost + steps, limits.STEPS + 1)

    @contextmanager
    def repeated(self, times: str = "1", most: int | None = None, at_once: bool = False) -> Iterator[None]:
        """Spend the steps counted inside `times` over, which is a few `most` or else is worked out in play.

        `at_once` means that the code inside runs only once, for all of those times.
        """
        body = self._body
        outer, start, spends, body.cost = body.cost, len(body.lines), body.spends, 0
        yield
        each, body.cost = body.cost, outer
        inside = body.lines[start:]
        del body.lines[start:]
        if at_once and body.spends > spends:
            before = self.variable(STEPS_LEFT)
            body.lines += inside
            self._spend(f"({before} - {STEPS_LEFT} + {each}) * {times}")
            return
        if most is not None and most * each <= _STEPS_NOT_WORTH_COUNTING:
            self.cost(most * each)
        elif each:
            self._spend(f"{each} * {times}")
        body.lines += inside

    def _spend(self, steps: str) -> None:
        self.line(f"{STEPS_LEFT} -= {steps}")
        self.need(f"{STEPS_LEFT} >= 0")
        self._body.spends += 1


def is_literal(code: str) -> bool:
    """Whether `code` is just a number."""
    return code.removeprefix("-").isdigit()


def _source(body: _Body, parameters: list[str]) -> str:
    return "\n".join([f"def {body.name}({', '.join(['s', *parameters])}):", *(body.lines or ["    pass"]), ""])
