"""Files that look odd and are right, and flags that change nothing."""

import pytest
from support import cardmachine, faults, variant

import machine
from machine.session.match import referee_of

GUESS = """
commands: {guess: {takes: {r: {type: rank, from: "%s"}}}}
transitions: {guess: {from: turn, command: guess}}
"""


def quietly(folder, text):
    game = machine.load(variant(folder, text))
    assert referee_of(game).rules.warnings == ()
    return game.new_match(1)


@pytest.mark.parametrize("text", ["Who goes first?", "Who? Me ? You?!"])
def test_a_question_mark_inside_braces(tmp_path, text):
    match = quietly(tmp_path, f"messages:\n  dealt: {{text: {text}}}")
    match.save(tmp_path / "game.json")
    assert machine.restore(tmp_path / "game.json").send("start-game 2").lines[0] == text


@pytest.mark.parametrize("choices", ["[2, 3]", "[2, 3] if len(hand) > 0 else [4]"])
def test_numbers_are_ranks_where_the_type_says_so(tmp_path, choices):
    match = quietly(tmp_path, GUESS % choices)
    match.send("start-game 2 testDeck false")
    assert match.moves()[-2:] == ["guess 2", "guess 3"]


def test_a_number_that_is_no_rank(tmp_path):
    assert "both a rank and a number" in faults(variant(tmp_path, GUESS % "[2, 11]"))[0].problem


def test_a_deck_that_is_meant_to_be_uneven(tmp_path):
    quietly(tmp_path, "decks: {testDeck: 2H..AH QH..AH}\nallowed: {testDeck: {uneven: true}}")


def test_a_removed_argument_is_reported_where_it_was_removed(tmp_path):
    path = variant(tmp_path, "commands: {play-card: {takes: {card: remove, one: {from: hand}}}}")
    assert {(fault.at.file, fault.at.line) for fault in faults(path)} == {(str(path), 2)}


def test_a_house_rule_that_is_already_in_force(tmp_path):
    path = variant(tmp_path, "with: score-to-100\noptions: {target_score: 50}")
    note = "`score-to-100` is already in force in `variant`"
    assert note in cardmachine("check", path, "--with", "score-to-100").stdout
    assert note in cardmachine("play", path, "--with", "score-to-100").stderr
    simulated = cardmachine("simulate", path, "--with", "score-to-100", "--games", 1, "--engine", "python")
    assert simulated.stderr.count(note) == 1
    assert not referee_of(machine.load(path, ["skip-queen", "skip-queen"])).rules.warnings
