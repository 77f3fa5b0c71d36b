"""Finding feature files: each is run, or named as not run."""

import errno
import os

import pytest
from support import WINDOWS, link

from machine.acceptance.spec.suite import Request, run_suite

PASSES = 'Feature: F\nScenario: S\nGiven the game "crazy-eights"\nThen the phase is "setup"\n'
FAILS = PASSES.replace("setup", "turn")


@pytest.fixture
def suite(tmp_path):
    (folder := tmp_path / "suite").mkdir()
    (folder / "a.feature").write_text(PASSES)
    return folder


def outcome(folder):
    report = run_suite(Request([folder]))
    ran = [(os.path.relpath(result.check.at.file, folder), result.verdict) for result in report.results]
    return ran, [(os.path.relpath(fault.at.file, folder), fault.problem) for fault in report.faults]


def test_the_ending_may_be_in_capitals_and_a_folder_may_have_it(suite):
    (suite / "c.feature").mkdir()
    (suite / "c.feature" / "B.FEATURE").write_text(FAILS)
    assert outcome(suite) == ([("a.feature", "passed"), (os.path.join("c.feature", "B.FEATURE"), "failed")], [])


def test_a_linked_folder_is_run_once_with_the_rules_beside_it(suite, tmp_path):
    (tmp_path / "far").mkdir()
    (tmp_path / "mine.yaml").write_text("extends: crazy-eights")
    (tmp_path / "far" / "b.feature").write_text(PASSES.replace("crazy-eights", "../mine.yaml"))
    for name, target in {"near": tmp_path / "far", "twice": tmp_path / "far", "circle": suite}.items():
        link(target, suite / name)
    assert outcome(suite) == ([("a.feature", "passed"), (os.path.join("near", "b.feature"), "passed")], [])


def test_a_file_linked_into_two_folders_is_run_in_each(suite):
    (suite / "sub").mkdir()
    link(suite / "a.feature", suite / "sub" / "a.feature")
    assert len(outcome(suite)[0]) == 2


def test_stray_files_are_passed_over(suite):
    for name in ("._a.feature", "~$a.feature", "a.feature~", "a.feature.bak"):
        (suite / name).write_bytes(b"\0\5\x16\7\xff")
    link("ann@host.123", suite / ".#a.feature")
    assert outcome(suite) == ([("a.feature", "passed")], [])


@pytest.mark.parametrize("name", ["b.feature.txt", "b.features"])
def test_a_name_that_is_almost_right_is_not_run_in_silence(suite, name):
    (suite / name).write_text(FAILS)
    assert outcome(suite)[1] == [(name, "not run: this name does not end in .feature")]


@pytest.mark.parametrize(("name", "target"), [("more", "gone"), ("b.feature", "gone"), ("loop", "loop")])
def test_a_broken_link_is_named(suite, name, target):
    link(target, suite / name)
    assert [file for file, _ in outcome(suite)[1]] == [name]


def test_a_folder_that_cannot_be_read_is_named(suite, monkeypatch):
    def scandir(path, real=os.scandir):  # permissions would not stop root
        if str(path).endswith("locked"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path)

    (suite / "locked").mkdir()
    monkeypatch.setattr(os, "scandir", scandir)
    fault = ("locked", "not run: this folder cannot be read: Permission denied")
    assert outcome(suite) == ([("a.feature", "passed")], [fault])


@pytest.mark.skipif(WINDOWS, reason="Windows stops paths at 260 characters unless it is told otherwise")
def test_folders_are_searched_to_the_stated_depth(suite):
    (deepest := suite.joinpath(*"d" * 100)).mkdir(parents=True)
    (deepest / "b.feature").write_text(PASSES)
    ran, faults = outcome(suite)
    assert (len(ran), faults) == (2, [])
    (deepest / "d").mkdir()
    assert outcome(suite)[1] == [
        (os.path.join(*"d" * 101), "not run: this folder is nested deeper than the limit of 100")
    ]
