"""The two kinds of assignment: a program that answers commands, and one that only prints a log."""

from typing import Protocol

from machine.acceptance.judge.exercise import Exercise
from machine.acceptance.judge.programs import judge
from machine.acceptance.judge.verdicts import failing_all
from machine.acceptance.spec.dry_run import check_steps
from machine.acceptance.spec.program import Program
from machine.acceptance.spec.results import Report
from machine.acceptance.spec.runner import run_inside
from machine.base.faults import Faults


class Assignment(Protocol):
    """What a class's programs are held to."""

    requirements: dict[str, str]
    """All that is marked, with its meaning."""
    reads_input: bool
    is_narrowed: bool
    """Whether it is only a part of the exercise, so that a rubric may name more."""

    def judge(self, program: Program) -> Report:
        """Run a program as often as it takes."""

    def failed(self, problem: str) -> Report:
        """Every requirement failed, for one reason."""


class ConsoleAssignment:
    """An exercise whose programs read commands. Raises `RuleError` for a mistake in it; warnings go to `faults`."""

    reads_input = True

    def __init__(self, exercise: Exercise, jobs: int | None, faults: Faults) -> None:
        _check_suite(exercise, faults)
        self._exercise, self._jobs, self.is_narrowed = exercise, jobs, exercise.is_narrowed
        # Scenarios without an ID count together, under their file's name.
        unnamed = {one.at.file: one.feature for one in exercise.scenarios if not one.requirements}
        self.requirements = exercise.requirements | unnamed

    def judge(self, program: Program) -> Report:
        return judge(self._exercise, program, self._jobs)

    def failed(self, problem: str) -> Report:
        return failing_all(self._exercise, problem)


def _check_suite(exercise: Exercise, faults: Faults) -> None:
    """Raise `RuleError` for a mistake in the suite, which would cost every student the same points."""
    with faults.caught():
        if exercise.faults.in_order():
            raise exercise.faults.all()
    check_steps(exercise.scenarios, faults)
    faults.stop_on_errors()
    for result in run_inside(exercise.scenarios, exercise.game_cache, varied=False) if not exercise.is_bundled else ():
        if result.failure:
            hint = f"{result.failure.problem[0]} `cardmachine spec` shows more."
            faults.warn(result.check.at, "the rules themselves fail this scenario, so a correct program may", hint)
