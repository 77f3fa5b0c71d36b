"""Where the bundled rules, features and steps are, in a checkout or an installed package."""

from pathlib import Path


def folder(name: str) -> Path:
    """The bundled `rules`, `features` or `steps` folder."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "_data" / name
    return installed if installed.is_dir() else package.parent / name


def games() -> dict[str, Path]:
    """The bundled games' files, by name."""
    return _by_name(folder("rules"))


def house_rules() -> dict[str, Path]:
    """The bundled house rules' files, by name."""
    return _by_name(folder("rules") / "house-rules")


def _by_name(place: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(place.glob("*.yaml"))}
