"""Mistakes with cards, rows, lists, teams and parts: each is found once, where it was typed. `‸` marks the place."""

import pytest
from language.bench_support import overlay, trying
from support import faults, write

import machine
from machine.session.match import referee_of


def value(expression):
    return f'messages:\n  shown: "{{{expression}}}"'


def score(expression):
    return f"strategies:\n  peek:\n    try: {expression}"


def taking(argument):
    return f"commands:\n  try:\n    takes:\n      some: {argument}"


ERRORS = [
    ("decks: {pack: 1-red ‸1-bleu}", "Did you mean `1-blue`?"),
    ("decks: {pack: ‸AH}", "cards run from 1-red to wild"),
    ("decks: {pack: ‸3-red..1-red}", "is not a run"),
    ("decks: {pack: ‸3-red..4-blue}", "is not a run"),
    (value("‸7-red in hand"), "has no card `7-red`"),
    (value("‸1-green in hand"), "has no card `1-green`"),
    (value("‸QH in hand"), "unknown name `QH`"),
    (value("‸5-red.worth"), "(5-red).worth"),
    (value("wild.‸wroth"), "Did you mean `worth`?"),
    ("cards: {extra: [wild, ‸Wild]}", "or the card `wild`"),
    ("cards: {extra: [wild, ‸1-red]}", "two cards called `1-red`"),
    ("cards: {ranks: [1..10, ‸T]}", "T is 10"),
    ("cards: {ranks: [1..5, ‸red]}", "the suit `red` or the rank `red`"),
    ("cards: {extra: [wild, ‸score]}", "already in `variables`"),
    ("cards: {extra: [‸none]}", "already has a meaning"),
    ("cards: {ranks: [‸5..1]}", "A run goes up"),
    ("cards: {suits: [red, ‸7]}", "Only a rank can be a number"),
    ("cards: {attributes: {‸size: {1..5: 1}}}", "no value for draw-two"),
    ("cards: {attributes: {size: {1..5: ‸1..4, otherwise: 0}}}", "has 5 items, but `1..4` has 4"),
    ("cards: {attributes: {size: {‸green: 1}}}", "no rank, suit or card"),
    ("cards: {attributes: {‸suit: {otherwise: 1}}}", "has a `suit` already"),
    (value("column[‸4]"), "at most 3 items"),
    (value("column[‸0]"), "The first is 1"),
    (value("marks[‸-4]"), "at most 3 items"),
    (value("‸column"), "`column[1]`"),
    (value("‸score[1]"), "not a table, a list or a row"),
    (value("hand + ‸wild"), "Write `[wild]`"),
    (value("hand + ‸marks"), "expected a pile"),
    (value("‸[hand, kitty]"), "Join lists with `+`"),
    (value("‸hand == kitty"), "cannot compare"),
    (value("‸subsets(hand, 2)"), "only a loop"),
    (value("max(‸c for c in hand)"), "go `by` that"),
    (value("any(true for c in hand by ‸c.worth)"), "take a `by`"),
    (value("‸least_left(hand, is_set(hand), worth)"), "no brackets"),
    (value("least_left(hand, is_set, ‸wroth)"), "Did you mean `worth`?"),
    (trying("‸grow(column)"), "cannot grow"),
    (trying("‸column[1] = hand"), "Cards change piles with `move`"),
    (trying("move(‸hand + kitty, stock)"), "not plain which pile"),
    ("transitions: {try: {do: ‸leave(player)}}\nactions: {attempt: remove}", "`sit_out`"),
    ("piles: {melds: {count: 3, max: ‸2}}", "starts with 3"),
    ("variables: {marks: {type: ‸numbers}}", "that of one item"),
    ("variables: {score: {‸max: 3}}", "is not one"),
    ("teams: ‸[[1, 3], [2, 3]]", "each seat from 1 to 4 once"),
    ("teams: ‸[1, 2]", "a list of lists"),
    ("teams: ‸[[1, 2, 3], [4, 5, 6]]", "for 6 players"),
    (taking("{from: hand, count: ‸3..1}"), "a range, as `1..4`"),
    (taking("{from: hand, count: 2, same: ‸colour}"), "unknown attribute"),
    (taking("{from: hand, ‸same: rank}"), "goes with a `count`"),
    (taking("{from: hand, count: 1..2}\n      ‸n: flag"), "have to come last"),
    ("phases: {polling: {asks: ‸player}}", "expected a list of players"),
    ("phases: {turn: {‸at_once: true}}", "without `asks`"),
    ("phases: {setup: {asks: ‸players}}", "the first phase cannot ask"),
    ("‸uses: dealing", "only a game or a part"),
    ("‸needs: {x: y}", "only a part"),
    (score("‸covered[1].bottom.worth"), "may not see `covered[1]`"),
    (score("‸player.next.covered[1].top.worth"), "may not see"),
    (score("‸sum(c.worth for c in player.next.kitty)"), "may not see"),
    (score("‸stock[1].worth"), "may not see `stock`"),
    (score("‸least_left(covered.cards, is_set, worth)"), "may not see `covered`"),
    (score("‸sum(len(p) for p in covered if wild in p)"), "may not see"),
]
GAME = """\
uses: [hands, tricks]
players: {min: 2, max: 2}
guards: {played_out: false}
values: {cards_needed(number n): 2}
transitions:
  deal: {from: dealing, do: deal_round(1), to: turn}
  count: {from: counting, to: scored}
"""
IN_PARTS = [
    (GAME.replace("guards: {played_out: false}\n", "").replace("[hands", "[‸hands"), "`hands` needs `played_out`"),
    (GAME.replace("tricks]", "‸trick]"), "Did you mean `tricks`?"),
    (GAME.replace("tricks]", "‸hearts]"), "is a game, not a part"),
    (GAME.replace("cards_needed(number n): 2", "‸cards_needed(number n): true"), "expected a number"),
    (GAME.replace("cards_needed(number n): 2", "‸cards_needed: 2"), "takes 0 arguments"),
    (GAME + "cards: {‸extra: [joker]}", "`strength` has no value for joker"),
    (GAME + "variables: {trump: {type: ‸card}}", "in the part at rules/parts/tricks.yaml"),
    (GAME + "variables: {‸score: remove}", "score"),
]


