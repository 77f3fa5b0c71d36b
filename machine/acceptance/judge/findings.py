"""What a judgement holds: a standing for each requirement, and the faults behind them, as plain data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from machine.acceptance.judge.bad_input import BadInput
from machine.acceptance.spec.failures import Mismatch
from machine.acceptance.spec.running import Verdict
from machine.acceptance.spec.suite import Report


@dataclass(eq=False)
class Finding:
    """One fault of a program. Pasting `commands` into it shows `actual` as the last reply, in place of `expected`."""

    requirements: list[str]
    problem: str
    commands: Sequence[str] = ()
    expected: Sequence[str] = ()
    actual: Sequence[str] = ()
    place: str = ""
    """The file and line of the scenario or rule, or of the log."""
    is_shuffled: bool = False
    """Whether the cards will be others in another run."""
    stopped: list[str] = field(default_factory=list)
    """The scenarios that could not get past it."""

    @property
    def failure(self) -> Mismatch:
        """The problem, with expected beside actual."""
        return Mismatch(self.problem, self.expected, self.actual)


class Standing(NamedTuple):
    """How a program did on one requirement: the `findings` that fail it, or the `reason` that it is untested."""

    name: str
    meaning: str
    verdict: Verdict
    findings: list[Finding]
    reason: str = ""


class Judgement(NamedTuple):
    """All that was found of one program. `report` has a result for each scenario, and for the generated games."""

    standings: list[Standing]
    findings: list[Finding]
    bad_input: list[BadInput]
    """Each bad input that was tried, with a `problem` if it made the program crash."""
    report: Report
    notes: Sequence[str] = ()

    @property
    def passed(self) -> bool:
        """Whether there is nothing to mend. Bad input does not count."""
        return self.report.passed

    @property
    def crashes(self) -> list[BadInput]:
        """The bad inputs that the program did not survive."""
        return [one for one in self.bad_input if one.problem]


def untested_by_reason(standings: Iterable[Standing]) -> dict[str, list[str]]:
    """The names of the untested requirements, grouped by why they are untested."""
    by_reason: dict[str, list[str]] = {}
    for standing in standings:
        if standing.verdict is Verdict.UNTESTED:
            by_reason.setdefault(standing.reason, []).append(standing.name)
    return by_reason
