"""The bubblewrap sandbox in which a submission is built and run.

A command sees the system's programs, read-only, and a copy of the submission in memory. The copy comes from a tar
file, and a build leaves its result as another, so nothing that a submission makes is ever unpacked outside.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from machine.base.faults import Location, error
from machine.base.files import text_of

MEMORY_BYTES, DISK_BYTES, PROCESSES, _OPEN_FILES = 2**30, 256 * 2**20, 128, 256
PYTHON = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
"""The Python that runs us, outside any virtual environment."""

_SYSTEM = ("usr", "bin", "sbin", "lib", "lib32", "lib64", "nix/store")
_SETTINGS = ("alternatives", "ld.so.*", "localtime", "java*", "maven", "mono", "python3*")
_WORK, _TAR, _LINKS = "/tmp/work", "/run/submission.tar", "/run/bin"
_NOBODY = "65534"
_UNPACK = f'tar -xf {_TAR} -C {_WORK} && cd "$0"'
_RUN = f'{_UNPACK} && exec "$@"'
_BUILD = f'{_UNPACK} && "$@" >&2 && exec tar -cf - -C {_WORK} .'
_OR_CHOOSE = "Or choose --no-sandbox, which runs the submissions with your rights."


class Sandbox:
    """Makes the command lines that run a program in isolation. Raises `RuleError` if it does not work here.

    Programs can also read the paths that are `shared`, but never those that are `hidden`.
    """

    def __init__(self, shared: Sequence[Path] = (), hidden: Sequence[Path] = ()) -> None:
        self._bwrap = _bubblewrap()
        system = [*(Path("/", name) for name in _SYSTEM), *(p for name in _SETTINGS for p in Path("/etc").glob(name))]
        self._jdk = [Path(os.path.realpath(javac)).parent for javac in filter(None, [shutil.which("javac")])]
        tools = [Path(PYTHON), Path(sys.base_prefix, "lib"), *(folder.parent for folder in self._jdk)]
        self._visible = [Path(os.path.abspath(path)) for path in (*system, *tools, *shared) if os.path.exists(path)]
        # Our own package would play the game for a student.
        private = [Path(__file__).parents[2], Path(tempfile.gettempdir()), Path.home(), Path("/usr/src")]
        self._hidden = [Path(os.path.realpath(path)) for path in (*hidden, *private)]
        self._check()

    def run_command(self, words: Sequence[str], tar: Path, folder: str, environment: Mapping[str, str]) -> list[str]:
        """The command line that unpacks `tar` and runs `words` in its `folder`."""
        return self.command(["/bin/sh", "-c", _RUN, str(PurePosixPath(_WORK, folder)), *words], environment, tar)

    def build_command(self, words: Sequence[str], tar: Path, folder: str, environment: Mapping[str, str]) -> list[str]:
        """As `run_command`, but all that `words` print goes to standard error, and standard output gets a new tar."""
        return self.command(["/bin/sh", "-c", _BUILD, str(PurePosixPath(_WORK, folder)), *words], environment, tar)

    def command(self, words: Sequence[str], environment: Mapping[str, str], tar: Path | None = None) -> list[str]:
        """The command line that runs `words` with no other variables than `environment` and the usual few."""
        variables = {"PATH": self._path(), "HOME": "/tmp", "LANG": "C.UTF-8", **environment}
        binds = [word for path in self._visible for word in ("--ro-bind", str(path), str(path))]
        limits = [f"--data={MEMORY_BYTES}", f"--fsize={DISK_BYTES}", f"--nproc={PROCESSES}", f"--nofile={_OPEN_FILES}"]
        is_root = sys.platform == "linux" and os.geteuid() == 0
        inner = [
            *(self._bwrap, "--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent", "--clearenv"),
            *(word for pair in variables.items() for word in ("--setenv", *pair)),
            *("--proc", "/proc", "--dev", "/dev", "--size", str(2**20), "--tmpfs", "/dev/shm"),
            *("--size", str(DISK_BYTES), "--tmpfs", "/tmp", "--dir", _WORK),
            *binds,
            *self._masks(),
            *(word for name in self._missing_pythons() for word in ("--symlink", PYTHON, f"{_LINKS}/{name}")),
            *(("--ro-bind", _TAR if is_root else str(tar), _TAR) if tar else ()),
            *("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", _WORK),
            *("prlimit", *limits, "--core=0", "--", *words),
        ]
        if not is_root:
            return inner
        # No limit on processes binds root, so the sandbox is made by `nobody`. An outer one first puts what that
        # needs within its reach, since Python or the JDK may lie in root's home.
        parents = sorted({above for path in (*self._visible, Path(_TAR), Path(self._bwrap)) for above in path.parents})
        return [
            *(self._bwrap, "--die-with-parent", "--unshare-pid", "--dev", "/dev", "--proc", "/proc"),
            *("--bind", "/proc", "/whole-proc"),  # Linux lets `nobody` mount a /proc only where one is fully visible
            *(word for path in [*parents[1:], Path("/tmp")] for word in ("--dir", str(path))),
            *(*binds, "--ro-bind", self._bwrap, self._bwrap, *(("--ro-bind", str(tar), _TAR) if tar else ())),
            *("--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"),
            *("setpriv", "--reuid", _NOBODY, "--regid", _NOBODY, "--clear-groups", "--inh-caps=-all", *inner),
        ]

    def _sees(self, path: str) -> bool:
        return os.path.isabs(path) and any(Path(path).is_relative_to(folder) for folder in self._visible)

    def _path(self) -> str:
        folders = [_LINKS, *map(str, self._jdk), *filter(self._sees, os.get_exec_path()), "/usr/bin", "/bin"]
        return os.pathsep.join(dict.fromkeys(folders))

    def _missing_pythons(self) -> list[str]:
        """The names that stand for our own Python, since the user's is out of sight, as pyenv's and a venv's are."""
        return [name for name in ("python", "python3") if not self._sees(shutil.which(name) or "")]

    def _masks(self) -> list[str]:
        """The arguments that cover each hidden path that lies in a visible folder, but for visible paths in it."""
        places = {
            folder / path.relative_to(real)
            for folder in self._visible
            for real in [Path(os.path.realpath(folder))]
            for path in self._hidden
            if path.is_relative_to(real) and os.path.exists(path)
        }
        words = []
        for place in sorted(places):
            nearest = max(path for path in (*self._visible, *places - {place}) if place.is_relative_to(path))
            if nearest in places - {place}:  # it is covered already
                continue
            within = [path for path in self._visible if place in path.parents]
            if place.is_dir():
                binds = [word for path in within for word in ("--ro-bind", str(path), str(path))]
                words += ["--tmpfs", str(place), *binds, "--remount-ro", str(place)]
            else:
                words += ["--ro-bind", os.devnull, str(place)]
        return words

    def _check(self) -> None:
        trial = self.command(["tar", "--version"], {})
        done = subprocess.run(trial, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        if done.returncode:
            said = text_of(done.stderr).strip().partition("\n")[0] or f"status {done.returncode}"
            hint = (
                "It needs bubblewrap 0.8 or later, and the right to make user namespaces. Most containers withhold"
                " that, as does Ubuntu until `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`."
            )
            raise error(Location("grade"), f"the sandbox does not work here ({said})", f"{hint} {_OR_CHOOSE}")


def _bubblewrap() -> str:
    if sys.platform == "linux" and (found := shutil.which("bwrap")):
        return os.path.realpath(found)
    hint = "Install it, as with `sudo apt install bubblewrap`."
    hint = hint if sys.platform == "linux" else "It runs only on Linux: mark the class there, as in WSL or a VM."
    raise error(Location("grade"), "submissions need a sandbox, and bubblewrap is missing", f"{hint} {_OR_CHOOSE}")
