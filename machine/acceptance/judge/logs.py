"""Judging what a program printed for given commands, on its own shuffle, in one run or several."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from machine.acceptance.judge import facts
from machine.acceptance.judge.blame import NamedRequirement
from machine.acceptance.judge.exercise import ExerciseRules
from machine.acceptance.judge.hidden import HiddenDealer
from machine.acceptance.judge.log_findings import WHOLE_LOG, LogAssessment, LogFault
from machine.acceptance.judge.log_lines import LogVocabulary
from machine.acceptance.judge.log_output import LogOutput
from machine.acceptance.judge.log_reader import read_log
from machine.acceptance.judge.model import EXIT, ExpectedLine, Model, Turn
from machine.acceptance.judge.reader import End
from machine.acceptance.judge.shuffles import FIXED_SEED, UNMIXED, unmixed_cards
from machine.acceptance.judge.verdicts import failed
from machine.acceptance.spec.failures import Failure
from machine.acceptance.spec.features import FEATURE_BYTES
from machine.acceptance.spec.requirements import listed
from machine.acceptance.spec.results import Check, Finding, Report, Result, Verdict, report_of
from machine.base.faults import Faults, Location, error
from machine.base.files import read_text
from machine.base.text import counted
from machine.base.types import Type
from machine.console.console import is_the_consoles

_MOST_PLAYS, _FEWEST_PLAYS, _COMMANDS_PLAYED = 60, 10, 600
"""The commands are played this often on our own engine, to learn what can arise."""
_COMMON = 0.1
"""A case that arises in this share of the plays is waited for."""
_SAME_DEALS = 3
"""This many logs with the same cards, and none with others, show a fixed seed."""


class LogExercise:
    """Rules, and the commands that a log answers. It serves a whole class. Raises `RuleError` for unusable commands."""

    def __init__(self, rulebook: ExerciseRules, commands: Path) -> None:
        self.rulebook, places = rulebook, list(_commands(commands))
        if not places:
            raise error(Location(str(commands)), "there are no commands in this file", "Write one on each line.")
        self.commands, self.faults, self.at = [at.source for at in places], Faults(), places[0]
        # The commands are given, so the cases that the exercise leaves open cannot be avoided: any answer will do.
        given = rulebook.settings
        settings = given._replace(left_open=frozenset(), any_wording=given.any_wording | given.left_open, assumes=())
        self.models = [Model(one.rules, settings) for one in rulebook.models]
        seeds = range(min(_MOST_PLAYS, max(_FEWEST_PLAYS, _COMMANDS_PLAYED // len(places))))
        plays = [list(self.models[0].play(self.commands, HiddenDealer(seed))) for seed in seeds]
        if len(plays[0]) <= len(places):
            raise error(places[len(plays[0]) - 1], "the rules fail on this command", "Try it in `cardmachine play`.")
        for turn in plays[0][1:]:
            if turn.move is None:
                self.faults.warn(places[turn.number - 1], f"the rules refuse this line: {' '.join(turn.lines[:1])}")
        self.vocabulary = LogVocabulary(rulebook.rules, settings, _names_in(plays[0], self.models[0]))
        lines = [[(turn, said) for turn in play for said in turn.said if not said.any_wording] for play in plays]
        self.shows_cards = any(self.vocabulary.read(said.text).cards for _, said in lines[0])
        found: dict[str, NamedRequirement] = {}
        for turn, said in (line for play in lines for line in play):
            found |= rulebook.blame.covered_by_line(turn, said, bool(self.vocabulary.read(said.text).cards), True)
        self.requirements = {name: found[name].meaning for name in (*listed(), *found) if name in found}
        """The name and meaning of each requirement that these commands can exercise."""
        counts = Counter(case for play in lines for case in {self.case_of(said) for _, said in play})
        self.common_cases = {case for case, count in counts.items() if count >= _COMMON * len(plays)}

    def case_of(self, said: ExpectedLine) -> object:
        """What sets a line apart for the rules: the rank of its one card, or else its message and its numbers."""
        cards = self.vocabulary.read(said.text).cards
        return self.rulebook.rules.cards.rank_of[cards[0]] if len(cards) == 1 else (said.message, said.amounts)


class LogJudge:
    """Judges the logs of one program together. `add` a log of each run, until it `is_conclusive`."""

    def __init__(self, exercise: LogExercise) -> None:
        self._exercise = exercise
        self._covered: dict[str, NamedRequirement] = {}
        self._faults: dict[tuple[str, str], LogFault] = {}
        self._awaited = set(exercise.common_cases)
        self._deals: list[tuple[int, ...]] = []
        self._shuffling: tuple[NamedRequirement, str] | None = None
        """The requirement that a bad shuffle breaks, and the first log that shows one."""
        self._notes: dict[str, None] = {}
        self._obstacle: Finding | None = None

    def add(self, lines: Sequence[str], name: str = "log") -> None:
        """Read one more log. Findings give their place as `name:LINE`."""
        exercise = self._exercise
        output = LogOutput([line.rstrip() for line in lines], exercise.vocabulary, exercise.shows_cards)
        log = read_log(exercise.models, exercise.commands, output)
        assessment, reading = LogAssessment(exercise.rulebook.blame, log, output), log.reading
        self._covered |= assessment.covered()
        self._awaited -= {exercise.case_of(line.said) for line in log.lines if line.at is not None}
        self._awaited -= {exercise.case_of(one.said) for one in reading.differences}
        for fault in assessment.faults():
            finding = self._keep(fault, f"{name}:{fault.at + 1}")
            if not self._obstacle and (fault.kind == "cards" or reading.end is End.DIFFERED):
                self._obstacle = finding
        if not output.lacks_cards:
            self._check_shuffles(reading.turns, name)
        if reading.end is End.UNDECIDED and not any(one.card for one in reading.differences):
            problem = "The log cannot be followed from here: a reply rests on cards that it does not show."
            if all(line.at is None for line in log.lines):
                problem = "The log shows no cards, and no other line of the replies to these commands."
            at = min(reading.at, len(lines) - 1)
            self._keep(LogFault(WHOLE_LOG, "undecided", at, Finding([], problem)), f"{name}:{at + 1}")
        if reading.model is not exercise.models[0] and not reading.differences:
            variant = Path(reading.model.rules.house_rules[-1]).stem
            self._notes[f"It fits the reading that the exercise also allows, {variant}."] = None

    @property
    def is_conclusive(self) -> bool:
        """Whether every rule has arisen, and every common rank and number, so that no more logs are needed."""
        return not self._awaited and not self.report().untested

    def report(self) -> Report:
        """The verdicts so far. A requirement that no log has exercised is untested."""
        exercise, faults = self._exercise, [*self._faults.values(), *self._fixed_seed()]
        if not exercise.requirements:
            problem = "These commands call for no line whose wording is fixed, so nothing was checked."
            faults.append(LogFault(WHOLE_LOG, "", 0, Finding([WHOLE_LOG.name], problem)))
        named = (*self._covered.values(), *(fault.requirement for fault in faults))
        meanings, results = exercise.requirements | {one.name: one.meaning for one in named}, list[Result]()
        for name in meanings:
            check = Check("The log", "The log", exercise.at, (name,))
            if findings := [fault.finding for fault in faults if fault.requirement.name == name]:
                results += (failed(check, finding) for finding in findings)
            elif name in self._covered:
                results.append(Result(check, Verdict.PASSED))
            else:
                reason = Failure("It did not arise. Another run may come to it.")
                results.append(Result(check, Verdict.UNTESTED, reason, finding=self._obstacle))
        report = report_of(results, exercise.faults, meanings)
        return report._replace(notes=list(self._notes), allows_untested=True)

    def _keep(self, fault: LogFault, place: str) -> Finding:
        """The finding for this fault, which is the first of its kind."""
        fault.finding.requirements, fault.finding.place = [fault.requirement.name], place
        return self._faults.setdefault((fault.requirement.name, fault.kind), fault).finding

    def _check_shuffles(self, turns: Sequence[Turn], name: str) -> None:
        rulebook = self._exercise.rulebook
        shuffles = [(turn, shuffle) for turn in turns for shuffle in turn.shuffles]
        for turn, shuffle in shuffles:
            broken = rulebook.blame.broken(turn, facts.of_the_turn(rulebook.model, turn) | {facts.BAD_SHUFFLE})[0]
            self._shuffling = self._shuffling or (broken, name)
            if slots := unmixed_cards(shuffle):
                cards = " ".join(rulebook.rules.cards.names[slot.card] for slot in slots)
                self._keep(LogFault(broken, "shuffle", 0, Finding([], UNMIXED, actual=[cards])), f"{name}:1")
        if deal := tuple(slot.card for _, shuffle in shuffles for slot in shuffle.slots if slot.shown):
            self._deals.append(deal)

    def _fixed_seed(self) -> Iterator[LogFault]:
        if self._shuffling and len(self._deals) >= _SAME_DEALS and len(set(self._deals)) == 1:
            requirement, name = self._shuffling
            problem = f"{FIXED_SEED} All {counted(len(self._deals), 'log')} show the same cards."
            if (requirement.name, "shuffle") not in self._faults:
                yield LogFault(requirement, "shuffle", 0, Finding([requirement.name], problem, place=f"{name}:1"))


def judge_log(exercise: LogExercise, log: Path) -> Report:
    """The report on one log file. Raises `RuleError` if it cannot be read."""
    judge = LogJudge(exercise)
    judge.add(read_text(log, limit=FEATURE_BYTES, strict=False).removesuffix("\n").split("\n"), str(log))
    return judge.report()


def _names_in(turns: Sequence[Turn], model: Model) -> set[str]:
    """The players' names: whatever text the rules keep for each of them."""
    kept = [name for name, store in model.rules.variables.items() if store.per_player and store.type is Type.TEXT]
    return {value for turn in turns for name in kept for value in turn.state.variables[name] if value}


def _commands(path: Path) -> Iterator[Location]:
    for number, line in enumerate(read_text(path, limit=FEATURE_BYTES).split("\n"), 1):
        at = Location(str(path), number, 1, line.strip())
        if line.strip().casefold() == EXIT:
            return
        if is_the_consoles(line):
            raise error(at, "this is a command of our console, not of the game", "Take it out.")
        if line.strip():
            yield at
