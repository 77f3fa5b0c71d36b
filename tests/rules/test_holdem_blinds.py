"""The blinds of hold'em follow the dead button, whoever is knocked out."""

import random
from itertools import combinations

import pytest
from rules.rules_support import game, typed

from machine.session.match import Match, referee_of, state_of


def next_hand(rules, match, seats):
    """The next hand, in which only these seats have chips."""
    state = state_of(match).copy()
    state.variables["chips"][:] = [100 * (seat in seats) for seat in range(1, len(state.ids) + 1)]
    state.phase = "scored"
    return Match(rules, referee_of(rules).resume(state)[0])


def check_blinds(players, *tables):
    """Deal a hand to each table of seats in turn, beside three markers that move as a card room's do."""
    rules = game("texas-holdem")
    match, small, big = typed(rules, f"start-game {players}"), 1, 2
    for seats in tables:
        button, small, big = small, big, min(seats, key=lambda seat, big=big: (seat - big - 1) % players)
        if len(seats) == 2:
            (button,) = (small,) = set(seats) - {big}
        match = next_hand(rules, match, seats)
        variables = match.view(1)["variables"]
        posted = {seat: bet for seat, bet in variables["bet"].items() if bet}
        assert posted == ({small: 1, big: 2} if small in seats else {big: 2}), tables
        assert variables["dealer"] == min(seats, key=lambda seat, button=button: (button - seat) % players), tables
        assert match.turn == min(seats, key=lambda seat, big=big: (seat - big - 1) % players), tables


@pytest.mark.parametrize("players", range(3, 10))
def test_any_players_may_go_out_at_once(players):
    for left in range(2, players):
        for seats in combinations(range(1, players + 1), left):
            check_blinds(players, seats, seats)


@pytest.mark.parametrize("players", range(4, 10))
def test_players_may_go_out_in_hand_after_hand(players):
    chance = random.Random(players)
    for _ in range(20):
        tables = [range(1, players + 1)]
        while len(seats := tables[-1]) > 2:
            tables.append(chance.sample(seats, max(2, len(seats) - chance.randint(0, 2))))
        check_blinds(players, *tables, seats)
