"""The console on plain streams: no prompt, no echo, and each reply flushed."""

import io
import re
import sys
from collections.abc import Iterable, Iterator

from machine.base import limits
from machine.base.files import encoding_of
from machine.console.console import Console
from machine.console.passages import Passage, lines_of, note

_UNDECODED = re.compile("[\udc80-\udcff\ufffd]")


def converse(console: Console) -> None:
    """Answer standard input until it ends or says `exit`."""
    _print(console.opening(hint=sys.stdin is not None and sys.stdin.isatty()))
    for number, line in enumerate(input_lines(), 1):
        _print(reply_to(console, number, line))
        if console.closed:
            return


def reply_to(console: Console, number: int, line: str) -> Iterable[Passage]:
    """The console's reply, unless some of the line's bytes were not text: a name would be silently misread."""
    if not _UNDECODED.search(line):
        return console.reply(line)
    problem = f"Line {number} is not UTF-8 text (is it Windows-1252?), and was ignored. Save it as UTF-8."
    return note(problem), console.view.status()


def input_lines() -> Iterator[str]:
    """The lines of standard input. Of one past the limit, only enough is kept to show that it is."""
    if sys.stdin is None:
        return
    raw = sys.stdin.buffer
    encoding = encoding_of(raw.peek(4)) if isinstance(raw, io.BufferedReader) else "utf-8"
    stream = io.TextIOWrapper(raw, encoding, "surrogateescape" if encoding == "utf-8" else "replace")
    enough = limits.LINE_LENGTH + len("\ufeff\n")
    while line := stream.readline(enough):
        if len(line) < enough or line.endswith("\n"):
            yield line
            continue
        yield "." * enough
        while line and not line.endswith("\n"):
            line = stream.readline(enough)


def _print(passages: Iterable[Passage]) -> None:
    """A reply goes out in one write, for programs that read it in one; but bots can have too much to say for that."""
    text = ""
    for passage in passages:
        text += "".join(f"{line}\n" for line in lines_of([passage]))
        if len(text) > io.DEFAULT_BUFFER_SIZE:
            print(text, end="", flush=True)
            text = ""
    print(text, end="", flush=True)
