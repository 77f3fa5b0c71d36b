"""`--steps`, `import machine.steps`, `FILE:LINE` and `--dry-run`. Own steps are loaded only in other processes."""

import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import cardmachine, write

from machine.acceptance.spec.dry_run import dry_run, listing_of
from machine.acceptance.spec.own_steps import load_steps
from machine.acceptance.spec.report_data import junit_of
from machine.acceptance.spec.suite import Request, run_suite
from machine.base.faults import RuleError

STEPS = """
    from behave import given, then, use_step_matcher, when

    use_step_matcher("re")

    from machine.steps import match_of, reply_of, send

    open("loaded", "w").close()

    @given("a known deal")
    def deal(context):
        print("dealing")
        context.add_cleanup(lambda: open("cleaned", "w").close())
        context.execute_steps('Given the game "crazy-eights"\\nAnd I have typed "start-game 2 testDeck false"')

    @when("these are played")
    def play(context):
        for row in context.table:
            assert send(context, "play-card " + row["card"]) == reply_of(context)

    @then(r"seat (?P<seat>\\d) may move")
    def may_move(context, seat):
        assert match_of(context).to_move == [int(seat)], "another seat may"
"""

# In the test deck, Player 1 holds JC, and the starter is KC.
OWN = """
    Feature: Mine
      Scenario: Right
        Given a known deal
        When these are played
          | card |
          | JC   |
        Then seat 2 may move
        And the reply begins with "Card JC played."
      Scenario: Wrong
        Given a known deal
        Then seat 2 may move
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "features/steps").mkdir(parents=True)
    write(tmp_path, STEPS, "features/steps/mine.py")
    write(tmp_path, OWN, "features/own.feature")
    return tmp_path


def test_own_steps_run_with_ours_and_what_they_print_stays_out_of_the_report(project):
    done = cardmachine("spec", "features", "--steps", "features/steps", "--json", cwd=project)
    right, wrong = json.loads(done.stdout)["scenarios"]
    assert (done.returncode, right["verdict"], wrong["failure"]["problem"]) == (1, "passed", "another seat may")
    assert "dealing" in done.stderr and (project / "cleaned").exists()


def test_plain_behave_gets_our_steps_from_one_import(project):
    done = subprocess.run([sys.executable, "-m", "behave"], cwd=project, capture_output=True, text=True, timeout=60)
    assert "1 scenario passed, 1 failed" in done.stdout, done.stdout + done.stderr


def test_a_steps_folder_is_named_but_never_loaded_unasked(project, monkeypatch):
    monkeypatch.chdir(project)
    request, note = Request([Path("features")]), f"--steps {Path('features/steps')}"
    assert note in str(run_suite(request).results[0].failure) and note in listing_of(dry_run(request))
    assert not (project / "loaded").exists()
    (project / "features/steps/mine.py").unlink()
    assert "passed over" not in str(run_suite(request).results[0].failure)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x = 1\ndef (", "bad.py:2:5: SyntaxError"),
        ("x = 1\nimport no_such_module", "bad.py:2:1: ModuleNotFoundError"),
        ("raise SystemExit(0)", "bad.py:1:1: SystemExit"),
        ("@given('the seed {seed:Number}')\ndef mine(context, seed): pass", "bad.py:1:1: .* already been defined"),
    ],
)
def test_steps_that_cannot_be_loaded_are_a_fault_at_their_line(tmp_path, source, said):
    write(tmp_path, source, "bad.py")
    with pytest.raises(RuleError, match=said):
        load_steps([tmp_path])


def test_a_folder_without_steps_is_refused(project):
    with pytest.raises(RuleError, match=r"(?s)no \.py files.*Did you mean .*steps"):
        load_steps([project / "features"])


LINES = """
    Feature: Lines
      Background:
        Given the game "crazy-eights"
      Scenario: First
        Then the reply includes a line like "Welcome*"
      Rule: Others
        Scenario Outline: Seats <n>
          When I type "start-game <n>"
          Then the reply begins with "Cards dealt."
          Examples:
            | n |
            | 2 |
            | 3 |
        Scenario: Last
          Then the reply includes a line like "Welcome*"
"""
ALL = ["First", "Seats 2", "Seats 3", "Last"]


@pytest.mark.parametrize(
    ("endings", "names"),
    [
        ([":4"], ["First"]),
        ([":5"], ["First"]),
        ([":6"], ALL[1:]),
        ([":9"], ["Seats 2", "Seats 3"]),
        ([":13"], ["Seats 3"]),
        ([":14", ":4", ":5"], ["First", "Last"]),
        ([":1"], ALL),
        ([":4", ""], ALL),
    ],
)
def test_a_line_picks_what_begins_at_or_above_it(feature, endings, names):
    report = run_suite(Request([Path(f"{feature(LINES)}{ending}") for ending in endings]))
    assert report.passed and [result.check.name for result in report.results] == names


def test_a_line_past_the_end_runs_nothing_and_fails(feature):
    report = run_suite(Request([Path(f"{feature(LINES)}:16")]))
    assert not report.passed and not report.results and "the last is 15" in str(report.faults[0])


def test_a_dry_run_passes_a_scenario_that_would_fail(scenario):
    path = scenario('Given the game "crazy-eights"\nThen the reply is "Wrong"')
    done = cardmachine("spec", "--dry-run", f"{path}:2")
    assert done.returncode == 0 and f"{path}:2  One" in done.stdout
    assert not run_suite(Request([path])).passed
    totals = ElementTree.fromstring(junit_of(dry_run(Request([path])))).attrib
    assert (totals["skipped"], totals["errors"]) == ("1", "0")


def test_a_dry_run_finds_every_undefined_step(scenario):
    report = dry_run(Request([scenario('Given the gmae "x"\nWhen I type "x"\nThen pigs fly')]))
    assert not report.passed and [fault.at.line for fault in report.faults] == [3, 5]
