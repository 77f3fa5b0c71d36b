"""Finding feature files in folders. Whatever might hold one and cannot be searched is a fault."""

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from machine.base.faults import Faults, Location

FOLDER_DEPTH = 100

_STRAYS = ("._", ".#", "~$")
"""What macOS, Emacs and Word leave beside a file, under almost its name."""
_MISNAMED = re.compile(r"\.feature(s|\.txt|\.rtf|\.docx?|[ .]+)$", re.IGNORECASE)


class Found(NamedTuple):
    """A file or folder. `path` has linked subfolders resolved, so that `..` works; `shown` is for messages."""

    path: Path
    shown: Path


def feature_files(places: Iterable[Path], faults: Faults) -> list[Found]:
    """These files, and the feature files in these folders, each once."""
    files: dict[tuple[str, str], Found] = {}
    for place in places:
        errors = faults.errors
        found = list(_search(place, faults)) if os.path.isdir(place) else [Found(place, place)]
        if not found and errors == faults.errors:
            faults.add(Location(str(place)), "this folder has no .feature files")
        for file in found:
            # A file that is linked into two folders may name other rules in each.
            files.setdefault((os.path.realpath(file.path.parent), os.path.realpath(file.path)), file)
    return list(files.values())


def _search(top: Path, faults: Faults) -> Iterator[Found]:
    """The feature files under `top`, breadth first and by name."""
    waiting, searched = deque([Found(top, top)]), set()
    while waiting:
        folder = waiting.popleft()
        if (real := os.path.realpath(folder.path)) in searched:
            continue
        searched.add(real)
        for entry in _entries(folder, len(folder.shown.parts) - len(top.parts), faults):
            path, shown = folder.path / entry.name, folder.shown / entry.name
            try:
                is_folder = entry.is_dir()
                if entry.is_symlink() and not path.suffix and not entry.name.startswith("."):
                    entry.stat()  # a broken link of such a name may have led to a folder
            except OSError as failure:
                faults.add(Location(str(shown)), f"not run: this link cannot be followed: {failure.strerror}")
                continue
            if is_folder:
                waiting.append(Found(Path(os.path.realpath(path)) if entry.is_symlink() else path, shown))
            elif entry.name.startswith(_STRAYS):
                continue
            elif entry.name.lower().endswith(".feature"):
                yield Found(path, shown)
            elif _MISNAMED.search(entry.name):
                hint = "Rename it, or move it out of the folder."
                faults.add(Location(str(shown)), "not run: this name does not end in .feature", hint)


def _entries(folder: Found, depth: int, faults: Faults) -> list[os.DirEntry[str]]:
    at = Location(str(folder.shown))
    if depth > FOLDER_DEPTH:
        faults.add(at, f"not run: this folder is nested deeper than the limit of {FOLDER_DEPTH}")
        return []
    try:
        with os.scandir(folder.path) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError as failure:
        faults.add(at, f"not run: this folder cannot be read: {failure.strerror}")
        return []
