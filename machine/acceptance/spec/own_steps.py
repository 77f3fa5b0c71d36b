"""A user's own Python steps, which are loaded only from the folders that `--steps` names."""

import os
import traceback
from collections.abc import Iterable
from pathlib import Path

from behave.runner_util import load_step_modules
from behave.step_registry import AmbiguousStep, registry

from machine.acceptance.spec.vocabulary import definitions, meaning_of
from machine.base import bundled
from machine.base.faults import Location, error
from machine.base.shell import command_line

_loaded: set[str] = set()


def load_steps(folders: Iterable[Path]) -> None:
    """Run each `.py` file in these folders, as behave does. Raises `RuleError`, at the line that went wrong."""
    definitions()
    for folder in folders:
        if _is_loaded(folder):
            continue
        if not _has_python(folder):
            hint = f"Did you mean {folder / 'steps'}?" if _has_python(folder / "steps") else ""
            raise error(Location(str(folder)), "this folder has no .py files", hint)
        try:
            load_step_modules([os.path.abspath(folder)])
        except AmbiguousStep as clash:
            raise error(_place_of(clash, folder), " ".join(str(clash).split()), "Word your step otherwise.") from None
        except (Exception, SystemExit) as raised:
            problem = raised.msg if isinstance(raised, SyntaxError) else raised
            raise error(_place_of(raised, folder), f"{type(raised).__name__}: {problem}") from None
        if bad := registry.error_handler.bad_step_definitions:
            raise error(
                Location(bad[0].location.filename, bad[0].location.line, 1), "this step's pattern cannot be compiled"
            )
        _loaded.add(os.path.realpath(folder))
    meaning_of.cache_clear()


def passed_over(feature: Path) -> str:
    """A sentence on the `steps/` folder that behave would load for this feature file, if we have not."""
    folders = (parent / "steps" for parent in Path(os.path.abspath(feature)).parents)
    folder = next(filter(_has_python, folders), None)
    if folder is None or _is_loaded(folder):
        return ""
    shown = str(folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder)
    flag = command_line(["--steps", shown])
    return f"The folder {shown}{os.sep} was passed over, since it holds Python. If you trust it, add {flag}"


def _is_loaded(folder: Path) -> bool:
    return os.path.realpath(folder) in {*_loaded, os.path.realpath(bundled.steps())}


def _has_python(folder: Path) -> bool:
    try:
        return any(name.endswith(".py") for name in os.listdir(folder))
    except OSError:
        return False


def _place_of(raised: BaseException, folder: Path) -> Location:
    """The innermost line of the user's files."""
    if isinstance(raised, SyntaxError) and raised.filename and raised.lineno:
        return Location(raised.filename, raised.lineno, raised.offset or 1, (raised.text or "").rstrip())
    frames = traceback.extract_tb(raised.__traceback__)
    own = [frame for frame in frames if os.path.dirname(os.path.abspath(frame.filename)) == os.path.abspath(folder)]
    return Location(own[-1].filename, own[-1].lineno or 0, 1, own[-1].line or "") if own else Location(str(folder))
