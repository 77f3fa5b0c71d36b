"""Rare games that never end: that they show, and that their seeds replay them."""

import json
import shlex

import pytest
from support import cardmachine, needs_native

import machine
from machine.measure.simulate.python_engine import PythonEngine
from machine.measure.simulate.replay import commands
from machine.measure.simulate.simulator import Simulator
from machine.measure.simulate.trial import FIRED, MOVES, Column, Trial, seat_bots
from machine.session.match import referee_of

RULES = ("crazy-eights", "--with", "choose-suit")
RUN = ("simulate", *RULES, "--bots", "careful,careful", "--games", 300_000, "--seed", 1, "--max-moves", 2000)


@needs_native
@pytest.mark.sweep
def test_four_games_in_300000_show_and_the_command_given_replays_the_first():
    lines = cardmachine(*RUN).stdout.splitlines()
    endings = {words[0]: words[1:3] for words in map(str.split, lines) if words[:1] in (["won"], ["unfinished"])}
    assert endings == {"won": ["299,996", "99.999%"], "unfinished": ["4", "0.001%"]}
    assert lines[-3].startswith("4 games did not finish. The mean of the others is ")

    simulate, play = (shlex.split(part)[1:] for part in lines[-1].partition(": ")[2].split(" | "))
    script = cardmachine(*simulate).stdout
    assert len(script.splitlines()) == 1 + 2000
    played = cardmachine(*play, stdin=script)
    assert played.returncode == 0 and played.stdout
    match = machine.load("crazy-eights", ["choose-suit"]).new_match(int(play[-1]))
    assert all(match.send(line).accepted for line in script.splitlines()) and not match.over


def test_the_consoles_own_bots_play_the_game_of_a_seed():
    """The console's limit takes many seconds to reach, so here the games are cut short, and end at the console."""
    flags = ("--bots", "careful,eager", "--games", 3, "--seed", 1, "--engine", "python")
    seeds = json.loads(cardmachine("simulate", *RULES, *flags, "--max-moves", 1, "--json").stdout)["unfinished_seeds"]
    whole = json.loads(cardmachine("simulate", *RULES, *flags, "--json").stdout)
    bots = ("--bot", "1=careful", "--bot", "2=eager")
    printed = [cardmachine("play", *RULES, "--seed", seed, *bots, stdin="start-game 2\n").stdout for seed in seeds]
    assert len(seeds) == 3
    for words, transition in ((" played.", "play"), (" draws a card.", "draw"), (" chooses ", "choose a suit")):
        assert "".join(printed).count(words) == whole["transitions"][transition]["total"] > 0


@pytest.mark.parametrize("name", ["crazy-eights", "casino-21", "blackjack", "go-fish"])
def test_a_replay_is_the_game_that_was_simulated(name):
    game = machine.load(name)
    rules = referee_of(game).rules
    trial = Trial(rules, seat_bots(rules, 2, ["eager" if name == "crazy-eights" else "random"]), 3)
    for number in range(5):
        row = dict(zip(trial.columns, PythonEngine(trial).row(number), strict=True))
        lines, match = list(commands(trial, trial.seed_of(number))), game.new_match(trial.seed_of(number))
        assert all(match.send(line).accepted for line in lines)
        assert len(lines) == len(trial.opening) + row[MOVES] + len(trial.closing)


@needs_native
@pytest.mark.sweep
def test_a_game_of_the_bot_search_replays_as_native_code_played_it():
    rules = referee_of(machine.load("crazy-eights")).rules
    trial = Trial(rules, ("search:20", "random"), seed=1, max_moves=40)
    (tally,) = Simulator("native", 1).run([trial], 1).tallies
    words = [line.split()[0] for line in commands(trial, trial.seed_of(0))]
    assert len(words) == 1 + tally.sums[MOVES] > 10
    assert words.count("play-card") == tally.sums[Column(FIRED, "play")]
