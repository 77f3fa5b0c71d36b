"""`--rotate`, and the figures of each bot."""

import random
import shlex
from collections import Counter
from dataclasses import replace

import pytest
from simulate.simulate_support import data, invoked, trials
from support import native_engine, needs_native

from machine.measure.simulate import report
from machine.measure.simulate.python_engine import Stopped
from machine.measure.simulate.simulator import Simulator
from machine.measure.simulate.tally import PlainSheet, tally

PYTHON = Simulator("python", 1)
BOLD_WINS_ON_A_FOUR = "transitions: {settle: {do: win(seat(2) if up == 4 and seat(2).call == 1 else seat(1))}}"


@pytest.mark.parametrize(
    ("bots", "seatings"),
    [
        ("bold shy shy", ["bold shy shy", "shy bold shy", "shy shy bold"]),
        ("bold shy bold shy", ["bold shy bold shy", "shy bold shy bold"]),
        ("shy", ["shy shy"]),
    ],
)
def test_no_seating_is_played_twice(turn_up, bots, seatings):
    (trial,) = trials(turn_up(), bots=bots, rotate=True)
    assert [" ".join(seating.bots) for seating in trial.seatings] == seatings


def test_it_is_the_sum_of_a_run_for_each_seating(turn_up):
    file = turn_up(BOLD_WINS_ON_A_FOUR)
    found = PYTHON.run(trials(file, bots="bold shy random", rotate=True), 100).summary()
    assert (found["games"], found["deals"]) == (102, 34)
    orders = ("bold shy random", "random bold shy", "shy random bold")
    apart = [PYTHON.run(trials(file, bots=bots), 34).summary() for bots in orders]
    seats = [seat for one in apart for seat in one["seats"]]
    assert [seat["wins"] for seat in found["seats"]] == [sum(seat["wins"] for seat in seats[n::3]) for n in range(3)]
    assert [bot["bot"] for bot in found["bots"]] == ["bold", "shy", "random"]
    for bot in found["bots"]:
        theirs = [seat for seat in seats if seat["bot"] == bot["bot"]]
        assert bot["win_rate"] == pytest.approx(sum(seat["wins"] for seat in theirs) / 102)
        assert bot["payoff"]["mean"] == pytest.approx(sum(seat["payoff"]["mean"] for seat in theirs) / 3)
    assert found["measures"]["up"]["counts"] == {up: 3 * n for up, n in apart[0]["measures"]["up"]["counts"].items()}


def test_luck_of_the_deal_cancels_for_the_bots_and_is_not_counted_twice_for_the_seats(turn_up):
    """The cards alone decide, so each bot wins one game of each deal, and a seat's two games are the same game."""
    found = PYTHON.run(trials(turn_up(), bots="bold shy", rotate=True), 800).summary()
    alone = PYTHON.run(trials(turn_up(), bots="bold shy"), 400).summary()
    for bot in found["bots"]:
        assert bot["win_rate"] == 0.5 and 0.49 < bot["ci95"][0] < 0.5 < bot["ci95"][1] < 0.51
    assert found["seats"][0]["ci95"] == pytest.approx(alone["seats"][0]["ci95"], abs=0.002)
    assert found["measures"]["up"]["ci95"] == pytest.approx(alone["measures"]["up"]["ci95"])


def test_without_rotation_a_bot_is_its_seat_and_one_for_all_is_every_seat(simulator, turn_up):
    found = simulator.run(trials(turn_up(), bots="shy bold shy"), 40).summary()
    assert found["bots"] == [
        {key: seat[key] for key in ("bot", "win_rate", "ci95", "shared_rate", "shared_ci95", "payoff")}
        for seat in found["seats"]
    ]
    (bot,) = simulator.run(trials(turn_up(), bots="bold", players=4), 40).summary()["bots"]
    assert (bot["bot"], bot["win_rate"], bot["payoff"]["mean"]) == ("bold", 0.25, 0)


