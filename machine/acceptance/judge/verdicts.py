"""Summing up: from results and findings to each requirement's standing."""

from collections.abc import Sequence

from machine.acceptance.judge.bad_input import BadInput
from machine.acceptance.judge.exercise import Exercise
from machine.acceptance.judge.findings import Finding, Judgement, Standing
from machine.acceptance.spec.failures import Failure
from machine.acceptance.spec.report_text import line_of
from machine.acceptance.spec.running import Result, Verdict
from machine.acceptance.spec.suite import report_of
from machine.base.text import counted

_UNDECIDED = "Its games could not be followed: a reply rested on too many cards that the program had not shown."


class Verdicts:
    """Gathers what is found of one program."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._results: list[tuple[Result, Finding | None]] = []
        self._findings: dict[object, Finding] = {}
        self.notes: list[str] = []
        if exercise.set_aside:
            self.notes.append(
                f"{counted(exercise.set_aside, 'bundled scenario')} set aside: these rules play them otherwise."
            )

    def note(self, finding: Finding) -> None:
        """Keep a fault that some run showed."""
        self._findings.setdefault(finding, finding)

    def add(self, result: Result, finding: Finding | None = None) -> None:
        """Keep a scenario's result, with the fault that failed or stopped it if that is known."""
        scenario, failure = result.scenario, result.failure
        if finding is None and failure and result.verdict is Verdict.FAILED:
            place, problem = f"{scenario.at.file}:{line_of(result)}", "\n".join(failure.problem)
            new = Finding([], f"{scenario.name}: {problem}", result.commands, failure.expected, failure.actual, place)
            finding = self._findings.setdefault(place if failure.expected else problem, new)
            finding.requirements = list(dict.fromkeys([*finding.requirements, *scenario.requirements]))
        if finding and result.verdict is Verdict.UNTESTED and scenario.name not in finding.stopped:
            finding.stopped.append(scenario.name)
        self._results.append((result, finding))

    def add_games(self, borne_out: set[str], obstacles: dict[str, Finding], undecided: int) -> None:
        """Add the generated games' result for each requirement, once all findings are in."""
        for name, scenario in self._exercise.generated.items():
            finding = next((one for one in self._findings.values() if name in one.requirements), None)
            if finding:
                result = Result(scenario, Verdict.FAILED, finding.failure, commands=finding.commands, inside=False)
            elif name in borne_out:
                result = Result(scenario, Verdict.PASSED, inside=False)
            elif (finding := obstacles.get(name)) or undecided:
                result = Result(scenario, Verdict.UNTESTED, Failure(_reason(finding) or _UNDECIDED), inside=False)
            else:  # luck is no fault of the program's
                self.notes.append(f"No generated game came to {name} under the program's own shuffles.")
                continue
            self._results.append((result, finding))

    def fail_all(self, finding: Finding) -> None:
        """Fail everything on one fault."""
        finding.requirements = list(self._exercise.requirements)
        self.note(finding)
        for scenario in (*self._exercise.scenarios, *self._exercise.generated.values()):
            self._results.append((Result(scenario, Verdict.FAILED, finding.failure, inside=False), finding))

    def judgement(self, bad_input: Sequence[BadInput] = ()) -> Judgement:
        """All that was found, with each requirement's standing."""
        exercise = self._exercise
        self._add_the_unclaimed()
        report = report_of([result for result, _ in self._results], exercise.faults)
        causes, standings = {id(result): finding for result, finding in self._results}, []
        for row in report.rows:
            own = [one for one in row.results if one.verdict is row.verdict]
            findings = list(dict.fromkeys(filter(None, (causes[id(one)] for one in own))))
            meaning = exercise.requirements.get(row.name, row.about)
            if row.verdict is Verdict.UNTESTED:
                reason = _reason(findings[0]) if findings else _premise(own[0])
                standings.append(Standing(row.name, meaning, row.verdict, [], reason))
            else:
                findings += [
                    one for one in self._findings.values() if row.name in one.requirements and one not in findings
                ]
                standings.append(
                    Standing(row.name, meaning, row.verdict, findings if row.verdict is Verdict.FAILED else [])
                )
        shown = [one for one in self._findings.values() if one in causes.values() or not exercise.is_narrowed]
        shown += [one for standing in standings for one in standing.findings if one not in shown]
        return Judgement(standings, shown, list(bad_input), report, self.notes)

    def _add_the_unclaimed(self) -> None:
        """Add a failed result for each requirement that a finding names and no result has failed yet."""
        failed = {
            name for one, _ in self._results if one.verdict is Verdict.FAILED for name in one.scenario.requirements
        }
        for finding in self._findings.values():
            for name in finding.requirements:
                if name not in failed and (name in self._exercise.requirements or not self._exercise.is_narrowed):
                    failed.add(name)
                    scenario = self._exercise.stand_in(name)
                    result = Result(scenario, Verdict.FAILED, finding.failure, commands=finding.commands, inside=False)
                    self._results.append((result, finding))


def _reason(finding: Finding | None) -> str:
    return f"Its games stop at the fault under {', '.join(finding.requirements)}. Mend that first." if finding else ""


def _premise(result: Result) -> str:
    problem = result.failure.problem[0] if result.failure else ""
    if not result.step:
        return problem
    return f"A premise of its scenario does not hold ({result.step.keyword} {result.step.name[:200]}). {problem}"
