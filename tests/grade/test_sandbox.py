"""What a submission can reach, tried on this test's own files and on a listener that it starts."""

import os
import socket
import subprocess
from pathlib import Path

import pytest
from classroom import PYTHON, SHELL, contents, feedback, grade, lay_out, needs_sandbox, scores
from support import not_on_windows

from machine.acceptance.grade import building, sandbox

pytestmark = [not_on_windows("bubblewrap"), pytest.mark.usefixtures("in_scratch")]

RUN = ("--run", "sh main.sh")


def printed(script, **paths):
    words = sandbox.Sandbox(**paths).command(["sh", "-c", script], {})
    return subprocess.run(words, capture_output=True, text=True, timeout=30).stdout.split()


@needs_sandbox
def test_a_submission_reaches_neither_anothers_program_nor_the_marks(tmp_path):
    forge = f"echo forged | tee ../../grades/amy/results.json {tmp_path}/grades/amy/results.json >&2"
    borrow = f"{forge}; sh ../amy/main.sh || sh {tmp_path}/class/amy/main.sh"
    files = {"amy/main.sh": SHELL, "amy/make.sh": "", "bea/main.sh": borrow, "bea/make.sh": ""}
    files["cal/make.sh"] = f"{forge}; cp {tmp_path}/class/amy/main.sh ."
    grade(files, *RUN, "--build", "sh make.sh")
    assert scores() == {"amy": "2", "bea": "0", "cal": "0"}
    assert "forged" not in Path("grades/amy/results.json").read_text()
    grade({}, *RUN, "--build", "sh make.sh", "--no-sandbox")  # so it was the sandbox that stopped them
    assert scores() == {"amy": "2", "bea": "2", "cal": "2"}
    assert "forged" in Path("grades/amy/results.json").read_text()


@needs_sandbox
def test_it_has_no_network():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        files = {"ann/main.py": f"import socket\nsocket.create_connection({listener.getsockname()})\n{PYTHON}"}
        grade(files)
        assert scores() == {"ann": "0"} and "ConnectionRefusedError" in feedback("ann")
        grade(files, "--no-sandbox")
        assert scores() == {"ann": "2"}


@needs_sandbox
def test_it_sees_what_is_shared_but_not_the_home_the_class_or_the_variables(tmp_path, monkeypatch):
    names = [
        "course/lib/tool",
        "course/home/diary",
        "course/home/jdk/java",
        "course/class/ann",
        "course/all.zip",
        "own",
    ]
    lay_out(".", {name: f"{name}\n" for name in names})
    monkeypatch.setenv("HOME", str(tmp_path / "course/home"))
    monkeypatch.setenv("PRIVATE", "variable")
    before = contents("course")
    script = f"echo $PRIVATE; cd {tmp_path}; cat {' '.join(names)}; echo more >> course/lib/tool"
    shared, hidden = [Path("course"), Path("course/home/jdk")], [Path("course/class"), Path("course/all.zip")]
    assert printed(script, shared=shared, hidden=hidden) == ["course/lib/tool", "course/home/jdk/java"]
    assert contents("course") == before


@needs_sandbox
def test_a_program_of_the_instructors_has_to_be_shared(tmp_path):
    lay_out(".", {"tools/run": f"#!/bin/sh\n{SHELL}"})
    Path("tools/run").chmod(0o755)
    done = grade({"ann/x": ""}, "--run", f"{tmp_path}/tools/run")
    assert done.returncode == 2 and "--share" in done.stderr
    grade({}, "--run", f"{tmp_path}/tools/run", "--share", "tools")
    assert scores() == {"ann": "2"}


@needs_sandbox
def test_each_run_has_a_fresh_copy_that_it_may_write_to():
    grade({"ann/main.sh": f"[ -e saved ] && exit; echo > saved && {{ {SHELL}; }} >> /dev/stdout"}, *RUN)
    assert scores() == {"ann": "2"}


@needs_sandbox
def test_the_disk_is_limited_wherever_it_writes(monkeypatch):
    monkeypatch.setattr(sandbox, "DISK_BYTES", 2**20)
    fill = "n=0; while [ $n -lt 9 ] && head -c 400000 /dev/zero > $place/file$n; do n=$((n + 1)); done; echo $n"
    script = f"for place in . /tmp /dev/shm /dev / /run /etc; do {fill}; rm $place/file*; done"
    assert printed(script) == ["2", "2", "2", "0", "0", "0", "0"]


@needs_sandbox
def test_processes_are_limited_even_when_root_marks(monkeypatch):
    monkeypatch.setattr(sandbox, "PROCESSES", 10)
    assert 5 < len(printed("for n in $(seq 30); do sleep 20 > /dev/null & echo $n; done")) < 10


@needs_sandbox
@pytest.mark.sweep
def test_memory_is_limited_for_one_process_and_for_all_together(monkeypatch):
    monkeypatch.setattr(sandbox, "MEMORY_BYTES", 50 * 2**20)
    monkeypatch.setattr(building, "MEMORY_BYTES", 50 * 2**20)
    several = "import os, time\nos.fork(), os.fork()\nheld = b'x' * 20 * 2**20\ntime.sleep(5)\n"
    grade({"one/main.py": f"held = b'x' * 60 * 2**20\n{PYTHON}", "several/main.py": several + PYTHON})
    assert "MemoryError" in feedback("one") and "more than 50 MB of memory" in feedback("several")


@needs_sandbox
def test_a_program_ends_with_the_process_that_started_it():
    words = sandbox.Sandbox().command(["sh", "-c", "echo started; exec sleep 20"], {})
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"started\n"
        process.kill()
        assert process.communicate(timeout=10)[0] == b""  # the pipe stays open for as long as `sleep` lives


@pytest.mark.parametrize(
    ("bwrap", "said"), [("", "bubblewrap is missing"), ("echo No namespaces >&2", "No namespaces")]
)
def test_with_no_working_sandbox_nothing_is_run(tmp_path, monkeypatch, bwrap, said):
    if bwrap:
        lay_out(".", {"bwrap": f"#!/bin/sh\n{bwrap}; exit 1"}).joinpath("bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sandbox.sys, "platform", "linux")
    done = grade({"ann/main.py": f"open({str(tmp_path / 'ran')!r}, 'w')"})
    assert done.returncode == 2 and said in done.stderr and "--no-sandbox" in done.stderr
    assert not os.path.exists("ran") and not os.path.exists("grades")
