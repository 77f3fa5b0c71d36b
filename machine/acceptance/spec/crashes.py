"""The few lines of a program's standard error that say why it crashed."""

import re
from collections.abc import Sequence

_LAST_WORDS = 3
_EXCEPTION = re.compile(
    r"Exception in thread |Caused by: |Unhandled exception|panic: |thread .* panicked"
    r"|(?:[\w$]+\.)*\w*(?:Error|Exception|Interrupt|StopIteration)\b(?::|$)"
)
_AFTER_A_PROMPT = re.compile(r"^.+?(?=Exception in thread )")
_PYTHON_FRAME = re.compile(r'\s+File ".*", line \d+')
_OWN_FRAME = re.compile(r"\s+at (?!java\.|jdk\.|sun\.|kotlin\.|System\.)")


def cause_in(lines: Sequence[str]) -> list[str]:
    """The last exception and the program's own line that raised it, or else the last lines."""
    lines = [_AFTER_A_PROMPT.sub("", line) for line in lines]
    at = next((at for at in reversed(range(len(lines))) if _EXCEPTION.match(lines[at])), None)
    if at is None:
        return [line.expandtabs(2) for line in lines if line][-_LAST_WORDS:]
    # Java and its like list the frames under the exception, innermost first. Python lists them above it.
    frames = [*filter(_OWN_FRAME.match, lines[at + 1 :]), *filter(_PYTHON_FRAME.match, reversed(lines[:at]))]
    return [lines[at], *(f"  {frame.strip()}" for frame in frames[:1])]


def names_an_exception(lines: Sequence[str]) -> bool:
    """Whether `lines`, a result of `cause_in`, begin with an exception."""
    return any(map(_EXCEPTION.match, lines[:1]))
