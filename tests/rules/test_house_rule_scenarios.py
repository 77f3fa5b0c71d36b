"""Each house rule's scenarios pass alone, and with other rules in force unless a tag says that one changes them."""

import pytest
from rules.rules_support import GAME_OF, LARGEST
from support import sampled

from machine.acceptance.spec.features import read_features
from machine.acceptance.spec.games import GameCache
from machine.acceptance.spec.results import Verdict
from machine.acceptance.spec.runner import run_inside
from machine.base import bundled
from machine.base.faults import Faults
from machine.session.loading import Ruleset

UNLESS = "unless-"
# Most scenarios play from two cards, which this rule punishes. It meets the others in `together/` and in the model.
ALOOF = {"last-card"}


def scenarios_of(rule):
    faults = Faults()
    scenarios = read_features([bundled.folder("features") / "house-rules" / f"{rule}.feature"], faults)
    assert scenarios
    assert not faults.errors
    return scenarios


def changed_by(scenario):
    return {tag.removeprefix(UNLESS) for tag in scenario.tags if tag.startswith(UNLESS)}


def failures(scenarios, company):
    results = run_inside(scenarios, GameCache(Ruleset(house_rules=tuple(company))), varied=False)
    return [f"{one.check.at} with {company}: {one.failure}" for one in results if one.verdict != Verdict.PASSED]


@pytest.mark.parametrize("rule", GAME_OF)
def test_scenarios_pass_alone(rule):
    assert failures(scenarios_of(rule), []) == []


@pytest.mark.parametrize("rule", sampled(GAME_OF, 3))
def test_scenarios_pass_in_the_largest_companies(rule):
    groups = {}
    for scenario in scenarios_of(rule):
        for rules in LARGEST:
            if rule in rules:
                groups.setdefault(frozenset(rules) - changed_by(scenario) - (ALOOF - {rule}), []).append(scenario)
    assert [failure for company, group in groups.items() for failure in failures(group, sorted(company))] == []


def test_no_scenario_is_excused_from_a_rule_that_leaves_it_alone():
    excuses = [(rule, one, other) for rule in GAME_OF for one in scenarios_of(rule) for other in changed_by(one)]
    assert excuses
    for rule, scenario, other in excuses:
        assert GAME_OF[other] == GAME_OF[rule]
        assert failures([scenario], [other]), (scenario.name, other)
