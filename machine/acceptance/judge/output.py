"""A program's output, read against the lines that the rules expect."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from machine.acceptance.judge.model import ExpectedLine
from machine.acceptance.judge.settings import ExerciseSettings
from machine.base.types import Type
from machine.language.check.rules import Line, Rules
from machine.language.check.tree import MessageCall

_END_OF_A_PREFIX = re.compile(r":\d\d(?:[.,]\d+)?Z?\s+|[>:?$#»\]|]\s*|\s-\s|\b(?:DEBUG|INFO|FINE)\s+")
_PLACEHOLDERS = {Type.NUMBER: r"(?:-?\d+|none)", Type.CARD: r"\S+", Type.RANK: r"\S+", Type.SUIT: r"\S+"}
WORD = re.compile(r"\w+(?:-\w+)*")
_MOST_STRAY_LINES, _LONGEST_PREFIX, _LONGEST_LINE = 60, 160, 2_000


class Phrases:
    """The forms of all the lines that the rules can say."""

    def __init__(self, rules: Rules, settings: ExerciseSettings) -> None:
        self._rules = rules
        self._patterns = {
            name: re.compile("|".join(forms))
            for name, message in rules.messages.items()
            if name not in settings.any_wording | settings.left_open | {"hint"}
            # A line that is all placeholders would fit anything.
            and (forms := [one for line in message.text for one in self._forms(line) if _has_words(one)])
        }

    def messages(self, text: str) -> list[str]:
        """The messages of which `text` could be a line."""
        if len(text) > _LONGEST_LINE:
            return []
        # A line is read without its trailing spaces, such as the one before an empty hand.
        return [name for name, form in self._patterns.items() if form.fullmatch(text) or form.fullmatch(text + " ")]

    def _forms(self, line: Line) -> list[str]:
        if len(line.parts) == 1 and isinstance(only := line.parts[0], MessageCall):
            return [one for inner in self._rules.messages[only.message].text for one in self._forms(inner)]
        pattern = ""
        for part in line.parts:
            if isinstance(part, str):
                pattern += "\n".join(map(re.escape, part.split("\n")))
            elif not isinstance(part, MessageCall):
                pattern += _PLACEHOLDERS.get(part.type, ".*")
            else:
                inner = self._rules.messages[part.message].text
                forms = self._forms(inner[0]) if len(inner) == 1 and not inner[0].when else []
                pattern += forms[0] if len(forms) == 1 else ".*"
        return [re.sub(r"(\.\*(\\ )?){2,}", ".*", form) for form in pattern.split("\n")]


def _has_words(pattern: str) -> bool:
    return bool(re.search(r"(?<!\\)\w", pattern.replace("none", "")))


class Noise(NamedTuple):
    """What a program printed besides its replies: a `prompt` before a line, or an extra line."""

    text: str
    is_prompt: bool


class Alignment(NamedTuple):
    """How much of an expected reply was found in the output, starting from some line."""

    lines: int
    """How many of its lines were found."""
    column: int
    """How many characters of the next one were."""
    complete: bool
    at: int
    """The output's line after the reply, or the one that differs."""
    noise: tuple[Noise, ...] = ()

    @property
    def progress(self) -> tuple[bool, int, int]:
        """A sort key: the further the reply was matched, the greater."""
        return self.complete, self.lines, self.column


class ProgramOutput:
    """The lines of one run. In a log, and after a `prompt`, a line may have a prefix."""

    def __init__(self, lines: Sequence[str], phrases: Phrases, prompt: str = "", is_log: bool = False) -> None:
        self.lines, self.phrases, self.prompt, self.is_log = lines, phrases, prompt, is_log
        self._readings: dict[int, list[str]] = {}
        self._messages: dict[int, list[str]] = {}

    def readings(self, at: int) -> list[str]:
        """A line as it stands, and without each thing that could be a prefix."""
        if at not in self._readings:
            line = self.lines[at]
            starts = [0, *sorted(set(self._prefixes(line)))] if self.prompt or self.is_log else [0]
            self._readings[at] = [line[start:] for start in starts]
        return self._readings[at]

    def messages(self, at: int) -> list[str]:
        """The messages of which a line could be part."""
        if at not in self._messages:
            self._messages[at] = [name for text in self.readings(at) for name in self.phrases.messages(text)]
        return self._messages[at]

    def bare(self, at: int) -> str:
        """A line without its prefix, if that leaves a line of the rules'."""
        return next((text for text in self.readings(at)[::-1] if self.phrases.messages(text)), self.lines[at])

    def nearest(self, at: int, expected: str) -> str:
        """A line without whatever prefix keeps it from beginning as `expected` does."""
        return max([self.bare(at), *self.readings(at)], key=lambda text: _common_start(expected, text))

    def match(self, reply: Sequence[ExpectedLine], at: int) -> Alignment:
        """Look for a reply's lines in turn, passing over any that the rules could never say."""
        noise: list[Noise] = []
        excused = bool(reply) and reply[-1].any_wording
        for count, said in enumerate(reply):
            window = list(self._window(at))
            found = next((place for place in window if said.text in self.readings(place)), None)
            if found is None and said.any_wording:
                excused = True
            elif found is None:
                closeness = {one: (self._agreement(said.text, one), bool(self.messages(one))) for one in window}
                place = max(closeness, key=closeness.__getitem__, default=at)
                return Alignment(count, closeness[place][0] if window else 0, False, place)
            else:
                noise += [] if excused else [self.noise_at(place) for place in range(at, found)]
                if prefix := self.lines[found].removesuffix(said.text).strip():
                    noise.append(Noise(prefix, True))
                at, excused = found + 1, False
        if excused and reply[-1].any_wording and not self.is_log:
            at = next(
                (place for place in self._window(at) if self.messages(place)),
                min(at + _MOST_STRAY_LINES, len(self.lines)),
            )
        return Alignment(len(reply), 0, True, at, () if self.is_log else tuple(noise))

    def noise_at(self, at: int) -> Noise:
        """A line that is no part of a reply."""
        line = self.lines[at]
        return Noise(line, bool(self.prompt) and line.startswith(self.prompt))

    @cached_property
    def _reach(self) -> int:
        return len(self.lines) if self.is_log else _MOST_STRAY_LINES

    def _window(self, at: int) -> Iterator[int]:
        """The lines from `at` up to the first that the rules could say."""
        for place in range(at, min(at + self._reach, len(self.lines))):
            yield place
            if self.messages(place):
                return

    def _agreement(self, expected: str, at: int) -> int:
        return max(_common_start(expected, text) for text in self.readings(at))

    def _prefixes(self, line: str) -> Iterator[int]:
        yield from (found.end() for found in _END_OF_A_PREFIX.finditer(line, 0, _LONGEST_PREFIX))
        rest = line
        while self.prompt and rest.startswith(self.prompt):
            rest = rest.removeprefix(self.prompt).lstrip()
            yield len(line) - len(rest)


def without_cards(text: str, rules: Rules) -> str:
    """A line with the names of cards taken out."""
    return WORD.sub(lambda word: "" if word[0] in rules.cards.names else word[0], text)


def _common_start(one: str, other: str) -> int:
    """How many characters two lines share at their start, counting their end as one."""
    return sum(takewhile(bool, map(eq, one + "\n", other + "\n")))
