"""Compiled programs on disk. Whatever goes wrong here costs only the time to compile again."""

import contextlib
import hashlib
import os
import tempfile
from pathlib import Path

_KEPT = 200
_SUFFIX = ".program"
_DIGEST_BYTES = hashlib.sha256().digest_size


def fetch(key: str) -> bytes | None:
    """What was stored under `key`, if it is there and whole."""
    with contextlib.suppress(OSError, RuntimeError):
        path = _folder() / (key + _SUFFIX)
        stored = path.read_bytes() if path.is_file() else b""
        if stored[:_DIGEST_BYTES] == _digest(key, stored[_DIGEST_BYTES:]):
            return stored[_DIGEST_BYTES:]
    return None


def store(key: str, program: bytes) -> None:
    """Keep `program` if that is possible, and drop the oldest of too many."""
    with contextlib.suppress(OSError, RuntimeError):
        folder = _folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Another run may be reading or writing the same one, so it appears all at once.
        with tempfile.NamedTemporaryFile(dir=folder, suffix=_SUFFIX, delete=False) as file:
            file.write(_digest(key, program) + program)
        os.replace(file.name, folder / (key + _SUFFIX))
        for path in sorted(folder.glob("*" + _SUFFIX), key=os.path.getmtime)[:-_KEPT]:
            path.unlink()


def _folder() -> Path:
    """Raises `RuntimeError` for a user who has no home."""
    if chosen := os.environ.get("CARDMACHINE_CACHE"):
        return Path(chosen)
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return (Path(base) if base else Path.home() / ".cache") / "cardmachine"


def _digest(key: str, program: bytes) -> bytes:
    return hashlib.sha256(key.encode() + program).digest()
