"""Marking a class: each submission in turn, with its files written as soon as it is judged."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from machine.acceptance.grade.feedback import feedback_of, results_of, unmarked
from machine.acceptance.grade.marks import Marks, marks_of, requirements_of
from machine.acceptance.grade.rubric import Language, Rubric, rubric_for
from machine.acceptance.grade.sheet import HEADINGS, sheet_of
from machine.acceptance.grade.submissions import check_commands, judged, language_of, submissions_in
from machine.acceptance.judge.exercise import Exercise
from machine.acceptance.spec.dry_run import check_steps
from machine.acceptance.spec.results import Verdict
from machine.acceptance.spec.runner import run_inside
from machine.base.faults import Fault, Faults, Location, RuleError, error
from machine.base.output import Kind, Output, starts_like

SHEET, UNFINISHED = "grades.csv", "grades-unfinished.csv"

_ELSEWHERE = "Choose another --out."
_SHEET = Kind("sheet of marks", starts_like(",".join(HEADINGS)), advice=_ELSEWHERE)
_FEEDBACK = Kind("feedback file", starts_like(r"# [^\n]*\s+(\*\*Score: |This submission could not)"), advice=_ELSEWHERE)
_RESULTS = Kind("results file", starts_like(r'\{\s*"score": [\d.]+,\s*"output": '), advice=_ELSEWHERE)


class Limits(NamedTuple):
    """Seconds for one run of a program, and for its build."""

    run: float = 10
    build: float = 120


class Marked(NamedTuple):
    """A submission's `marks`, or none if the grader failed on it. `problem` says why, if it failed everything."""

    name: str
    marks: Marks | None
    problem: str = ""


class Grading:
    """A class, ready to be marked. All that the instructor could have got wrong is raised here, as `RuleError`.

    `commands` are for the submissions that none of the rubric's languages suits. `unwritten` gains a fault for each
    file that cannot be written in the end, which says where its content is kept.
    """

    def __init__(
        self, exercise: Exercise, folder: Path, out: Path, rubric: Path | None, commands: Language | None
    ) -> None:
        self._exercise, self._out, faults = exercise, out, Faults()
        _check_suite(exercise, faults)
        self._requirements = requirements_of(exercise)
        self.rubric: Rubric = rubric_for(self._requirements, rubric, faults, exercise.is_narrowed)
        self._languages = [*self.rubric.languages, *filter(None, [commands])]
        if not self._languages:
            raise error(Location("--run"), "the command that runs a submission is missing", "Give one, as 'java Main'.")
        self.submissions = submissions_in(folder, out, faults)
        for language in dict.fromkeys(language_of(one, self._languages) for one in self.submissions):
            if language:
                check_commands(language)
        _check_out(out, folder, self.submissions)
        self._sheet, self._unfinished = Output(out / SHEET, _SHEET), Output(out / UNFINISHED, _SHEET)
        students = [output for one in self.submissions for output in self._outputs_for(one.name)]
        for output in (self._sheet, self._unfinished, *students):
            output.reserve()
        self.warnings = faults.in_order()
        self.unwritten: list[Fault] = []

    def run(self, limits: Limits, tell: Callable[[Marked], None]) -> list[Marked]:
        """Mark every submission, and `tell` of each. If that is cut short, an earlier sheet is left as it is."""
        done: list[Marked] = []
        try:
            for submission in self.submissions:
                done.append(self._mark(submission, limits))
                tell(done[-1])
        except BaseException:
            if done:
                self._write_sheet(self._unfinished, done)
            raise
        self._write_sheet(self._sheet, done)
        with suppress(OSError):  # it may be open in a spreadsheet
            self._unfinished.path.unlink()
        return done

    def _mark(self, submission: Path, limits: Limits) -> Marked:
        name = submission.name
        try:
            judgement = judged(self._exercise, submission, self._languages, *limits)
        except Exception as raised:  # whatever one submission does to us, the rest of the class goes on
            marked = Marked(name, None, f"{type(raised).__name__}: {raised}")
            feedback, results = unmarked(name, marked.problem)
        else:
            marks = marks_of(judgement, self._requirements, self.rubric)
            is_lost = judgement.findings and all(one.verdict is Verdict.FAILED for one in judgement.standings)
            marked = Marked(name, marks, judgement.findings[0].problem.partition("\n")[0] if is_lost else "")
            feedback, results = feedback_of(name, marks, judgement), results_of(marks, judgement)
        for output, content in zip(self._outputs_for(name), (feedback, results), strict=True):
            self._write(output, content)
        return marked

    def _outputs_for(self, name: str) -> tuple[Output, Output]:
        return Output(self._out / name / "feedback.md", _FEEDBACK), Output(self._out / name / "results.json", _RESULTS)

    def _write_sheet(self, output: Output, done: Sequence[Marked]) -> None:
        self._write(output, sheet_of({one.name: one.marks for one in done}, self.rubric))

    def _write(self, output: Output, content: str | bytes) -> None:
        try:
            output.write_or_keep(content)
        except RuleError as failure:
            self.unwritten += failure.faults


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


def _check_out(out: Path, folder: Path, submissions: Sequence[Path]) -> None:
    """Raise `RuleError` if `out` lies among the students' files, or a submission has the name of a sheet."""
    at, real = Location(str(out)), Path(os.path.realpath(out))
    has_a_sheet = any((out / name).exists() for name in (SHEET, UNFINISHED))
    is_another = real.parent == folder.resolve() and out.is_dir() and any(out.iterdir()) and not has_a_sheet
    if real == folder.resolve() or is_another or any(real.is_relative_to(one.resolve()) for one in submissions):
        raise error(at, "the marks would be written among the submissions' own files", _ELSEWHERE)
    for submission in submissions:
        if submission.name.casefold() in (SHEET, UNFINISHED):
            raise error(Location(str(submission)), "the sheet of marks has this name", "Rename the folder.")
