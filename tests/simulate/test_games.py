"""What a simulated game is, on small games whose outcome can be worked out by hand."""

import pytest
from support import native_engine, needs_native, write

from machine import load
from machine.measure.simulate import batches, report
from machine.measure.simulate.python_engine import PythonEngine
from machine.measure.simulate.trial import Trial
from machine.session.match import referee_of

COUNTING = """
players: {min: 1, max: 4}
options: {last: 5, prize: 3, ante: 2}
variables: {count: 0}
commands: {start: {by: table, takes: {n: number}}, step: {}, idle: {}}
phases: {setup: {}, turn: {}, over: {ending: true}}
transitions:
  start: {from: setup, command: start, do: new_game(n), to: turn}
  finish: {from: turn, when: count == last, do: win(player.previous), to: over}
  step: {from: turn, command: step, do: [count += 1, next_player()]}
  idle: {from: turn, command: idle}
strategies: {brisk: {step: 1}, lazy: {idle: 1}}
simulation: {opening: "start {players}"}
"""
BETTING = "simulation: {stake: ante, gain: prize * (2 - player.seat)}"


@pytest.fixture(params=[PythonEngine, pytest.param(native_engine, marks=needs_native)])
def played(request, tmp_path):
    write(tmp_path, COUNTING, "counting.yaml")

    def played(bots, *changes, games=40, max_moves=50):
        files = [
            write(tmp_path, f"extends: counting.yaml\n{text}", f"{n}.yaml") for n, text in enumerate(changes or [""])
        ]
        trials = [Trial(referee_of(load(file)).rules, tuple(bots.split(",")), 1, max_moves) for file in files]
        engines = [request.param(trial) for trial in trials]
        tallies = batches.totals(batches.LocalPool(trials, engines, batches.tallied, 1, games), games)
        if len(trials) == 2:
            return report.comparison(trials, tallies, "")["differences"]
        return report.summary(trials[0], tallies[0], "")

    return played


def of_seats(found, key):
    return [seat["payoff"]["mean"] if key == "payoff" else seat[key] for seat in found["seats"]]


def test_moves_leave_out_the_setting_up_and_transitions_do_not(played):
    found = played("brisk,brisk")
    assert (found["moves"]["total"], found["moves"]["median"], found["moves"]["median_ci95"]) == (200, 5, [5, 5])
    fired = {name: one["mean"] for name, one in found["transitions"].items()}
    assert fired == {"start": 1, "finish": 1, "step": 5, "idle": 0}
    assert (found["endings"], of_seats(found, "wins"), of_seats(found, "payoff")) == ({"over": 40}, [40, 0], [1, -1])


def test_each_loser_pays_each_winner(played):
    found = played("brisk,brisk,brisk", "transitions: {finish: {do: [win(seat(1)), win(seat(3))]}}")
    assert (of_seats(found, "wins"), of_seats(found, "payoff")) == ([40, 0, 40], [1, -2, 1])


def test_a_lone_players_payoff_lies_within_its_interval(played):
    (seat,) = played("brisk")["seats"]
    assert seat["payoff"]["mean"] == 1
    assert 0 < seat["payoff"]["ci95"][0] < seat["payoff"]["ci95"][1] == 1


def test_no_winner_is_a_draw(played):
    found = played("brisk,brisk", "transitions: {finish: {do: reverse()}}")
    assert (of_seats(found, "draws"), of_seats(found, "payoff")) == ([40, 40], [0, 0])


def test_a_bets_payoff_is_its_gain_over_the_stake(played):
    found = played("brisk,brisk,brisk", BETTING)
    assert of_seats(found, "payoff") == [1.5, 0, -1.5]
    assert (of_seats(found, "wins"), of_seats(found, "draws")) == ([40, 0, 0], [0, 40, 0])


def test_gains_at_the_limit_do_not_wrap(played):
    found = played("brisk", BETTING + "\noptions: {prize: 1000000000000000}")
    payoff = found["seats"][0]["payoff"]
    assert 0 < payoff["mean"] == 5e14 <= payoff["ci95"][1]


