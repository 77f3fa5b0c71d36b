"""`cardmachine spec` as it is typed: its text, JSON, XML and exit statuses."""

import json
import os
import re
from xml.etree import ElementTree

import pytest
from support import cardmachine, write

AWKWARD = """
@MY-1
Feature: <b>&"Tables" \x1b[31m
  Scenario: ]]> \x07 rings
    Given the game "casino-21"
    When I type "add-player 1 <i>\x1b 10"
    Then the reply is "</failure> \x9b"

  Scenario: Sound
    Given the game "casino-21"
    Then the phase is "betting"

  Scenario: Empty
"""


@pytest.mark.sweep  # `make test` has just run them all under behave
def test_with_no_arguments_every_requirement_gets_its_verdict(tmp_path):
    done = cardmachine("spec", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert len(re.findall(r"^C(?:E|21)-\d\d +passed ", done.stdout, re.MULTILINE)) == 81
    assert re.search(r"^features/house-rules/skip-queen.feature +passed", done.stdout, re.MULTILINE)


def test_one_failure_in_all_three_forms(feature, tmp_path):
    path, xml = feature(AWKWARD), tmp_path / "report.xml"
    text, data = cardmachine("spec", path, "--junit", xml), cardmachine("spec", path, "--json")
    assert (text.returncode, data.returncode) == (1, 1)
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", text.stdout + data.stdout + xml.read_text("utf-8"))

    assert re.search(r"^MY-1 +FAILED", text.stdout) and f"{path}:6: Then" in text.stdout
    assert "> add-player 1 <i>\\x1b 10\n" in text.stdout
    assert "! </failure> \\x9b | <i>\\x1b joins as player 1" in text.stdout

    report = json.loads(data.stdout)
    assert (report["ok"], report["counts"]) == (False, {"passed": 1, "failed": 1, "untested": 0})
    assert [(row["id"], row["verdict"]) for row in report["requirements"]] == [("MY-1", "failed")]
    failure = report["scenarios"][0]["failure"]
    assert (failure["line"], failure["commands"]) == (6, ["add-player 1 <i>\x1b 10"])
    assert [fault["line"] for fault in report["faults"]] == [12]

    root = ElementTree.parse(xml).getroot()
    assert [root.get(name) for name in ("tests", "failures", "errors")] == ["3", "1", "1"]
    case = root.find("testsuite/testcase")
    assert (case.get("classname"), case.get("name")) == ('<b>&"Tables" \\x1b[31m', "MY-1 ]]> \\x07 rings")
    assert "</failure>" in case.find("failure").text


def test_measures_in_text_and_json(scenario, tmp_path):
    rules = "name: t\nplayers: {min: 1, max: 1}\ncommands: {go: {by: table}}\nphases: {a: {}, b: {ending: true}}\n"
    write(tmp_path, rules + "transitions: {leave: {from: a, command: go, to: b}}", "t.yaml")
    scenario('Given the game "t.yaml"\nThen the phase is "a"')
    text = cardmachine("spec", ".", "--coverage", "--mutate", cwd=tmp_path)
    assert "t.yaml: 0% (0 of 1)\n  t.yaml:5:15: transition `leave`: never taken" in text.stdout
    assert "Mutant 1 of 1" in text.stderr
    scenario('Given the game "t.yaml"\nWhen I type "go"\nThen the phase is "b"')
    done = cardmachine("spec", ".", "--coverage", "--mutate", "--json", cwd=tmp_path)
    report = json.loads(done.stdout)
    assert (done.returncode, report["coverage"]["percent"]) == (0, 100)
    assert (report["mutants"], report["killed"], report["survivors"]) == (1, 1, [])
    assert "no bundled features" in cardmachine("spec", "--rules", "t.yaml", cwd=tmp_path).stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["nowhere.feature"], "does not exist"),
        (["--rules", "crazy-eight"], "Did you mean `crazy-eights`?"),
        (["--rules", "casino-21", "--tags", "@a and"], "not a tag expression"),
        (["--program", "java 'Main"], "No closing quotation"),
        (["--program", " "], "empty"),
        (["--program", "true", "--mutate"], "as it is"),
        (["--only", "tricks"], "add --coverage or --mutate"),
        (["--only", "trick", "--mutate"], "Did you mean `tricks`?"),
        (["--junit", "my.feature/report.xml"], f"my.feature{os.sep}report.xml: cannot be written"),
        (["--junit", "my.feature"], "not a JUnit report"),
    ],
)
def test_unusable_input_is_status_2(feature, tmp_path, arguments, said):
    path = feature("Feature: Mine")
    done = cardmachine("spec", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, path.read_text()) == (2, "", "Feature: Mine")
    assert said in done.stderr


def test_each_junit_case_has_its_own_name_and_the_folder_is_made(feature, tmp_path):
    steps = 'Given the game "crazy-eights"\nThen nobody has won\n'
    scenarios = "".join(f"Scenario: {name}\n{steps}" for name in ("S", "S (2)", "S", "O"))
    feature(f"Feature: F\n{scenarios}Examples:\n| a | b |\n| 1 | 2 |\n| 1 | 3 |\n| 1 | 3 |")
    assert cardmachine("spec", "my.feature", "--junit", "new/r.xml", cwd=tmp_path).returncode == 0
    names = [case.get("name") for case in ElementTree.parse(tmp_path / "new" / "r.xml").iter("testcase")]
    assert names == ["S", "S (2)", "S (3)", "O [1, 2]", "O [1, 3]", "O [1, 3] (2)"]


def test_the_timeout_holds_for_a_separate_console(scenario, tmp_path):
    # Each Python reads this file as it starts, so the console sleeps: for longer than the flag, less than its default.
    (tmp_path / "sitecustomize.py").write_text("import sys, time\nif 'play' in sys.orig_argv: time.sleep(4)")
    path = scenario(
        'Given the game "crazy-eights"\nAnd the console runs as a separate program\nThen the reply mentions "Welcome"'
    )
    done = cardmachine("spec", path, "--timeout", "1", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 1 and "The program hung" in done.stdout
