"""From one seed, both engines make the same moves and end alike."""

from pathlib import Path

import pytest
from native.native_support import assert_same_games, outcome, trial_of, uncompiled
from native.random_rules import random_rules
from support import ROOT, variant, write

from machine import load
from machine.base import bundled
from machine.check import tree
from machine.native.engine import NativeEngine
from machine.play.match import referee_of
from machine.simulate.playout import PythonEngine

EVERY_PRIMITIVE = Path(__file__).with_name("every_primitive.yaml")
GAMES = {**bundled.games(), **{path.stem: path for path in sorted((ROOT / "tests/rules/games").glob("*.yaml"))}}


def mixed_bots(rules, players):
    strategies = list(rules.strategies)[::-1]
    return ",".join(strategies[seat % len(strategies)] for seat in range(players))


def assert_alike(path, seats, games, house_rules=(), max_moves=150, **how):
    rules = referee_of(load(path, house_rules)).rules
    players = min(max(seats, rules.min_players), rules.max_players)
    assert_same_games(trial_of(path, mixed_bots(rules, players), house_rules, max_moves=max_moves), games, **how)


@pytest.mark.parametrize("name", GAMES)
def test_each_game_compiled(name):
    assert_alike(GAMES[name], seats=3, games=2 if name == "hearts" else 8, max_moves=1500)


@pytest.mark.parametrize("seats", [1, 100])
@pytest.mark.parametrize("name", GAMES)
def test_each_game_at_its_fewest_and_most_players(name, seats):
    assert_alike(GAMES[name], seats, games=2, compiler=uncompiled)


@pytest.mark.parametrize("name", bundled.house_rules())
def test_each_house_rule(name):
    assert_alike(name, seats=3, games=6, compiler=uncompiled)


def test_all_the_house_rules_that_go_together_compiled():
    texts = {name: path.read_text(encoding="utf-8") for name, path in bundled.house_rules().items()}
    names = [name for name, text in texts.items() if "for: crazy-eights" in text and name != "draw-two"]
    assert_alike("crazy-eights", seats=4, games=3, house_rules=names, max_moves=2000)


def test_blackjack_through_splits_and_doubles():
    trial = trial_of("blackjack", "basic,random,mimic,random", options={"max_splits": 3, "decks_in_shoe": 1})
    assert_same_games(trial, 60, compiler=uncompiled)


@pytest.mark.parametrize("deck", ["AH..KH AH..KH 8S 8S 2D 2D 2D", "AH..5H 6S..9S", "AH AH AH AH AH AH AH AH AH"])
def test_decks_with_equal_cards_or_few(tmp_path, deck):
    rules = variant(tmp_path, f"options: {{hand_size: 3}}\ndecks: {{standardDeck: {deck}}}")
    assert_same_games(trial_of(rules, "careful,random"), 10, compiler=uncompiled)


@pytest.mark.parametrize("bots", ["random", "choosy,random", "random,choosy,choosy,random,random"])
def test_every_primitive(bots):
    assert_same_games(trial_of(EVERY_PRIMITIVE, bots), 6, compiler=uncompiled)


def test_every_primitive_compiled():
    assert_same_games(trial_of(EVERY_PRIMITIVE, "choosy,random,random"), 25)


def test_that_file_does_use_every_primitive():
    """So a new primitive fails here until the file uses it, and above until both engines have it."""
    rules = referee_of(load(EVERY_PRIMITIVE)).rules
    parts = (rules.commands, rules.definitions, rules.actions)
    nodes = list(tree.walk((*rules.transitions, *rules.reactions, *(one for part in parts for one in part.values()))))
    assert {*tree.Expression.__subclasses__(), *tree.Effect.__subclasses__()} <= set(map(type, nodes))
    assert {node.op for node in nodes if isinstance(node, tree.Operation)} == set(tree.Op)
    assert {node.fold for node in nodes if isinstance(node, tree.Gather)} == set(tree.Fold)
    assert {node.verb for node in nodes if isinstance(node, tree.Act)} == set(tree.Verb)


def test_that_file_fires_every_transition():
    trial = trial_of(EVERY_PRIMITIVE, "choosy,random,random")
    totals = zip(trial.columns, PythonEngine(trial).play(0, 25).sums(), strict=True)
    assert [column.of for column, total in totals if column.measure == "fired" and not total] == []


@pytest.mark.parametrize("seed", range(30))
def test_random_rule_files(tmp_path, seed):
    trial = trial_of(write(tmp_path, random_rules(seed)), "sly,random,sly")
    native, python = NativeEngine(trial, uncompiled) if seed % 10 else NativeEngine(trial), PythonEngine(trial)
    expected = [outcome(python, game) for game in range(3)]
    assert [outcome(native, game) for game in range(3)] == expected
    assert native.replayed == 0  # a game that ends in a fault is not counted as replayed
