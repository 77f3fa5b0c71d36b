"""A file from before a word was built in keeps its meaning. The expected lines are what release 0.1.0 prints."""

from support import variant, write

import machine
from machine.session.match import referee_of

OWN_NAMES = """
    constants: {by: 2}
    decks: {teams: AH 2H}
    variables:
      playing: {per: player, start: 7}
      place: {per: player, start: 8}
      partner: {per: player, start: 9}
    values:
      sorted(number n): n + by
      last(cards): cards.bottom
      around: by * by
    actions:
      finish(player p): [p.place += 1]
      grow: [playing -= by]
    reactions:
      r: {after: dealt, do: [finish(player), grow, say(report)]}
    messages:
      others: the rest
      reversed(number n): "-{n}"
      report: >
        {others} {reversed(by)} {len(teams)} {player.playing} {player.place} {player.partner}
        {sorted(1)} {last(hand)} {around} {max(n for n in numbers(1, by) if by > 1)}
"""


def test_a_files_own_names_win_over_newer_words(tmp_path):
    match = machine.load(variant(tmp_path, OWN_NAMES)).new_match()
    assert "the rest -2 2 5 9 9 3 QH 4 2" in match.send("start-game 2 testDeck false").lines


def test_a_built_in_word_holds_where_a_message_of_its_name_does_not_suit(tmp_path):
    messages = 'messages: {dealt: "{max(1, 2)} {max}. {suits}", max: the most, suits: "Suits: {suits}"}'
    match = machine.load(variant(tmp_path, messages)).new_match()
    assert match.send("start-game 2").lines[0] == "2 the most. Suits: H D C S"


def test_a_house_rule_finds_the_game_beside_it_though_one_of_that_name_is_now_bundled(tmp_path):
    write(tmp_path, "extends: go-fish\nmessages: {welcome: Mine.}", "whist.yaml")
    game = machine.load(write(tmp_path, "for: whist\noptions: {}", "rule.yaml"))
    assert "ask" in referee_of(game).rules.commands


def test_the_view_of_a_seat_that_nobody_has_taken_yet():
    match = machine.load("casino-21").new_match()
    assert match.view(1)["moves"] == []


def test_an_option_that_becomes_a_constant_takes_a_new_type(tmp_path):
    write(tmp_path, "extends: crazy-eights\noptions: {extra: 1}\nmessages: {dealt: '{extra}'}", "first.yaml")
    game = machine.load(write(tmp_path, "extends: first.yaml\noptions: {extra: remove}\nconstants: {extra: QH}"))
    assert game.new_match().send("start-game 2").lines[0] == "QH"
