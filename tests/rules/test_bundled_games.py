"""Whole games of blackjack, Go Fish and Hearts keep the sums that their rules promise."""

import random

import pytest
from rules.rules_support import game, laid_out, played_out, typed
from support import variant

import machine
from machine.session.match import referee_of

WORTH = {"A": 1, "J": 10, "Q": 10, "K": 10} | {str(number): number for number in range(2, 11)}


def total(cards):
    worths = [WORTH[card[:-1]] for card in cards]
    return sum(worths) + 10 * (1 in worths and sum(worths) <= 11)


@pytest.mark.parametrize("name", ["blackjack", "go-fish", "hearts"])
def test_a_game_has_no_warning_and_describes_every_command(name):
    rules = referee_of(game(name)).rules
    assert rules.warnings == ()
    assert all(command.about for command in rules.commands.values())


def blackjack_gain(cards, stake, was_split, dealer):
    natural, dealers_natural = len(cards) == 2 and total(cards) == 21 and not was_split, total(dealer[:2]) == 21
    if natural:
        return 0 if dealers_natural else stake * 3 // 2
    if dealers_natural or total(cards) > 21:
        return -stake
    return stake if total(dealer) > 21 else stake * ((total(cards) > total(dealer)) - (total(cards) < total(dealer)))


def test_random_rounds_of_blackjack_are_settled_by_the_rules_until_all_are_broke():
    chance, seats = random.Random(1), range(1, 8)
    match = typed(game("blackjack", decks_in_shoe=1, max_splits=3, starting_points=100), "start-game 7")
    points, most_hands = dict.fromkeys(seats, 100), 0
    while any(points.values()):
        while not match.over:
            moves = match.moves() or [f"bet {chance.randint(1, min(points[match.turn], 9))}"]
            assert match.send("split" if "split" in moves else chance.choice(moves)).accepted
        piles, variables = (match.view(1)[part] for part in ("piles", "variables"))
        for seat in seats:
            places = ("", "first_", "second_", "third_")
            hands = [(piles[f"{p}hand"][seat]["cards"], variables[f"{p}stake"][seat]) for p in places]
            hands = [(cards, stake) for cards, stake in hands if cards]
            assert sum(stake for _, stake in hands) <= points[seat]
            points[seat] += sum(blackjack_gain(*hand, len(hands) > 1, piles["dealer"]["cards"]) for hand in hands)
            most_hands = max(most_hands, len(hands))
        assert variables["points"] == points
        assert match.send("next-round").accepted == any(points.values())
    assert most_hands == 4


def test_the_fewest_points_cover_the_largest_simulated_stake_doubled_on_four_hands():
    rules = game("blackjack", starting_points=100, natural_per=10, max_splits=3)
    stake = referee_of(rules).rules.simulation.stake.value
    cards = {"hand": "8H 8S", "dealer": "9C", "hole": "KC", "shoe": "2S " * 8 + "8D 8C"}
    match = laid_out(rules, 1, "judging", points=100, bet=stake, stake=stake, **cards)
    assert [match.send(line).accepted for line in ["split"] * 3 + ["double"] * 4] == [True] * 7
    assert match.view(1)["variables"]["points"][1] == 100 - 8 * stake


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("strategy", ["random", "careful"])
def test_go_fish_ends_with_thirteen_books_and_the_most_winning(players, strategy):
    rules = game("go-fish")
    seen = played_out(rules, typed(rules, f"start-game {players}", seed=players), *[strategy] * players).view(1)
    books = {seat: pile["cards"] for seat, pile in seen["piles"]["books"].items()}
    laid = [cards[start : start + 4] for cards in books.values() for start in range(0, len(cards), 4)]
    assert sorted([card[:-1] for card in book] for book in laid) == sorted([rank] * 4 for rank in WORTH)
    assert seen["winners"] == [seat for seat in books if len(books[seat]) == max(map(len, books.values()))]


def test_go_fish_ends_even_if_nobody_ever_changes_their_question():
    match = typed(game("go-fish"), "start-game 5")
    for _ in range(2000):
        if match.over:
            break
        match.send(match.moves()[0])
    assert match.over


def test_each_hand_of_hearts_costs_26_or_three_times_that():
    rules = game("hearts")
    seen = played_out(rules, typed(rules, "start-game 4"), "careful", "random", "random", "random").view(1)
    scores, hands = seen["variables"]["score"], seen["variables"]["hands_played"] + 1
    assert sum(scores.values()) in range(26 * hands, 78 * hands + 1, 52)
    assert max(scores.values()) >= 100
    assert seen["winners"] == [seat for seat in scores if scores[seat] == min(scores.values())]


def test_a_variant_of_hearts_cannot_leave_cards_undealt(tmp_path):
    match = machine.load(variant(tmp_path, "players: {min: 3}", base="hearts")).new_match()
    assert match.send("start-game 3").lines == [
        "The cards cannot be shared evenly among 3 players. Choose another number."
    ]
