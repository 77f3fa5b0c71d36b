"""How often the intervals of whole reports hold the truth, on samples of real games.

Each sample is drawn with replacement from a pool of games, so the pool's own figures are the exact truth.
"""

import random
from collections import Counter
from functools import cache

import pytest
from support import native_engine, needs_native, sampled

import machine
from machine.measure.simulate import report
from machine.measure.simulate.tally import PlainSheet, tally
from machine.measure.simulate.trial import Trial, seat_bots
from machine.session.match import referee_of

POOL, RUNS = 20_000, 200
pytestmark = needs_native


@cache
def pool(game, *house_rules):
    rules = referee_of(machine.load(game, house_rules)).rules
    trial = Trial(rules, seat_bots(rules, rules.min_players, []), 1)
    sheet = native_engine(trial).play(0, POOL)
    return trial, list(zip(*map(sheet.column, trial.columns.values()), strict=True))


def figures(found, path=()):
    """Each figure in a report that has an interval, by its path."""
    if isinstance(found, dict | list):
        for key, inner in found.items() if isinstance(found, dict) else enumerate(found):
            if str(key).endswith("ci95"):
                names = {
                    "ci95": ("difference", "mean", "rate", "win_rate"),
                    "draw_ci95": ("draw_rate",),
                    "shared_ci95": ("shared_rate",),
                }
                name = next(name for name in names.get(key, [key.removesuffix("_ci95")]) if name in found)
                yield (*path, name), (found[name], *inner)
            else:
                yield from figures(inner, (*path, key))


def measured(names, games):
    sides = [pool(*side) for side in names]
    trials = [trial for trial, _ in sides]
    tallies = tally(trials, [PlainSheet([rows[game] for game in games]) for _, rows in sides], 0)
    if len(sides) == 1:
        return dict(figures(report.summary(trials[0], tallies[0], "")))
    return dict(figures(report.comparison(trials, tallies, "")["differences"]))


@cache
def whole_pool(*sides):
    return measured(sides, range(POOL))


@pytest.mark.parametrize("games", sampled([1, 3, 6, 20, 100], 2))
@pytest.mark.parametrize(
    "sides",
    [
        [("crazy-eights",)],
        [("blackjack",)],
        [("crazy-eights",), ("crazy-eights", "no-wild-finish")],
        [("crazy-eights",), ("crazy-eights", "draw-two")],
    ],
    ids=["skewed lengths", "rare transitions", "a rare difference", "a common difference"],
)
def test_every_interval_holds_the_truth(sides, games):
    truths, rng, missed = whole_pool(*sides), random.Random(games), Counter()
    for _ in range(RUNS):
        for path, (value, low, high) in measured(sides, rng.choices(range(POOL), k=games)).items():
            assert low <= value <= high, path
            missed[path] += not low <= truths[path][0] <= high
    assert len(missed) > 15 and max(missed.values()) <= 0.07 * RUNS, missed.most_common(3)
