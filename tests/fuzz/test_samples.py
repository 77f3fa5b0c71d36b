"""Samples deep in every game. `SAMPLE_POSITIONS` says how many positions a game; `-s` prints how far they mix."""

import os
from statistics import mean, stdev

import pytest
from bots.bots_support import GAMES, by_chance, hidden, likenesses, played

POSITIONS = int(os.environ.get("SAMPLE_POSITIONS", "6"))
DEPTHS = (10, 20, 30, 40, 60, 90)
pytestmark = [] if "SAMPLE_POSITIONS" in os.environ else [pytest.mark.sweep]


@pytest.mark.parametrize("name", GAMES)
def test_the_truth_ranks_like_any_other_sample(name):
    matches = [played(name, DEPTHS[seed % len(DEPTHS)], seed) for seed in range(POSITIONS)]
    to_truth, to_another = zip(*(likenesses(match, 1, 2 * seed) for seed, match in enumerate(matches)), strict=True)
    excess = [one - other for one, other in zip(to_truth, to_another, strict=True)]
    blind, error = mean(by_chance(hidden(match, 1)) for match in matches), stdev(excess) / POSITIONS**0.5
    print(f"\n| {name} | {blind:.0%} | {mean(to_another):.0%} | {mean(to_truth):.0%} | ±{error:.0%} |")
    assert mean(excess) <= 4 * error + 0.02
