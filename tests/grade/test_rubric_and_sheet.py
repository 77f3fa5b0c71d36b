"""Marks, and the files that hold them. The expected figures are worked out beside each."""

import csv
import io
import json
from decimal import Decimal

import pytest
from support import write

from machine.acceptance.grade.feedback import feedback_of, results_of
from machine.acceptance.grade.marks import marks_of
from machine.acceptance.grade.rubric import rubric_for
from machine.acceptance.grade.sheet import as_text, sheet_of
from machine.acceptance.spec.results import BadInput, Finding, Report, Standing, Verdict
from machine.base.faults import Faults, RuleError

MEANINGS = {"A-1": "One.", "A-2": "Two | <b>.", "A-3": "Three.", "a rule": "Four."}
FAULT = Finding(["A-2"], "Wrong.", ["draw"], ["yes"], ["```", "\x1b[2J"])
JUDGEMENT = Report(
    [
        Standing("A-1", "One.", Verdict.PASSED, []),
        Standing("A-2", MEANINGS["A-2"], Verdict.FAILED, [FAULT]),
        Standing("A-3", "Three.", Verdict.UNTESTED, [], "Hidden by A-2."),
        Standing("a rule", "Four.", Verdict.PASSED, []),
    ],
    [FAULT],
    [BadInput("a blank line", ("",), "It crashed."), *[BadInput("another", ("x",))] * 3],
)


@pytest.fixture
def rubric(tmp_path):
    return lambda text, **how: rubric_for(MEANINGS, write(tmp_path, text, "rubric.yaml"), Faults(), **how)


@pytest.mark.parametrize(
    ("text", "score", "out_of"),
    [
        ("default: 1", "2", "4"),  # A-1 and `a rule`; the crash costs nothing
        ("points: {A-1: 2.5, A-2: 10}", "3.5", "14.5"),
        ("default: 0\npoints: {a rule: 3}", "3", "3"),
        ("untested: 0.5", "2.5", "4"),
        ("bad_input: 2", "3.5", "6"),  # it survives 3 of 4
        ("out_of: 100\npoints: {A-2: 0}", "66.67", "100"),  # 2 of 3
    ],
)
def test_the_score(rubric, text, score, out_of):
    assert marks_of(JUDGEMENT, MEANINGS, rubric(text))[:2] == (Decimal(score), Decimal(out_of))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("A-1: 2", r":1:1: (?s:.*)under `points:`"),
        ("points:\n  a rlue: 2", r":2:3: (?s:.*)Did you mean `a rule`"),
        ("points:\n  A-1: 2\n  A-1: 3", ":3:3: "),
        *((f"points:\n  A-1: {bad}", ":2:.*number") for bad in ("-1", "1,5", "nan", "1e9", "0.125", "[1]", "")),
        ("points: [A-1]", ":1:9: .*mapping"),
        ("untested: 50", "from 0 to 1"),
        ("out_of: 0", "out of 0"),
        ("default: 0", "no points"),
        ("# nothing", "empty"),
        ("languages:\n  java:\n    run: java\xa0Main", ":3:14: .*no-break space"),
        ("languages:\n  java: {has: Main.java}", ":2:3: .*no `run`"),
        ("languages:\n  java: {has: /Main.java, run: java Main}", "inside a submission"),
        ("languages:\n  java: {run: [java, Main]}", "should be a command"),
    ],
)
def test_a_mistake_in_a_rubric_is_placed(rubric, text, said):
    with pytest.raises(RuleError, match=said):
        rubric(text)


def test_a_requirement_with_no_verdict_earns_nothing(rubric):
    assert marks_of(JUDGEMENT._replace(standings=JUDGEMENT.standings[:3]), MEANINGS, rubric("default: 1")).score == 1


def test_with_tags_a_rubric_may_name_more_than_is_marked(rubric):
    assert rubric("bad_input: 5\npoints: {B-9: 7}", is_narrowed=True).total == 4


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+a", "-a", "@a", " =a", "'t Hart", "007", "1e5", "3-4", "1.50", "123456789012", "Mar 1", "TRUE", "5%"],
)
def test_a_name_that_a_spreadsheet_would_change_gets_an_apostrophe(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize(
    "name", ["ann", "May", "O'Neil", "e1234", "t1", "20240117", "2024_ann", "s0123", "李雷", "a=b"]
)
def test_any_other_name_is_left_alone(name):
    assert as_text(name) == name


def test_the_sheet(rubric):
    scheme = rubric("points: {A-1: 10, a rule: 0.50}")
    sheet = sheet_of({'Müller, "Zoë"; x': marks_of(JUDGEMENT, MEANINGS, scheme), "a\nb\udcff": None}, scheme)
    assert sheet.startswith(b"\xef\xbb\xbfsubmission,")
    assert list(csv.reader(io.StringIO(sheet.decode("utf-8-sig")))) == [
        ["submission", "score", "out_of", "A-1", "A-2", "A-3", "a rule"],
        ['Müller, "Zoë"; x', "10.5", "12.5", "10", "0", "0", "0.5"],
        [r"a\nb\udcff", "", "", "", "", "", ""],
    ]


def test_what_a_program_printed_stays_text_in_the_feedback(rubric):
    text = feedback_of("<i>_x_", marks_of(JUDGEMENT, MEANINGS, rubric("default: 1")), JUDGEMENT)
    assert text.startswith("# \\<i\\>\\_x\\_\n\n**Score: 2 out of 4**")
    assert "````text\nFAILED A-2" in text and "\x1b" not in text and r"| Two \| \<b\>. |" in text
    assert "A-3: Hidden by A-2." in text and "They cost no points." in text


def test_the_results_have_the_keys_of_gradescopes_autograder_specification(rubric):
    results = json.loads(results_of(marks_of(JUDGEMENT, MEANINGS, rubric("bad_input: 2")), JUDGEMENT))
    assert (results["score"], results["output_format"]) == (3.5, "text") and "    draw" in results["output"]
    assert [(test["score"], test["max_score"], test["status"]) for test in results["tests"]] == [
        (1, 1, "passed"),
        (0, 1, "failed"),
        (0, 1, "failed"),
        (1, 1, "passed"),
        (1.5, 2, "failed"),
    ]
