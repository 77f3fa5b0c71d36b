"""Finding a rule file by name or path, and reading it into its long form."""

import os
from collections.abc import Mapping as AnyMapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from machine.base import bundled
from machine.base.faults import Faults, Location, RuleError, error
from machine.base.files import read_text
from machine.base.spelling import did_you_mean
from machine.language.merge.forms import long_form
from machine.language.merge.grammar import FILE, FORMAT
from machine.language.read.nodes import Mapping, Scalar
from machine.language.read.parse import parse

GAME, HOUSE_RULE, PART = "game", "house rule", "part"
_BUNDLED = {GAME: bundled.games, HOUSE_RULE: bundled.house_rules, PART: bundled.parts}


class Source(NamedTuple):
    """One rule file. `path` is `None` for text that came from no file, and so can name no other."""

    name: str
    document: Mapping
    path: Path | None

    def is_for(self, *games: str) -> bool:
        """Whether this house rule names any of those games under `for`."""
        return any(game.text in games for game in self.document.scalars("for"))


def find(reference: Scalar, beside: Path | None, kind: str) -> tuple[Path, str]:
    """The file of that `kind` that `reference` means, and what faults call it. A bundled name wins over a path."""
    name, wanted = reference.text, _BUNDLED[kind]()
    if name in wanted:
        return wanted[name], wanted[name].relative_to(bundled.folder("rules").parent).as_posix()
    path = (beside.parent if beside else Path()) / name
    if os.path.exists(path):
        return path, str(path)
    for other, files in _BUNDLED.items():
        if name in files():
            hint = {HOUSE_RULE: "List it under `with`.", PART: "List it under `uses`."}.get(other, "")
            raise error(reference.at, f"`{name}` is a {other}, not a {kind}", hint)
    hint = f"Did you mean `{name}.yaml`?" if os.path.isfile(f"{path}.yaml") else did_you_mean(name, wanted)
    raise error(reference.at, f"there is no bundled {kind} and no file called `{name}`", hint)


def read_file(path: Path, shown: str, faults: Faults) -> Source:
    """The rule file at `path`."""
    text, trusted = read_text(path, shown), bundled.holds(path)
    document = (trusted and _faultless(text, shown)) or read_source(text, shown, faults, trusted).document
    return Source(document.text("name", path.stem), document, path)


@lru_cache(maxsize=128)
def _faultless(text: str, shown: str) -> Mapping | None:
    """A bundled file's document, unless it has anything to report. A suite asks for the same few hundreds of times."""
    faults = Faults()
    try:
        document = read_source(text, shown, faults, trusted=True).document
    except RuleError:
        return None
    return None if faults.in_order() else document


def read_source(text: str, shown: str, faults: Faults, trusted: bool = False) -> Source:
    """The rule file whose text is `text`."""
    node = parse(text, shown, faults, trusted)
    if not isinstance(node, Mapping):
        faults.stop_on_errors()
        found = "is empty" if isinstance(node, Scalar) and node.empty else "is not a mapping of keys"
        raise error(node.at, f"the rule file {found}", "A variant starts with a line like `extends: crazy-eights`.")
    # A later format may have keys that this version would call mistakes, so it is refused first.
    if (version := node.scalar("format")) and version.text != str(FORMAT):
        problem = f"this version of cardmachine reads format {FORMAT}, not `{version.text}`"
        raise error(version.at, problem, "If the file is from a newer version, upgrade cardmachine.")
    document = long_form(node, FILE, faults)
    if not isinstance(document, Mapping):
        faults.stop_on_errors()
    assert isinstance(document, Mapping)
    return Source(document.text("name", shown), document, None)


def setting_text(value: object) -> str:
    """A Python value as it would be written in a rule file."""
    if isinstance(value, AnyMapping):
        return "{" + ", ".join(f"{key}: {setting_text(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple | set | frozenset):
        return "[" + ", ".join(map(setting_text, value)) + "]"
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    if isinstance(value, int) and abs(value) > 10**100:
        return "9" * 100  # past the limit either way, and Python will not print every integer
    return "null" if value is None else str(value)


def given(text: str) -> Scalar:
    """A name given on the command line or in a call, not in a file."""
    return Scalar(text, Location(text or "''"))
