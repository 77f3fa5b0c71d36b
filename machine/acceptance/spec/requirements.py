"""The bundled list of requirement IDs."""

import re
from functools import cache
from typing import NamedTuple

from machine.base import bundled
from machine.base.files import read_text

ID = re.compile("[A-Z][A-Z0-9]*-[0-9]+")
"""A tag of this form names a requirement, whether or not it is in the list."""

MAIN_GAMES = ("crazy-eights", "casino-21")
"""Those that are measured, or that a variation is tried on first, when no game is named."""


class ListedRequirement(NamedTuple):
    """One line of the list."""

    game: str
    meaning: str


@cache
def listed() -> dict[str, ListedRequirement]:
    """The requirements by ID, in the list's order."""
    found, game = {}, ""
    for line in read_text(bundled.folder("features") / "requirement-ids.txt").split("\n"):
        if line.startswith("["):
            game = line.strip("[]")
        elif identifier := ID.match(line):
            found[identifier[0]] = ListedRequirement(game, line[identifier.end() :].strip())
    return found


def intended_id(tag: str) -> str:
    """The ID that a tag only just fails to be, as `CE-08,` and `ce-08` do, if there is one."""
    tidied = re.sub("[\u2010-\u2015]", "-", tag).rstrip(",;:.")
    if tidied.upper() in listed():
        tidied = tidied.upper()
    return tidied if tidied != tag and ID.fullmatch(tidied) else ""
