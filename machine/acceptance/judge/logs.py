"""Judging what a program printed for some commands, on its own shuffle."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from machine.acceptance.judge import facts
from machine.acceptance.judge.blame import NamedRequirement
from machine.acceptance.judge.exercise import ExerciseRules
from machine.acceptance.judge.hidden import HiddenDealer
from machine.acceptance.judge.model import EXIT, Model
from machine.acceptance.judge.output import ProgramOutput
from machine.acceptance.judge.reader import End, RunReading, follow
from machine.acceptance.judge.runs import problem_in
from machine.acceptance.judge.verdicts import failed
from machine.acceptance.spec.failures import Failure
from machine.acceptance.spec.features import FEATURE_BYTES
from machine.acceptance.spec.requirements import listed
from machine.acceptance.spec.results import Check, Finding, Report, Result, Verdict, report_of
from machine.base.faults import Faults, Location, error
from machine.base.files import read_text
from machine.console.console import is_the_consoles

_WHOLE = NamedRequirement("log", "The log answers all of the commands, and no others.")


class LogExercise:
    """Rules, and the commands that a log answers. It serves a whole class. Raises `RuleError` for unusable commands."""

    def __init__(self, rulebook: ExerciseRules, commands: Path) -> None:
        self.rulebook, places = rulebook, list(_commands(commands))
        if not places:
            raise error(Location(str(commands)), "there are no commands in this file", "Write one on each line.")
        self.commands, self.faults = [at.source for at in places], Faults()
        # The commands are given, so the cases that the exercise leaves open cannot be avoided: any answer will do.
        given = rulebook.settings
        settings = given._replace(left_open=frozenset(), any_wording=given.any_wording | given.left_open, assumes=())
        self.models = [Model(one.rules, settings) for one in rulebook.models]
        games = [list(self.models[0].play(self.commands, HiddenDealer(seed))) for seed in range(100)]
        if len(games[0]) <= len(places):
            raise error(places[len(games[0]) - 1], "the rules fail on this command", "Try it in `cardmachine play`.")
        for turn in games[0][1:]:
            if turn.move is None:
                self.faults.warn(places[turn.number - 1], f"the rules refuse this line: {' '.join(turn.lines[:1])}")
        found = {name: one for game in games for turn in game for name, one in rulebook.blame.covered(turn).items()}
        self.requirements = {name: found[name].meaning for name in (*listed(), *found) if name in found}
        """The name and meaning of each requirement that these commands can exercise."""


class LogJudge:
    """Judges the logs of one program together. `add` a log of each run, until it `is_conclusive`."""

    def __init__(self, exercise: LogExercise) -> None:
        self._exercise = exercise
        self._covered: set[str] = set()
        self._findings: dict[str, Finding] = {}

    def add(self, lines: Sequence[str], name: str = "log") -> None:
        """Read one more log. Findings give their place as `name:LINE`."""
        exercise = self._exercise
        output = ProgramOutput([line.rstrip() for line in lines], exercise.rulebook.phrases, is_log=True)
        reading = follow(exercise.models, exercise.commands, output)
        self._covered.update(name for turn in reading.turns for name in exercise.rulebook.blame.covered(turn))
        broken, line, finding = _fault(exercise.rulebook, reading, output)
        if finding:
            finding.requirements, finding.place = [broken.name], f"{name}:{line}"
            self._findings.setdefault(broken.name, finding)

    @property
    def is_conclusive(self) -> bool:
        """Whether every rule has arisen, so that another log would not change a verdict."""
        return not self.report().untested

    def report(self) -> Report:
        """The verdicts so far. A requirement that no log has exercised is untested."""
        meanings, results = self._exercise.requirements | {_WHOLE.name: _WHOLE.meaning}, []
        for name in dict.fromkeys([*self._exercise.requirements, *self._findings]):
            check = Check("The log", "The log", Location("log", 1), (name,))
            if name in self._findings:
                results.append(failed(check, self._findings[name]))
            elif name in self._covered:
                results.append(Result(check, Verdict.PASSED))
            else:
                results.append(Result(check, Verdict.UNTESTED, Failure("It never arose.")))
        return report_of(results, self._exercise.faults, meanings)._replace(allows_untested=True)


def judge_log(exercise: LogExercise, log: Path) -> Report:
    """The report on one log file. Raises `RuleError` if it cannot be read."""
    judge = LogJudge(exercise)
    judge.add(read_text(log, limit=FEATURE_BYTES, strict=False).removesuffix("\n").split("\n"), str(log))
    return judge.report()


def _commands(path: Path) -> Iterator[Location]:
    for number, line in enumerate(read_text(path, limit=FEATURE_BYTES).split("\n"), 1):
        at = Location(str(path), number, 1, line.strip())
        if line.strip().casefold() == EXIT:
            return
        if is_the_consoles(line):
            raise error(at, "this is a command of our console, not of the game", "Take it out.")
        if line.strip():
            yield at


def _fault(
    rulebook: ExerciseRules, reading: RunReading, output: ProgramOutput
) -> tuple[NamedRequirement, int, Finding | None]:
    """The requirement that the log breaks, at which of its lines, and how."""
    lines = output.lines
    if not any(lines):
        return _WHOLE, 1, Finding([], "The log is empty.")
    if reading.end is End.UNDECIDED:
        problem = "The log cannot be followed from here: the reply rests on too many cards that it does not show."
        return _WHOLE, reading.at + 1, Finding([], problem)
    for difference in reading.differences:
        turn, expected = difference.turn, [difference.said.text]
        if not any(output.messages(at) for at in range(difference.at, len(lines))) and not difference.is_near:
            problem = (
                f"The log ends before {f'`{turn.line}` is answered in full' if turn.line else 'its opening lines'}."
            )
            return _WHOLE, len(lines), Finding([], problem, expected=() if turn.reads else expected)
        kind = facts.of_the_difference(reading.model, difference, reading.turns[-1].prompt if reading.turns else [])
        known = facts.of_the_turn(reading.model, turn) | facts.of_the_line(
            reading.model, turn, difference.said, difference.text
        )
        expected = ["a card that is still unseen"] if difference.card else expected
        finding = Finding([], problem_in(kind, difference), expected=expected, actual=[difference.text])
        return rulebook.blame.broken(turn, kind | known)[0], difference.at + 1, finding
    for at in range(reading.at, len(lines)):
        if output.messages(at):
            return _WHOLE, at + 1, Finding([], "The log goes on after the last command's reply.", actual=[lines[at]])
    if all(said.any_wording for turn in reading.turns for said in turn.said):
        return _WHOLE, 1, Finding([], "These commands call for no line whose wording is fixed, so nothing was checked.")
    return _WHOLE, 1, None
