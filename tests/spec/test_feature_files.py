"""Reading feature files: however they were saved, and never passing by running nothing."""

import json

import pytest
from support import cardmachine

from machine.acceptance.spec.report_data import json_of
from machine.acceptance.spec.report_text import text_of
from machine.acceptance.spec.suite import Request, run_suite

GOOD = """\
Feature: Zoë's table
  Scenario: Ann joins
    The name is kept as typed.
    Given the game "casino-21"
    When I type "add-player 1 Zoë 10"
    Then the reply is:
      '''
      Zoë joins as player 1, with 10 points.
      '''
"""
STEPS = 'Given the game "crazy-eights"\nThen the phase is "setup"\n'
SOUND = "Feature: F\nScenario: Sound\n" + STEPS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "  \r\n", "\r"])
def test_any_editors_file_is_read(tmp_path, encoding, ending):
    path = tmp_path / "my table.feature"
    path.write_bytes(GOOD.strip().replace("\n", ending).encode(encoding))
    report = run_suite(Request([tmp_path]))
    assert (report.passed, len(report.results)) == (True, 1)


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("", 1, "no feature"),
        ("# only a comment\n", 1, "no feature"),
        ("Feature: F\n", 1, "no scenarios"),
        (SOUND + "Rule: R\n", 5, "no scenarios"),
        (SOUND + "Scenario: Empty\n", 5, "no steps"),
        (f"Feature: F\nBackground:\n{STEPS}Scenario: Empty\n", 5, "no steps"),
        (f"{SOUND}Scenario Outline: O\n{STEPS}", 5, "no examples"),
        (f"{SOUND}Scenario Outline: O\n{STEPS}Examples:\n", 8, "no rows"),
        (f"{SOUND}Scenario Outline: O\n{STEPS}Examples:\n| n |\n", 8, "no rows"),
        (f"{SOUND}Scenario Outline: O\n{STEPS}Examples:\n| n |\n| 12\n", 10, "does not end with |"),
        (f'{SOUND}Scenario Outline: O\nThen the reply does not mention "<m>"\nExamples:\n|n|\n|1|', 6, "column `m`"),
        (f"{SOUND}Scenario: S\nGvien the seed 2\n{STEPS}", 6, "Did you mean `Given`?"),
        (f"{SOUND}Scenario: S\n\nGvien anything at all\n{STEPS}", 7, "Did you mean `Given`?"),
        (f"{SOUND}Scenario: S\nThe the phase is won\n{STEPS}", 6, "Did you mean `Then`?"),
        (f"{SOUND}Scenario: S\nthe seed 2\n{STEPS}", 6, "begins with Given"),
        (f"Feature: F\nBackground:\nGvien the seed 2\nScenario: S\n{STEPS}", 3, "Did you mean `Given`?"),
        (f"Feature: F\nScenaro: Lost\n{STEPS}Scenario: S\n{STEPS}", 2, "Did you mean `Scenario:`?"),
        (f"Feature: F\nscenario: Lost\n{STEPS}Scenario: S\n{STEPS}", 2, "Did you mean `Scenario:`?"),
        (f"Feature: F\n{STEPS}Scenario: S\n{STEPS}", 2, "belongs under"),
        (SOUND + "Thn nobody has won\n", 5, "Did you mean `Then`?"),
        (SOUND + 'Then the reply is:\n"""\nScenario: Swallowed\n', 6, "never closed"),
        (SOUND + "When I type:\n'''\nx\n'''\n'''\ny\n'''\n", 9, "already has its lines"),
        ("# language: xx\n" + SOUND, 1, "no such language"),
        (f"{SOUND}Scenario: S\nGiven\tthe seed 2\n{STEPS}", 6, "and a space"),
        (f"{SOUND}Scenario: S\nGiven: the seed 2\n{STEPS}", 6, "Did you mean `Given`?"),
        (f"{SOUND}Scenario: S\n\u200bGiven the seed 2\n{STEPS}", 6, "Did you mean `Given`?"),
        (f"{SOUND}Scenario: S\nGiventhe seed 2\n{STEPS}", 6, "and a space"),
        (f"{SOUND}Scenario: S\n```\nexit\n```\n{STEPS}", 6, "begins with Given"),
        (f"Feature: F\nScenaro: Lost\nThen something\nScenario: S\n{STEPS}", 2, "Did you mean `Scenario:`?"),
        ("# language: de\nFunktion: F\nSzenaro: L\nDann nobody has won\nSzenario: S\nDann x", 3, "`Szenario:`?"),
        (f"{SOUND}Examples:\nThen nobody has won\n| n |\n| 1 |", 6, "belongs above"),
        (f"{SOUND}Examples:\nn |\n| 1 |\n| 2 |", 6, "begins with |"),
        (f"{SOUND}Examples:\n| n |\n| 1 | 2 |", 7, "2 cells, but the first has 1"),
        (f"{SOUND}Examples:\n| n |\n| 1 \\|", 7, "does not end with |"),
        (f"Feature: F\nBackground:\n{STEPS}Examples:\n| n |\n| 1 |", 5, "belong under a scenario"),
        (SOUND + 'When I type:\n"""a"""\nThen the reply is:\n"""b"""\n', 6, "a line of its own"),
        (SOUND + 'When I type:\n"""\nx\n""" Then nobody has won\n', 8, "would be skipped"),
        (SOUND + "When I type:\n```\nScenario: Swallowed\n", 6, "never closed"),
        (f"{SOUND}@slow Scenario: S\n{STEPS}", 5, "`Scenario:` is not one"),
        (SOUND + SOUND, 5, "Multiple features"),
    ],
)
def test_what_behave_would_pass_over_is_a_fault(feature, text, line, said):
    path = feature(text)
    report = run_suite(Request([path]))
    (fault,) = report.faults
    assert (report.passed, fault.at.file, fault.at.line) == (False, str(path), line)
    assert said in str(fault)


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        (SOUND + "@slow\n", 5, "no scenario follows"),
        ("@B-1, @C-1\n" + SOUND, 1, "Did you mean `@B-1`?"),
        ("@ce-08\n" + SOUND, 1, "Did you mean `@CE-08`?"),
        ("@B\u20131\n" + SOUND, 1, "Did you mean `@B-1`?"),
        (SOUND + 'When I type:\n"""draw-card\nexit\n"""\n', 6, "is ignored"),
        (SOUND + "Examples:\n| n | n |\n| 1 | 2 |", 6, "only the first column `n`"),
        (SOUND + "When I type:\n| <m> |\nExamples:\n| n |\n| 1 |", 5, "no column `m`"),
        (SOUND + "@<m>\nExamples:\n| n |\n| 1 |", 5, "no column `m`"),
        (f"Feature: F\nScenario: S\n1. Given the seed 2\n{STEPS}", 3, "Did you mean `Given`?"),
        (f"Feature: F\nScenario: S\nBust hands pay nothing.\n{STEPS}", 3, "Did you mean `But`?"),
        (f"Feature: F\nScenario: S\nA long line of prose\nand its second half.\n{STEPS}", 4, "as a description"),
    ],
)
def test_what_may_be_meant_so_is_a_warning(feature, text, line, said):
    report = run_suite(Request([feature(text)]))
    (warning,) = report.warnings
    assert (report.passed, len(report.results), warning.at.line) == (True, 1, line)
    assert said in text_of(report) and json.loads(json_of(report))["warnings"][0]["line"] == line


