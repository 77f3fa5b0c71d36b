"""Telling prose from a mistyped step or heading. Gherkin takes both for a description, and skips them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from machine.acceptance.spec.vocabulary import KINDS, meaning_of, nearest_wording

FENCES = ('"""', "'''", "```")
PLACEHOLDER = re.compile(r"<(\w[\w -]{0,80})>")

_STEP_KEYWORDS = ("Given", "When", "Then", "And", "But")
_SCENARIO_HEADINGS = ("Scenario", "Scenario Outline", "Background")
_ENGLISH = frozenset({"the", "they", "them", "than", "ten", "an", "any", "hand", "even", "give", "gives", "where"})
_FIRST_WORD = re.compile(r"[\W\d]*(\w*):?\s*(.*)", re.DOTALL)
"""A line's first word and the rest, after any bullet, number or invisible character."""
_LIST_ITEM = re.compile(r"[^\w\s|]\s|\d+[.)]")


class Typo(NamedTuple):
    """The line of a description, counted from 0, that was meant as something else. Unless `sure`, it may be prose."""

    offset: int
    hint: str
    sure: bool = True


class Keywords:
    """Gherkin's keywords, in a file's language and in English, and the search for mistyped ones."""

    def __init__(self, language: Mapping[str, Sequence[str]]) -> None:
        own_steps = [word.strip() for kind in (*KINDS, "and", "but") for word in language[kind] if word != "* "]
        own_headings = [word for kind in ("scenario", "scenario_outline", "background") for word in language[kind]]
        self._steps = {*_STEP_KEYWORDS, *own_steps}
        self._headings = {*_SCENARIO_HEADINGS, *own_headings} - {"Example"}  # `Examples: …` is usual in prose

    def meant(self, line: str) -> str:
        """The hint for a line that is not Gherkin, if it begins with almost a keyword."""
        headings = [*self._headings, "Examples", "Rule"]
        close = _resembled(_split(line)[0], self._steps) or _resembled(line.partition(":")[0], headings)
        return f"Did you mean `{close}`?" if close else ""

    def typo_above_scenarios(self, lines: Sequence[str]) -> Typo | None:
        """The typo in a feature's or rule's description, if any. A wrong heading counts only if steps follow it."""
        heading = None
        for offset, line in enumerate(lines):
            first, rest = _split(line)
            if not heading and _LIST_ITEM.match(line):
                continue
            if close := self._heading_of(line):
                heading = Typo(offset, f"Did you mean `{close}:`?")
            elif self._is_step(line) or (_is_defined(rest) and _resembled(first, self._steps)):
                return heading or Typo(offset, "A step belongs under a `Scenario:`.")
            elif heading and first in self._steps:
                return heading
        return None

    def typo_above_steps(self, lines: Sequence[str]) -> Typo | None:
        """The typo in a scenario's or background's description, if any."""
        typos = [typo for offset, line in enumerate(lines) if (typo := self._lost_step(offset, line))]
        return max(typos, key=lambda typo: typo.sure, default=None)

    def typo_above_rows(self, lines: Sequence[str]) -> Typo | None:
        """The typo in the description under `Examples:`, if any."""
        for offset, line in enumerate(lines):
            if "|" in line:
                return Typo(offset, "A row begins with |.")
            if _split(line)[0] in self._steps or self._lost_step(offset, line):
                return Typo(offset, "A step belongs above `Examples:`.")
        return None

    def _lost_step(self, offset: int, line: str) -> Typo | None:
        first, rest = _split(line)
        if heading := self._heading_of(line):
            return Typo(offset, f"Did you mean `{heading}:`?")
        if _is_defined(line) or self._is_step(line) or line.startswith((*FENCES, "|")):
            return Typo(offset, "A step begins with Given, When or Then, and a space.")
        keyword = _resembled(first, self._steps, 0.4 if _is_defined(rest) else 0.7)
        if keyword and (_is_defined(rest) or first.casefold() not in _ENGLISH):
            jumbled = first.lower() != keyword.lower() and sorted(first.lower()) == sorted(keyword.lower())
            sure = (jumbled or resembles_a_step(rest)) and not _LIST_ITEM.match(line)
            return Typo(offset, f"Did you mean `{keyword}`?", sure)
        return None

    def _heading_of(self, line: str) -> str:
        return _resembled(line.partition(":")[0], self._headings, 0.82) if ":" in line else ""

    def _is_step(self, line: str) -> bool:
        keywords = (*self._steps, "*")
        return any(line.startswith(word) and _is_defined(line.removeprefix(word).strip()) for word in keywords)


def resembles_a_step(words: str) -> bool:
    """Whether these words, after a keyword, are a step, almost one, or one that an example may complete."""
    near = (nearest_wording(kind, words, 0.7) for kind in KINDS)
    return _is_defined(words) or bool(PLACEHOLDER.search(words)) or any(near)


def _is_defined(words: str) -> bool:
    return any(meaning_of(kind, words) for kind in KINDS)


def _split(line: str) -> tuple[str, str]:
    first, rest = _FIRST_WORD.findall(line)[0]
    return first, rest


def _resembled(word: str, keywords: Iterable[str], least: float = 0.7) -> str:
    likeness, keyword = max((SequenceMatcher(None, word[:40].casefold(), one.lower()).ratio(), one) for one in keywords)
    return keyword if likeness >= least else ""
