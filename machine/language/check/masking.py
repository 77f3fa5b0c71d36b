"""Phases that hidden cards choose, and whose names would therefore tell the other seats something."""

from machine.base.faults import Faults
from machine.language.check.rules import Rules, Transition
from machine.language.check.secrecy import Secrecy

_FURTHEST = 100
"""How many phases ahead a transition is followed, so that huge rules are checked in linear time."""


def review_masks(rules: Rules, faults: Faults) -> None:
    """Warn of each choice among transitions that reads hidden cards, and shows in the phase where play then waits."""
    secrecy = Secrecy(rules)
    for command, routes in rules.routes.items():
        for phase, route in routes.items():
            if not any(one.when and secrecy.hidden_in(one.when, frozenset()) for one in route):
                continue
            # When no transition applies, play stays where it is; a command is then refused.
            otherwise = set() if command else _shown(rules, phase)
            warning = None
            for transition in reversed(route):
                taken = _shown_after(rules, transition, phase)
                hidden = transition.when and secrecy.hidden_in(transition.when, frozenset())
                if transition.when and hidden and taken and otherwise and taken != otherwise:
                    telling = min(taken - otherwise or otherwise - taken)
                    usual = min((otherwise if telling in taken else taken) - {telling})
                    problem = f"the phase `{telling}` gives away the hidden `{hidden.text}`, which this choice reads"
                    hint = f"Give that phase `seen_as: {usual}`, or `seen_as: {telling}` if everyone may know."
                    warning = transition.when.at, problem, hint
                otherwise = otherwise | taken if transition.when else taken
            if warning:
                faults.warn(*warning)


def _shown(rules: Rules, name: str) -> set[str]:
    """What the others read while play waits in a phase. An ending is no secret, nor is a phase seen as itself."""
    phase = rules.phases[name]
    no_secret = name not in rules.waiting_phases or phase.ending or phase.seen_as == name
    return set() if no_secret else {phase.seen_as or name}


def _shown_after(rules: Rules, transition: Transition, source: str) -> set[str]:
    """What the others may read when play next waits."""
    reached = [transition.target or source]
    for phase in reached:
        for onward in () if rules.phases[phase].asks else rules.routes[None].get(phase, ())[:_FURTHEST]:
            if onward.target and onward.target not in reached and len(reached) < _FURTHEST:
                reached.append(onward.target)
    return {name for phase in reached for name in _shown(rules, phase)}
