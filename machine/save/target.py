"""Writing a file whole or not at all, and only over one of its own kind."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TextIO

from machine.base.faults import Mark, error
from machine.base.files import encoding_of

_BYTES_JUDGED = 4 * 2**20


def path_of(name: str) -> Path:
    """The path that a typed name means. No shell has seen it, so `~` is still to expand."""
    try:
        return Path(os.path.expanduser(name))
    except ValueError:  # no user has that name, and the file system will say what is wrong with it
        return Path(name)


class Target(NamedTuple):
    """A file to write. `is_ours` tells from the text of one already there whether it is of this `kind`."""

    name: str
    kind: str
    is_ours: Callable[[str], bool]

    def check(self) -> None:
        """Raise `RuleError` if `write` would, and change nothing."""
        with self._draft():
            pass

    def write(self, text: str) -> None:
        """Put `text` in place in one step. Raises `RuleError`."""
        with self._draft() as (file, path):
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
            file.close()
            if path.exists():
                shutil.copymode(path, file.name)
            os.replace(file.name, path)

    @contextmanager
    def _draft(self) -> Iterator[tuple[TextIO, Path]]:
        """A new file beside the real one, which is gone afterwards, and the real one's path."""
        try:
            path = self._replaceable()
            draft = path.with_name(f".cardmachine-{os.urandom(8).hex()}.tmp")
            try:
                with draft.open("x", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
                    yield file, path
            finally:
                with suppress(OSError):
                    draft.unlink()
        except (OSError, ValueError) as failure:
            cause = getattr(failure, "strerror", None) or failure
            raise error(Mark(self.name), f"cannot be written: {cause}") from None

    def _replaceable(self) -> Path:
        """The file itself, past any links."""
        given = path_of(self.name)
        if given.is_dir() or self.name.endswith(("/", os.sep)):
            raise error(Mark(self.name or "''"), "this is a folder, not a file")
        if os.path.lexists(given):
            if not (given.is_file() and self.is_ours(_start_of(given))):
                problem = f"this file is not a {self.kind}, so it will not be overwritten"
                raise error(Mark(self.name), problem, "Choose another name.")
            if not os.access(given, os.W_OK):
                raise error(Mark(self.name), "cannot be written: it is read-only")
        return Path(os.path.realpath(given))


def _start_of(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(_BYTES_JUDGED)
    return data.decode(encoding_of(data), "replace").lstrip("\ufeff")
