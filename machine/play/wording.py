"""A message's text with its placeholders filled. Another message's private text inside it stays private."""

from collections.abc import Iterator
from typing import NamedTuple

from machine.play.events import Mention


class Filled(str):
    """A placeholder's text, with the value that it shows."""

    mention: Mention


class Private(NamedTuple):
    """Part of a line: `text` for one seat, and `others` for the rest, each with the values in it."""

    seat: int
    text: str
    others: str
    mentions: tuple[Mention, ...]
    others_mentions: tuple[Mention, ...]


Wording = list[list[str | Private]]
"""Lines, each as its parts."""


def as_read_by(wording: Wording, seat: int | None) -> tuple[str, ...]:
    """The lines that `seat` reads, or with `None` anyone. A line of which they may read nothing is left out."""
    found: list[str] = []
    for line in wording:
        text = "".join([one if isinstance(one, str) else one.text if one.seat == seat else one.others for one in line])
        if text or all(isinstance(one, str) or one.seat == seat for one in line):
            found += text.split("\n")
    return tuple(found)


def mentions_for(wording: Wording, seat: int | None) -> tuple[Mention, ...]:
    """The values in the lines that `seat` reads, or with `None` anyone."""
    found: list[Mention] = []
    for line in wording:
        for part in line:
            if type(part) is Filled:
                found.append(part.mention)
            elif type(part) is Private:
                found += part.mentions if part.seat == seat else part.others_mentions
    return tuple(found)


def private(seat: int, text: Wording, others: Wording) -> Private:
    """A message with a `to`, as it stands inside another."""
    texts = "\n".join(as_read_by(text, seat)), "\n".join(as_read_by(others, None))
    return Private(seat, *texts, mentions_for(text, seat), mentions_for(others, None))


def by_seat(wording: Wording) -> Iterator[tuple[int | None, Wording]]:
    """`wording` cut into as few stretches as can each have private parts for one seat only, with that seat."""
    seat: int | None = None
    stretch: Wording = []
    for line in wording:
        start = 0
        for place, part in enumerate(line):
            if isinstance(part, str):
                continue
            if seat not in (None, part.seat):
                if any(isinstance(earlier, Private) for earlier in line[start:place]):
                    stretch.append(line[start:place])
                    start = place
                yield seat, stretch
                stretch = []
            seat = part.seat
        stretch.append(line[start:])
    yield seat, stretch


def length(wording: Wording) -> int:
    """The most characters that anyone reads."""
    characters = len(wording) - 1
    for line in wording:
        for part in line:
            characters += len(part) if isinstance(part, str) else max(len(part.text), len(part.others))
    return characters
