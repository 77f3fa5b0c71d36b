"""What designers write for games that are not bundled: named cards, their own deck over a part, and plain words."""

import pytest
from native.native_support import assert_same_games, trial_of, uncompiled
from support import cardmachine, write

import machine
from machine.session.match import referee_of

NAMED = """
uses: dealing
players: {min: 2, max: 2}
cards:
  ranks: []
  suits: []
  extra: [guard, high-priest, baron]
  attributes:
    worth: {guard: 1, high-priest: 2, baron: 3}
decks: {standardDeck: 2*guard high-priest baron}
constants: {prizes: [0, 5, 3]}
piles: {waste: {top_seen_by: everyone}}
variables: {score: {per: player, start: 0}}
commands:
  remove:
    takes:
      cards: {from: "hand + last(1, waste)", count: 1..2, malformed: one_or_two}
  guess: {takes: {card: card}}
values:
  cards_needed(number n): 4
phases: {turn: {}}
transitions:
  deal: {from: dealing, do: "deal(2, stock, hand)", to: turn}
  remove:
    from: turn
    command: remove
    require: {held: len(cards - hand) == 0}
    do:
      - score += sum(prizes[c.worth] for c in cards) + len(distinct([c.rank for c in hand]))
      - move(cards, hand, waste)
      - next_player()
  guess: {from: turn, command: guess, require: {plain: card.suit == none}, do: next_player()}
  end: {from: turn, when: len(hand) == 0, do: win(max(p for p in players by p.score)), to: over}
messages: {one_or_two: Name one card or two.}
"""
ONE_OF_EACH = NAMED.replace("2*guard ", "guard king ").replace("baron]", "baron, king]").replace("3}", "3, king: 1}")


@pytest.fixture
def match(tmp_path):
    match = machine.load(write(tmp_path, NAMED)).new_match()
    assert match.send("start-game 2 standardDeck false").accepted
    return match


def test_cards_may_have_nothing_but_names(match):
    assert [move for move in match.moves() if "guess" in move] == ["guess guard", "guess high-priest", "guess baron"]


def test_a_command_may_be_called_remove_and_a_list_hold_numbers(match):
    assert match.send("remove guard high-priest").accepted
    assert match.view(1)["variables"]["score"][1] == 0 + 5 + 2


@pytest.mark.parametrize("line", ["remove", "remove guard guard guard"])
def test_too_few_cards_or_too_many_get_the_games_own_words(match, line):
    assert list(match.send(line).lines) == ["Name one card or two."]


@pytest.mark.parametrize(("cards", "warned"), [(1, False), (2, True)])
def test_the_last_card_of_a_pile_is_its_top(tmp_path, cards, warned):
    game = machine.load(write(tmp_path, NAMED.replace("last(1, waste)", f"last({cards}, waste)")))
    assert any("hidden `waste`" in str(warning) for warning in referee_of(game).rules.warnings) == warned


@pytest.mark.parametrize("text", [NAMED, ONE_OF_EACH])
def test_both_engines_play_named_cards(tmp_path, text):
    assert_same_games(trial_of(write(tmp_path, text), "random,random"), 20, uncompiled)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("  ranks: []\n", "", "write `{ranks: [], suits: [], extra:"),
        ("baron]", "baron, Guard]", "`Guard` could mean"),
        ("baron]", "baron, guard]", "there are two cards called `guard`"),
        ("2*guard", "guard..baron", "is not a run"),
        ("2*guard", "20000000000*guard", "longer than the limit of 1,000"),
    ],
)
def test_mistakes_in_named_cards(tmp_path, old, new, problem):
    with pytest.raises(machine.RuleError) as failure:
        machine.load(write(tmp_path, NAMED.replace(old, new)))
    assert problem in str(failure.value)


def test_a_card_whose_name_holds_a_number_names_no_seat(tmp_path):
    text = NAMED.replace("baron", "2-fish").replace("next_player()\n", "next_player()\n      - say(gone(waste.top))\n")
    text = text.replace("{one_or", '{gone(card): "Out goes {card}.", one_or')
    text += "strategies:\n  fishy: {remove: 1 if len(cards) == 1 and 2-fish in cards else 0}\n"
    typed = "start-game 2 standardDeck false\nguess guard\n"
    done = cardmachine("play", write(tmp_path, text), "--bot", "2=fishy", stdin=typed)
    assert "Player 2 moves.\nOut goes 2-fish.\n" in done.stdout
