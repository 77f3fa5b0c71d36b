"""Sets of house rules load cleanly and the same in any order, but for the two conflicts."""

import pytest
from rules.rules_support import CONFLICTS, EIGHTS, GAME_OF, LARGEST, PAIRS
from support import faults, sampled

import machine
from machine.base import bundled
from machine.base.faults import Faults
from machine.language.merge.layers import merge, merged_yaml
from machine.session.match import referee_of


def test_the_bundled_house_rules_are_those_listed_and_each_has_a_feature():
    features = {path.stem for path in (bundled.folder("features") / "house-rules").glob("*.feature")}
    assert set(bundled.house_rules()) == features == set(GAME_OF)


@pytest.mark.parametrize("rules", [*zip(GAME_OF), *sampled(PAIRS, 8), *LARGEST], ids="+".join)
def test_a_set_loads_with_no_warning(rules):
    assert referee_of(machine.load(GAME_OF[rules[0]], rules)).rules.warnings == ()


@pytest.mark.parametrize("rules", [*sampled(PAIRS, 8), *LARGEST], ids="+".join)
def test_the_order_of_a_set_makes_no_difference(rules):
    one, other = (merged_yaml(merge(GAME_OF[rules[0]], order, (), Faults())) for order in (rules, rules[::-1]))
    assert one == other


@pytest.mark.parametrize("pair", CONFLICTS, ids="+".join)
def test_a_conflict_is_named_in_any_order_and_company(pair):
    rest = [rule for rule in EIGHTS if not any(rule in conflict for conflict in CONFLICTS)]
    for rules in (pair, pair[::-1], (*rest, *pair)):
        (fault,) = faults("crazy-eights", rules)
        assert all(word in fault.problem for word in (*pair, "conflict"))
