"""Large seeded runs against known figures. Each may stray by four standard errors of both sides.

The figures were measured with an independent simulator, which is not in this repository. The last number given to
`near` is how many games that played; the first after the figure is one game's standard deviation.
"""

from math import sqrt

import pytest
from native.native_support import trial_of

from machine.measure.simulate import batches, report
from machine.measure.simulate.native_engine import NativeEngine


def simulated(rules, bots, games):
    engine = NativeEngine(trial := trial_of(rules, bots, max_moves=100_000))
    (tally,) = batches.totals(batches.LocalPool([trial], [engine], batches.tallied, 1, games), games)
    assert engine.reasons.total() == 0
    return report.summary(trial, tally, engine.name)


def near(expected, deviation, *games):
    return pytest.approx(expected, abs=4 * deviation * sqrt(sum(1 / count for count in games)))


def test_two_eager_players():
    found = simulated("crazy-eights", "eager,eager", 400_000)
    assert found["moves"]["mean"] == near(70.86, 62.9, 400_000, 5e6)
    assert found["seats"][0]["win_rate"] == near(0.5086, 0.5, 400_000, 5e6)
    low, high = found["moves"]["ci95"]
    assert (high - low) / 2 == pytest.approx(1.96 * 62.9 / sqrt(400_000), rel=0.02)


def test_four_eager_players():
    found = simulated("crazy-eights", "eager,eager,eager,eager", 400_000)
    assert found["moves"]["mean"] == near(87.23, 63, 400_000, 5e6)
    assert [seat["win_rate"] for seat in found["seats"]] == near([0.2662, 0.2563, 0.2442, 0.2333], 0.44, 400_000, 5e6)


def test_two_random_players():
    assert simulated("crazy-eights", "random,random", 30_000)["moves"]["mean"] == near(961, 960, 30_000, 300_000)


def test_casino():
    (seat,) = simulated("casino-21", "random", 2_000_000)["seats"]
    assert seat["win_rate"] == near(0.4410, 0.5, 2e6, 1e8)
    assert seat["draw_rate"] == near(0.1181, 0.33, 2e6, 1e8)
    assert seat["payoff"]["mean"] == near(0, 0.94, 2e6)


@pytest.mark.parametrize("bots", ["careful,eager", "eager,careful"])
def test_careful_clearly_beats_eager_from_either_seat(bots):
    seats = simulated("crazy-eights", bots, 50_000)["seats"]
    assert next(seat for seat in seats if seat["bot"] == "careful")["ci95"][0] > 0.6
