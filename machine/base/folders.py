"""The user's two folders: one for tables, which must be kept, and one for the cache, which may be deleted."""

import os
from pathlib import Path

import platformdirs

_NAME = "cardmachine"


def data_folder() -> Path:
    """Where tables are kept. Raises `RuntimeError` for a user who has no home."""
    # Users have tables under either variable on any system, and platformdirs reads each on some systems only.
    if base := os.environ.get("XDG_DATA_HOME") or os.environ.get("LOCALAPPDATA"):
        return Path(base, _NAME)
    return _in_a_home(platformdirs.user_data_path(_NAME, appauthor=False))


def cache_folder() -> Path:
    """Where compiled rules are kept. Raises `RuntimeError` for a user who has no home."""
    if chosen := os.environ.get("CARDMACHINE_CACHE"):
        return Path(chosen)
    if base := os.environ.get("XDG_CACHE_HOME"):
        return Path(base, _NAME)
    return _in_a_home(platformdirs.user_cache_path(_NAME, appauthor=False))


def _in_a_home(folder: Path) -> Path:
    if not folder.is_absolute():  # `~` was left as it is
        raise RuntimeError("there is no home folder")
    return folder
