"""A class from end to end, on an exercise of two scenarios whose programs are a few lines of shell."""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, cardmachine, not_on_windows, write

from machine.acceptance.grade import grading
from machine.acceptance.grade.grading import Grading, Limits
from machine.acceptance.grade.rubric import Language
from machine.acceptance.judge.exercise import Exercise
from machine.acceptance.spec.suite import Request
from machine.base.faults import RuleError

pytestmark = not_on_windows("POSIX shell")

SUITE = """
    Feature: Manners
      Background:
        Given the game "crazy-eights"
      @M-1
      Scenario: It greets
        Then the reply includes a line like "Welcome*"
      @M-2
      Scenario: It names an unknown command
        When I type "hello"
        Then the reply is "Unknown command hello"
"""
RIGHT = 'echo Welcome; while read line && [ "$line" != exit ]; do echo "Unknown command $line"; done'
SHELL = Language("sh main.sh")


@pytest.fixture
def hand_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, SUITE, "suite.feature")

    def hand_in(name, **files):
        (folder := tmp_path / "class" / name).mkdir(parents=True)
        for stem, text in files.items():
            write(folder, text, f"{stem}.sh")

    return hand_in


def ready(out="grades", commands=SHELL):
    return Grading(Exercise(Request([Path("suite.feature")])), Path("class"), Path(out), None, commands)


def rows(path="grades/grades.csv"):
    return list(csv.reader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def test_each_gets_its_feedback_whatever_the_others_do(hand_in, tmp_path):
    hand_in("007", main=RIGHT)
    hand_in("built", make=f"cp source.sh main.sh; sleep 60 & echo $! > {tmp_path}/pid", source=RIGHT)
    hand_in("does not build", make="echo 'line 3: no semicolon' >&2; exit 1", main=RIGHT)
    hand_in("empty")
    hand_in("floods", main="yes " + "x" * 200)
    hand_in("floods its build", make="yes " + "x" * 200)
    hand_in("hangs", main="sleep 60")
    hand_in("hangs its build", make="sleep 60")
    hand_in("Zoë, rude", main=RIGHT.replace("Unknown", "Bad"))
    hand_in(".git")
    write(tmp_path, "", "class/late.zip")
    rubric = "points: {M-2: 3}\nlanguages:\n  a: {has: make.sh, build: sh make.sh, run: sh main.sh}\n"
    write(tmp_path, rubric + "  b: {has: '*.sh', run: sh main.sh}", "rubric.yaml")
    done = cardmachine("grade", "class", "suite.feature", "--rubric=rubric.yaml", "--timeout=2", "--build-timeout=2")
    assert done.returncode == 0 and "late.zip: warning: not marked" in done.stderr and "your rights" in done.stderr
    said = {
        "does not build": "line 3: no semicolon",
        "empty": "has no `make.sh` or `*.sh`",
        "floods": "flooded",
        "floods its build": "more than 4 MB",
        "hangs": "hung",
        "hangs its build": "had not ended after 2 s",
    }
    assert rows() == [
        ["submission", "score", "out_of", "M-1", "M-2"],
        ["'007", "4", "4", "1", "3"],
        ["built", "4", "4", "1", "3"],
        *([name, "0", "4", "0", "0"] for name in said),
        ["Zoë, rude", "1", "4", "1", "0"],
    ]
    for name, words in (said | {"Zoë, rude": "Bad command hello"}).items():
        assert words in Path("grades", name, "feedback.md").read_text(encoding="utf-8")
        assert words in json.loads(Path("grades", name, "results.json").read_bytes())["output"]
    if sys.platform == "linux":
        assert not Path("/proc", Path("pid").read_text().strip()).exists()


def test_a_second_run_gives_the_same_files_even_with_the_first_among_the_submissions(hand_in):
    hand_in("ann", main=RIGHT.replace("Unknown", "Bad"))
    runs = []
    for _ in range(2):
        ready("class/marks").run(Limits(), lambda one: None)
        runs.append({path: path.read_bytes() for path in Path("class/marks").rglob("*.*")})
    assert len(runs[0]) == 3 and runs[0] == runs[1]


def test_an_interrupted_run_keeps_its_marks_and_the_earlier_sheet(hand_in):
    def interrupt(one):
        raise KeyboardInterrupt

    hand_in("ann", main=RIGHT)
    hand_in("bob", main=RIGHT)
    ready().run(Limits(), lambda one: None)
    with pytest.raises(KeyboardInterrupt):
        ready().run(Limits(), interrupt)
    assert (len(rows()), len(rows("grades/grades-unfinished.csv"))) == (3, 2)


def test_a_failure_of_ours_is_an_empty_cell_and_no_zero(hand_in, monkeypatch):
    hand_in("ann", main=RIGHT)
    hand_in("bob", main=RIGHT)
    judged = grading.judged
    monkeypatch.setattr(grading, "judged", lambda *all: 1 / 0 if all[1].name == "ann" else judged(*all))
    ready().run(Limits(), lambda one: None)
    assert [row[:2] for row in rows()[1:]] == [["ann", ""], ["bob", "2"]]


def test_the_instructors_mistakes_stop_it_before_any_mark(hand_in, tmp_path):
    hand_in("ann", main=RIGHT)
    hand_in("bob", main=RIGHT)
    with pytest.raises(RuleError, match="no program `pyhton`"):
        ready(commands=Language("pyhton main.py"))
    for out in ("class", "class/ann", "class/ann/marks"):
        with pytest.raises(RuleError, match="among the submissions"):
            ready(out)
    write(tmp_path, "Name,Essay", "grades.csv")
    with pytest.raises(RuleError, match="not a sheet of marks"):
        ready(".")
    write(tmp_path, SUITE.replace("I type", "I tpye"), "suite.feature")
    with pytest.raises(RuleError, match=r"suite\.feature:9:.*no such step"):
        ready()
    assert not Path("grades").exists()


def test_the_gradescope_recipe_leaves_results_where_gradescope_looks(hand_in, tmp_path):
    page = (ROOT / "docs/grading.md").read_text(encoding="utf-8")
    script = re.search(r"`run_autograder`:\n\n```sh\n(.*?)```", page, re.DOTALL)[1]
    for folder in ("source/exercise", "submission", "results", "venv/bin"):
        (tmp_path / folder).mkdir(parents=True)
    write(tmp_path, SUITE, "source/exercise/suite.feature")
    write(tmp_path, "languages: {shell: {run: sh main.sh}}", "source/exercise/rubric.yaml")
    write(tmp_path, RIGHT, "submission/main.sh")
    write(tmp_path, f'#!/bin/sh\nexec "{sys.executable}" -m machine "$@"', "venv/bin/cardmachine").chmod(0o755)
    script = script.replace("/autograder", os.fspath(tmp_path))
    subprocess.run(["bash", "-c", script], check=True, capture_output=True, timeout=60)
    assert json.loads((tmp_path / "results/results.json").read_bytes())["score"] == 2
