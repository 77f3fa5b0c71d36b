"""Starting a program on Windows: found as the command prompt finds it, and in a job that ends all it starts."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from ctypes import wintypes
from pathlib import Path
from typing import IO

assert sys.platform == "win32"

_RUNNABLE = (".com", ".exe", ".bat", ".cmd")
_CREATE_SUSPENDED = 0x4
_PROCESS_ALL_ACCESS = 0x1FFFFF
_EXTENDED_LIMIT_INFORMATION = 9
_NO_CRASH_DIALOG, _KILL_ON_JOB_CLOSE = 0x400, 0x2000

_kernel32, _ntdll = ctypes.WinDLL("kernel32", use_last_error=True), ctypes.WinDLL("ntdll")
_kernel32.CreateJobObjectW.restype = _kernel32.OpenProcess.restype = wintypes.HANDLE


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("process_limit", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("scheduling", wintypes.DWORD * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


@contextmanager
def started(
    words: Sequence[str],
    given: IO[bytes],
    output: IO[bytes],
    errors: IO[bytes],
    folder: Path | None,
    environment: Mapping[str, str] | None,
) -> Iterator[subprocess.Popen[bytes]]:
    """The running program. Whatever it starts ends with the block, or with us if we are killed.

    A walk down the tree of processes would miss those whose parent has ended; a job holds them all.
    """
    with _closing(_kernel32.CreateJobObjectW(None, None)) as job:
        limits = _Limits(flags=_NO_CRASH_DIALOG | _KILL_ON_JOB_CLOSE)
        size = ctypes.sizeof(limits)
        _check(_kernel32.SetInformationJobObject(job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), size))
        # Suspended, it can start nothing before it is in the job. In a group of its own, it gets no Ctrl-C.
        flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        command = [_found(words[0]), *words[1:]]
        process = subprocess.Popen(
            command, stdin=given, stdout=output, stderr=errors, cwd=folder, env=environment, creationflags=flags
        )
        try:
            with _closing(_kernel32.OpenProcess(_PROCESS_ALL_ACCESS, False, process.pid)) as handle:
                _check(_kernel32.AssignProcessToJobObject(job, handle))
                _ntdll.NtResumeProcess(handle)
            yield process
        finally:
            _kernel32.TerminateJobObject(job, 1)
            process.kill()
            process.wait()


def _found(name: str) -> str:
    """The file that `name` means. `Popen` tries only `.exe`, and `shutil.which` differs between Pythons."""
    listed = os.environ.get("PATHEXT", "").lower().split(os.pathsep)
    endings = [ending for ending in listed if ending in _RUNNABLE] or _RUNNABLE
    files = [name] if name.lower().endswith(_RUNNABLE) else [name + ending for ending in endings]
    for folder in [os.curdir] if os.path.dirname(name) else [os.curdir, *os.get_exec_path()]:
        for file in files:
            if os.path.isfile(path := os.path.join(folder, file)):
                return path.replace("/", "\\")  # to cmd.exe, which runs a batch file, a slash starts a flag
    return name


@contextmanager
def _closing(number: int | None) -> Iterator[wintypes.HANDLE]:
    _check(number)
    handle = wintypes.HANDLE(number)
    try:
        yield handle
    finally:
        _kernel32.CloseHandle(handle)


def _check(result: int | None) -> None:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