def test_a_comparison_follows_the_bots_round_the_table(turn_up):
    """In B the bold bot also wins from seat 2 on a four, which is a quarter of half its games."""
    sides = trials(
        turn_up("transitions: {settle: {do: win(seat(1))}}"), turn_up(BOLD_WINS_ON_A_FOUR), bots="bold shy", rotate=True
    )
    found = PYTHON.run(sides, 400).comparison()
    fours = found["a"]["measures"]["up"]["counts"]["4"] // 2
    bold, shy = (bot["win_rate"] for bot in found["differences"]["bots"])
    assert bold["difference"] == -shy["difference"] == fours / 400 and found["games_differing"] == fours
    assert 0 < bold["ci95"][0] < 1 / 8 < bold["ci95"][1]


def test_sides_with_different_bots_play_as_many_games(turn_up):
    flags = ("--bots", "shy", "--bots-b", "bold,shy,shy", "--rotate", "--games", 9, "--engine", "python")
    found = data("compare", turn_up(), *flags)
    assert [(found[side]["games"], found[side]["deals"], len(found[side]["bots"])) for side in "ab"] == [
        (9, 3, 1),
        (9, 3, 3),
    ]
    assert found["differences"]["transitions"]["high"]["difference"] == 1 and found["differences"]["bots"] == []


def test_an_unfinished_game_is_replayed_as_the_bots_sat(turn_up):
    file = turn_up("transitions: {settle: {when: said >= 2 and seat(2).call == 0}}")
    flags = ("--bots", "bold,shy", "--rotate", "--games", 4, "--max-moves", 6, "--engine", "python")
    printed = invoked("simulate", file, *flags).stdout
    assert "4 games on 2 deals" in printed and "2 games did not finish" in printed and "bold wins" in printed
    command = shlex.split(printed.rpartition("with: ")[2].partition(" | ")[0])
    assert invoked(*command[1:]).stdout.split("\n")[1:-1] == ["low", "high"] * 3


def test_the_first_deal_to_fail_is_reported_with_its_seating(turn_up):
    """Seating 1 fails on one card and seating 2 on the others, so the very first deal fails in one of them."""
    file = turn_up("simulation:\n  measures:\n    bad: 1 // (0 if (up == 4) == (seat(1).call == 1) else 1)")
    (first,) = PYTHON.run(trials(turn_up()), 1).summary()["measures"]["up"]["counts"]
    with pytest.raises(Stopped, match=f"in game 1,.* sat as {'bold,shy' if first == '4' else 'shy,bold'}"):
        PYTHON.run(trials(file, bots="bold shy", rotate=True), 50)


@needs_native
def test_the_figures_depend_on_neither_the_engine_nor_the_jobs(turn_up):
    sides = trials(turn_up(), turn_up(BOLD_WINS_ON_A_FOUR), bots="bold random shy", rotate=True)
    native, python = (Simulator(engine, jobs).run(sides, 150) for engine, jobs in (("native", 2), ("python", 1)))
    assert native.tallies == python.tallies


@needs_native
def test_the_intervals_hold_the_truth_though_games_share_their_deal():
    """Deals are drawn with replacement from a pool, whose own figures are thus the truth.

    A deal's two games are the very same, so intervals that took games as independent would be 1.4 times too narrow.
    """
    trial, rng, missed, runs = replace(trials("crazy-eights")[0], rotations=2), random.Random(1), Counter(), 200
    pools = [native_engine(seating).play(0, 2000).rows for seating in trial.seatings]

    def figures(chosen):
        (totals,) = tally([trial], [PlainSheet([pool[deal] for deal in chosen]) for pool in pools], 0)
        found = report.summary(trial, totals, "")
        moves, seat = found["moves"], found["seats"][0]
        return {
            "mean": (moves["mean"], *moves["ci95"]),
            "finished": (found["finished_moves"]["mean"], *found["finished_moves"]["ci95"]),
            "median": (moves["median"], *moves["median_ci95"]),
            "wins": (seat["win_rate"], *seat["ci95"]),
            "payoff": (seat["payoff"]["mean"], *seat["payoff"]["ci95"]),
        }

    truths = figures(range(2000))
    for _ in range(runs):
        for name, (_, low, high) in figures(rng.choices(range(2000), k=30)).items():
            missed[name] += not low <= truths[name][0] <= high
    assert max(missed.values()) <= 0.07 * runs, missed
