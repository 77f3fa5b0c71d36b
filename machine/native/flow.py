"""The code that moves between phases: a command's transition, and then those that fire by themselves."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from machine.check.rules import Command, Transition
from machine.native.effects import Effects
from machine.native.expressions import Writer
from machine.native.messages import rehearse
from machine.native.moves import Route
from machine.native.operands import Locals
from machine.play import prices
from machine.simulate.trial import FIRED, Column

_Key = TypeVar("_Key", bound=Hashable)


class Flow:
    """Writes code over the locals `phase` and `row`, the address of the game's results."""

    def __init__(self, writer: Writer, effects: Effects, columns: dict[Column, int]) -> None:
        self._writer, self._rules, self._code = writer, writer.rules, writer.code
        self._effects, self._columns = effects, columns
        self.numbers = {phase: number for number, phase in enumerate(self._in_order_of_play())}

    def by_phase(self, cases: dict[str, _Key]) -> Iterator[_Key]:
        """Each different case, while what is written goes under a test for its phases."""
        groups: dict[_Key, list[str]] = {}
        for phase, case in cases.items():
            groups.setdefault(case, []).append(phase)
        now = self._code.variable("phase")
        for case, phases in groups.items():
            with self._in(phases, now):
                yield case

    def fire(self, command: Command, scope: Locals) -> None:
        """Write the making of a move that is known to be accepted, so only `when` is left to judge."""
        for route in self.by_phase(self._rules.routes[command.name]):
            *others, last = route
            self._first_that_applies(tuple(others), scope, self._fire, partial(self._fire, last, scope))

    def settle(self) -> None:
        """Write the automatic transitions, and the prompt where they end."""
        code = self._code
        with code.block("while 1"):
            for phase in self.numbers:
                route = self._rules.routes[None].get(phase, ())
                rests = phase in self._rules.waiting_phases or self._rules.phases[phase].ending
                if route or not rests:
                    with self._in([phase], "phase"), code.repeated():
                        code.cost(1 + len(route) // prices.TESTS_TRIED)
                        stuck = (lambda: None) if rests else partial(code.need, 0)
                        self._first_that_applies(route, {}, partial(self._fire_from, phase), stuck)
            code.line("break")
        prompts = {name: phase.prompt for name, phase in self._rules.phases.items() if phase.prompt}
        plain = {saying.message: saying for saying in prompts.values() if not saying.arguments}
        shared = {name: one if one.arguments else plain[one.message] for name, one in prompts.items()}
        for saying in self.by_phase(shared):
            rehearse(self._writer, saying, {})

    @contextmanager
    def _in(self, phases: Iterable[str], phase: str) -> Iterator[None]:
        with self._code.block("if " + " | ".join(f"({phase} == {self.numbers[name]})" for name in phases)):
            self._code.seated = self._writer.facts.maybe_empty.isdisjoint(phases)
            yield

    def _first_that_applies(
        self, route: Route, scope: Locals, fire: Callable[[Transition, Locals], None], otherwise: Callable[[], None]
    ) -> None:
        branches = [(partial(self._writer.judged, one.when, scope), partial(fire, one, scope)) for one in route]
        self._code.first_of(branches, otherwise)

    def _fire(self, transition: Transition, scope: Locals) -> None:
        self._code.line(f"s[row + {self._columns[Column(FIRED, transition.name)]}] += 1")
        self._code.call(
            transition,
            list(scope.values()),
            lambda given: self._effects.block(transition.effects, dict(zip(scope, given, strict=True))),
        )
        if transition.target:
            self._code.line(f"phase = {self.numbers[transition.target]}")

    def _fire_from(self, phase: str, transition: Transition, scope: Locals) -> None:
        self._fire(transition, scope)
        if self.numbers[transition.target or phase] <= self.numbers[phase]:
            self._code.line("continue")

    def _in_order_of_play(self) -> list[str]:
        """The phases, so that most automatic transitions lead to a later one and the code can just run on."""
        finished: dict[str, None] = {}
        seen = set()

        def visit(phase: str) -> None:
            if phase not in seen:
                seen.add(phase)
                for transition in self._rules.routes[None].get(phase, ()):
                    visit(transition.target or phase)
                finished[phase] = None

        for phase in self._rules.phases:
            visit(phase)
        return list(reversed(finished))
