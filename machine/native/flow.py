"""The function `apply`: a command's transition, and then those that fire by themselves."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TypeVar

from machine.base import limits
from machine.check.rules import PLAYER, Command, Transition
from machine.native import effects, seating
from machine.native.facts import seated_after
from machine.native.frame import Frame
from machine.native.layout import COMMAND, PHASE, STEPS, TURN
from machine.native.messages import check_saying
from machine.native.move_words import MoveWords
from machine.native.moves import Route, acceptance
from machine.play import prices

_Case = TypeVar("_Case", bound=Hashable)


def by_phase(frame: Frame, cases: Mapping[str, _Case]) -> Iterator[tuple[Frame, _Case]]:
    """Yield each distinct case with a frame. What the caller writes then runs only in that case's phases."""
    groups: dict[_Case, list[str]] = {}
    for phase, case in cases.items():
        groups.setdefault(case, []).append(phase)
    now = frame.code.variable(f"s[{PHASE}]")
    for case, phases in groups.items():
        with _in(frame, phases, now) as inside:
            yield inside, case


@contextmanager
def _in(frame: Frame, phases: list[str], now: str) -> Iterator[Frame]:
    with frame.code.block("if " + " | ".join(f"({now} == {frame.layout.phases[name]})" for name in phases)):
        yield replace(frame, seated=frame.facts.maybe_empty.isdisjoint(phases))


class Flow:
    """Writes `apply`. `counters` has the address at which each transition's firings are counted."""

    def __init__(self, frame: Frame, move: MoveWords, counters: Mapping[str, int]) -> None:
        self._frame, self._rules, self._code = frame, frame.rules, frame.code
        self._move, self._counters = move, counters

    def write_apply(self, commands: Iterable[Command]) -> None:
        """`apply(s)` makes the move that is known to be accepted, if there is one, and plays on until play waits."""
        code = self._code
        with code.function("apply"):
            number = code.variable(f"s[{COMMAND}]")
            code.line(f"s[{STEPS}] = {limits.STEPS}")
            for command in commands:
                with code.block(f"if {number} == {self._move.numbers[command]}"):
                    given = replace(self._frame, locals=self._move.read(self._frame, command))
                    for frame, route in by_phase(given, self._rules.routes[command.name]):
                        self._spend_on_acceptance(frame, command, route)
                        *others, last = route
                        _first_that_applies(frame, tuple(others), self._fire, partial(self._fire, frame, last))
            self._settle()
            self._frame.check_steps(self._rules.at)

    def _spend_on_acceptance(self, frame: Frame, command: Command, route: Route) -> None:
        """Spend the steps of the interpreter's second check of the move: a bound if that is small, or else exactly."""
        accepted = acceptance(command, [route], command.domain)
        if (bound := frame.steps.in_all(accepted)) <= limits.STEPS // 10:
            frame.spend(bound)
        elif not frame.watcher:  # a search need not stop at the very step at which the interpreter would
            frame.spend(frame.steps.outside_loops(accepted))
            frame.word(accepted)

    def _settle(self) -> None:
        code, rules, asked = self._code, self._rules, self._frame.layout.asked
        with code.block("while 1"):
            for name in self._frame.layout.phases:
                route, phase = rules.routes[None].get(name, ()), rules.phases[name]
                rests = not phase.asks and (name in rules.waiting_phases or phase.ending)
                if route or not rests:
                    is_heard = f"if {f's[{asked}] == 0' if phase.asks else 1}"
                    with _in(self._frame, [name], f"s[{PHASE}]") as frame, code.block(is_heard):
                        frame.spend(
                            prices.of_a_route(route) + frame.steps.outside_loops(tuple(one.when for one in route))
                        )
                        stuck = (lambda: None) if rests else partial(code.need, 0, phase.at)
                        _first_that_applies(frame, route, partial(self._fire_from, name), stuck)
            code.line("break")
        prompts = {name: phase.prompt for name, phase in rules.phases.items() if phase.prompt}
        plain = {saying.message: saying for saying in prompts.values() if not saying.arguments}
        shared = {name: one if one.arguments else plain[one.message] for name, one in prompts.items()}
        for frame, saying in by_phase(self._frame, shared):
            check_saying(frame, saying)

    def _fire(self, frame: Frame, transition: Transition) -> None:
        code, rules, asked = self._code, self._rules, frame.layout.asked
        code.line(f"s[{self._counters[transition.name]}] += 1")
        frame.spend(frame.steps.of_a_block(transition.effects))
        answers = transition.command is not None and rules.commands[transition.command].by == PLAYER
        answered = code.variable(f"s[{TURN}]" if answers else -1)
        frame.call(transition, frame.locals, partial(effects.block, effects=transition.effects))
        frame.check_steps(transition.at)
        if any(rules.phases[source].asks for source in transition.sources):
            seating.go_on_asking(frame, f"s[{asked}] = 0" if transition.target else f"remove(s, {asked}, {answered})")
        if transition.target:
            code.line(f"s[{PHASE}] = {frame.layout.phases[transition.target]}")
            if asks := rules.phases[transition.target].asks:
                after = replace(frame, locals={}, seated=seated_after(transition, frame.seated))
                after.spend(after.steps.outside_loops(asks))
                seating.ask(after, after.value(asks))

    def _fire_from(self, phase: str, frame: Frame, transition: Transition) -> None:
        self._fire(frame, transition)
        if frame.layout.phases[transition.target or phase] <= frame.layout.phases[phase]:
            self._code.line("continue")


def _first_that_applies(
    frame: Frame, route: Route, fire: Callable[[Frame, Transition], None], otherwise: Callable[[], None]
) -> None:
    frame.code.first_of([(partial(frame.word, one.when), partial(fire, frame, one)) for one in route], otherwise)
