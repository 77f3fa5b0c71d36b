"""Feature files to scenarios. Whatever behave would pass over in silence is a fault here."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

from behave.model import Rule, ScenarioOutline
from behave.parser import Parser, ParserError, State

from machine.base.faults import Faults, Mark, error
from machine.base.files import read_text
from machine.spec.requirements import ID
from machine.spec.vocabulary import KINDS, meaning_of

FEATURE_BYTES = 32 * 1024 * 1024
"""More than a rule file's limit, because a recorded game can be long."""

_STEP_KEYWORDS = ("Given", "When", "Then", "And", "But")
_HEADINGS = ("Scenario", "Scenario Outline", "Background", "Examples", "Rule")
_ENGLISH = frozenset({"the", "they", "them", "than", "ten", "an", "any", "hand", "even", "give", "gives", "where"})


class Scenario(NamedTuple):
    """A scenario, or one example of an outline. `steps` are behave's, with those of its backgrounds first."""

    name: str
    feature: str
    path: Path
    at: Mark
    tags: frozenset[str]
    steps: tuple[Any, ...]

    @property
    def requirements(self) -> list[str]:
        """The IDs among its tags."""
        return sorted(filter(ID.fullmatch, self.tags))


def read_features(places: Iterable[Path], faults: Faults, shown_from: Path | None = None) -> list[Scenario]:
    """The scenarios in these files and folders. Faults name a file by its path from `shown_from`, if given."""
    files: dict[Path, Path] = {}
    for place in places:
        found = sorted(place.rglob("*.feature"), key=lambda one: (len(one.parts), one)) if place.is_dir() else [place]
        if not found:
            faults.add(Mark(str(place)), "this folder has no .feature files")
        files |= {path.resolve(): path for path in found}
    scenarios: list[Scenario] = []
    for path in files.values():
        with faults.caught():
            scenarios += _File(
                path, path.relative_to(shown_from).as_posix() if shown_from else str(path), faults
            ).read()
    return scenarios


class _StrictParser(Parser):  # type: ignore[misc]
    def action(self, line: str) -> Any:
        # Text pasted from a web page has no-break spaces. In quotes and doc strings they are meant.
        if self.state is not State.MULTILINE_TEXT and "\xa0" in line:
            line = re.sub('("[^"]*")|\xa0', lambda found: found[1] or " ", line)
        return super().action(line)

    def action_table(self, line: str) -> Any:
        # Behave would cut off the row's last character, and go on.
        if line.lstrip().startswith("|") and not line.rstrip().endswith("|"):
            raise ParserError("this row does not end with |", self.line, use_annotated_message=False)
        return super().action_table(line)

    def action_steps(self, line: str) -> Any:
        # Behave would keep only the last doc string or table.
        last = self.statement.steps[-1] if self.statement.steps else None
        if line.lstrip().startswith(('"""', "'''", "|")) and last and (last.text is not None or last.table):
            raise ParserError("the step above already has its lines", self.line, use_annotated_message=False)
        return super().action_steps(line)


