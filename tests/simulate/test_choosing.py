"""How a bot picks among its moves."""

from collections import Counter
from dataclasses import replace

import pytest
from support import variant

import machine
from machine.play.notation import write_move
from machine.play.scripted import choose
from machine.session.match import referee_of, state_of


def choices(game, lines, strategies, times=600):
    match = game.new_match(seed=1)
    assert all(match.send(line).accepted for line in lines)
    referee, state = referee_of(game), state_of(match)
    picked = (choose(referee, replace(state, bot_rng=stream), strategies) for stream in range(times))
    return Counter(write_move(referee.rules, state, choice.move) for choice in picked)


@pytest.mark.parametrize(
    ("strategy", "moves"),
    [("random", {"play-card JC", "play-card 8S", "draw-card"}), ("eager", {"play-card JC", "play-card 8S"})],
)
def test_a_bot_is_uniform_over_its_best_moves(strategy, moves):
    counts = choices(machine.load(), ["start-game 2 testDeck false"], {0: strategy})
    assert counts.keys() == moves
    assert all(count == pytest.approx(600 / len(moves), abs=45) for count in counts.values())


def test_a_bot_sends_only_its_own_commands_and_bets_only_when_it_has_no_other_move():
    game, table = machine.load("casino-21"), ["add-player a Ann 50", "add-player b Bob 50", "place-bet b 5"]
    assert choices(game, table, {0: "random"}, 5) == {"place-bet a 10": 5}
    assert choices(game, table, {0: "random", 1: "random"}, 5) == {"deal-player b": 5}


def test_all_the_scores_of_a_choice_share_one_limit_of_steps(tmp_path):
    score = "sum(sum(1 for b in numbers(1, 1000)) for a in numbers(1, 1000))"  # just over half of it, for each of two
    game = machine.load(variant(tmp_path, f"strategies:\n  eager:\n    play-card: {score}"))
    with pytest.raises(machine.RuleError, match="2,000,000 steps"):
        choices(game, ["start-game 2 testDeck false"], {0: "eager"}, 1)
