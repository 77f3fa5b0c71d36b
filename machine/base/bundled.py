"""Where the bundled rules, features and steps are: in the user's clone if there is one, and else in the package."""

import os
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_INSTALLED = _PACKAGE / "_data"


def folder(name: str) -> Path:
    """The bundled `rules` or `features` folder.

    People edit these in a clone, so one that holds the current folder comes first, and then the one that pip copied.
    """
    return _home(_current_folder()) / name


def steps() -> Path:
    """The bundled steps. They are Python, and so always the package's own."""
    return (_INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent) / "steps"


def _current_folder() -> str:
    try:
        return os.getcwd()
    except OSError:  # it has been deleted
        return str(_PACKAGE)


@cache
def _home(current: str) -> Path:
    for place in (Path(current), *Path(current).parents, *_installed_from()):
        if os.path.isdir(place / "rules" / "parts") and os.path.isfile(place / "machine" / "base" / "bundled.py"):
            return place
    return steps().parent


def _installed_from() -> list[Path]:
    """The folder from which pip copied the package, if it was given one."""
    if not _INSTALLED.is_dir():
        return []
    import json
    from urllib.parse import unquote, urlsplit

    records = _PACKAGE.parent.glob("cardmachine-*.dist-info/direct_url.json")
    origins = (json.loads(record.read_bytes()) for record in records)
    paths = (unquote(urlsplit(origin["url"]).path) for origin in origins if "dir_info" in origin)
    return [Path(path.lstrip("/") if os.name == "nt" else path) for path in paths]


def holds(path: Path) -> bool:
    """Whether `path` is one of the package's own rule files."""
    return path.parent in (
        _PACKAGE / "language" / "merge",
        folder("rules"),
        folder("rules") / "house-rules",
        folder("rules") / "parts",
    )


def games() -> dict[str, Path]:
    """The bundled games' files, by name."""
    return _by_name(folder("rules"))


def house_rules() -> dict[str, Path]:
    """The bundled house rules' files, by name."""
    return _by_name(folder("rules") / "house-rules")


def has(name: str) -> bool:
    """Whether `name` is that of a bundled game or house rule, and so is never taken for a path."""
    return name in games() or name in house_rules()


def parts() -> dict[str, Path]:
    """The bundled parts' files, by name."""
    return _by_name(folder("rules") / "parts")


@cache
def is_part(shown: str) -> bool:
    """Whether `shown`, a file's name as faults print it, is that of a bundled part."""
    return shown.startswith("rules/parts/") and Path(shown).stem in parts()


@cache
def is_bundled(shown: str) -> bool:
    """Whether `shown`, a file's name as faults print it, is that of any bundled rule file."""
    return shown.startswith("rules/") and holds(place := folder("rules").parent / shown) and place.is_file()


def _by_name(place: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(place.glob("*.yaml"))}
