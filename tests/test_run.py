"""`run.py` in a scratch clone. Its `pip` and `machine` are stand-ins, so nothing is downloaded."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from support import ROOT

PIP = """
import os, sys, sysconfig
if __name__ == "__main__":
    print("pip", sys.argv[-1])
    with open(os.path.join(sysconfig.get_path("purelib"), "_cardmachine.pth"), "w", encoding="utf-8") as file:
        file.write(os.getcwd())
    sys.exit(os.path.exists("offline") or (os.path.exists("no wheel") and sys.argv[-1] in (".[fast,web]", ".[dev]")))
"""
CONSOLE = "import sys; print(sys.argv[1:], sys.stdin.read()); sys.exit(7)"
# `venv` without its slowest step, the install of the real pip.
START = """
import runpy, subprocess, sys
call = subprocess.call
subprocess.call = lambda words, **rest: call(words + ["--without-pip"] * ("venv" in words), **rest)
{}
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "my clone"
    (folder / "machine").mkdir(parents=True)
    (folder / "machine" / "__main__.py").write_text(CONSOLE)
    (folder / "pip.py").write_text(PIP)
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return folder


def run(clone, *arguments, old=False):
    start = START.format("sys.version_info = (3, 9, 18)" if old else "")
    command = [sys.executable, "-c", start, str(clone / "run.py"), *arguments]
    environment = os.environ | {"PYTHONPATH": str(clone)}
    return subprocess.run(command, input="typed", capture_output=True, text=True, cwd=clone.parent, env=environment)


def test_play_installs_once_and_passes_on_the_input_the_arguments_and_the_status(clone):
    first, second = (run(clone, "play", "my game.yaml", "--seed=1") for _ in range(2))
    assert (first.returncode, first.stdout) == (7, "['play', 'my game.yaml', '--seed=1'] typed\n")
    assert "pip .\n" in first.stderr
    assert (second.returncode, second.stdout, second.stderr) == (7, first.stdout, "")


def test_an_old_python_is_named_and_the_retry_works(clone):
    done = run(clone, "play", old=True)
    assert (done.returncode, done.stdout, (clone / ".venv").exists()) == (2, "", False)
    oldest = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"]
    assert f"needs Python {oldest.removeprefix('>=')} or later" in done.stderr and "is 3.9." in done.stderr
    assert run(clone, "play").returncode == 7
    assert run(clone, "play", old=True).returncode == 7


def test_an_old_python_can_read_the_script():
    assert ast.parse((ROOT / "run.py").read_text("utf-8"), feature_version=(3, 6)).body


def test_a_failed_install_and_a_moved_clone_are_installed_again(clone):
    (clone / "offline").touch()
    done = run(clone, "play")
    assert (done.returncode, done.stdout) == (2, "") and "The install failed" in done.stderr
    (clone / "offline").unlink()
    assert run(clone, "play").returncode == 7
    assert "pip .\n" in run(clone.rename(clone.with_name("moved")), "play").stderr


@pytest.mark.skipif(sys.platform == "win32", reason="the upgraded Python's stand-in is a shell script")
def test_it_sets_up_again_when_the_python_behind_the_environment_is_upgraded(clone):
    run(clone, "play")
    # A newer Python looks for its packages in another folder, and so finds neither pip nor the project.
    (python := clone / ".venv/bin/python").unlink()
    python.write_text('#!/bin/sh\ncase "$*" in *print*) echo "(3, 99)" ;; *) exit 1 ;; esac\n')
    python.chmod(0o755)
    done = run(clone, "play")
    assert done.returncode == 7 and "Making a virtual environment" in done.stderr


def test_a_clone_under_any_name_is_found_in_any_locale(clone):
    clone = clone.rename(clone.with_name("José"))
    run(clone, "play")
    (listing,) = (clone / ".venv").glob("[lL]ib/**/*.pth")
    assert listing.read_bytes().isascii()
    python = clone / ".venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": ""}
    assert subprocess.run([python, "-P", "-m", "machine"], input=b"", env=ascii_only).returncode == 7


@pytest.mark.parametrize(("task", "extra"), [("serve", "web"), ("test", "test")])
def test_a_system_that_llvmlite_has_no_wheel_for_does_without(clone, task, extra):
    (clone / "no wheel").touch()
    (clone / "pytest.py").write_text("raise SystemExit(7)")
    first, second = (run(clone, task, "-x") for _ in range(2))
    assert first.returncode == 7 and f"pip .[{extra}]" in first.stderr and "without llvmlite, so" in first.stderr
    assert (second.returncode, second.stderr) == (7, "")
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    assert not [one for one in extras[extra] if "fast" in one or "llvmlite" in one]


def test_a_broken_environment_is_made_anew_and_another_folder_is_kept(clone):
    (clone / ".venv").mkdir()
    (clone / ".venv" / "notes").touch()
    assert "not a virtual environment" in run(clone, "play").stderr
    assert os.listdir(clone / ".venv") == ["notes"]
    (clone / ".venv" / "pyvenv.cfg").touch()
    assert run(clone, "play").returncode == 7


@pytest.mark.parametrize(("behave", "tests", "status"), [(0, 0, 0), (1, 0, 1), (0, 1, 1)])
def test_test_fails_if_either_runner_does(clone, behave, tests, status):
    (clone / "behave.py").write_text(f"raise SystemExit({behave})")
    (clone / "pytest.py").write_text(f"raise SystemExit({tests})")
    done = run(clone, "test")
    assert done.returncode == status and "pip .[dev]" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="the solver's stand-in is a file with no extension")
def test_oracles_names_a_missing_solver_and_then_plays_1000_hands_unless_told(clone, monkeypatch):
    (clone / "pytest.py").write_text("import os; print(os.environ['ORACLE_HANDS']); raise SystemExit(1)")
    monkeypatch.setenv("PATH", str(clone))
    monkeypatch.delenv("ORACLE_HANDS", raising=False)
    done = run(clone, "oracles")
    assert done.returncode == 2 and "pip .[oracles]" in done.stderr and "install freecell-solver-bin" in done.stderr
    (clone / "fc-solve").touch(mode=0o755)
    done = run(clone, "oracles")
    assert (done.returncode, done.stdout) == (1, "1000\n")
    monkeypatch.setenv("ORACLE_HANDS", "30")
    assert run(clone, "oracles").stdout == "30\n"


@pytest.mark.parametrize(("arguments", "status"), [([], 2), (["ply"], 2), (["lint", "x"], 2), (["--help"], 0)])
def test_anything_else_lists_the_tasks(clone, arguments, status):
    done = run(clone, *arguments)
    assert done.returncode == status and "python run.py play" in done.stdout + done.stderr