def test_a_seat_keeps_its_bot_and_its_wins_when_another_leaves(played):
    change = "transitions: {out: {from: turn, when: count == 1 and len(players) == 3, do: leave(seat(1))}}"
    assert of_seats(played("brisk,brisk,brisk", change), "wins") == [0, 0, 40]
    assert played("brisk,brisk,lazy", change)["unfinished"] == 40


def test_bots_that_loop_are_unfinished(played):
    found = played("brisk,lazy")
    assert (found["unfinished"], found["endings"], found["moves"]["mean"]) == (40, {}, 50)
    assert of_seats(found, "wins") == of_seats(found, "draws") == of_seats(found, "payoff") == [0, 0]


def test_a_game_may_end_on_the_last_move_allowed(played):
    assert [played("brisk", max_moves=limit)["unfinished"] for limit in (5, 4)] == [0, 40]


STUCK = "transitions: {step: {require: {early: count < 2}}, idle: {require: {never: count < 0}}}\n"


def test_a_game_in_which_nobody_can_move_is_unfinished(played):
    found = played("brisk", STUCK)
    assert (found["unfinished"], found["moves"]["mean"]) == (40, 2)


@pytest.mark.parametrize(("phase", "endings"), [("turn", {"closed": 40}), ("setup", {})])
def test_closing_finishes_it_if_the_phase_takes_that_command(played, phase, endings):
    change = STUCK.replace("{step", f"{{close: {{from: {phase}, command: close}}, step")
    found = played("brisk", change + "commands: {close: {by: table}}\nsimulation: {closing: close}")
    assert (found["endings"], found["unfinished"]) == (endings, 0 if endings else 40)


def test_games_that_all_agree_do_not_prove_that_the_rules_do(played):
    change = played("random,random", "", "")["moves"]["mean"]
    assert (change["difference"], change["games_differing"], change["within_chance"]) == (0, 0, True)
    assert change["ci95"][0] < 0 < change["ci95"][1]


def test_a_difference_is_taken_game_by_game(played):
    """One more step takes two moves on average, with a variance of 2; the games' own variance is 10 and 12."""
    change = played("random", "", "options: {last: 6}", games=800)["moves"]["mean"]
    low, high = change["ci95"]
    assert change["difference"] == pytest.approx(2, abs=0.2) and not change["within_chance"]
    assert (high - low) / 2 == pytest.approx(1.96 * (2 / 800) ** 0.5, rel=0.25)


def test_the_sides_may_have_different_stakes_and_transitions(played):
    found = played(
        "brisk", BETTING, BETTING + "\noptions: {ante: 6}\ntransitions: {idle: remove}\nstrategies: {lazy: remove}"
    )
    payoff = found["seats"][0]["payoff"]
    assert (payoff["a"], payoff["b"], payoff["difference"], payoff["within_chance"]) == (1.5, 0.5, -1, False)
    assert found["transitions"]["idle"]["within_chance"]


def test_a_transition_that_one_side_lacks_never_fires_there(played):
    extra = "transitions: {more: {from: turn, when: count == 2, do: count += 1}}"
    for changes, difference in ((("", extra), 1), ((extra, ""), -1)):
        more = played("brisk", *changes)["transitions"]["more"]
        assert (more["difference"], more["games_differing"], more["within_chance"]) == (difference, 40, False)


def test_the_mean_of_the_finished_games_does_not_depend_on_the_limit(played):
    """A game is stuck in a loop unless its first move is the one step that it needs."""
    trap = "options: {last: 1}\ntransitions: {idle: {do: count += 2}}"
    for limit in (20, 50):
        found = played("random", trap, max_moves=limit)
        looping = found["unfinished"]
        assert 10 < looping < 40 and len(set(found["unfinished_seeds"])) == 10
        assert (found["finished_moves"]["mean"], found["moves"]["total"]) == (1, looping * limit + 40 - looping)


def test_a_length_cut_short_by_the_limit_has_no_upper_bound(played):
    found = played("lazy", games=100)
    assert (found["moves"]["p95_ci95"], found["moves"]["p95_unbounded"]) == ([50, 50], ["high"])
    assert found["finished_moves"] is None