def test_a_misspelled_tag_in_a_filter_that_matches_others_is_named(feature):
    path = feature("@quick @safe\n" + SOUND)
    (warning,) = run_suite(Request([path], tags=["@safe or @quik"])).warnings
    assert "Did you mean `@quick`?" in str(warning)
    assert not run_suite(Request([path], tags=["@qu*", "(@safe)"])).warnings


def test_no_break_spaces_are_spaces_outside_quotes(feature):
    text = SOUND.replace(" ", "\xa0") + 'When I type "a\xa0b"\nThen the command is refused'
    report = run_suite(Request([feature(text)]))
    assert report.passed and report.results[0].commands == ["a\xa0b"]


def test_an_old_encoding_is_named(tmp_path):
    (tmp_path / "old.feature").write_bytes(GOOD.encode("cp1252"))
    assert "Windows-1252" in str(run_suite(Request([tmp_path])).faults[0])


def test_an_empty_folder_fails(tmp_path):
    report = run_suite(Request([tmp_path]))
    assert not report.passed and "no .feature files" in str(report.faults[0])


def test_a_filter_that_matches_nothing_fails(feature):
    report = run_suite(Request([feature("@quick\n" + SOUND)], tags=["@quik"]))
    assert not report.passed and "Did you mean `@quick`?" in str(report.faults[0])


def test_one_bad_file_does_not_hide_the_others(feature, tmp_path):
    feature("", "empty.feature")
    report = run_suite(Request([tmp_path, feature(SOUND)]))
    assert (len(report.faults), len(report.results), report.passed) == (1, 1, False)


def test_python_beside_a_feature_is_never_run(feature, tmp_path):
    for name in ("environment.py", "steps/steps.py", "machine/__init__.py"):
        (tmp_path / "theirs" / name).parent.mkdir(parents=True, exist_ok=True)
        feature("raise SystemExit(7)", f"theirs/{name}")
    assert cardmachine("spec", feature(SOUND, "theirs/my.feature"), cwd=tmp_path).returncode == 0
