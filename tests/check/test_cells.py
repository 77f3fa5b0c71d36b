"""Data that is nearly of one type is at fault in its cell, if the rules need that type."""

import pytest
from support import faults, variant

import machine

USE = "guards:\n  playable(card): {all: {cheap: '%s'}}\n"
THROUGH_NAMES = "values:\n  price(card): card.cost\n" + USE % "sum(price(c) for c in hand) > 0"


@pytest.mark.parametrize(
    ("data", "use", "cell"),
    [
        ("cards: {attributes: {cost: {A: 1, K: 2.5, otherwise: 4}}}", USE % "card.cost < 3", "2.5"),
        ("cards: {attributes: {cost: {A: 1+, K: 2, otherwise: 4}}}", USE % "card.cost == 3", "1+"),
        ("cards: {attributes: {cost: {A: 1, otherwise: x}}}", THROUGH_NAMES, "x"),
        ("cards: {attributes: {wild: {A: true, otherwise: flase}}}", USE % "card.wild", "flase"),
        ("cards: {attributes: {pair: {H: D, D: H, C: S, S: Z}}}", USE % "card.pair == H", "Z"),
        ("constants: {cost: {A: one, K: 2}}", USE % "cost[card.rank] < 3", "one"),
        ("constants: {cost: {Z: 1, K: 2}}", USE % "cost[card.rank] < 3", "Z"),
        ("constants: {costs: [0, 2.5, 4]}", USE % "len(hand) in costs", "2.5"),
        ("options: {most: 1O}", USE % "len(hand) < most", "1O"),
        ("variables: {most: 1O}", USE % "len(hand) < most", "1O"),
    ],
)
def test_the_fault_names_the_cell(tmp_path, data, use, cell):
    (fault,) = faults(variant(tmp_path, f"{data}\n{use}"))
    assert (fault.at.line, fault.at.column) == (2, data.rindex(cell) + 1)
    assert f"`{cell}`" in fault.problem


LABELS = "cards: {attributes: {label: {A: Ace, 2: 2, otherwise: 1.5}}}\nmessages: {played(card): '{card.label}'}\n"


def test_text_with_numbers_in_it_stays_text(tmp_path):
    match = machine.load(variant(tmp_path, LABELS)).new_match(1)
    match.send("start-game 2 testDeck false")
    assert match.send("play-card JC").lines[0] == "1.5"


def test_such_text_is_not_blamed_for_another_fault(tmp_path):
    (fault,) = faults(variant(tmp_path, LABELS + "reactions: {never: {after: welcome, do: reverse()}}"))
    assert "can never run" in fault.problem


def test_a_strategy_takes_no_parameters(tmp_path):
    (fault,) = faults(variant(tmp_path, "strategies:\n  fond(card favourite): {play-card: 1}"))
    assert (fault.at.line, fault.problem) == (3, "a strategy takes no parameters")
