"""What the first release did, every later one does. `observe.py` says how the expected values were obtained.

If one of these fails, mend the product: the pins and the stored files are never rewritten.
"""

import json

import pytest
from released.observe import HERE, after_loading, cardmachine, game_of, keys, names, report, seeded_games, totals
from support import needs_native, sampled

import machine

PINS = json.loads((HERE / "pins.json").read_text(encoding="utf-8"))
NATIVE = [
    "simulate crazy-eights --bots careful",
    "simulate casino-21 --bots random",
    "simulate blackjack --bots basic",
    "simulate go-fish --bots careful",
    "simulate hearts --bots careful",
    "simulate choose-suit --bots careful,eager,random",
]


@pytest.mark.parametrize("game", PINS["games"])
def test_a_seed_gives_the_same_game_by_name_and_from_a_copy(game):
    assert seeded_games(game, game) == PINS["games"][game]
    assert seeded_games(game, HERE / "rules" / f"{game}.yaml") == PINS["games"][game]


@pytest.mark.parametrize("rule", sampled(PINS["house rules"], 4))
def test_a_house_rule_and_its_copy_suit_the_game_and_its_copy(rule):
    copy = HERE / "rules" / "house-rules" / f"{rule}.yaml"
    game = game_of(copy)
    for rules, house_rule in ((game, rule), (game, copy), (HERE / "rules" / f"{game}.yaml", rule)):
        assert seeded_games(game, rules, [house_rule]) == PINS["house rules"][rule], (rules, house_rule)


@pytest.mark.parametrize("name", PINS["variants"])
def test_a_variant_that_leans_on_bundled_names(name):
    path = HERE / "variants" / name
    assert seeded_games(game_of(path), path) == PINS["variants"][name]


@pytest.mark.parametrize("rules", sampled(PINS["names"], 4))
def test_every_name_is_still_there(rules):
    today = names(rules)
    for section, released in PINS["names"][rules].items():
        assert [name for name in released if name not in today[section]] == [], section


@pytest.mark.parametrize("game", PINS["saves"])
def test_a_save_goes_on_as_it_did(game):
    commands = PINS["saves"][game]["commands"]
    assert after_loading(game, commands) == PINS["saves"][game]["digest"]
    match = machine.restore(HERE / "saves" / f"{game}.json")
    assert all(match.send(command).accepted for command in commands)


def test_the_recordings_pass():
    assert f"{len(PINS['games'])} scenarios" in cardmachine("spec", "recordings")


@pytest.mark.parametrize("command", sampled(PINS["totals"], 4))
def test_bots_play_the_same_games(command):
    assert totals(report(command)) == PINS["totals"][command]


@needs_native
@pytest.mark.parametrize("command", NATIVE)
def test_the_native_engine_plays_them_too(command):
    simulated = report(command, "native")
    assert (simulated["engine"], totals(simulated)) == ("native", PINS["totals"][command])


@pytest.mark.parametrize("command", PINS["keys"])
def test_a_report_keeps_its_keys_and_their_types(command):
    assert set(PINS["keys"][command]) - keys(report(command)) == set()
