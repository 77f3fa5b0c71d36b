"""Compiled programs on disk. Whatever goes wrong here costs only the time to compile again."""

import contextlib
import hashlib
import os

from machine.base.faults import RuleError
from machine.base.folders import cache_folder
from machine.base.output import write_file

_KEPT = 200
_SUFFIX = ".program"
_DIGEST_BYTES = hashlib.sha256().digest_size


def fetch(key: str) -> bytes | None:
    """What was stored under `key`, if it is there and whole."""
    with contextlib.suppress(OSError, RuntimeError):
        path = cache_folder() / (key + _SUFFIX)
        stored = path.read_bytes() if path.is_file() else b""
        if stored[:_DIGEST_BYTES] == _digest(key, stored[_DIGEST_BYTES:]):
            return stored[_DIGEST_BYTES:]
    return None


def store(key: str, program: bytes) -> None:
    """Keep `program` if that is possible, and drop the oldest of too many."""
    with contextlib.suppress(OSError, RuntimeError, RuleError):
        folder = cache_folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_file(folder / (key + _SUFFIX), _digest(key, program) + program, private=True)
        for path in sorted(folder.glob("*" + _SUFFIX), key=os.path.getmtime)[:-_KEPT]:
            path.unlink()


def _digest(key: str, program: bytes) -> bytes:
    return hashlib.sha256(key.encode() + program).digest()
