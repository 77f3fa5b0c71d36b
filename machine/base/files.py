"""Reading a text file however its editor saved it."""

import codecs
import stat
from pathlib import Path

from machine.base import limits
from machine.base.faults import Mark, error

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def encoding_of(start: bytes) -> str:
    """The encoding of text that starts with these bytes: UTF-8, unless they show otherwise."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return encoding
    if len(start) >= 2 and start[:2].count(0) == 1:
        return "utf-16-le" if start[0] else "utf-16-be"
    return "utf-8"


def decode(data: bytes, name: str) -> str:
    """The text of a file, with `\\n` line ends and no byte-order mark."""
    encoding = encoding_of(data)
    try:
        return _tidy(data.decode(encoding))
    except UnicodeDecodeError as failure:
        before = _tidy(data[: failure.start].decode(encoding, "replace")).split("\n")
        line = _tidy(data.decode(encoding, "replace")).split("\n")[len(before) - 1]
        raise error(
            Mark(name, len(before), len(before[-1]) + 1, line),
            f"this is not {encoding.upper()} text; it may be in an old encoding such as Windows-1252",
            "Save the file as UTF-8.",
        ) from None


def _tidy(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, name: str | None = None, limit: int = limits.FILE_BYTES, strict: bool = True) -> str:
    """The text of the file at `path`, which faults call `name`. Raises `RuleError`.

    With `strict` off, bytes that cannot be decoded are replaced.
    """
    whole = Mark(name or str(path))
    try:
        # A pipe or a device could keep us waiting for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise error(whole, "this is a folder, not a file" if path.is_dir() else "this is not a plain file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as failure:
        raise error(whole, f"cannot be read: {getattr(failure, 'strerror', None) or failure}") from None
    if len(data) > limit:
        raise error(whole, f"the file is larger than the limit of {limit // 2**20} MB")
    return decode(data, whole.file) if strict else _tidy(data.decode(encoding_of(data), "replace"))
