"""The intervals, against textbook figures and against how often they hold the truth."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from machine.simulate import intervals


def sums(values):
    return sum(values), sum(value * value for value in values), len(values)


@pytest.mark.parametrize(("games", "student"), [(2, 12.706), (5, 2.776), (6, 2.571), (11, 2.228), (121, 1.980)])
def test_a_mean_has_students_interval(games, student):
    values = [0] * (games - 1) + [games]  # the mean is 1, and so is its standard error
    assert intervals.mean(*sums(values)) == pytest.approx((1, 1 - student, 1 + student), abs=1e-3)


def test_huge_sums_lose_no_precision():
    _, low, high = intervals.mean(*sums([10**15 - 1, 10**15 + 1] * 2))
    assert high - low == pytest.approx(2 * 3.182 / 3**0.5, abs=0.2)


def test_wilsons_interval():
    assert intervals.rate(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert intervals.rate(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert intervals.rate(20, 20) == pytest.approx((1, 0.8389, 1), abs=1e-4)


def test_quantiles():
    hundred = Counter(range(1, 101))
    assert intervals.quantile(hundred, Fraction(1, 2)) == (50, 40, 61)
    assert intervals.quantile(hundred, Fraction(95, 100)).value == 95
    assert intervals.quantile({7: 1}, Fraction(1, 2)) == (7, 7, 7)


@pytest.mark.parametrize(("games", "differing"), [(1, 1), (3, 1), (10, 0.5), (1000, 0.004), (300, 0.5)])
def test_chance_alone_is_seldom_called_a_difference(games, differing):
    luck = random.Random(games)
    called = 0
    for _ in range(1000):
        differences = luck.choices((-1, 0, 1), (differing / 2, 1 - differing, differing / 2), k=games)
        _, low, high = intervals.mean_difference(*sums(differences))
        called += not low <= 0 <= high
    assert called <= 65
