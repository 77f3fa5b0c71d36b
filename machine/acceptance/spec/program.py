"""Running another program on a list of commands, within limits, and leaving nothing of it behind."""

import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from machine.acceptance.spec.crashes import cause_in
from machine.base.files import text_of

OUTPUT_BYTES = 4 * 1024 * 1024
KEPT_BYTES, _KEPT_LINES = 256 * 1024, 5_000
"""How much is kept of a run that had to be stopped. A program has a hundred runs, and all stay in memory."""
_POLL = 0.005
_SET_CHILD_SUBREAPER = 36


class Outcome(NamedTuple):
    """One run. `trouble` says why it had to be stopped, or could not start; `complaints` are from stderr."""

    lines: list[str]
    status: int | None
    complaints: list[str]
    trouble: str = ""


class Program:
    """A command line. It gets all its input at once, so it may buffer its output until it ends."""

    def __init__(self, words: Sequence[str], seconds: float = 10, folder: Path | None = None) -> None:
        self._words, self._seconds, self._folder = list(words), seconds, folder
        self._outcomes: dict[object, Outcome] = {}
        self._locks: dict[object, threading.Lock] = defaultdict(threading.Lock)
        self._slowest, self._hung = 0.0, False
        self.stopping = threading.Event()

    def run(self, commands: Sequence[str], attempt: int = 0) -> Outcome:
        """What the program does with these lines of input. The outcome is cached; a new `attempt` runs it again."""
        key = tuple(commands), attempt
        with self._locks[key]:
            if key not in self._outcomes:
                self._outcomes[key] = self._run(commands)
        return self._outcomes[key]

    def _run(self, commands: Sequence[str]) -> Outcome:
        # Files, not pipes: neither side can block the other, and a lingering child holds nothing open.
        with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors, ExitStack() as running:
            given.write("".join(f"{line}\n" for line in commands).encode(errors="replace"))
            given.seek(0)
            try:
                process = running.enter_context(started(self._words, given, output, errors, self._folder))
            except (OSError, ValueError) as failure:
                cause = getattr(failure, "strerror", None) or failure
                return Outcome([], None, [], f"The program `{self._words[0]}` cannot be started: {cause}.")
            trouble = self._watch(process, (output, errors))
            running.close()
            output.seek(0)
            lines = _first_lines(output) if trouble else _lines(output.read(OUTPUT_BYTES))
            return Outcome(lines, process.returncode, cause_in(_last_lines(errors)), trouble)

    def _watch(self, process: subprocess.Popen[bytes], generators: Sequence[IO[bytes]]) -> str:
        start = time.monotonic()
        while not self.stopping.is_set():
            ended, spent = process.poll() is not None, time.monotonic() - start
            if any(os.fstat(stream.fileno()).st_size > OUTPUT_BYTES for stream in generators):
                return f"The program flooded its output with more than {OUTPUT_BYTES // 2**20} MB, and was stopped."
            if ended:
                self._slowest = max(self._slowest, spent)
                return ""
            # Once it is known to hang, the other scenarios need not wait so long to see it again.
            if spent > (min(self._seconds, 1 + 3 * self._slowest) if self._hung else self._seconds):
                self._hung = True
                return "The program hung: it had not ended within the time limit (--timeout), and was stopped."
            time.sleep(_POLL)
        return "The run was interrupted."


def _first_lines(stream: IO[bytes]) -> list[str]:
    data = stream.read(KEPT_BYTES)
    if stream.read(1):  # half a line could pass for a wrong reply
        data = data[: data.rfind(b"\n") + 1]
    return _lines(data)[:_KEPT_LINES]


def _last_lines(stream: IO[bytes]) -> list[str]:
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - KEPT_BYTES))
    return _lines(stream.read(KEPT_BYTES))


def _lines(data: bytes) -> list[str]:
    lines = text_of(data).split("\n")
    return [line.rstrip() for line in (lines if lines[-1] else lines[:-1])]


if sys.platform == "win32":
    from machine.acceptance.spec.windows import started
else:

    @contextmanager
    def started(
        words: Sequence[str], given: IO[bytes], output: IO[bytes], errors: IO[bytes], folder: Path | None = None
    ) -> Iterator[subprocess.Popen[bytes]]:
        """The running program, in a process group that ends with the block."""
        process = subprocess.Popen(words, stdin=given, stdout=output, stderr=errors, cwd=folder, start_new_session=True)
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()


@contextmanager
def no_strays() -> Iterator[None]:
    """On Linux, adopt whatever a program detaches from its process group, and end that too on the way out."""
    if sys.platform != "linux":
        yield
        return
    import psutil

    libc, this = ctypes.CDLL(None), psutil.Process()
    spared = set(this.children())
    libc.prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        # The children of each stray that ends become ours in turn.
        while strays := set(this.children()) - spared:
            for stray in strays:
                try:
                    stray.kill()
                    stray.wait()
                except psutil.Error:
                    spared.add(stray)
        libc.prctl(_SET_CHILD_SUBREAPER, 0, 0, 0, 0)
