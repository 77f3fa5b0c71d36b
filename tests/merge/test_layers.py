"""Stage 2: variants, house rules and settings over a game."""

from pathlib import Path

import pytest
from support import faults, sampled, variant, write

import machine
from machine.base import bundled
from machine.language.merge.layers import merged_yaml
from machine.session.loading import load_merged
from machine.session.match import document_of, referee_of


def rules_of(*arguments, **keywords):
    return referee_of(machine.load(*arguments, **keywords)).rules


def started(*arguments, **keywords):
    match = machine.load(*arguments, **keywords).new_match(0)
    match.send("start-game 2 testDeck false")
    return match


def shown(*arguments, **keywords):
    return merged_yaml(document_of(machine.load(*arguments, **keywords)))


def test_each_layer_beats_the_one_before(tmp_path):
    write(tmp_path, "options: {hand_size: 6}", "six.yaml")
    four = write(tmp_path, "options: {hand_size: 4}", "four.yaml")

    def size(text, *more, **keywords):
        return rules_of(variant(tmp_path, text), *more, **keywords).options["hand_size"].value

    assert size("") == 7
    assert size("with: [six.yaml]") == 6
    assert size("with: [six.yaml]\noptions: {hand_size: 5}") == 5
    assert size("with: [six.yaml]\noptions: {hand_size: 5}", [four]) == 4
    assert size("options: {hand_size: 5}", [four], options={"hand_size": 3}) == 3


def test_a_table_merges_key_by_key_however_the_key_is_spelled():
    scores = rules_of("casino-21", options={"scores": {"a": 11, "T": 0}}).options["scores"].value
    assert [scores[rank] for rank in range(13)] == [11, 2, 3, 4, 5, 6, 7, 8, 9, 0, 10, 10, 10]


def test_a_clause_is_added_replaced_or_removed_by_name(tmp_path):
    def playable(clause):
        return started(variant(tmp_path, f"guards:\n  playable:\n    any:\n      {clause}")).moves()[:-1]

    assert playable("wild: remove") == ["play-card JC"]
    assert playable("wild: card.rank == 3") == ["play-card JC", "play-card 3D"]
    assert playable("queens: card.rank == Q") == ["play-card QH", "play-card JC", "play-card 8S"]


def test_one_expression_replaces_a_whole_guard(tmp_path):
    match = started(variant(tmp_path, "guards:\n  playable(card): card.suit == H"))
    assert match.moves() == ["play-card QH", "play-card 5H", "draw-card"]


def test_new_words_for_a_message_keep_its_audience(tmp_path):
    (drawn, _) = started(variant(tmp_path, 'messages:\n  drawn: "You get {card}."')).send("draw-card").events
    assert (drawn.lines, drawn.audience, drawn.others) == (("You get KD.",), 1, ("Player 1 draws a card.",))


def test_also_from_adds_to_the_phases(tmp_path):
    match = started(variant(tmp_path, "transitions:\n  start: {also_from: turn}"))
    assert match.send("start-game 3").accepted


def test_what_house_rules_add_is_ordered_by_their_names_then_by_ahead_of(tmp_path):
    def rule(name, place=""):
        return write(tmp_path, f"messages: {{dealt: {{text: {{{name}: {{text: {name}{place}}}}}}}}}", f"{name}.yaml")

    one, two, three = rule("a"), rule("b"), rule("c", ", ahead_of: first")
    for house_rules in ([one, two, three], [three, two, one], [two, one, three, two]):
        reply = machine.load("crazy-eights", house_rules).new_match().send("start-game 2")
        assert reply.lines[:4] == ["c", "Cards dealt.", "a", "b"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("options: {hand_size: 5}", "options: {hand_size: 6}"),
        ("guards: {playable: {any: {wild: remove}}}", "guards: {playable: {any: {wild: card.rank == 2}}}"),
        ("guards: {playable: card.suit == H}", "guards: {playable: {any: {twos: card.rank == 2}}}"),
        ("variables: {debt: 0}", "variables: {debt: 0}"),
        ("transitions: {draw: remove}", "transitions: {draw: {also_from: setup}}"),
        ("excludes: [a, b]", "options: {hand_size: 6}"),
    ],
)
@pytest.mark.parametrize("swapped", [False, True])
def test_house_rules_that_disagree_are_a_named_conflict(tmp_path, first, second, swapped):
    texts = (second, first) if swapped else (first, second)
    files = [write(tmp_path, text, name) for text, name in zip(texts, ("a.yaml", "b.yaml"), strict=True)]
    problems = [fault.problem for fault in faults("crazy-eights", files)]
    assert any("`a`" in problem and "`b`" in problem and "conflict" in problem for problem in problems)


def test_house_rules_may_agree_or_build_on_each_other(tmp_path):
    five, also = (write(tmp_path, "options: {hand_size: 5}", name) for name in ("five.yaml", "also.yaml"))
    assert rules_of("crazy-eights", [five, also]).options["hand_size"].value == 5
    over = write(tmp_path, "with: five.yaml\noptions: {hand_size: 4}", "an-override.yaml")
    assert rules_of("crazy-eights", [five, over]).options["hand_size"].value == 4


def test_a_variant_may_take_away_what_a_house_rule_added(tmp_path):
    rules = rules_of(variant(tmp_path, "with: [skip-queen]\nreactions:\n  skip on a queen: remove"))
    assert not rules.reactions
    assert [warning.problem for warning in rules.warnings] == ["the message `skipped` is never used"]


