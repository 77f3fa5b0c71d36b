"""Building a project, in the sandbox or without one, and making a `Program` of it."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, NamedTuple

from machine.acceptance.grade.java_logging import turn_on_fine_logging
from machine.acceptance.grade.projects import JAVA, Project, in_a_shell
from machine.acceptance.grade.rubric import Language
from machine.acceptance.grade.sandbox import MEMORY_BYTES, Sandbox
from machine.acceptance.grade.unpacking import UnusableSubmission
from machine.acceptance.spec.program import (
    OUTPUT_BYTES,
    Overrun,
    Program,
    Setup,
    first_lines,
    started,
    stream,
    wait_for,
)
from machine.base.faults import error

_LINES_QUOTED, _CHARACTERS_QUOTED = 40, 300
_PLAIN_PROGRAM = re.compile(r"\s*([\w\u0300-\u036f.+-]+|/[\w\u0300-\u036f./+-]+)(?:\s|$)")
# Left alone, Java sizes its heap and its threads by the whole machine, and would pass the sandbox's limits.
_JAVA_OPTIONS = "-Xms16m -Xmx512m -XX:ActiveProcessorCount=1 -XX:TieredStopAtLevel=1 -XX:-UsePerfData"


class TimeLimits(NamedTuple):
    """Seconds for one run of a program, and for its build."""

    run: float
    build: float


class Builder:
    """Builds projects, in the `sandbox` if there is one. With `for_logs`, a program's output is all that it logs."""

    def __init__(self, sandbox: Sandbox | None, limits: TimeLimits, for_logs: bool = False) -> None:
        self._sandbox, self._limits, self._for_logs = sandbox, limits, for_logs

    def check_tools(self, language: Language) -> None:
        """Raise `RuleError` if a command begins with a program that is missing, which is no student's fault."""
        for command in (language.build, language.run):
            found = _PLAIN_PROGRAM.match(command) if language.run else None
            if not found or self._finds(found[1], self._sandbox):
                continue
            problem, hint = f"there is no program `{found[1]}` on this machine", ""
            if self._finds(found[1], None):
                problem = f"the program `{found[1]}` cannot be seen from the sandbox"
                hint = "Name the folder in which it is installed with --share."
            elif language is JAVA:
                hint = "Some submissions are in Java: install a JDK, as with `sudo apt install default-jdk-headless`."
            elif "/" not in found[1]:
                hint = f"If it is a file of each submission, write ./{found[1]}"
            raise error(language.at, problem, hint)

    @staticmethod
    def _finds(program: str, sandbox: Sandbox | None) -> bool:
        if sys.platform == "win32":  # cmd has commands of its own, and looks in the submission's folder too
            return program not in (JAVA.build, JAVA.run) or bool(shutil.which(program))
        lookup = in_a_shell(f"command -v -- {shlex.quote(program)}")
        words = sandbox.command(lookup, {}) if sandbox else lookup
        try:
            return not subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, check=False).returncode
        except UnicodeEncodeError:  # this locale has no such name
            return False

    def build(self, project: Project, scratch: Path) -> Program:
        """The program of a project in the folder `scratch`, beside which more is written.

        Raises `UnusableSubmission` if it does not build.
        """
        environment = {**project.environment, "JAVA_TOOL_OPTIONS": _JAVA_OPTIONS}
        if self._for_logs:
            environment["JAVA_TOOL_OPTIONS"] += f" {turn_on_fine_logging(project.folder)}"
            environment["PYTHONUNBUFFERED"] = "1"  # or its two streams would come out of order
        if self._sandbox:
            words, setup = self._build_in(self._sandbox, project, scratch, environment), Setup(memory=MEMORY_BYTES)
        else:
            words, setup = project.run, Setup(project.folder, os.environ | environment | {"PYTHONUTF8": "1"})
            if project.build:
                self._run_build(project, project.build, setup)
        return Program(words, self._limits.run, setup, one_stream=self._for_logs)

    def _build_in(
        self, sandbox: Sandbox, project: Project, scratch: Path, environment: Mapping[str, str]
    ) -> Sequence[str]:
        """Build in the sandbox, and return the command that runs the result there."""
        tar, built = scratch.with_name("submitted.tar"), scratch.with_name("built.tar")
        folder = project.folder.relative_to(scratch).as_posix()
        with tarfile.open(tar, "w") as archive:
            for path in sorted(scratch.iterdir()):
                archive.add(path, path.name)
        tar.chmod(0o644)
        if project.build:
            with built.open("wb") as result:
                words = sandbox.build_command(project.build, tar, folder, environment)
                self._run_build(project, words, Setup(memory=MEMORY_BYTES), result)
            built.chmod(0o644)
        return sandbox.run_command(project.run, built if project.build else tar, folder, environment)

    def _run_build(self, project: Project, words: Sequence[str], setup: Setup, result: IO[bytes] | None = None) -> None:
        deadline = time.monotonic() + self._limits.build
        with stream() as nothing, stream() as said:
            with started(words, nothing, result or said, said, setup.folder, setup.environment) as process:
                overrun = wait_for(process, [said], lambda: time.monotonic() > deadline, setup.memory)
            lines = first_lines(said)  # a compiler's first error is the one to fix
        if not overrun and not process.returncode:
            return
        how = {
            None: f"ended with status {process.returncode}",
            Overrun.OUTPUT: f"printed more than {OUTPUT_BYTES // 2**20} MB, and was stopped",
            Overrun.TIME: f"had not ended after {self._limits.build:g} s, and was stopped",
            Overrun.MEMORY: f"used more than {setup.memory // 2**20} MB of memory, and was stopped",
        }[overrun]
        quoted = [f"  {line.expandtabs()[:_CHARACTERS_QUOTED]}" for line in lines[:_LINES_QUOTED]]
        more = ["  (and more)"] if len(lines) > _LINES_QUOTED else []
        problem = f"The submission does not build: `{project.language.build}` {how}."
        raise UnusableSubmission("\n".join([problem, *quoted, *more]))
