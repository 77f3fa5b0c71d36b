"""A report claims no more than its games show: of a figure that never varied, and of the largest of many changes."""

from collections import Counter

import pytest
from simulate.simulate_support import LOTTERY, data, invoked, trials
from support import write

from machine.measure.simulate import tables
from machine.measure.simulate.simulator import Simulator

FLAGS = ("--games", 50, "--engine", "python", "--jobs", 1, "--seed", 1)
SAME = "the same in all 50 games"


def row(printed, start):
    return next(line for line in (" ".join(line.split()) for line in printed.splitlines()) if line.startswith(start))


def test_a_mean_that_never_varied_has_no_interval(tmp_path):
    """The lottery's true mean gain is 0."""
    file = write(tmp_path, LOTTERY)
    printed = invoked("simulate", file, *FLAGS).stdout
    assert row(printed, "1 (random) payoff") == f"1 (random) payoff -1.0000 {SAME}"
    assert (row(printed, "mean"), row(printed, "go")) == (f"mean 1.00 {SAME}", f"go 1.000 {SAME}")
    assert row(printed, "1 (random) wins").endswith("0.00% to 8.89%")
    payoff = data("simulate", file, *FLAGS)["seats"][0]["payoff"]
    assert payoff == {"mean": -1, "ci95": [-1e15, 1e15], "unbounded": ["low", "high"], "same_in": {"games": 50}}


def test_nor_has_it_in_a_sweep_or_a_comparison(tmp_path):
    file = write(tmp_path, LOTTERY)
    assert f"-2.0000 ({SAME})" in invoked("sweep", file, "--vary", "price=1,2", *FLAGS).stdout
    printed = invoked("compare", file, "--set", "price=2", *FLAGS).stdout
    assert row(printed, "1 payoff") == f"1 payoff -1.0000 -2.0000 -1.0000 {SAME} lower in each"
    printed = invoked("compare", file, "--set", "prize=1", *FLAGS).stdout
    assert row(printed, "1 payoff").endswith(f"{SAME} no change seen")
    change = data("compare", file, "--set", "prize=1", *FLAGS)["differences"]["seats"][0]["payoff"]
    assert change["ci95"][0] < -1 and change["unbounded"] == ["low", "high"]


def test_deals_may_agree_where_games_do_not(turn_up):
    """The cards alone decide, so each bot wins one game of each deal."""
    found = data("simulate", turn_up(), "--bots", "bold,shy", "--rotate", *FLAGS)
    assert found["bots"][0]["payoff"]["same_in"] == {"deals": 25}
    assert found["moves"]["same_in"] == {"games": 50}
    assert "same_in" not in found["seats"][0]["payoff"]


def test_a_change_that_stands_out_only_alone_is_not_a_finding(turn_up):
    """In B a four, which a quarter of the games have, loses for seat 1. A few games hint at that, and more show it."""
    sides = trials(turn_up(), turn_up("options: {lucky: [3H]}"))
    reports = (Simulator("python", 1).run(sides, games).comparison() for games in range(20, 200, 10))
    hinted = next(one for one in reports if not one["differences"]["seats"][0]["win_rate"]["within_chance"])
    assert not hinted["differences"]["seats"][0]["win_rate"]["significant"]
    printed = tables.comparison(hinted, "AB", [str, str])
    assert row(printed, "1 wins").endswith("perhaps lower") and "`perhaps` marks" in printed
    assert "Seat: 1 wins" not in tables.impact(hinted, "A", str)
    shown = Simulator("python", 1).run(sides, 200).comparison()
    assert row(tables.comparison(shown, "AB", [str, str]), "1 wins").endswith("% lower")
    assert "1 wins" in tables.impact(shown, "A", str)


@pytest.mark.sweep
def test_of_many_figures_that_did_not_change_one_seldom_seems_to(turn_up):
    """B shuffles once more, so its games are others of the same kind. Each of 13 measures watches one card."""
    cards = [f"{rank}H" for rank in ("A", *range(2, 11), *"JQK")]
    measures = ", ".join(f"low {card}: 'any(stock[n] == {card} for n in [1, 2, 3, 4, 5, 6])'" for card in cards)
    text = f"decks: {{four: [{', '.join(cards)}]}}\nvalues: {{up: 0}}\nsimulation: {{measures: {{{measures}}}}}\n"
    again = 'transitions: {start: {do: [new_game(n), "fill(stock, four)", shuffle(stock), shuffle(stock)]}}'
    files, wrong = (turn_up(text), turn_up(text + again)), Counter()
    for seed in range(60):
        changes = Simulator("python", 1).run(trials(*files, seed=seed), 100).comparison()["differences"]["measures"]
        wrong["alone"] += not all(change["within_chance"] for change in changes.values())
        wrong["together"] += any(change["significant"] for change in changes.values())
    assert wrong["together"] <= 3 < wrong["alone"], wrong
