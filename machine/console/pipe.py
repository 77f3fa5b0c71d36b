"""The console on plain streams: no prompt, no echo, and each reply flushed."""

import io
import re
import sys
from collections.abc import Iterable, Iterator

from machine.base import limits
from machine.base.files import encoding_of
from machine.console.session import Session

_UNDECODED = re.compile("[\udc80-\udcff\ufffd]")


def converse(session: Session) -> None:
    """Answer standard input until it ends or says `exit`."""
    _print(session.welcome(hint=sys.stdin is not None and sys.stdin.isatty()))
    for number, line in enumerate(_lines(), 1):
        if _UNDECODED.search(line):
            _print([f"Line {number} is not UTF-8 text (is it Windows-1252?), and was ignored. Save it as UTF-8."])
        else:
            _print(session.answer(line))
        if session.closed:
            return


def _print(lines: Iterable[str]) -> None:
    print("".join(f"{line}\n" for line in lines), end="", flush=True)


def _lines() -> Iterator[str]:
    """The lines of standard input. Of one past the limit, only enough is kept to show that it is."""
    if sys.stdin is None:
        return
    raw = sys.stdin.buffer
    encoding = encoding_of(raw.peek(4)) if isinstance(raw, io.BufferedReader) else "utf-8"
    stream = io.TextIOWrapper(raw, encoding, "surrogateescape" if encoding == "utf-8" else "replace")
    enough = limits.LINE_LENGTH + len("\ufeff\n")
    while line := stream.readline(enough):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = stream.readline(enough)
        yield line
