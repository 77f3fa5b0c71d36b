"""Where the bundled rules, features and steps are, in a checkout or an installed package."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def folder(name: str) -> Path:
    """The bundled `rules`, `features` or `steps` folder."""
    installed = _PACKAGE / "_data" / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def holds(path: Path) -> bool:
    """Whether `path` is one of the package's own rule files."""
    return path.parent in (
        _PACKAGE / "merge",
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
