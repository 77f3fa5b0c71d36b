"""`check`, `list`, `new`, `show`, `diagram` and `schema`."""

import json
import re

import jsonschema
import pytest
import yaml
from support import cardmachine, variant, write

import machine
from machine.base import bundled
from machine.language.describe.diagram import dot, mermaid
from machine.language.describe.schema import schema
from machine.language.describe.starter import starter
from machine.session.match import document_of, referee_of

FILES = bundled.games() | bundled.house_rules()


def test_check_says_by_its_status_what_it_found(tmp_path):
    assert cardmachine("check", "crazy-eights").returncode == 0
    warned = cardmachine("check", variant(tmp_path, "variables: {tally: 0}"))
    assert warned.returncode == 0 and ":2:13: warning:" in warned.stdout
    faulty = cardmachine("check", variant(tmp_path, "options: {hand_sise: 5, wild_ranks: X}"))
    assert faulty.returncode == 1 and faulty.stdout.endswith("2 faults found.\n")
    missing = cardmachine("check", "crazy-eight")
    assert missing.returncode == 2 and "Did you mean `crazy-eights`?" in missing.stderr


@pytest.mark.parametrize("command", ["play", "show", "diagram", "simulate", "compare"])
def test_wrong_rules_give_no_game(tmp_path, command):
    done = cardmachine(command, variant(tmp_path, "options: {hand_sise: 5}"))
    assert (done.returncode, done.stdout) == (2, "")
    assert "variant.yaml:2:11: unknown option" in done.stderr


def test_list_has_a_line_about_each():
    lines = [line.split(None, 1) for line in cardmachine("list").stdout.splitlines() if line.startswith(" ")]
    assert sorted(name for name, _ in lines) == sorted([*FILES, *bundled.parts()])


def test_new_writes_a_variant_and_never_overwrites(tmp_path):
    (tmp_path / "out").mkdir()
    variant(tmp_path, "players: {max: 6}")
    arguments = ("new", "out/my game.yaml", "--from", "variant.yaml", "--with", "skip-queen", "--set", "hand_size=5")
    assert cardmachine(*arguments, cwd=tmp_path).returncode == 0
    path = tmp_path / "out" / "my game.yaml"
    rules, text = referee_of(machine.load(path)).rules, path.read_text()
    assert (rules.max_players, rules.house_rules, rules.options["hand_size"].value) == (6, ("skip-queen",), 5)
    again = cardmachine("new", path)
    assert again.returncode == 2 and "exists already" in again.stderr and path.read_text() == text
    assert cardmachine("new", path / "such.yaml").returncode == 2


@pytest.mark.parametrize("name", [*bundled.games(), "choose-suit"])
def test_every_line_of_a_starter_can_be_uncommented(tmp_path, name):
    game = machine.load(name)
    text = starter(tmp_path / "variant.yaml", referee_of(game).rules, document_of(game), name, [], [])
    active = re.sub(r"^#(?=\w|  \w|    )", "", text, flags=re.MULTILINE)
    assert active.count("\n#") < text.count("\n#") - 10
    for form in (text, active):
        assert (
            referee_of(machine.load(write(tmp_path, form))).rules.messages.keys()
            == referee_of(game).rules.messages.keys()
        )


def test_show_applies_the_flags():
    shown = yaml.safe_load(
        cardmachine("show", "crazy-eights", "--with", "skip-queen", "--set", "wild_ranks=8,J").stdout
    )
    assert shown["options"]["wild_ranks"] == "8,J"
    assert "skip on a queen" in shown["reactions"]


def test_a_diagram_has_every_phase_transition_and_guard():
    rules = referee_of(machine.load()).rules
    for text, arrow in ((mermaid(rules), " --> phase"), (dot(rules), " -> phase")):
        assert '"awaiting-draw"' in text and "playable(card)" in text and "can(draw-card)" in text
        assert text.count(arrow) == 1 + sum(len(transition.sources) for transition in rules.transitions)


def test_names_stay_text_in_diagrams(tmp_path):
    name = 'x"]; <b>\\ %% direction LR'
    text = f"phases:\n  '{name}': {{ending: true}}\ntransitions:\n  win: {{to: '{name}'}}"
    rules = referee_of(machine.load(variant(tmp_path, text))).rules
    assert 'state "x#34;#93;#59; #60;b#62;#92; #37;#37; #100;irection LR" as' in mermaid(rules)
    assert '[label="x\\"]; <b>\\\\ %% direction LR", peripheries=2]' in dot(rules)


@pytest.fixture(scope="module")
def validator():
    jsonschema.Draft202012Validator.check_schema(made := schema())
    return jsonschema.Draft202012Validator(made)


@pytest.mark.parametrize("name", FILES)
def test_the_schema_takes_every_bundled_file(validator, name):
    validator.validate(yaml.safe_load(FILES[name].read_text(encoding="utf-8")))


@pytest.mark.parametrize(
    "text",
    [
        "optoins: {}",
        "piles: {hand: {seen_by: onwer}}",
        "transitions: {play: {form: turn}}",
        "players: {min: few}",
        "actions: {a: [{unless x: b}]}",
        "{extends: crazy-eights, options: {hand_size: seven}}",
        "format: 2",
        "{for: crazy-eights, options: {draw_only_when_stuck: maybe}}",
        "{for: [hearts, go-fish], options: {book_size: four}}",
        "{extends: crazy-eights, with: [score-to-100], options: {target_score: many}}",
    ],
)
def test_the_schema_refuses_a_typo(validator, text):
    assert not validator.is_valid(yaml.safe_load(text))


def test_the_schema_has_the_options_that_loading_a_game_finds(validator):
    cases = {json.dumps(one["if"]): one["then"]["properties"]["options"] for one in validator.schema["allOf"]}
    (hearts,) = (options for condition, options in cases.items() if '"hearts"' in condition)
    assert list(hearts["properties"]) == list(referee_of(machine.load("hearts")).rules.options)


def test_the_schema_is_printed_as_json(validator):
    assert json.loads(cardmachine("schema").stdout) == validator.schema


@pytest.mark.parametrize(
    "text",
    [
        "options: {draw_only_when_stuck: Yes}",
        "options: {draw_only_when_stuck: oFF, hand_size: '+5'}",
        "phases: {won: {ending: ON}}",
        "with: score-to-100\noptions: {card_points: remove}\nallowed: {card_points: remove}\nvalues: {points_in: 1}",
    ],
)
def test_the_schema_takes_what_check_takes(validator, tmp_path, text):
    path = variant(tmp_path, text)
    machine.load(path)
    # Editors read YAML 1.2, in which `Yes` is text.
    validator.validate(yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader))


def test_the_schema_is_written_as_utf_8_and_replaces_only_a_schema(tmp_path, validator):
    path = tmp_path / "rules.schema.json"
    path.write_text(
        json.dumps({"title": validator.schema["title"]}), encoding="utf-16"
    )  # as PowerShell's `>` writes it
    assert cardmachine("schema", path).returncode == 0
    assert json.loads(path.read_bytes().decode("utf-8")) == validator.schema
    rules = variant(tmp_path, "")
    assert "not a schema" in cardmachine("schema", rules).stderr
    assert rules.read_text() == "extends: crazy-eights\n"
