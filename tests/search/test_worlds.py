"""The worlds that search plays in: none is impossible, and none is more like the truth than the seat can know."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from statistics import mean

import pytest
from support import sampled

import machine
from machine.native.layout import PHASE
from machine.native.search import Search
from machine.play.past import Ply, ply_of
from machine.play.scripted import choose
from machine.session.match import referee_of


def played(referee, players, seed, moves):
    """The plies of a random game, and the position after them."""
    state, _ = referee.start(seed)
    past, move = [], referee.read(state, ["start-game", str(players)])
    for _ in range(moves + 1):
        past.append(ply_of(referee, state, move))
        state, _ = referee.play(state, move)
        _, move, state = choose(referee, state, dict.fromkeys(range(players), "random"))
    return past, Ply(state, state.turn, move)


def imagined(search, past, now, seed, pile="hand"):
    """Each seat's pile of that name in one world, as a set of cards."""
    assert search.imagine(past, now, seed) == len(past)
    layout, words = search.build.program.layout, search.build.words
    first = search.playouts.worlds.world - PHASE + int(layout.address(pile))
    masks = [words[first + seat * layout.words_of(pile)] for seat in range(len(now.state.ids))]
    return [{card for card in range(52) if mask >> card & 1} for mask in masks]


def alike(hands, others):
    return sum(len(set(hand) & other) for hand, other in zip(hands, others, strict=True))


@pytest.fixture(scope="module")
def hearts():
    referee = referee_of(machine.load("hearts"))
    return referee, Search(referee.rules, 4)


@pytest.mark.parametrize("moves", sampled([20, 4, 40], 3))
def test_hearts_keeps_voids_and_passed_cards(hearts, moves):
    referee, search = hearts
    for seed in range(12):
        past, now = played(referee, 4, seed, moves)
        real, plays = [set(hand) for hand in now.state.piles["hand"]], past[5:]
        led = [plays[number - number % 4].move.arguments[0] // 13 for number in range(len(plays))]
        voids = {
            (ply.sender, suit) for ply, suit in zip(plays, led, strict=True) if ply.move.arguments[0] // 13 != suit
        }
        receiver = (now.sender + 1) % 4
        passed = real[receiver] & set(past[1 + now.sender].move.arguments[0])
        for world in (imagined(search, past, now, number) for number in range(5)):
            assert world[now.sender] == real[now.sender] and passed <= world[receiver]
            assert list(map(len, world)) == list(map(len, real)) and set().union(*world) == set().union(*real)
            assert not voids & {(seat, card // 13) for seat, hand in enumerate(world) for card in hand}


@pytest.mark.parametrize("moves", sampled([20, 2, 40], 3))
def test_a_world_is_no_more_like_the_truth_than_like_another_world(hearts, moves):
    """With a fair draw, the truth is just one more world. A chain that stayed near it would be nearer to it."""
    (referee, search), excess = hearts, []
    for deal in range(25):
        past, now = played(referee, 4, deal, moves)
        worlds = [imagined(search, past, now, 8 * deal + number) for number in range(8)]
        excess += [alike(now.state.piles["hand"], one) - alike(other, one) for one, other in pairwise(worlds)]
    assert abs(mean(excess)) < 0.8  # cards; a world that kept a tenth of the unknown ones would have 2


@pytest.mark.sweep
def test_inferring_starts_from_a_world_that_has_forgotten_the_truth():
    """Random moves tell nothing. So the truth is no more like an inferred world than a plain world is."""
    referee, excess = referee_of(machine.load("gin-rummy")), []
    rules = referee.rules
    inferring, plain = Search(rules, 2), Search(replace(rules, simulation=replace(rules.simulation, infers=False)), 2)
    for deal in range(100):
        past, now = played(referee, 2, deal, 16)
        world, other = imagined(inferring, past, now, deal), imagined(plain, past, now, 100 + deal)
        excess.append(alike(now.state.piles["hand"], world) - alike(other, world))
    assert abs(mean(excess)) < 0.6  # cards, and four standard errors


def test_a_secret_bid_is_any_of_those_that_could_be_made():
    referee = referee_of(machine.load("goofspiel"))
    search, (past, now) = Search(referee.rules, 2), played(referee, 2, seed=1, moves=19)
    could_be = set(past[-1].state.piles["hand"][0])
    bids = Counter(card for seed in range(400) for card in could_be - imagined(search, past, now, seed)[0])
    assert set(bids) == could_be and len(could_be) == 4
    assert all(65 < count < 135 for count in bids.values())  # 100, give or take four standard deviations


def test_a_past_that_does_not_lead_here_is_forgotten(hearts):
    referee, search = hearts
    (past, _), (_, now) = played(referee, 4, 1, 10), played(referee, 4, 2, 10)
    assert search.imagine(past, now, seed=1) == 0


def test_given_orders_stand_in_for_the_stream(hearts):
    referee, search = hearts
    past, now = played(referee, 4, 1, 10)
    dealt = [card for cards in zip(*past[1].state.piles["hand"], strict=True) for card in cards][::-1]
    lost = past[0]._replace(state=replace(past[0].state, shuffle_rng=5))
    assert search.imagine([lost, *past[1:]], now, seed=1) < len(past)
    assert search.imagine([lost._replace(orders=(range(52), dealt)), *past[1:]], now, seed=1) == len(past)
