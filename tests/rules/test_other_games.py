"""Four games that the engine was not built for, written in its language, give their known outcomes."""

from fractions import Fraction
from itertools import permutations
from pathlib import Path

import pytest
from rules.rules_support import game, laid_out, played_out, typed

from machine.play.match import referee_of

GAMES = {path.stem: path for path in (Path(__file__).parent / "games").glob("*.yaml")}
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


@pytest.mark.parametrize("name", ["goofspiel", "kuhn-poker", "old-maid", "war"])
def test_a_game_has_no_warning(name):
    assert referee_of(game(GAMES[name])).rules.warnings == ()


# Kuhn's equilibrium in which the first player never opens: the chance of a bet or call, by history and card.
BOLDNESS = {
    (): {"JS": 0, "QS": 0, "KS": 0},
    ("check",): {"JS": Fraction(1, 3), "QS": 0, "KS": 1},
    ("bet",): {"JS": 0, "QS": Fraction(1, 3), "KS": 1},
    ("check", "bet"): {"JS": 0, "QS": Fraction(1, 3), "KS": 1},
}


def kuhn_outcomes(match, history=(), chance=1):
    """Each way the hand can go: its moves, its chance at the equilibrium, and the first player's gain."""
    seen = match.view(match.turn)
    if match.over:
        yield history, chance, seen["variables"]["gain"][1]
    for move in [] if match.over else match.moves():
        bold, after = BOLDNESS[history][seen["piles"]["hand"][match.turn]["cards"][0]], match.copy()
        after.send(move)
        yield from kuhn_outcomes(after, (*history, move), chance * (bold if move in ("bet", "call") else 1 - bold))


def kuhn_hand(cards):
    return laid_out(game(GAMES["kuhn-poker"]), 2, "open", hand=list(cards))


def test_kuhn_poker_has_five_lines_of_play():
    assert {" ".join(history): gain for history, _, gain in kuhn_outcomes(kuhn_hand(["JS", "KS"]))} == {
        "check check": -1,
        "check bet fold": -1,
        "check bet call": -2,
        "bet fold": 1,
        "bet call": -2,
    }


def test_kuhn_poker_is_worth_minus_one_eighteenth_to_the_first_player():
    deals = list(permutations(["JS", "QS", "KS"], 2))
    value = sum(chance * gain for deal in deals for _, chance, gain in kuhn_outcomes(kuhn_hand(deal))) / len(deals)
    assert value == Fraction(-1, 18)


@pytest.mark.parametrize(
    ("piles", "lines"),
    [
        (["2H AH", "3S KS"], ["Player 1 takes 2 cards."]),
        (["9H 2H 4H 5H", "9S 3S AS 5S"], ["War!", "Player 2 takes 6 cards."]),
        (["KH 2H 7H 3H 5H", "QS 2S 7S 3S 5S"], ["War!", "War!", "Player 1 takes 10 cards.", "Player 1 wins!"]),
        (["AH 5H", "2S 3S 5S"], ["War!", "Player 2 wins!"]),
    ],
    ids=["aces are high", "a war", "a second war", "too few cards for a war"],
)
def test_a_battle_of_war(piles, lines):
    assert laid_out(game(GAMES["war"]), 2, "ready", pile=piles).send("battle").lines == lines


def test_in_war_the_cards_won_come_back_last():
    match = laid_out(game(GAMES["war"]), 2, "ready", pile=["2H AH", "4S 3S KS"])
    # A beats K, 2 loses to 3, and then the ace is back on top.
    assert [match.send("battle").lines[0].split()[1] for _ in range(3)] == ["1", "2", "1"]


@pytest.mark.parametrize("players", [2, 3, 6])
def test_old_maid_leaves_one_player_with_one_queen(players):
    rules = game(GAMES["old-maid"])
    match = played_out(rules, typed(rules, f"start-game {players}"), *["random"] * players)
    (loser,) = set(range(1, players + 1)) - set(match.view(1)["winners"])
    piles = match.view(loser)["piles"]
    assert [card[0] for card in piles["hand"][loser]["cards"]] == ["Q"]
    assert piles["pairs"]["count"] == 50


@pytest.mark.parametrize(("ahead", "scores", "winners"), [(0, [0, 0], []), (1, [13, 78], [2])])
def test_in_goofspiel_bidding_one_above_the_prize_beats_matching_it(ahead, scores, winners):
    match = typed(game(GAMES["goofspiel"]), "start-game")
    while not match.over:
        prize = RANKS.index(match.view(1)["piles"]["prize"]["cards"][0][:-1])
        match.send(f"bid {RANKS[prize]}C")
        assert match.view(2)["piles"]["offer"][1] == {"count": 1, "cards": None}
        assert match.send(f"bid {RANKS[(prize + ahead) % 13]}S").accepted
    assert (list(match.view(1)["variables"]["score"].values()), match.view(1)["winners"]) == (scores, winners)