def test_a_house_rule_suits_only_its_game_and_that_games_variants(tmp_path):
    assert "is for `crazy-eights`" in faults("casino-21", ["skip-queen"])[0].problem
    assert rules_of(variant(tmp_path, "name: mine"), ["skip-queen"]).house_rules == ("skip-queen",)
    assert rules_of("skip-queen").name == "crazy-eights"


def test_a_fault_is_placed_in_the_file_where_it_was_typed(tmp_path):
    write(tmp_path, "extends: crazy-eights\n\noptions:\n  hand_size: many", "base.yaml")
    rule = write(tmp_path, "messages:\n  won: '{playr} won'", "rule.yaml")
    found = faults(variant(tmp_path, "player: {max: 3}", base="base.yaml"), [rule])
    assert [(Path(fault.at.file).name, fault.at.line, fault.at.column) for fault in found] == [
        ("base.yaml", 4, 14),
        ("rule.yaml", 2, 10),
        ("variant.yaml", 2, 1),
    ]


def test_files_in_a_circle_are_refused(tmp_path):
    write(tmp_path, "extends: variant.yaml", "other.yaml")
    assert "in a circle" in faults(variant(tmp_path, "", base="other.yaml"))[0].problem
    assert "in a circle" in faults("crazy-eights", [write(tmp_path, "with: self.yaml", "self.yaml")])[0].problem


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"hand_sise": 5}, "Did you mean `hand_size`?"),
        ({"hand_size": "five"}, "expected a number"),
        ({"hand_size": True}, "expected a number"),
        ({"hand_size": 2.5}, "expected a number"),
        ({"hand_size": None}, "a value is missing"),
        ({"hand_size": 0}, "at least 1"),
        ({"hand_size": 10**5000}, "limit"),
        ({"wild_ranks": [8, 11]}, "expected a rank"),
        ({"draw_only_when_stuck": 1}, "expected true or false"),
    ],
    ids=range(9),
)
def test_a_bad_setting_is_refused(options, words):
    assert words in str(faults("crazy-eights", options=options)[0])


@pytest.mark.parametrize("name", [*bundled.games(), *sampled(bundled.house_rules(), 4)])
def test_shown_rules_load_as_themselves(name):
    text = shown(name)
    assert merged_yaml(document_of(load_merged(text, "shown"))) == text


def test_shown_rules_play_the_same_and_still_take_house_rules(tmp_path):
    arguments = (variant(tmp_path, "with: [stack-twos, choose-suit]"),), {"options": {"wild_ranks": []}}
    path = write(tmp_path, shown(*arguments[0], **arguments[1]), "shown.yaml")
    original, copy = machine.load(*arguments[0], **arguments[1]).new_match(3), machine.load(path).new_match(3)
    line = "start-game 3"
    while line:
        assert original.send(line) == copy.send(line)
        line = next(iter(original.moves()), None)
    assert rules_of(path, ["skip-queen", "stack-twos"]).house_rules == ("choose-suit", "skip-queen", "stack-twos")
    assert any("conflict" in fault.problem for fault in faults(path, ["draw-two"]))


def test_a_later_format_is_refused_before_its_keys_are_judged(tmp_path):
    (fault,) = faults(variant(tmp_path, "format: 2\nnew_thing: 1"))
    assert "reads format 1" in fault.problem


def test_any_widens_and_all_narrows_a_guard_of_one_expression(tmp_path):
    base = write(tmp_path, "extends: crazy-eights\nguards: {playable(card): card.suit == H}", "base.yaml")
    wider = write(tmp_path, "guards: {playable: {any: {jacks: card.rank == J}}}", "wider.yaml")
    narrower = write(tmp_path, "guards: {playable: {all: {no diamonds: card.suit != D}}}", "narrower.yaml")
    assert started(base, [wider]).moves()[:-1] == ["play-card QH", "play-card JC", "play-card JD", "play-card 5H"]
    assert started(base, [wider, narrower]).moves()[:-1] == ["play-card QH", "play-card JC", "play-card 5H"]


def test_any_cannot_be_added_to_a_guard_of_all_clauses(tmp_path):
    text = "guards: {takes_the_trick: {any: {trumps: card.suit == S}}}"
    assert "would narrow it" in faults(variant(tmp_path, text, "hearts"))[0].problem


def test_a_rule_that_agrees_with_another_is_not_overridden_with_it(tmp_path):
    one, two = (write(tmp_path, "options: {hand_size: 5}", name) for name in ("b.yaml", "bb.yaml"))
    over = write(tmp_path, "with: b.yaml\noptions: {hand_size: 6}", "c.yaml")
    for house_rules in ([two, over], [one, two, over]):
        assert "conflict" in faults("crazy-eights", house_rules)[0].problem


@pytest.mark.parametrize("game", ["mine", "mine.yaml"])
def test_for_and_excludes_take_a_name_or_a_file(tmp_path, game):
    base = write(tmp_path, "extends: crazy-eights", "mine.yaml")
    other = write(tmp_path, "name: the other", "other.yaml")
    rule = write(tmp_path, f"for: {game}\nexcludes: other.yaml", "rule.yaml")
    assert rules_of(rule).name == rules_of(base, [rule]).name == "mine"
    assert "conflict" in faults(base, [rule, other])[0].problem


def test_data_in_its_shorter_forms(tmp_path):
    text = """
        constants: {courts: J Q K, bids: [2, 20]}
        allowed: {bids: {type: numbers}}
        decks: {high: QH..AH}
        variables: {lives: hand_size}
        messages: {dealt: "{courts}/{bids}/{lives + 1}/{[c for c in high]}"}
    """
    match = machine.load(variant(tmp_path, text)).new_match()
    assert match.send("start-game 2").lines[0] == "J Q K/2 20/8/QH KH AH"
