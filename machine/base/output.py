"""Writing an output file whole or not at all."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from machine.base.faults import Mark, error

_NO_NAME_ON_WINDOWS = re.compile(r'[<>:"|?*]|.{256}')


def write_file(path: Path, content: str | bytes, name: str | None = None) -> None:
    """Put `content` at `path` in one step, making its folder. Text is written as UTF-8, with its line ends as they are.

    Raises `RuleError`, which calls the file `name`, and then an earlier file is as it was.
    """
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    with writing(name or str(path)):
        if _is_stream(path):
            path.write_bytes(data)
            return
        real = _replaceable(path)
        real.parent.mkdir(parents=True, exist_ok=True)
        with _draft(real.parent) as draft:
            draft.write(data)
            draft.flush()
            os.fsync(draft.fileno())
            draft.close()
            if real.exists():
                shutil.copymode(real, draft.name)
            os.replace(draft.name, real)


def check_writable(path: Path, name: str | None = None) -> None:
    """Raise `RuleError` if `write_file` would fail, and change nothing. Call it before long work."""
    with writing(name or str(path)):
        if not _is_stream(path):
            nearest = next((folder for folder in _replaceable(path).parents if folder.exists()), path.parent)
            with _draft(nearest):
                pass


@contextmanager
def writing(name: str) -> Iterator[None]:
    """Turn a failure of the file system into a `RuleError` that names the output file."""
    try:
        yield
    except (OSError, ValueError) as failure:
        raise error(Mark(name), f"cannot be written: {getattr(failure, 'strerror', None) or failure}") from None


def _is_stream(path: Path) -> bool:
    """Whether `path` is a pipe or a device, such as /dev/stdout, which is written to and never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def _replaceable(path: Path) -> Path:
    """The real path, with links resolved. Raises `OSError` if it cannot be replaced."""
    if path.is_dir():
        raise OSError("it is a folder")
    # Windows may call such a name merely missing, and takes `a:b` for a hidden stream of the file `a`.
    if sys.platform == "win32" and any(_NO_NAME_ON_WINDOWS.search(part) for part in path.absolute().parts[1:]):
        raise OSError('the name is too long for Windows, or has one of < > : " | ? *')
    with suppress(FileNotFoundError):
        path.stat()  # fails for a loop of links, or for a file where a folder should be
        if not os.access(path, os.W_OK):
            raise OSError("it is read-only")
    return Path(os.path.realpath(path))


@contextmanager
def _draft(folder: Path) -> Iterator[BinaryIO]:
    """A new file in `folder`, which is gone afterwards. Unlike one from `tempfile`, it has the usual permissions."""
    path = folder / f".cardmachine-{os.urandom(8).hex()}.tmp"
    try:
        with path.open("xb") as file:
            yield file
    finally:
        with suppress(OSError):
            path.unlink()
