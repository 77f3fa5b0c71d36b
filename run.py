"""Play, test or work on cardmachine from a clone, on any system. Each task sets up `.venv` itself.

python run.py play [RULES] [FLAGS]    the console
python run.py serve [RULES] [FLAGS]   the table in a browser
python run.py behave [PATH]...        the scenarios, by behave
python run.py spec [PATH]... [FLAGS]  the scenarios, with a verdict for each requirement
python run.py test [PYTEST FLAGS]     every scenario and test; with flags or paths, only pytest on those
python run.py test-web [PYTEST FLAGS] the table in a real browser, which is the `chromium` on the PATH
python run.py lint                    ruff, mypy, and ESLint, which needs Node.js
python run.py fuzz [PYTEST FLAGS]     the property tests, long and unseeded
python run.py oracles [PYTEST FLAGS]  the games against other programs, for ORACLE_HANDS hands each (1000)
python run.py sweeps [PYTEST FLAGS]   the slow tests, and the cases that `test` only samples
python run.py mutants [PYTEST FLAGS]  coverage and mutation of every bundled rule file
python run.py bench [SECTION]...      the benchmarks
python run.py docs                    writes the reference and the catalogues in docs/
"""

# Python 3.6 has to get as far as saying that it is too old, so this file uses no later syntax.
import os
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

OLDEST_PYTHON = (3, 11)
WINDOWS = sys.platform == "win32"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
SOLVER = "freecell-solver-bin"
WITHOUT_LLVMLITE = {"fast,web": "web", "dev": "test"}
"""What to install instead on a system that llvmlite has no wheel for."""


class Failed(Exception):
    """The task cannot be started. The message says why, and what to do."""


def play(*arguments: str) -> int:
    """Play at the console."""
    install("play")
    return hand_over("play", *arguments)


def serve(*arguments: str) -> int:
    """Play in a browser."""
    install("fast,web")
    return hand_over("serve", *arguments)


def behave(*arguments: str) -> int:
    """Run scenarios with behave."""
    install("play")
    return module("behave", *arguments)


def spec(*arguments: str) -> int:
    """Run scenarios, and say which requirements hold."""
    install("play")
    return hand_over("spec", *arguments)


