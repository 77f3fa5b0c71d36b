"""`moves`, `can` and the bots agree with `send` on a command that takes several cards."""

from itertools import permutations

import pytest
from console.console_support import console_after
from support import cardmachine, needs_native, write

import machine
from machine.session.match import referee_of

RULES = """
players: {min: 1, max: 1}
decks: {few: 5S 5H 6D}
piles: {hand: {per: player, seen_by: owner}, stock: {}}
commands:
  start: {by: table}
  lay: {takes: {cards: {from: hand, count: 2}}}
values:
  black(cards some): "[c for c in some if c.suit != D]"
  opener(cards some): some.bottom
phases: {setup: {}, turn: {prompt: status}, over: {ending: true}}
transitions:
  start: {from: setup, command: start, do: [new_game(1), "fill(stock, few)", "deal(3, stock, hand)"], to: turn}
  lay: {from: turn, command: lay, require: {fits: "%s"}, do: win(player), to: over}
messages: {status: {to: player, text: "{can(lay)}"}}
simulation: {opening: start}
"""
ORDERED = [
    "first(c for c in cards) == 5S",
    "cards.top == 5H",
    "opener(cards).suit == S",
    "opener(black(cards)) == 5S and 5H in cards",
    "any(c == cards.bottom for c in hand if c.suit == S)",
]
UNORDERED = ["all(c.rank == 5 for c in cards)", "len(black(cards)) == 2", "opener(hand) in cards"]


@pytest.mark.parametrize("test", ORDERED + UNORDERED)
def test_the_listed_moves_are_the_accepted_ones(tmp_path, test):
    game = machine.load(write(tmp_path, RULES % test))
    assert referee_of(game).rules.commands["lay"].arguments[0].ordered == (test in ORDERED)
    match = game.new_match(1)
    assert match.send("start").lines == ["true"]
    pairs = permutations(["5H", "6D", "5S"], 2)
    accepted = [pair for pair in pairs if match.copy().send(f"lay {' '.join(pair)}").accepted]
    listed = [tuple(move.split()[1:]) for move in match.moves()]
    if test in ORDERED:
        assert listed == accepted
    else:
        assert sorted(order for pair in listed for order in permutations(pair)) == sorted(accepted)
    assert console_after("start", rules=game, bots={1: "random"}).match.over


@needs_native
def test_the_native_engine_plays_the_same_games(tmp_path):
    flags = write(tmp_path, RULES % ORDERED[0]), "--games", 20, "--seed", 1, "--engine"
    native, python = (cardmachine("simulate", *flags, engine).stdout.splitlines() for engine in ("native", "python"))
    assert "native engine" in native[0] and native[1:] == python[1:]
