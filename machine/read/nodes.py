"""The nodes of a YAML document. Every scalar stays text until the checker knows what it should be."""

from __future__ import annotations

from typing import NamedTuple

from machine.base.faults import Mark


class Scalar(NamedTuple):
    """One value. `written` is its source, one string a line, from its first character on."""

    text: str
    at: Mark
    quoted: bool = False
    written: tuple[tuple[Mark, str], ...] = ()

    def place(self, offset: int) -> Mark:
        """Where `text[offset]` was typed. Folding changes only white space, so the rest is counted."""
        ahead = len("".join(self.text[:offset].split()))
        for start, line in self.written:
            for column, character in enumerate(line):
                if not character.isspace():
                    if ahead == 0:
                        return start._replace(column=start.column + column)
                    ahead -= 1
        return self.at

    @property
    def empty(self) -> bool:
        """Whether YAML reads this as no value at all."""
        return not self.quoted and self.text in ("", "~", "null", "Null", "NULL")


class Sequence(NamedTuple):
    """A list."""

    items: tuple[Node, ...]
    at: Mark


class Entry(NamedTuple):
    """A key with its value. `added_by` names the overlay that brought it in, if one did."""

    key: Scalar
    value: Node
    added_by: str = ""


class Mapping(NamedTuple):
    """Entries by name. One that is `whole` replaces what an overlay would otherwise merge it with."""

    entries: dict[str, Entry]
    at: Mark
    whole: bool = False

    def get(self, key: str) -> Node | None:
        """The value under `key`, if there is one."""
        entry = self.entries.get(key)
        return entry.value if entry else None

    def scalar(self, key: str) -> Scalar | None:
        """The scalar under `key`, if that is what is there."""
        value = self.get(key)
        return value if isinstance(value, Scalar) else None

    def text(self, key: str, default: str = "") -> str:
        """The text under `key`."""
        value = self.scalar(key)
        return value.text.strip() if value else default

    def mapping(self, key: str) -> Mapping:
        """The mapping under `key`, or an empty one."""
        value = self.get(key)
        return value if isinstance(value, Mapping) else Mapping({}, self.at)

    def scalars(self, key: str) -> list[Scalar]:
        """The scalars in the list under `key`."""
        value = self.get(key)
        return [item for item in value.items if isinstance(item, Scalar)] if isinstance(value, Sequence) else []


class Broken(NamedTuple):
    """Stands where a fault has been reported, so that no more are made of it."""

    at: Mark


Node = Scalar | Sequence | Mapping | Broken


def mapping_of(at: Mark, /, **values: Node) -> Mapping:
    """A mapping that nobody typed, placed at `at`."""
    return Mapping({key: Entry(Scalar(key, at), value) for key, value in values.items()}, at)
