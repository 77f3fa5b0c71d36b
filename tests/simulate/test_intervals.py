"""The intervals, against published figures and against how often they hold a known truth."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb, inf, sqrt

import pytest

from machine.measure.simulate import intervals

MEDIAN, P95 = Fraction(1, 2), Fraction(95, 100)
SIZES = [*range(1, 31), 50, 100, 300]
CHANCES = [0.0005, 0.002, 0.005, *(percent / 100 for percent in range(1, 100, 3))]


@cache
def binomial(games, chance):
    return [comb(games, count) * chance**count * (1 - chance) ** (games - count) for count in range(games + 1)]


def worst_coverage(found, truth):
    """Exact, from the binomial law: `found` holds the interval for each count, and `truth` takes the chance."""
    return min(
        sum(
            weight
            for weight, (_, low, high, *_) in zip(binomial(len(found) - 1, chance), found, strict=True)
            if low <= truth(chance) <= high
        )
        for chance in CHANCES
    )


def test_a_rate_has_wilsons_interval_with_the_continuity_correction():
    """Newcombe's examples (Statistics in Medicine 17, 1998)."""
    assert intervals.rate(81, 263)[1:3] == pytest.approx((0.2535, 0.3682), abs=1e-4)
    assert intervals.rate(0, 20)[:3] == pytest.approx((0, 0, 0.2005), abs=1e-4)
    assert intervals.rate(1, 29)[1:3] == pytest.approx((0.0018, 0.1963), abs=1e-4)


@pytest.mark.parametrize("games", SIZES)
def test_a_rates_interval_holds_the_truth(games):
    found = [intervals.rate(count, games) for count in range(games + 1)]
    assert worst_coverage(found, lambda chance: chance) >= 0.93


@pytest.mark.parametrize(
    ("usual", "other", "size", "bounds"),
    [(-1, 1, 1, (-1, 1)), (-1, 3, 3, (-3, 3)), (0, 1, 1, (0, inf)), (0, 1, 1, (-1, 1)), (0, -2, 1, (-inf, inf))],
    ids=["payoff of two", "payoff of four", "transition", "change of a rate", "change of a bet's payoff"],
)
def test_the_mean_of_two_values_holds_the_truth(usual, other, size, bounds):
    for games in SIZES:
        samples = [+Counter({usual: games - count, other: count}) for count in range(games + 1)]
        found = [intervals.mean(sample, size, *bounds) for sample in samples]
        assert worst_coverage(found, lambda chance: usual + (other - usual) * chance) >= 0.93, games


@pytest.mark.parametrize("games", [1, 2, 5, 8, 20, 100, 500])
@pytest.mark.parametrize(
    "weights",
    [
        {moves: 0.985**moves for moves in range(1, 900)},
        {moves: moves**-2.5 for moves in range(1, 60)},
        {0: 960, 1: 20, 2: 12, 3: 8},
        {52: 995, 104: 5},
    ],
    ids=["geometric", "heavy tail", "rare bursts", "nearly constant"],
)
def test_a_skewed_mean_holds_the_truth(weights, games):
    rng, held = random.Random(games), 0
    truth = sum(value * weight for value, weight in weights.items()) / sum(weights.values())
    pool = rng.choices(list(weights), list(weights.values()), k=400 * games)
    for start in range(0, len(pool), games):
        counts = Counter(pool[start : start + games])
        _, low, high, *_ = intervals.mean(counts, max(1, intervals.usual_size(counts)), 0)
        held += low <= truth <= high
    assert held >= 0.93 * 400


def test_with_many_games_a_mean_has_the_usual_margin():
    """A die's variance is 35/12."""
    value, low, high, *_ = intervals.mean(dict.fromkeys(range(1, 7), 10_000), 4)
    assert (value - low, high - value) == pytest.approx([1.96 * sqrt(35 / 12 / 60_000)] * 2, rel=0.01)


def test_huge_values_lose_no_precision():
    _, low, high, *_ = intervals.mean({10**15 - 100: 5000, 10**15 + 100: 5000}, 1)
    assert high - low == pytest.approx(2 * 1.96, abs=0.3)


def test_quantiles():
    """Of 100 values, tables of the binomial law give the 40th and the 61st for the median."""
    hundred = Counter(range(1, 101))
    assert intervals.quantile(hundred, MEDIAN)[:3] == (50, 40, 61)
    assert intervals.quantile(hundred, P95).value == 95
    assert intervals.quantile({7: 1}, MEDIAN) == (7, -inf, inf, True, True, None)


@pytest.mark.parametrize("share", [MEDIAN, P95])
def test_a_quantiles_interval_holds_the_truth(share):
    """The values are their own ranks, and how many of them lie below the true quantile is binomial."""
    for games in [*range(1, 200), 500]:
        _, low, high, *_ = intervals.quantile(Counter(range(1, games + 1)), share)
        weights = binomial(games, float(share))
        assert sum(weight for below, weight in enumerate(weights) if low <= below < high) >= 0.93, games
