"""The one rule for output files: what they may replace, and that they are written whole or not at all."""

import errno
import os
import re
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest
from support import WINDOWS, cardmachine, link, not_on_windows, write

import machine
from machine.base.faults import RuleError
from machine.base.output import Kind, Output, check_writable, write_file
from machine.language.describe import schema


@pytest.mark.parametrize(("content", "data"), [("é\n", b"\xc3\xa9\n"), (b"\xff\r\n", b"\xff\r\n")])
def test_the_folder_is_made_by_writing_and_not_by_checking(tmp_path, content, data):
    path = tmp_path / "new" / "er" / "file"
    check_writable(path)
    assert os.listdir(tmp_path) == []
    write_file(path, content)
    assert (path.read_bytes(), os.listdir(path.parent)) == (data, ["file"])


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left")

    write_file(tmp_path / "file", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(RuleError, match=r"^as typed: cannot be written: No space left$"):
        write_file(tmp_path / "file", "new", "as typed")
    assert ((tmp_path / "file").read_text(), os.listdir(tmp_path)) == ("old", ["file"])


@pytest.mark.parametrize("name", [".", "file/below", "x" * 300, "a\0b"], ids=["folder", "in a file", "long", "null"])
def test_checking_finds_what_writing_would(tmp_path, name):
    write_file(tmp_path / "file", "old")
    for attempt in (check_writable, lambda path: write_file(path, "new")):
        with pytest.raises(RuleError, match="cannot be written") as refusal:
            attempt(tmp_path / name)
        assert refusal.value.file == str(tmp_path / name)
    assert os.listdir(tmp_path) == ["file"]


@pytest.mark.skipif(not WINDOWS, reason="only Windows forbids these names")
@pytest.mark.parametrize("name", ["game 10:30.json", "what?/game.json"])
def test_a_name_that_windows_forbids_is_refused_before_the_work(tmp_path, name):
    with pytest.raises(RuleError, match="has one of"):
        check_writable(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        Output(pipe, Kind("report", bool, may_be_piped=True)).write("through")
        assert reader.read() == b"through"
    assert pipe.is_fifo()


RULES = """
    players: {min: 1, max: 1}
    commands: {start: {by: table}, stop: {}}
    phases: {setup: {}, turn: {}, over: {ending: true}}
    transitions:
      start: {from: setup, command: start, do: new_game(1), to: turn}
      stop: {from: turn, command: stop, do: win(player), to: over}
    simulation: {opening: start}
"""
FEATURE = """
    Feature: Mine
      @M-1
      Scenario: It greets
        Given the game "crazy-eights"
        Then the reply includes a line like "Welcome*"
"""
QUICK = ("--games", 2, "--jobs", 1)
PLOT = ("simulate", "mine.yaml", *QUICK, "--engine", "python", "--plot")
WRITERS = {
    "page.html": ("analyse", "mine.yaml", *QUICK, "--html"),
    **{f"plot.{ending}": PLOT for ending in ("png", "svg", "pdf", "jpg", "webp")},
    "sweep.svg": ("sweep", *PLOT[1:-1], "--vary", "players=1", "--plot"),
    "report.xml": ("spec", "my.feature", "--junit"),
    "game.feature": ("play", "mine.yaml", "--record"),
    "schema.json": ("schema",),
    "variant.yaml": ("new", "--from", "mine.yaml"),
}
LONG_WORK = ["page.html", "plot.svg", "sweep.svg", "report.xml", "game.feature"]
GRADE = ("grade", "class", "my.feature", "--no-sandbox", "--run", "echo Welcome; cat")
GRADES = ["grades/grades.csv", "grades/ann/feedback.md", "grades/ann/results.json"]
USERS_OWN = [
    "extends: crazy-eights\n",
    '<!doctype html><html lang="en"><title>My analysis</title>',
    '<?xml version="1.0"?>\n<svg><title>Matplotlib</title></svg>',
    '{"score": "mine"}',
    "# Notes\n",
]
cached_schema = cache(schema.schema)  # it loads every bundled game


@pytest.fixture
def project(tmp_path, monkeypatch):
    """The current folder, with a rule file, a feature and a class of two."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    write(tmp_path, RULES, "mine.yaml")
    write(tmp_path, FEATURE, "my.feature")
    for folder in ("class/ann", "class/bob", "temporary"):
        os.makedirs(folder)


def is_refused(arguments, path, cause):
    """Whether the command ends before any result, names the cause, and leaves the file as it was."""
    before, done = Path(path).read_bytes(), cardmachine(*arguments)
    assert cause in done.stderr
    return (done.returncode, done.stdout, Path(path).read_bytes()) == (2, "", before)


def lock(monkeypatch, is_locked):
    """Have files behave as one does on Windows while Excel has it open."""
    replace = os.replace

    def unless_locked(draft, path):
        if is_locked(Path(path)):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(draft, path)

    monkeypatch.setattr(os, "replace", unless_locked)


@pytest.mark.parametrize("name", WRITERS)
def test_a_command_replaces_its_own_output_and_no_file_of_the_users(project, monkeypatch, name):
    monkeypatch.setattr(schema, "schema", cached_schema)
    for text in USERS_OWN:
        Path(name).write_text(text)
        assert is_refused([*WRITERS[name], name], name, "will not be overwritten")
    Path(name).write_text("")
    for _ in range(2):
        before = os.stat(name).st_ino
        assert cardmachine(*WRITERS[name], name).returncode == 0
        assert os.stat(name).st_ino != before and os.path.getsize(name)


def test_an_output_of_another_kind_is_kept(project):
    machine.load("mine.yaml").new_match().save("game.json")
    assert is_refused([*WRITERS["game.feature"], "game.json"], "game.json", "is not a recording")
    cardmachine(*WRITERS["game.feature"], "game.feature")
    with pytest.raises(RuleError, match="is not a save"):
        machine.load("mine.yaml").new_match().save("game.feature")


@pytest.mark.parametrize("way", ["name", "path", "link", "hard link", "extends", "with"])
def test_a_file_that_the_command_reads_is_kept_even_if_it_looks_like_an_output(project, way):
    cardmachine("play", "mine.yaml", "--record", "game.feature")
    mark = Path("game.feature").read_text().partition("\n")[0]
    Path("read.yaml").write_text(f"{mark}\n" + ("about: Mine" if way == "with" else "extends: mine.yaml"))
    Path("top.yaml").write_text("extends: read.yaml")
    if "link" in way:
        (link if way == "link" else os.link)("read.yaml", "other")
    rules = {"extends": ["top.yaml"], "with": ["mine.yaml", "--with", "read.yaml"]}.get(way, ["read.yaml"])
    name = "other" if "link" in way else os.path.abspath("class/../read.yaml") if way == "path" else "read.yaml"
    assert is_refused(["play", *rules, "--record", name], "read.yaml", "this command reads this file")


def test_analyse_keeps_the_rule_file(project):
    assert is_refused([*WRITERS["page.html"], "mine.yaml"], "mine.yaml", "this command reads this file")


def test_a_save_cannot_take_the_place_of_the_recording(project):
    done = cardmachine("play", "mine.yaml", "--record", "game", stdin="start\nsave ./game\n")
    assert done.returncode == 0 and "writes its recording to the same file" in done.stdout
    assert "Scenario" in Path("game").read_text()


def test_the_file_that_takes_what_is_printed_is_no_output(project):
    with open("report.xml", "w") as printed:
        command = [sys.executable, "-m", "machine", "schema", "report.xml"]
        done = subprocess.run(command, stdout=printed, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and "what this command prints goes to this file" in done.stderr


@pytest.mark.parametrize("name", LONG_WORK)
def test_long_work_whose_file_is_locked_is_kept_beside_it(project, monkeypatch, name):
    taken, spare = (Path(name).with_stem(f"{Path(name).stem}-{number}") for number in (2, 3))
    taken.write_text("mine")
    lock(monkeypatch, lambda path: path.name == name)
    done = cardmachine(*WRITERS[name], name)
    assert done.returncode == 2 and "Access is denied" in done.stderr and f"is in {spare} instead" in done.stderr
    assert taken.read_text() == "mine" and spare.stat().st_size


def test_long_work_whose_folder_fails_is_kept_in_a_temporary_one(project, monkeypatch):
    lock(monkeypatch, lambda path: "temporary" not in path.parts)
    done = cardmachine(*WRITERS["report.xml"], "report.xml")
    assert "It greets" in Path(re.search("is in (.*) instead", done.stderr)[1]).read_text()


@not_on_windows("POSIX shell")
def test_marks_are_kept_when_the_sheet_and_a_students_file_are_open_elsewhere(project, monkeypatch):
    for student in Path("class").iterdir():
        (student / "work").touch()
    assert cardmachine(*GRADE[:-1], "true").returncode == cardmachine(*GRADE[:-1], "true").returncode == 0
    old = Path(GRADES[0]).read_bytes()
    lock(monkeypatch, lambda path: path.as_posix().endswith(tuple(GRADES[:2])))
    done = cardmachine(*GRADE)
    assert done.returncode == 2 and "grades/grades-2.csv instead" in done.stderr and "grades.csv" not in done.stdout
    assert Path(GRADES[0]).read_bytes() == old
    assert Path("grades/grades-2.csv").read_text("utf-8-sig").splitlines()[1:] == ['"ann",1,1,1', '"bob",1,1,1']
    assert "Score: 1 out of 1" in Path("grades/ann/feedback-2.md").read_text()


@not_on_windows("POSIX shell")
@pytest.mark.parametrize("name", [*GRADES, "grades/grades-unfinished.csv"])
def test_grade_keeps_each_file_that_it_did_not_write(project, name):
    os.makedirs("grades/ann")
    for text in USERS_OWN:
        Path(name).write_text(text)
        assert is_refused(GRADE, name, "Choose another --out.")
    assert not os.path.exists("grades/bob")


@not_on_windows("POSIX shell")
def test_two_students_cannot_share_a_file(project):
    os.makedirs("grades/ann")
    link("ann", "grades/bob")
    done = cardmachine(*GRADE)
    assert (done.returncode, os.listdir("grades/ann")) == (2, []) and "to the same file" in done.stderr


def test_only_files_that_cardmachine_names_itself_bypass_the_rule():
    package = Path(machine.__file__).parent
    writes = re.compile(r"\bwrite_file\(|\.write_(text|bytes)\(|os\.replace\(")
    found = {path.name for path in package.rglob("*.py") if writes.search(path.read_text("utf-8"))}
    assert found == {"output.py", "cache.py", "journal.py", "pages.py", "java_logging.py", "sources.py"}
