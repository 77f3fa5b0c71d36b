"""Reading a program's output reply by reply, under its own shuffles, up to where it departs from the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from enum import Enum, auto
from typing import NamedTuple

from machine.acceptance.judge.inference import CardInference, Fit, Guess
from machine.acceptance.judge.model import EXIT, ExpectedLine, Model, Turn
from machine.acceptance.judge.output import Noise, ProgramOutput

_MORE_LINES = 4
"""How much longer than the right one a wrongly worded reply may be."""


class End(Enum):
    """Why the reading stopped."""

    FINISHED = auto()
    DIFFERED = auto()
    OUTSIDE = auto()
    """The game came to a case that the exercise leaves open."""
    UNDECIDED = auto()


class Difference(NamedTuple):
    """A reply that is not the rules'. `said` is its first wrong line, which is the output's line `at`, from 0."""

    turn: Turn
    said: ExpectedLine
    at: int
    actual: list[str]
    messages: tuple[str, ...] = ()
    """The messages of which the output's line could be part."""
    card: str = ""
    """A card that it shows where that card cannot be."""
    is_wording: bool = False
    """Whether only the wording is wrong, so that the game went on as it should."""
    goes_on: bool = False
    """Whether the reply shows a game in play."""
    text: str = ""
    """The output's line, without any prefix."""

    @property
    def is_near(self) -> bool:
        """Whether the output's line is most likely an attempt at the expected one."""
        return (
            not self.said.text.startswith(self.text) and SequenceMatcher(None, self.said.text, self.text).ratio() > 0.7
        )


@dataclass
class RunReading:
    """One run, as far as it could be followed. `replies` are the program's, without noise, one for each of `turns`."""

    model: Model
    turns: list[Turn]
    replies: list[list[str]] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    noise: list[tuple[int, Noise]] = field(default_factory=list)
    """With the number of the turn in which it came."""
    end: End = End.FINISHED
    at: int = 0
    """The output's first line that was not read."""


def follow(
    models: Iterable[Model], commands: Sequence[str], output: ProgramOutput, known: Sequence[Turn] = ()
) -> RunReading:
    """The reading under the model that gets furthest. `known` are the first model's turns before any shuffle."""
    readings: list[RunReading] = []
    for model in models:
        readings.append(reading := _follow(model, commands, output, () if readings else known))
        if reading.end in (End.FINISHED, End.OUTSIDE) and not reading.differences:
            return reading
    return max(readings, key=lambda one: (len(one.turns), -len(one.differences)))


def _follow(model: Model, commands: Sequence[str], output: ProgramOutput, known: Sequence[Turn]) -> RunReading:
    inference = CardInference(model, output)
    reading = RunReading(model, inference.turns)
    for number, line in enumerate(["", *commands]):
        if line == EXIT:
            break
        if number < len(known) and (match := output.match(known[number].said, reading.at)).complete:
            guess = Guess(Fit.FOUND, known[number], match)
        else:
            guess = inference.guess(line, reading.at)
        turn, match = guess.turn, guess.match
        if turn.outside or guess.fit is Fit.UNDECIDED:
            reading.end = End.OUTSIDE if turn.outside else End.UNDECIDED
            break
        if guess.fit is Fit.FOUND:
            reading.noise += [(number, noise) for noise in match.noise]
            reply, end = turn.lines, match.at
        else:
            difference, end = _difference(model, guess, output, reading.at)
            reading.differences.append(difference)
            reply = difference.actual
            if not difference.is_wording:
                reading.end = End.DIFFERED
                break
        inference.keep(turn)
        reading.replies.append(reply)
        reading.at = end
    return reading


def _difference(model: Model, guess: Guess, output: ProgramOutput, start: int) -> tuple[Difference, int]:
    """A reply that starts at the output's line `start` and does not fit, and where it ends."""
    _, turn, match, card = guess
    resumed = None if card or output.is_log else _end_of_wording(turn, output, start)
    end = _likely_end(model, turn, output, match.at, match.lines) if resumed is None else resumed
    said, reply = turn.said[match.lines], [output.bare(at) for at in range(start, end)]
    goes_on = any(model.prompts.intersection(output.messages(at)) for at in range(start, end))
    difference = Difference(turn, said, match.at, reply, (), card, resumed is not None, goes_on)
    if match.at < len(output.lines):
        text = output.nearest(match.at, said.text)
        difference = difference._replace(messages=tuple(output.messages(match.at)), text=text)
    return difference, end


def _end_of_wording(turn: Turn, output: ProgramOutput, start: int) -> int | None:
    """Where a wrong reply ends, if it shows that the game stands as it should."""
    prompt = [said for said in turn.said if said.is_prompt]
    if not turn.number and not prompt and start < len(output.lines):
        ends = range(start, min(len(output.lines), start + len(turn.said) + _MORE_LINES))
        return next((at for at in ends if output.messages(at)), min(len(output.lines), start + len(turn.said)))
    for at in range(start, min(len(output.lines), start + len(turn.said) + _MORE_LINES)) if prompt else ():
        if prompt[0].message in output.messages(at):
            match = output.match(prompt, at)
            # More lines of the rules' than were due would be the next reply, after one that lacked its status.
            said = sum(bool(output.messages(place)) for place in range(start, at))
            is_one_reply = turn.accepted or (at > start and said <= len(turn.said) - len(prompt))
            return match.at if match.complete and is_one_reply else None
    return None


def _likely_end(model: Model, turn: Turn, output: ProgramOutput, at: int, found: int) -> int:
    """Where a wrong reply seems to end: with its status, or else after as many lines as the right one has."""
    end, last = at + len(turn.said) - found, min(len(output.lines), at + len(turn.said) + _MORE_LINES)
    shows = [bool(model.prompts.intersection(output.messages(place))) for place in range(at, last)] + [False]
    if True in (shows if turn.prompt else shows[: end - at + 1]):
        end = at + shows.index(False, shows.index(True))
    return min(end, len(output.lines))
