"""Every poker hand and every cribbage hand, through the rule files' own expressions, against the published counts.

The native engine compiles the expression, and a loop that is written here gives it each hand in turn.
"""

from array import array
from contextlib import ExitStack
from math import comb

import pytest
from native.native_support import trial_of
from support import variant

from machine.base import limits
from machine.native.build import Build
from machine.native.compiler import compiled
from machine.native.core import Blueprint
from machine.native.layout import STEPS, Specialisation
from machine.native.operands import Word

DECK = 52


def tallied(rules, expression, with_a_starter):
    """How many hands give each value. `a` to `d` are four cards in any order, and `e` a fifth, or else a starter."""
    trial = trial_of(
        rules(f"values:\n  rated(card a, card b, card c, card d, card e): {expression}\n"), "random,random"
    )
    rated = trial.rules.definitions["rated"]

    def write(core):
        code = core.scope.code
        with code.function("tally", "rows"), ExitStack() as loops:
            for card, first in zip("abcd", ("0", "a + 1", "b + 1", "c + 1"), strict=True):
                loops.enter_context(code.block(f"for {card} in range({first}, {DECK})"))
            loops.enter_context(code.block(f"for e in range({0 if with_a_starter else 'd + 1'}, {DECK})"))
            loops.enter_context(code.block("if (e != a) & (e != b) & (e != c) & (e != d)"))
            code.line(f"s[{STEPS}] = {limits.STEPS}")
            value = core.scope.inside(rated.parameters, map(Word, "abcde")).once(rated.body)
            code.line(f"rows[{value}] += 1")

    build, counts = (
        Build(Blueprint(trial.rules, 2, ()), Specialisation(DECK, different=True), write, ["tally"], compiled),
        array("q", [0] * 1000),
    )
    build.functions["tally"](build.words, counts)
    return {value: count for value, count in enumerate(counts) if count}


def test_all_five_card_poker_hands(tmp_path):
    counts = tallied(lambda text: variant(tmp_path, text, base="texas-holdem"), "worth([a, b, c, d, e])[1]", False)
    assert counts == dict(enumerate([1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40], 1))


def test_all_cribbage_hands(tmp_path):
    counts = tallied(lambda text: variant(tmp_path, text, base="cribbage"), "hand_value([a, b, c, d], e, false)", True)
    assert sum(counts.values()) == comb(DECK, 4) * 48 == 12_994_800
    assert set(range(30)) - set(counts) == {19, 25, 26, 27}
    assert [counts[points] for points in (0, 2, 28, 29)] == [1_009_008, 2_813_796, 76, 4]
    assert sum(points * count for points, count in counts.items()) / 12_994_800 == pytest.approx(4.769152, abs=5e-7)
