"""Behave's parser, made to read what Cucumber's reads, and to drop no text in silence.

Cucumber's own parser would refuse files that behave accepts, such as those with `'''` or `given`.
"""

import re
from typing import Any

from behave.i18n import languages
from behave.model import Scenario, ScenarioOutline, Table
from behave.parser import Parser, ParserError, State

from machine.acceptance.spec.descriptions import FENCES, resembles_a_step

_LANGUAGE = re.compile(r"#\s*(language)\s*:\s*([\w-]+)", re.IGNORECASE)
_MEDIA_TYPE = re.compile(r"|#.*|[\w.+-]+/[\w.+-]+|text|txt|plain|console|json|ya?ml|xml|html|markdown|md")
_CELL = re.compile(r"((?:\\.|[^\\|])*)\|")
_ESCAPES = {r"\n": "\n", r"\|": "|", r"\\": "\\"}


class GherkinParser(Parser):  # type: ignore[misc]
    """Parses one file. Behave calls `action` for each line, and that calls the method named for the state."""

    state: State
    statement: Any
    table: Any

    def __init__(self) -> None:
        super().__init__()
        self.warnings: list[tuple[int, str, str]] = []
        """Each is a line, a problem and a hint."""

    def action(self, line: str) -> Any:
        """Any line but a blank one."""
        if self.state is State.MULTILINE_TEXT:
            return super().action(line)
        # Text pasted from a web page has no-break spaces. In quotes and doc strings they are meant.
        line = re.sub('("[^"]*")|\xa0', lambda found: found[1] or " ", line)
        if not line.lstrip().startswith("#"):
            return super().action(line)
        if self.state is State.INITIAL and not self.tags and (header := _LANGUAGE.fullmatch(line.strip())):
            self._set_language(header[1], header[2])
        return None

    def _set_language(self, key: str, language: str) -> None:
        if language in languages:
            self.language = language
            # The longest first, or `Et ` would hide `Et que `.
            self.keywords = {kind: sorted(words, key=len, reverse=True) for kind, words in languages[language].items()}
        elif key == "language":
            raise self._error("behave has no such language: `behave --lang-list` names those that it has")

    def action_feature(self, line: str) -> Any:
        """A line under `Feature:`, where `Examples:` is prose."""
        return self._describes(self.feature, line) or super().action_feature(line)

    def action_rule(self, line: str) -> Any:
        """A line under `Rule:`, where `Examples:` is prose."""
        return self._describes(self.rule, line) or super().action_rule(line)

    def _describes(self, part: Any, line: str) -> bool:
        if is_prose := bool(self.match_keyword("examples", line.strip())):
            part.description.append(line.strip())
        return is_prose

    def action_scenario(self, line: str) -> Any:
        """A line before the first step. Behave would take prose that begins `and` or `when` for a step."""
        word, _, rest = line.strip().partition(" ")
        if word in ("given", "when", "then", "and", "but") and not resembles_a_step(rest):
            self.statement.description.append(line.strip())
            return True
        return super().action_scenario(line)

    def action_steps(self, line: str) -> Any:
        """A line after a step."""
        text = line.strip()
        last = self.statement.steps[-1] if self.statement.steps else None
        # Behave would keep only the last doc string or table.
        if text.startswith((*FENCES, "|")) and last and (last.text is not None or last.table):
            raise self._error("the step above already has its lines")
        if not text.startswith(FENCES):
            return super().action_steps(line)
        fence, rest = text[:3], text[3:].strip()
        if fence in rest:
            raise self._error(f"a doc string needs each {fence} on a line of its own")
        if not _MEDIA_TYPE.fullmatch(rest):
            self.warnings.append((self.line, f"text after the opening {fence} is ignored", "Move it to the next line."))
        opened = super().action_steps(line.replace(fence, '"""', 1))
        self.multiline_terminator = fence
        return opened

    def action_multiline_text(self, line: str) -> Any:
        """A line of a doc string, which may be indented less than its fence."""
        fence, text = self.multiline_terminator, line.lstrip()
        if text.startswith(fence):
            if text.lstrip(fence).strip()[:1] not in ("", "#"):
                raise self._error(f"this {fence} ends the doc string, so the text after it would be skipped")
            return super().action_multiline_text(line)
        indent = line[: len(line) - len(text)]
        # Only a fence that begins a line needs escaping. Further on, `\"\"\"` may be the JSON of a save.
        if text.startswith(escaped := f"\\{fence[0]}" * 3):
            text = text.replace(escaped, fence)
        self.lines.append((indent[self.multiline_leading :] + text).rstrip())
        return True

    def action_table(self, line: str) -> Any:
        """A line after `Examples:` or after a row."""
        line = line.strip()
        if not line.startswith("|"):
            if self.table is None and not self._begins_a_part(line):
                self.examples.description.append(line)
                return True
            return super().action_table(line)
        cells = self._cells(line)
        if self.table is None:
            self.table = Table(cells, line=self.line)
        elif len(cells) == len(self.table.headings):
            self.table.add_row(cells, self.line)
        else:
            raise self._error(f"this row has {len(cells)} cells, but the first has {len(self.table.headings)}")
        return True

    def _begins_a_part(self, line: str) -> bool:
        headings = ("rule", "scenario", "scenario_outline", "examples")
        return line.startswith("@") or any(self.match_keyword(heading, line) for heading in headings)

    def _cells(self, row: str) -> list[str]:
        cells, end = [], 1
        while cell := _CELL.match(row, end):
            cells.append(re.sub(r"\\.", lambda found: _ESCAPES.get(found[0], found[0]), cell[1].strip()))
            end = cell.end()
        if row[end:].split()[:1] not in ([], ["#"]):
            raise self._error("this row does not end with |")
        return cells

    def parse_tags(self, line: str) -> Any:
        """The tags of a line, which need no space between them."""
        words = re.split(r"\s#", line)[0].replace("@", " @").split()
        if stray := next((word for word in words if not word.startswith("@")), None):
            raise self._error(f"a line that begins with @ holds only tags, and `{stray}` is not one")
        return super().parse_tags(" ".join(words))

    def _build_examples(self, keyword: str, line: str) -> None:
        """Examples make an outline of a plain `Scenario:`."""
        plain = self.statement
        if type(plain) is Scenario:
            self.scenario_container.scenarios.pop()
            self.scenario_container.run_items.pop()
            self.statement = ScenarioOutline(
                self.filename, plain.line, plain.keyword, plain.name, plain.tags, plain.steps, [], plain.description
            )
            self.scenario_container.add_scenario(self.statement)
        elif not isinstance(plain, ScenarioOutline):
            raise self._error("examples belong under a scenario's steps")
        super()._build_examples(keyword, line)
        self.examples.description = []

    def _error(self, problem: str) -> Any:
        return ParserError(problem, self.line, use_annotated_message=False)
