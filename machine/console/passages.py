"""What the console has to say, before a pipe or a terminal prints it."""

from collections.abc import Iterable

from machine.base.text import printable
from machine.play.events import Event

Passage = tuple[Event, ...]
"""The events of one move. A reply is a series of these, so that bots can be watched as they play."""

NOTE, STATUS = "(note)", "(status)"
"""The names of the console's own words, and of a phase's prompt. No message of a game can have them."""
PROSE, LAYOUT = "(prose)", "(layout)"
"""The names of the console's paragraphs, and of its lines that show the table."""


def note(*lines: str, kind: str = NOTE) -> Passage:
    """The console's own words."""
    return (Event(kind, {}, tuple(map(printable, lines))),)


def lines_of(passages: Iterable[Passage]) -> list[str]:
    """The text of those passages."""
    return [line for passage in passages for event in passage for line in event.lines]
