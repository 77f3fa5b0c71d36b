"""Judging what a program printed for some commands, on its own shuffle."""

from collections.abc import Iterator
from pathlib import Path

from machine.acceptance.judge import facts
from machine.acceptance.judge.blame import Requirement
from machine.acceptance.judge.exercise import Rulebook
from machine.acceptance.judge.findings import Finding, Judgement, Standing
from machine.acceptance.judge.following import End, Reading, follow
from machine.acceptance.judge.model import EXIT, Model
from machine.acceptance.judge.output import Output
from machine.acceptance.judge.runs import problem_in
from machine.acceptance.spec.reading import FEATURE_BYTES, Scenario
from machine.acceptance.spec.requirements import listed
from machine.acceptance.spec.running import Result, Verdict
from machine.acceptance.spec.suite import Report
from machine.base.faults import Faults, Location, error
from machine.base.files import read_text
from machine.base.text import counted
from machine.console.console import is_the_consoles

_WHOLE = Requirement("log", "The log answers all of the commands, and no others.")


def judge_log(rulebook: Rulebook, commands: Path, log: Path) -> Judgement:
    """Hold a log to the rules, up to its first wrong line. Raises `RuleError` for files that cannot be used."""
    # The commands are given, so the cases that the exercise leaves open cannot be avoided: any answer will do.
    terms = rulebook.terms
    terms = terms._replace(left_open=frozenset(), any_wording=terms.any_wording | terms.left_open, assumes=())
    places = list(_commands(commands))
    if not places:
        raise error(Location(str(commands)), "there are no commands in this file", "Write one on each line.")
    lines = [line.rstrip() for line in read_text(log, limit=FEATURE_BYTES, strict=False).removesuffix("\n").split("\n")]
    output = Output(lines, rulebook.phrases, is_log=True)
    reading = follow([Model(one.rules, terms) for one in rulebook.models], [at.source for at in places], output)
    faults = Faults()
    for turn in reading.turns[1:]:
        if turn.move is None:
            faults.warn(places[turn.number - 1], f"the rules refuse this line: {' '.join(turn.lines[:1])}")
    if reading.end is End.OUTSIDE:
        raise error(places[len(reading.turns) - 1], "the rules fail on this command", "Try it in `cardmachine play`.")
    requirements = {name: one for turn in reading.turns for name, one in rulebook.blame.borne_out(turn).items()}
    broken, line, finding = _fault(rulebook, reading, output)
    if finding:
        requirements[broken.name], finding.requirements, finding.place = broken, [broken.name], f"{log}:{line}"
    order = {name: place for place, name in enumerate(listed())}
    standings, results = [], []
    for name, meaning, _ in sorted(requirements.values(), key=lambda one: order.get(one.name, len(order))):
        findings = [finding] if finding and name == broken.name else []
        verdict = Verdict.FAILED if findings else Verdict.PASSED
        standings.append(Standing(name, meaning, verdict, findings))
        scenario = Scenario(
            "The log", meaning, log, Location(str(log), line if findings else 1), frozenset(), (), rule=name
        )
        results.append(Result(scenario, verdict, findings[0].failure if findings else None, inside=False))
    notes = [f"The log was followed through {len(reading.turns[1:])} of {counted(len(places), 'command')}."]
    if reading.model.rules is not rulebook.rules:
        notes.append(
            f"It fits the reading that the exercise also allows, {Path(reading.model.rules.house_rules[-1]).stem}."
        )
    return Judgement(
        standings, [finding] if finding else [], [], Report(results, (), warnings=faults.in_order()), notes
    )


def _commands(path: Path) -> Iterator[Location]:
    for number, line in enumerate(read_text(path, limit=FEATURE_BYTES).split("\n"), 1):
        at = Location(str(path), number, 1, line.strip())
        if line.strip().casefold() == EXIT:
            return
        if is_the_consoles(line):
            raise error(at, "this is a command of our console, not of the game", "Take it out.")
        if line.strip():
            yield at


def _fault(rulebook: Rulebook, reading: Reading, output: Output) -> tuple[Requirement, int, Finding | None]:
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