def hand_over(*arguments: str) -> int:
    """Run cardmachine in the user's own folder, so that their paths hold."""
    command = [str(PYTHON), "-P", "-m", "machine", *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C is for the console, which may have a recording to write.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call(command)


def test(*arguments: str) -> int:
    """Run the scenarios and the tests side by side, or only the tests that the arguments pick."""
    install("dev")
    compile_package()  # where Python is told to keep no bytecode, each process would compile what has been edited
    if arguments:
        return module("pytest", *arguments)
    colour = ["--color=yes"] if sys.stdout.isatty() and not WINDOWS and not os.environ.get("NO_COLOR") else []
    command = [str(PYTHON), "-m", "pytest", "-q", "-n", "auto", *colour]
    # What pytest says waits in the pipe until behave, which is much the quicker, has finished.
    with subprocess.Popen(command, cwd=ROOT, bufsize=0, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as tests:
        scenarios = module("behave")
        assert tests.stdout
        for chunk in iter(partial(tests.stdout.read, 4096), b""):
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()
    return scenarios or tests.returncode


def lint() -> int:
    """Check style and types."""
    install("dev")
    return module("ruff", "check", ".") or module("ruff", "format", "--check", ".") or module("mypy") or eslint()


def eslint() -> int:
    """Check the browser's scripts. Raises `Failed`."""
    npm = shutil.which("npm")
    if not npm:
        raise Failed("The Python is fine. To lint the JavaScript too, install Node.js 20 or later, with npm.")
    if not set_up(npm, "install", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"):
        raise Failed("ESLint could not be installed: npm says why above. Fix that, and try again.")
    return subprocess.call([npm, "run", "--silent", "lint"], cwd=ROOT)


def test_web(*arguments: str) -> int:
    """Play at the table in a real browser. Raises `Failed`."""
    if not shutil.which("chromium"):
        raise Failed("These tests need `chromium` on the PATH. On Debian, that is `sudo apt-get install chromium`.")
    install("browser")
    return module("pytest", "-q", "-n", "auto", "-o", "testpaths=tests/browser", *arguments)


def fuzz(*arguments: str) -> int:
    """Run the property tests at length."""
    os.environ.setdefault("SAMPLE_POSITIONS", "24")
    return test("-q", "-n", "auto", "--hypothesis-profile", "long", "tests/fuzz", *arguments)


def sweeps(*arguments: str) -> int:
    """Run the tests that `test` leaves out to save time."""
    return test("-q", "-n", "auto", "-m", "sweep", *arguments)


def mutants(*arguments: str) -> int:
    """Measure the bundled features: all of them, or those that the arguments pick."""
    return test("-q", "-rfP", "-n", "auto", "-o", "testpaths=tests/mutants", *arguments)


def oracles(*arguments: str) -> int:
    """Replay the games against other programs: all of them, or those that the arguments pick."""
    install("oracles")
    install_solver()
    os.environ.setdefault("ORACLE_HANDS", "1000")
    return module("pytest", "-q", "-n", "auto", "-o", "testpaths=tests/oracles", *arguments)


def bench(*sections: str) -> int:
    """Run the benchmarks."""
    install("bench")
    compile_package()
    return subprocess.call([str(PYTHON), "tests/benchmarks/run.py", *sections], cwd=ROOT)


def docs() -> int:
    """Write the pages that are made from the rules."""
    install("play")
    return module("machine.language.describe.pages", "docs")


def module(name: str, *arguments: str) -> int:
    """The exit status of a module of `.venv`, run in the clone."""
    return subprocess.call([str(PYTHON), "-m", name, *arguments], cwd=ROOT)


def install(extra: str) -> None:
    """Have the project in `.venv` with an extra, or with none for `play`. Raises `Failed`."""
    stamp = VENV / f"{extra}-ready"
    if stamp.is_file() and stamp.read_bytes() == installed_for():
        return
    if not venv_works():
        make_venv()
    print("Installing into .venv", file=sys.stderr)
    if not pip_install(extra):
        if extra in WITHOUT_LLVMLITE:
            print("Trying again without llvmlite, which some systems cannot have", file=sys.stderr)
        if extra not in WITHOUT_LLVMLITE or not pip_install(WITHOUT_LLVMLITE[extra]):
            raise Failed("The install failed: pip says why above. Fix that, and try again.")
        print("Installed without llvmlite, so there is no native engine and no search.", file=sys.stderr)
    make_path_relative()
    compile_package()
    wanted = installed_for()
    for ready in (stamp, VENV / "play-ready"):
        ready.write_bytes(wanted)


def installed_for() -> bytes:
    """What an install depends on: this folder, the dependencies, and the version of Python that `.venv` leads to."""
    ask = [str(PYTHON), "-I", "-S", "-c", "import sys; print(sys.version_info[:2])"]
    try:
        version = subprocess.check_output(ask, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        version = b"none\n"
    return os.fsencode(ROOT) + b"\n" + version + (ROOT / "pyproject.toml").read_bytes()


def pip_install(extra: str) -> bool:
    """Whether pip installs the project. It is kept from building llvmlite, which would need LLVM."""
    flags = ("--quiet", "--disable-pip-version-check", "--only-binary", "llvmlite")
    return set_up(PYTHON, "-m", "pip", "install", *flags, "-e", "." if extra == "play" else f".[{extra}]")


def make_path_relative() -> None:
    """Have `.venv` name the clone by dots alone. pip writes the path as UTF-8, and Python 3.11 reads it otherwise."""
    for folder in (*VENV.glob("lib/*/site-packages"), VENV / "Lib" / "site-packages"):
        for file in folder.glob("*_cardmachine.pth"):
            file.write_text(os.path.relpath(ROOT, folder) + "\n", encoding="ascii")


def install_solver() -> None:
    """Have the FreeCell solver, which is no Python package. Only root can get it unaided. Raises `Failed`."""
    if shutil.which("fc-solve"):
        return
    if not shutil.which("apt-get") or os.geteuid() != 0:
        raise Failed(
            "The oracles need Freecell Solver's `fc-solve` on the PATH. Install it, and try again.\n"
            f"On Debian and Ubuntu, that is `sudo apt-get install {SOLVER}`."
        )
    print(f"Installing {SOLVER} with apt-get", file=sys.stderr)
    set_up("apt-get", "update", "-qq")  # one source that fails need not stop the install
    if not set_up("apt-get", "install", "-qq", "--no-install-recommends", SOLVER):
        raise Failed(f"{SOLVER} could not be installed: apt-get says why above. Fix that, and try again.")


def venv_works() -> bool:
    """Whether `.venv` has pip, and a Python that runs and is new enough."""
    check = [str(PYTHON), "-c", f"import pip, sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"]
    try:
        return subprocess.call(check, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def make_venv() -> None:
    """Make `.venv` from the Python that runs this, in place of a broken one. Raises `Failed`."""
    if sys.version_info < OLDEST_PYTHON:
        oldest, this = (".".join(map(str, version[:2])) for version in (OLDEST_PYTHON, sys.version_info))
        retry = f"`py -{oldest} run.py play`"
        if not WINDOWS:
            retry = f"`python{oldest} run.py play` or `make play PYTHON=python{oldest}`"
        raise Failed(
            f"cardmachine needs Python {oldest} or later, and {sys.executable} is {this}.\n"
            f"Install a newer one from python.org, and name it, as in {retry}."
        )
    if VENV.is_dir() and any(VENV.iterdir()):
        if not (VENV / "pyvenv.cfg").is_file():
            raise Failed(f"{VENV} is not a virtual environment, and is left as it is. Move it away, and try again.")
        if Path(sys.prefix).resolve() == VENV.resolve():
            raise Failed(f"{VENV} has no pip. Run `deactivate`, and try again to have it made anew.")
        print("Removing .venv, whose Python is too old, changed, gone or without pip", file=sys.stderr)
        shutil.rmtree(VENV)
    print("Making a virtual environment in .venv", file=sys.stderr)
    if not set_up(sys.executable, "-m", "venv", VENV):
        raise Failed("Python could not make .venv: it says why above. Fix that, and try again.")


def compile_package() -> None:
    """Compile the modules now, so that the first run starts as fast as the rest."""
    set_up(PYTHON, "-m", "compileall", "-q", "machine")


def set_up(*command: object) -> bool:
    """Whether a step succeeds. It writes to stderr and reads nothing, so that `play` can stand in a pipe."""
    return subprocess.call(list(map(str, command)), cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


TASKS = (play, serve, behave, spec, test, test_web, fuzz, sweeps, mutants, oracles, bench)
"""Those that take arguments."""


def main(*arguments: str) -> int:
    """Run the task that the arguments name, and give its exit status."""
    tasks = {task.__name__.replace("_", "-"): task for task in TASKS}
    try:
        if arguments and arguments[0] in tasks:
            return tasks[arguments[0]](*arguments[1:])
        if arguments == ("lint",):
            return lint()
        if arguments == ("docs",):
            return docs()
    except (Failed, OSError) as failure:
        print(failure, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    asked = arguments in (("-h",), ("--help",))
    print(__doc__, end="", file=sys.stdout if asked else sys.stderr)
    return 0 if asked else 2


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