class _File:
    def __init__(self, path: Path, shown: str, faults: Faults) -> None:
        self.path, self.shown, self.faults = path, shown, faults
        self.text = read_text(path, shown, FEATURE_BYTES)
        self.lines = self.text.splitlines()

    def at(self, line: int) -> Mark:
        source = self.lines[line - 1] if 0 < line <= len(self.lines) else ""
        return Mark(self.shown, line, len(source) - len(source.lstrip()) + 1, source)

    def read(self) -> list[Scenario]:
        feature = self.parse()
        return list(self.scenarios(feature, feature.name or self.path.stem))

    def parse(self) -> Any:
        parser = _StrictParser()
        try:
            feature = parser.parse(self.text, self.shown)
        except ParserError as failure:
            raise error(self.at(parser.line), *self.explained(failure, parser)) from None
        except KeyError:
            raise error(self.at(parser.line), "Gherkin has no such language") from None
        except (AttributeError, IndexError, TypeError, ValueError):
            raise error(self.at(parser.line), "this line is out of place") from None
        if parser.state is State.MULTILINE_TEXT:
            raise error(self.at(parser.multiline_start), "this doc string is never closed")
        if feature is None:
            raise error(self.at(1), "this file has no feature", "Begin it with a line such as `Feature: My rules`.")
        return feature

    def explained(self, failure: ParserError, parser: Parser) -> tuple[str, str]:
        message, _, reason = str(failure.args[0]).partition("\nREASON: ")
        if "Parser failure" not in message:
            return re.sub(r" at line \d+.*", "", message, flags=re.DOTALL), ""
        line = self.at(parser.line).source.strip()
        close = _resembled(line.split()[0], _STEP_KEYWORDS) or _resembled(line.partition(":")[0], _HEADINGS)
        return "this line is not Gherkin", reason or (f"Did you mean `{close}`?" if close else "")

    def scenarios(self, group: Any, title: str) -> Iterator[Scenario]:
        """Those of a feature or rule."""
        self.check_description(group, before_steps=False)
        if group.background and group.background.line > group.line:
            self.check_description(group.background, before_steps=True)
        if not group.run_items:
            self.faults.add(self.at(group.line), f"this {group.type} has no scenarios")
        for item in group.run_items:
            if isinstance(item, Rule):
                yield from self.scenarios(item, title)
            elif self.is_whole(item):
                for one in item.scenarios if isinstance(item, ScenarioOutline) else [item]:
                    tags, steps = frozenset(map(str, one.effective_tags)), tuple(one.all_steps)
                    name = one.name.rpartition(" -- @")[0] if one is not item else one.name
                    yield Scenario(name, title, self.path, self.at(one.line), tags, steps)

    def is_whole(self, scenario: Any) -> bool:
        errors = self.faults.errors
        self.check_description(scenario, before_steps=True)
        if not scenario.steps and errors == self.faults.errors:
            self.faults.add(self.at(scenario.line), "this scenario has no steps")
        if isinstance(scenario, ScenarioOutline):
            self.check_examples(scenario)
        return errors == self.faults.errors

    def check_examples(self, outline: Any) -> None:
        if not outline.examples:
            self.faults.add(self.at(outline.line), "this outline has no examples")
        for examples in outline.examples:
            if not examples.table or not examples.table.rows:
                self.faults.add(self.at(examples.line), "these examples have no rows")
                continue
            for step in outline.steps:
                for name in re.findall(r"<(\w[\w -]{0,80})>", f"{step.name}\n{step.text or ''}"):
                    if name not in examples.table.headings:
                        self.faults.add(self.at(step.line), f"the examples have no column `{name}`")

    def check_description(self, part: Any, before_steps: bool) -> None:
        """Behave takes any line that it cannot read, up to the first step, for a description."""
        number = part.line
        for line in part.description:
            later = range(number + 1, len(self.lines) + 1)
            number = next(one for one in later if line.split() == self.lines[one - 1].split())
            if mend := _meant(line, before_steps):
                self.faults.add(self.at(number), "this line would be skipped as a description", mend)
                return


def _meant(line: str, before_steps: bool) -> str:
    """What a line of description was probably meant to be, if it is not one."""
    first, _, rest = line.partition(" ")
    if ":" in line and (heading := _resembled(line.partition(":")[0], _HEADINGS, 0.82)):
        return f"Did you mean `{heading}:`?"
    is_step = any(meaning_of(kind, rest.strip()) for kind in KINDS)
    if not before_steps:
        return "A step belongs under a `Scenario:`." if is_step and _resembled(first, _STEP_KEYWORDS) else ""
    keyword = _resembled(first, _STEP_KEYWORDS, 0.4 if is_step else 0.7)
    if keyword and (is_step or first.casefold() not in _ENGLISH):
        return f"Did you mean `{keyword}`?"
    if any(meaning_of(kind, line) for kind in KINDS) or line.startswith(('"""', "|")):
        return "A step begins with Given, When or Then."
    return ""


def _resembled(word: str, keywords: Iterable[str], least: float = 0.7) -> str:
    likeness, keyword = max((SequenceMatcher(None, word[:40].casefold(), one.lower()).ratio(), one) for one in keywords)
    return keyword if likeness >= least else ""
