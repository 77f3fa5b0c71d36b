"""The rules as a `transitions` machine: a state a phase, a trigger a command, a condition a guard."""

import logging
from collections import deque
from collections.abc import Callable

from transitions import EventData, Machine

from machine.base.faults import RuleError, error
from machine.check.rules import Requirement, Rules, Transition
from machine.play import prices
from machine.play.legality import Condition, Legality
from machine.play.perform import Performer
from machine.play.run import Frame, OutOfSteps, Run, too_many_steps

# It logs every step at INFO, which makes play five times slower wherever that level is on.
logging.getLogger("transitions").setLevel(logging.WARNING)

_AUTOMATIC = "(automatic)"
_NAMED_IN_A_LOOP = 12


class Unmet(Exception):
    """A requirement failed, which refuses the command without trying other transitions."""

    def __init__(self, requirement: Requirement) -> None:
        self.requirement = requirement


class Statechart:
    """One machine serves every match of a game: its model is whichever state is passed to a trigger."""

    def __init__(self, rules: Rules, legality: Legality, performer: Performer) -> None:
        self._rules, self._observer = rules, legality.evaluator.observer
        self.machine = Machine(
            model=None,
            states=list(rules.phases),
            initial=rules.first_phase,
            auto_transitions=False,
            send_event=True,
            model_attribute="phase",
        )
        # Only callables are passed: the library would import a callback given as a string.
        for transition in rules.transitions:
            self.machine.add_transition(
                _trigger(transition.command),
                list(transition.sources),
                transition.target,
                conditions=list(map(_condition, legality.conditions(transition))),
                before=self._effects(transition, performer),
            )

    def takes(self, command: str, phase: str) -> bool:
        """Whether `phase` has any transition for `command`."""
        event = self.machine.events.get(_trigger(command))
        return event is not None and phase in event.transitions

    def fire(self, command: str, run: Run, frame: Frame) -> bool:
        """Trigger a command that the phase takes, and say whether a transition applied. Raises `Unmet`."""
        return bool(self.machine.events[_trigger(command)].trigger(run.state, run, frame, []))

    def settle(self, run: Run) -> None:
        """Fire automatic transitions until none applies: from one loop, since triggers in callbacks would recurse."""
        state, automatic = run.state, self._rules.routes[None]
        recent: deque[Transition] = deque(maxlen=_NAMED_IN_A_LOOP)
        try:
            while route := automatic.get(state.phase):
                run.spend(1 + len(route) // prices.TESTS_TRIED, route[0].at)
                if not self.machine.events[_AUTOMATIC].trigger(state, run, {}, recent):
                    break
        except OutOfSteps:
            if len(recent) < _NAMED_IN_A_LOOP:
                raise
            loop = list(dict.fromkeys(recent))
            names = ", ".join(f"`{transition.name}`" for transition in loop)
            raise RuleError(too_many_steps(loop[0].at, f"the loop of transitions {names}")) from None
        phase = self._rules.phases[state.phase]
        if not phase.ending and state.phase not in self._rules.waiting_phases:
            problem = f"play is stuck in `{state.phase}`: no transition applies, and it takes no command"
            raise error(phase.at, problem, "Give it a last transition with no `when`, or `ending: true`.")

    def _effects(self, transition: Transition, performer: Performer) -> Callable[[EventData], None]:
        effects, observer = performer.block(transition.effects), self._observer

        def before(event: EventData) -> None:
            run, frame, fired = event.args
            fired.append(transition)
            if observer:
                observer.fired(transition)
            effects(run, frame)

        return before


def _trigger(command: str | None) -> str:
    # The library refuses a trigger named as its model attribute.
    return _AUTOMATIC if command is None else "(phase)" if command == "phase" else command


def _condition(condition: Condition) -> Callable[[EventData], bool]:
    test, unmet = condition

    def holds(event: EventData) -> bool:
        run, frame, _ = event.args
        if test(run, frame):
            return True
        if unmet:
            raise Unmet(unmet)
        return False

    return holds