def place(text, first_line):
    before = text.partition("‸")[0].split("\n")
    return len(before) + first_line - 1, len(before[-1]) + 1


@pytest.mark.parametrize(("text", "words"), ERRORS)
def test_an_error(tmp_path, text, words):
    (fault,) = faults(path := overlay(tmp_path, text.replace("‸", "")))
    assert words in f"{fault.problem} {fault.hint}"
    assert fault.at[:3] == (str(path), *place(text, 2))


@pytest.mark.parametrize(("text", "words"), IN_PARTS)
def test_a_fault_that_a_game_causes_in_a_part_is_the_games(tmp_path, text, words):
    found = faults(path := write(tmp_path, text.replace("‸", "")))
    assert {fault.at.file for fault in found} == {str(path)}
    assert any(words in f"{one.problem} {one.hint}" and one.at[1:3] == place(text, 1) for one in found), found


def test_a_fault_in_a_parts_action_is_placed_at_the_games_call(tmp_path):
    path = write(tmp_path, GAME.replace("deal_round(1)", "deal_round(27)"))
    first = machine.load(path).new_match().send("start-game 2").lines[0]
    assert first.startswith(f"{path}:6:") and "`stock` is empty" in first and "rules/parts/hands.yaml" in first


def test_a_part_of_ones_own_keeps_its_own_faults_and_may_offer_what_is_not_used(tmp_path):
    game = write(tmp_path, GAME.replace("tricks]", "tricks, mine.yaml]"))
    part = write(tmp_path, "values: {spare: 1}", "mine.yaml")
    assert referee_of(machine.load(game)).rules.warnings == ()
    part.write_text("values: {spare: 1 +}")
    assert [fault.at.file for fault in faults(game)] == [str(part)]
    part.write_text("uses: mine.yaml")
    assert "in a circle" in faults(game)[0].problem


def test_a_bot_may_see_tops_lengths_and_what_its_team_shares(tmp_path):
    fair = "stock.top.worth + covered[1].top.worth + len(player.next.covered.cards) + kitty[1].worth"
    assert machine.load(overlay(tmp_path, score(fair)))


def test_asking_by_a_secret_is_warned_of(tmp_path):
    game = machine.load(overlay(tmp_path, "phases:\n  polling:\n    asks: '[p for p in others if wild in p.hand]'"))
    assert ["gives away the hidden `p.hand`" in one.problem for one in referee_of(game).rules.warnings] == [True]
