"""Private messages inside others, masked phases, and piles that are only counted.

The hands are `testDeck` dealt by turns, as rules/crazy-eights.yaml lists it.
"""

import pytest
from console.console_support import DEAL, console_after
from support import cardmachine, faults, variant

import machine
from machine.console.console import Console
from machine.session.match import referee_of

FIRST, SECOND = "QH JC 8S JD 10D 5H 3D", "7H 9D 4C AH 4S QC AD"
MINE = 'messages:\n  mine(player p): {to: p, text: "{p} holds {p.hand}", others: "{p} holds some"}\n'
EACH = '{each: {for: p in players, text: "{mine(p)}"}}'
NESTINGS = {
    "said": f"  dealt: {{text: {EACH}}}",
    "one line": '  dealt: "Dealt: {mine(seat(1))} and {mine(seat(2))}."',
    "two deep": f'  hands: {{text: {EACH}}}\n  dealt: "Dealt: {{hands}}"',
    "in a private message": f"  dealt: {{to: player, text: {EACH}}}",
    "in others": f'  dealt: {{to: seat(2), text: "Dealt.", others: {EACH}}}',
    "prompt": f"  hands: {{text: {EACH}}}\nphases: {{turn: {{prompt: hands}}}}",
    "refusal": f"  invalid_card: {{text: {EACH}}}",
    "argument": """  drawn: "{mine(player)}"
  one(player p, cards): {to: p, text: "{cards}"}
  both(cards a, cards b): "{one(seat(1), a)}{one(seat(2), b)}"
reactions: {show: {after: dealt, do: "say(both(seat(1).hand, seat(2).hand))"}}""",
}


def load(folder, text):
    return machine.load(variant(folder, text))


def read_by(seat, reply):
    parts = [(e.lines, e.fields) if e.audience in (None, seat) else e.others for e in reply.events]
    return str(parts).replace("', '", " ")


@pytest.mark.parametrize("nesting", NESTINGS)
def test_no_seat_reads_the_hand_of_another(tmp_path, nesting):
    game = load(tmp_path, MINE + NESTINGS[nesting])
    match = game.new_match(1)
    replies = [match.send(line) for line in (DEAL, "play-card 2C")]
    assert FIRST in "".join(read_by(1, reply) for reply in replies)
    for reply in replies:
        assert SECOND not in read_by(1, reply) and FIRST not in read_by(2, reply)
    session = console_after(rules=game, bots={2: "eager"})
    printed = str([session.answer(line) for line in (DEAL, "play-card 2C", "play-card x", "why play-card x")])
    assert FIRST in printed and SECOND not in printed


def test_each_seat_reads_its_own_part_and_a_shared_console_all(tmp_path):
    game = load(tmp_path, MINE + NESTINGS["said"])
    assert game.new_match(1).send(DEAL).lines[1:3] == [f"1 holds {FIRST}", f"2 holds {SECOND}"]
    assert console_after(rules=game, bots={2: "eager"}).answer(DEAL)[1:3] == [f"1 holds {FIRST}", "2 holds some"]
    assert not referee_of(game).rules.warnings


def test_the_public_words_around_a_private_part_reach_everyone(tmp_path):
    game = load(tmp_path, MINE + '  dealt: "Dealt.\\nNow {mine(seat(2))}!"')
    event = game.new_match(1).send(DEAL).events[0]
    assert (event.audience, event.lines) == (2, ("Dealt.", f"Now 2 holds {SECOND}!"))
    assert event.others == ("Dealt.", "Now 2 holds some!")


def test_only_the_player_to_move_learns_that_no_card_fits():
    match = machine.load("crazy-eights").new_match(19)
    match.send("start-game 2")
    assert match.moves() == ["draw-card"]
    assert (match.phase, match.view(1)["phase"], match.view(2)["phase"]) == ("awaiting-draw", "awaiting-draw", "turn")


BY_COMMAND = """
phases: {lucky: {%s}}
transitions:
  lucky draw: {from: turn, command: draw-card, ahead_of: draw, when: QS in hand, to: lucky}
  go on: {from: lucky, command: draw-card, to: choosing}
"""


@pytest.mark.parametrize(
    ("text", "phase"),
    [
        ("phases: {awaiting-draw: {seen_as: remove}}", "awaiting-draw"),
        ("phases: {awaiting-draw: {seen_as: awaiting-draw}}", None),
        ("phases: {awaiting-draw: {seen_as: tern}}", "tern"),
        (BY_COMMAND % "", "lucky"),
        (BY_COMMAND % "seen_as: turn", None),
        (BY_COMMAND.replace("QS in hand", "len(hand) > 9") % "", None),
    ],
)
def test_a_phase_that_hidden_cards_choose_is_warned_of_unless_masked(tmp_path, text, phase):
    problems = [warning.problem for warning in referee_of(load(tmp_path, text)).rules.warnings]
    assert [problem.split(",")[0] for problem in problems] == [
        f"the phase `{phase}` gives away the hidden `hand`"
    ] * bool(phase)


COUNTING = """
values:
  source(number n): stock if n == 1 else discard
  size(pile): len(pile)
  hearts(pile): len(c for c in pile if c.suit == H)
guards:
  large(pile): size(pile) > 5
transitions: {draw: {require: {plenty: large(stock)}}}
strategies: {counting: {draw-card: "%s"}}
"""


@pytest.mark.parametrize("score", ["len(source(1))", "size(stock)", "size(source(1))"])
def test_any_pile_may_be_counted(tmp_path, score):
    session = console_after(DEAL, rules=load(tmp_path, COUNTING % score))
    explained = "\n".join(session.answer("why draw-card"))
    assert "yes plenty" in explained and "KD" not in explained  # KD tops the stock


@pytest.mark.parametrize(
    "score",
    ["hearts(stock)", "hearts(source(1))", "len(source(hearts(stock)))", "len(hand if QS in stock else discard)"],
)
def test_counting_does_not_cover_reading(tmp_path, score):
    (fault,) = faults(variant(tmp_path, COUNTING % score))
    assert "a bot may not see `stock`" in fault.problem


def test_without_undo_no_move_is_taken_back(tmp_path):
    save = f'"{tmp_path / "game.json"}"'
    session = Console(machine.load("blackjack"), 1, undo=False)
    for line in (f"save {save}", f"load {save}", "start-game 1", "bet 10"):
        session.answer(line)
        assert session.accepted
    before = session.match.view(1)
    for line in ("undo", f"load {save}"):
        assert "--no-undo" in session.answer(line)[0]
        assert not session.accepted and session.match.view(1) == before
    assert "undo" not in " ".join(session.answer("help"))


def test_the_flag_that_forbids_undo():
    assert "There is no undo" in cardmachine("play", "--no-undo", stdin=f"{DEAL}\nundo\n").stdout
