"""Melds, subsets and choices of cards, against brute force that shares no code with the engine."""

import random
from functools import cache
from itertools import combinations, permutations

import pytest

from machine.session.loading import load_merged
from machine.session.match import Match, referee_of, state_of

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
RULES = """
players: {min: 1, max: 1}
cards: {attributes: {worth: {A..10: 1..10, J..K: 10}, step: {A..K: 1..13}}}
piles: {hand: {seen_by: everyone}}
commands: {show: {}, lay: {takes: {cards: {from: hand, CHOICE}}}}
guards:
  is_meld(cards):
    any:
      set: all(c.rank == cards[1].rank for c in cards)
      run: >
        all(cards[n].suit == cards[1].suit and cards[n].step == cards[1].step + n - 1 for n in numbers(1, len(cards)))
phases: {only: {}}
transitions:
  show: {from: only, command: show, do: say(shown)}
  lay: {from: only, command: lay}
messages:
  shown:
    text:
      left: "{least_left(hand, is_meld, worth)}"
      meld: "{best_meld(hand, is_meld, worth)}"
      fifteens: "{len(s for s in subsets(hand, 2, 5) if sum(c.worth for c in s) == 15)}"
"""


@cache
def game(choice="count: 1"):
    return load_merged(RULES.replace("CHOICE", choice), "brute.yaml")


def holding(cards, rules):
    state = state_of(rules.new_match(0)).copy()
    state.ids, state.piles["hand"] = ["1"], [list(map(referee_of(rules).rules.cards.read_card, cards))]
    return Match(rules, state)


def worth(card):
    return min(RANKS.index(card[:-1]) + 1, 10)


def is_meld(cards):
    steps = sorted(RANKS.index(card[:-1]) for card in cards)
    is_run = len({card[-1] for card in cards}) == 1 and steps == list(range(steps[0], steps[0] + len(cards)))
    return len(cards) >= 3 and (is_run or len(set(steps)) == 1)


@cache
def least_left(cards):
    """The first card is left over, or is in one of the melds that hold it."""
    if not cards:
        return 0
    first, rest = cards[0], cards[1:]
    results = [worth(first) + least_left(rest)]
    for size in range(2, len(rest) + 1):
        results += [least_left(without(rest, some)) for some in combinations(rest, size) if is_meld((first, *some))]
    return min(results)


def without(cards, some):
    cards = list(cards)
    for card in some:
        cards.remove(card)
    return tuple(cards)


@pytest.mark.parametrize("copies", [1, 2])
def test_melds_and_subsets(copies):
    chance, melded = random.Random(copies), 0
    for _ in range(40):
        low = chance.randrange(9)
        pack = [rank + suit for rank in RANKS[low : low + 5] for suit in "HDCS"] * copies
        hand = tuple(chance.sample(pack, chance.randint(0, 10)))
        left, meld, fifteens = holding(hand, game()).send("show").lines
        assert int(left) == least_left(hand), hand
        assert is_meld(meld.split()) if meld else int(left) == sum(map(worth, hand)), hand
        assert least_left(without(hand, meld.split())) == int(left), hand
        sums = [sum(map(worth, some)) for size in range(2, 6) for some in combinations(hand, size)]
        assert int(fifteens) == sums.count(15), hand
        melded += bool(meld)
    assert melded > 8


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize(("fewest", "most", "same"), [(0, 3, None), (2, 2, None), (1, 4, "rank"), (2, 3, "suit")])
def test_the_ways_to_choose_cards(fewest, most, same, ordered):
    hand = ["2H", "AH", "AS", "AH", "3H", "2S", "AD"]
    part = {None: slice(0), "rank": slice(-1), "suit": slice(-1, None)}[same]
    spelled = tuple if ordered else lambda cards: tuple(sorted(cards))
    ways = (some for size in range(fewest, most + 1) for some in permutations(hand, size))
    expected = {spelled(some) for some in ways if len({card[part] for card in some}) <= 1}
    rules = game(f"count: {fewest}..{most}, ordered: {ordered}" + (f", same: {same}" if same else ""))
    assert sorted(spelled(move.split()[1:]) for move in holding(hand, rules).moves()[1:]) == sorted(expected)
