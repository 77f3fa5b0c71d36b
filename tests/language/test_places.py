"""Of equal cards, one that is named by its place moves from that place, on both engines."""

import pytest
from support import needs_native, write

import machine

GAME = """
uses: dealing
players: {min: 1, max: 1}
decks: {standardDeck: AH 2H AH 3H AH 4H AH}
allowed: {standardDeck: {uneven: true}}
piles: {out: {seen_by: everyone}}
variables: {seen: 0}
cards: {attributes: {digit: {A..9: 1..9, otherwise: 0}}}
commands: {go: {}}
values:
  cards_needed(number n): 7
  fifth: hand[5]
  digits: sum(hand[n].digit * tens[n] for n in numbers(1, len(hand)))
constants: {tens: [1, 10, 100, 1000, 10000, 100000, 1000000]}
actions:
  drop(card): move(card, hand, out)
  drop_second(cards): drop(cards[2])
phases: {turn: {}}
simulation: {measures: {digits: digits}}
transitions:
  deal: {from: dealing, do: "deal(7, stock, hand)", to: turn}
  go:
    from: turn
    command: go
    to: over
    do:
"""
# The hand is A2A3A4A. Each case has what is left of it.
CASES = [
    ("- move(hand[3], out)", "A23A4A"),
    ("- move(hand[-3], out)", "A2A34A"),
    ("- move(AH, hand, out)", "2A3A4A"),
    ("- bury(hand[5], out)", "A2A34A"),
    ("- bury(last(3, hand), out)", "A2A3"),
    ("- move(first(2, last(3, hand)), out)", "A2A3A"),
    ("- move(last(2, first(5, hand)), out)", "A2A4A"),
    ("- move(first(3, reversed(hand)), out)", "A2A3"),
    ("- move(reversed(hand)[3], out)", "A2A34A"),
    ("- move([c for c in last(4, hand) if c.rank == A], out)", "A2A34"),
    ("- move([c for c in hand if c.rank == A][3], out)", "A2A34A"),
    ("- move(first(c for c in reversed(hand) if c.rank == A), out)", "A2A3A4"),
    ("- move(min(c for c in last(3, hand) by c.digit), out)", "A2A34A"),
    ("- move(hand[3] if seen == 1 else hand[5], hand, out)", "A2A34A"),
    ("- move(fifth, hand, out)", "A2A34A"),
    ("- let c = hand.top\n- move(c, hand, out)", "A2A3A4"),
    ("- let c = hand[3]\n- move(c, hand, out)", "A23A4A"),
    ("- let a = hand[1]\n- let b = hand[5]\n- move(a, hand, out)\n- move(b, hand, out)", "2A34A"),
    ("- let a = hand[3]\n- let b = hand[5]\n- move(b, hand, out)\n- move(a, hand, out)", "A234A"),
    ("- let c = hand[5]\n- move(AH, hand, out)\n- move(c, hand, out)", "2A34A"),
    ("- let all = hand\n- move(all[1], hand, out)\n- move(all[3], hand, out)", "23A4A"),
    ("- let c = hand[5]\n- move(c, hand, out)\n- move(c, out, hand)", "A2A34AA"),
    ("- for c in last(3, hand):\n  - move(c, out)", "A2A3"),
    ("- for c in hand:\n  - seen += 1\n  - if seen in [3, 7]:\n    - move(c, out)", "A23A4"),
    ("- for c in reversed(hand) if len(out) < 3:\n  - move(c, out)", "A2A3"),
    ("- bury(last(3, hand), hand)", "A4AA2A3"),
    ("- let c = hand[3]\n- bury(hand.top, hand)\n- move(c, hand, out)", "AA23A4"),
    ("- move((hand - [AH]).top, out)", "A2A3A4"),
    ("- move(first(2, hand - [AH]), out)", "A3A4A"),
    ("- let rest = hand - [AH, AH]\n- move(rest[3], hand, out)", "A2A34A"),
    ("- move(distinct(last(3, hand)), hand, out)", "A2A3A"),
    ("- drop(hand[5])", "A2A34A"),
    ("- drop(AH)", "2A3A4A"),
    ("- drop_second(last(4, hand))", "A2A34A"),
]


def game(folder, effects):
    return write(folder, GAME + "".join(f"      {line}\n" for line in effects.split("\n")))


@pytest.mark.parametrize(("effects", "left"), CASES)
def test_the_card_that_was_named_moves(tmp_path, effects, left):
    match = machine.load(game(tmp_path, effects)).new_match(1)
    assert match.send("start-game 1 standardDeck false").accepted
    assert match.send("go").accepted
    assert "".join(card[0] for card in match.view(1)["piles"]["hand"][1]["cards"]) == left


@needs_native
@pytest.mark.parametrize("effects", [effects for effects, _ in CASES])
def test_the_native_engine_moves_the_same_card(tmp_path, effects):
    from native.native_support import assert_same_games, compiled, trial_of, uncompiled

    compiler = compiled if "let b" in effects else uncompiled
    assert_same_games(trial_of(game(tmp_path, effects), "random"), 12, compiler)
