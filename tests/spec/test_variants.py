"""`--rules`, `--with` and `--set`: a change fails the requirements that it breaks, and no others."""

import pytest
from support import ROOT, sampled, write

from machine import RuleError
from machine.acceptance.spec.results import Verdict
from machine.acceptance.spec.suite import Request, run_suite
from machine.session.loading import Ruleset


def broken(**variation):
    """The requirements that do not pass, leaving out the two that are whole games."""
    report = run_suite(Request(variation=Ruleset(**variation)))
    names = {row.name for row in report.standings if row.verdict is not Verdict.PASSED}
    assert report.passed == (not names)
    return " ".join(sorted(names - {"CE-37", "C21-34"}))


@pytest.mark.parametrize(
    ("option", "value", "expected"),
    sampled(
        [
            ("hand_size", "5", "CE-05"),
            ("wild_ranks", "[8, J]", "CE-28"),
            ("wild_ranks", "[]", "CE-10"),
            ("draw_only_when_stuck", "true", "CE-39"),
            ("bust_level", "25", "C21-06"),
            ("scores", "{A: 11}", "C21-02"),
            ("scores", "{K: 13}", "C21-03"),
        ],
        3,
        spread=True,
    ),
)
def test_an_option(option, value, expected):
    assert broken(settings=((option, value),)) == expected


@pytest.mark.parametrize(
    ("rule", "expected"),
    sampled(
        [("skip-queen", "CE-31"), ("choose-suit", "CE-11"), ("bury-eight", "CE-07"), ("house-wins-ties", "C21-11")],
        3,
        spread=True,
    ),
)
def test_a_house_rule(rule, expected):
    assert broken(house_rules=(rule,)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    sampled(
        [
            ("# only a comment", ""),
            ("players: {max: 6}", "CE-04"),
            ('messages: {won: "Seat {player} takes it!"}', "CE-34"),
            ('messages: {"played(card)": "Down goes {card}."}', "CE-30"),
            ('messages: {dealt: "Here we go."}', "CE-20 CE-38"),
            ("decks: {mine: AH..KH}", ""),
        ],
        3,
        spread=True,
    ),
)
def test_a_variant_file(tmp_path, text, expected):
    assert broken(rules=str(write(tmp_path, f"extends: crazy-eights\n{text}"))) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    sampled(
        [
            ("      same rank: card.rank == discard.top.rank\n", "CE-08"),
            ("      wild: card.rank in wild_ranks\n", "CE-10"),
            ("        - shuffle(stock)\n    - move", "CE-13"),
        ],
        3,
        spread=True,
    ),
)
def test_an_edited_and_renamed_copy(tmp_path, line, expected):
    text = (
        (ROOT / "rules" / "crazy-eights.yaml").read_text(encoding="utf-8").replace("name: crazy-eights", "name: mine")
    )
    assert line in text
    assert broken(rules=str(write(tmp_path, text.replace(line, line.partition("\n")[2])))) == expected


def test_a_change_that_stops_many_scenarios_fails_only_its_own(tmp_path):
    report = run_suite(Request(variation=Ruleset(str(write(tmp_path, "extends: crazy-eights\nplayers: {min: 3}")))))
    assert [row.name for row in report.standings if row.verdict is Verdict.FAILED] == ["CE-04", "CE-37"]


def test_a_filter_passes_on_the_scenarios_that_can_be_set_up():
    report = run_suite(Request(variation=Ruleset(settings=(("hand_size", "5"),)), tags=["@CE-08"]))
    assert report.passed and {result.verdict for result in report.results} == {Verdict.PASSED, Verdict.UNTESTED}


def test_but_not_on_none():
    assert not run_suite(Request([], Ruleset(settings=(("hand_size", "5"),)), ["@CE-08", "@portable"])).passed


def test_a_false_premise_fails_when_nothing_else_explains_it(result_of):
    steps = 'Given I have typed "start-game 2"\nAnd the reply mentions "no such words"\nThen nobody has won'
    assert result_of(steps, variation=Ruleset("crazy-eights")).verdict is Verdict.FAILED


def test_a_users_feature_runs_on_the_variant_but_keeps_its_own_options(result_of):
    steps = 'Given the game "crazy-eights"\n{}\nWhen I type "start-game 2"\nThen player 1\'s hand has {} cards'
    five = Ruleset(settings=(("hand_size", "5"),))
    assert result_of(steps.format("", 5), variation=five).verdict is Verdict.PASSED
    assert result_of(steps.format("And the option hand_size is 3", 3), variation=five).verdict is Verdict.PASSED


@pytest.mark.parametrize(("option", "meant"), [("handsize", "hand_size"), ("bust_levl", "bust_level")])
def test_a_misspelled_option_is_put_to_the_game_that_has_one_like_it(option, meant):
    with pytest.raises(RuleError, match=f"Did you mean `{meant}`"):
        broken(settings=((option, "5"),))
