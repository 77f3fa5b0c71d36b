"""Finding the submissions in a folder, and building and judging one."""

import os
import re
import shlex
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile

from machine.acceptance.grade.rubric import Language
from machine.acceptance.judge.exercise import Exercise
from machine.acceptance.judge.programs import judge
from machine.acceptance.judge.verdicts import failing_all
from machine.acceptance.spec.program import KEPT_BYTES, OUTPUT_BYTES, Program, no_strays, started
from machine.acceptance.spec.results import Report
from machine.base.faults import Faults, Location, error
from machine.base.files import text_of

_NO_SUBMISSIONS = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
_LINES_QUOTED, _CHARACTERS_QUOTED, _POLL = 40, 300, 0.01
_PLAIN_PROGRAM = re.compile(r"\s*([\w.+-]+|/[\w./+-]+)(?:\s|$)")


def submissions_in(folder: Path, out: Path, faults: Faults) -> list[Path]:
    """The subfolders, by name, but for `out` and hidden ones. Anything else gets a warning. Raises `RuleError`."""
    found, real_out = [], os.path.realpath(out)
    for path in sorted(folder.iterdir(), key=lambda one: (one.name.casefold(), one.name)):
        if path.name.startswith(".") or path.name in _NO_SUBMISSIONS or os.path.realpath(path) == real_out:
            continue
        if os.path.isdir(path):
            found.append(path)
        else:
            faults.warn(Location(str(path)), "not marked: this is no folder")
    if not found:
        raise error(Location(str(folder)), "this folder has no subfolders", "Give each submission a folder of its own.")
    return found


def language_of(submission: Path, languages: Sequence[Language]) -> Language | None:
    """The first language whose `has` matches a file of the submission, or that has no `has`."""
    return next((one for one in languages if not one.has or any(submission.glob(one.has))), None)


def check_commands(language: Language) -> None:
    """Raise `RuleError` if a command begins with a program that is not installed, which is no student's fault."""
    for command in (language.build, language.run) if sys.platform != "win32" else ():
        if found := _PLAIN_PROGRAM.match(command):
            lookup = _in_a_shell(f"command -v -- {shlex.quote(found[1])}")
            if subprocess.run(lookup, stdin=subprocess.DEVNULL, capture_output=True, check=False).returncode:
                hint = "" if "/" in found[1] else f"If it is a file of each submission, write ./{found[1]}"
                raise error(language.at, f"there is no program `{found[1]}` on this machine", hint)


def judged(
    exercise: Exercise, submission: Path, languages: Sequence[Language], timeout: float, build_timeout: float
) -> Report:
    """Build a submission and judge it, in its own folder. Nothing that it starts outlives this call."""
    os.listdir(submission)  # a folder that we may not read is no fault of the student's, so this raises
    language = language_of(submission, languages)
    if language is None:
        wanted = " or ".join(f"`{one.has}`" for one in languages)
        return failing_all(exercise, f"No program was found: the submission's folder has no {wanted}.")
    with no_strays():
        if language.build and (problem := _build(language.build, submission, build_timeout)):
            return failing_all(exercise, problem)
        return judge(exercise, Program(_in_a_shell(language.run), timeout, submission))


def _in_a_shell(command: str) -> list[str]:
    if sys.platform == "win32":
        words = [word.strip('"') for word in shlex.split(command, posix=False)]
        return [os.environ.get("COMSPEC", "cmd.exe"), "/d", "/c", "call", *words]
    return ["/bin/sh", "-c", command]


def _build(command: str, folder: Path, seconds: float) -> str:
    """Why the build failed, with the start of what it printed, since a compiler's first error is the one to mend."""
    with TemporaryFile() as nothing, TemporaryFile() as output:
        deadline, how = time.monotonic() + seconds, ""
        with started(_in_a_shell(command), nothing, output, output, folder) as process:
            while process.poll() is None and not how:
                if os.fstat(output.fileno()).st_size > OUTPUT_BYTES:
                    how = f"printed more than {OUTPUT_BYTES // 2**20} MB, and was stopped"
                elif time.monotonic() > deadline:
                    how = f"had not ended after {seconds:g} s, and was stopped"
                time.sleep(_POLL)
        if not how and not process.returncode:
            return ""
        output.seek(0)
        lines = text_of(output.read(KEPT_BYTES)).splitlines()
    quoted = [f"  {line.expandtabs()[:_CHARACTERS_QUOTED]}" for line in lines[:_LINES_QUOTED]]
    more = ["  (and more)"] if len(lines) > _LINES_QUOTED else []
    how = how or f"ended with status {process.returncode}"
    return "\n".join([f"The submission does not build: `{command}` {how}.", *quoted, *more])
