"""What a terminal makes of short lines. The expected commands follow from the cards laid out, or dealt unshuffled."""

import random

import pytest
from console.console_support import DEAL, console_after, game, seating, some_move
from console.test_hidden_cards import rearranged
from support import variant

import machine
from machine.base import bundled
from machine.console.dialogue import Dialogue
from machine.console.passages import lines_of
from machine.play.notation import write_move
from machine.play.scripted import choose
from machine.session.match import state_of

UNSHUFFLED = "start-game {} standardDeck false"


def at(name, *lines, **keywords):
    return console_after(*lines, rules=game(name), recorded=True, **keywords)


def typed(session, line):
    """What the screen says, and the commands that reach the game."""
    before = len(session.commands())
    said = lines_of(Dialogue(session).reply(1, line))
    return said, session.commands()[before:]


def holding(session, **piles):
    """The session with those piles changed: the first player's, the table's, or a row as a list."""
    state, cards = state_of(session.match).copy(), session.referee.rules.cards
    for name, laid in piles.items():
        if isinstance(laid, str):
            state.piles[name][0] = list(map(cards.read_card, laid.split()))
        else:
            state.rows[name][0] = [list(map(cards.read_card, pile.split())) for pile in laid]
    session.lay_out(state)
    return session


def patience():
    return holding(at("klondike", "start-game 1"), column=["9H", "AS", "10S", "4C", "5D", "5H", "KD"])


def colours():
    return holding(at("wild-colours", "start-game 2"), hand="7-red 7-blue 6-green draw-two-red wild")  # on a red six


POSITIONS = {
    "eights": lambda: at("crazy-eights", DEAL),  # QH JC 8S JD 10D 5H 3D, on KC
    "passing": lambda: holding(at("hearts", "start-game 4"), hand="2C 3C 4D 4S QS KH"),
    "patience": patience,
    "colours": colours,
    "bidding": lambda: at("spades", "start-game 4"),
    "betting": lambda: at("blackjack", "start-game 1"),
    "hitting": lambda: holding(at("blackjack", UNSHUFFLED.format(1), "bet 10"), hand="8H 8S"),
    "calling": lambda: at("euchre", "start-game 4"),  # JD is turned up
    "fishing": lambda: holding(at("go-fish", "start-game 2"), hand="QH 3S"),
    "sets": lambda: holding(at("president", "start-game 3"), hand="7H 7S 9H 9S 9D"),
    "casino": lambda: at("casino-21", "add-player ann Ann 500"),
}


@pytest.mark.parametrize(
    ("position", "line", "meant"),
    [
        *(("eights", line, "play-card JC") for line in ("jc", "play jc", "P J♣", "play card jc", "j", "jack of clubs")),
        *(("eights", line, "draw-card") for line in ("draw", "d", "Draw Card")),
        *(("passing", line, "pass-cards 2C 3C QS") for line in ("2c 3c qs", "pass 2c, 3c, qs", "2 3 q")),
        *(("patience", line, "move 9H 3") for line in ("9h 3", "9h", "move 9h", "m 9h to 3")),
        ("patience", "as", "home AS"),
        *(("colours", line, "play-card 7-red") for line in ("7-red", "7r", "r7", "7 red", "play red 7", "7")),
        ("colours", "draw", "draw-card"),
        ("colours", "draw two red", "play-card draw-two-red"),
        ("colours", "wild", "play-card wild"),
        ("bidding", "3", "bid 3"),
        ("betting", "25", "bet 25"),
        ("hitting", "st", "stand"),
        ("calling", "call diamonds", "call D"),
        ("calling", "alone d", "call-alone D"),
        ("calling", "p", "pass"),
        *(("fishing", line, "ask 2 Q") for line in ("2 q", "ask q", "queens", "ask 2 for queens")),
        ("sets", "7 7", "play 7H 7S"),
        ("sets", "7s", "play 7S"),
        ("casino", "bet 50", "place-bet ann 50"),
        ("casino", 'add 2 "Bo Peep" 9', 'add-player 2 "Bo Peep" 9'),
    ],
)
def test_a_line_with_one_meaning_is_sent_in_full(position, line, meant):
    session = POSITIONS[position]()
    assert typed(session, line)[1] == [meant]
    assert session.accepted


@pytest.mark.parametrize(
    ("position", "line", "meanings"),
    [
        ("eights", "play", "'play-card JC' or 'play-card 8S'"),
        ("patience", "4c", "'move 4C 5' or 'move 4C 6'"),
        ("patience", "r", "'resign' or 'rules'"),
        ("passing", "2c 3c 4", "'pass-cards 2C 3C 4D' or 'pass-cards 2C 3C 4S'"),
        ("hitting", "h", "'hit', 'help' or 'hint'"),
        ("hitting", "s", "'stand' or 'split'"),
        ("calling", "d", "'call D' or 'call-alone D'"),
        ("fishing", "q", "'ask 2 Q' or 'quit'"),
        ("sets", "9 9", "'play 9H 9D', 'play 9H 9S' or 'play 9D 9S'"),
    ],
)
def test_a_line_with_several_meanings_names_them_and_sends_none(position, line, meanings):
    assert typed(POSITIONS[position](), line) == ([f"'{line}' could mean {meanings}."], [])


@pytest.mark.parametrize(
    ("position", "line", "meant"),
    [
        ("eights", "qh", "play-card QH"),
        ("eights", "4s", "play-card 4S"),
        ("eights", "play zz", "play-card zz"),
        ("passing", "2c 3c", "pass-cards 2C 3C"),
        ("passing", "play 2c", "play-card 2C"),
        ("patience", "9h 4", "move 9H 4"),
        ("bidding", "14", "bid 14"),
        ("betting", "9" * 40, f"bet {'9' * 40}"),
        ("fishing", "k", "ask 2 K"),
    ],
)
def test_an_illegal_move_gets_the_games_own_refusal(position, line, meant):
    refusal = POSITIONS[position]().answer(meant)
    assert typed(POSITIONS[position](), line) == ([f"({meant})", *refusal], [meant])


@pytest.mark.parametrize("line", ["zzz", "", '"jc', "x" * 5000, "j " * 2000, "play-card JC", "PLAY-CARD qh", "undo 2"])
def test_what_is_no_shorthand_is_answered_as_through_a_pipe(line):
    assert typed(POSITIONS["eights"](), line)[0] == POSITIONS["eights"]().answer(line)


def test_quit_leaves_only_in_full_and_a_question_mark_is_help():
    session = POSITIONS["bidding"]()
    assert typed(session, "?")[0][:-2] == session.answer("help")
    assert typed(session, "e")[0] == ["To leave, type 'exit' in full."]
    assert not session.closed
    typed(session, "QUIT")
    assert session.closed


def test_a_pipe_takes_no_shorthand():
    session = POSITIONS["eights"]()
    for line in ("jc", "draw", "quit", "?", "start"):
        assert session.answer(line)[0] == f"Unknown command {line}"


@pytest.mark.parametrize(
    ("name", "seats", "line", "meant"),
    [
        ("hearts", {}, "start", "start-game 4"),
        ("crazy-eights", {}, "start", "start-game 2"),
        ("crazy-eights", {}, "start-game", "start-game 2"),
        ("crazy-eights", {}, "start 3", "start-game 3"),
        ("crazy-eights", {}, "start 9", "start-game 9"),
        ("crazy-eights", {"bots": {4: "eager"}}, "start", "start-game 4"),
        ("blackjack", {}, "start", "start-game 1"),
        ("blackjack", {"others": "basic"}, "start", "start-game 2"),
        ("casino-21", {}, "start", "add-player 1 P1 1000"),
    ],
)
def test_start(name, seats, line, meant):
    assert typed(at(name, **seats), line)[1] == [meant]


def test_start_deals_again_for_as_many_as_before_but_a_stray_letter_does_not():
    session = at("blackjack", UNSHUFFLED.format(3), *["bet 10"] * 3, *["stand"] * 3)
    assert typed(session, "s")[1] != ["start-game 3"]
    assert not session.accepted
    assert typed(session, "start")[1] == ["start-game 3"]


@pytest.mark.parametrize("name", ["table", "rules", "quit", "start", "draw"])
def test_a_games_own_command_wins(tmp_path, name):
    own = f"commands: {{{name}: {{}}}}\ntransitions: {{own: {{from: turn, command: {name}, do: next_player()}}}}"
    session = console_after(DEAL, rules=machine.load(variant(tmp_path, own)), recorded=True)
    assert typed(session, name)[1] == [name]
    assert session.match.turn == 2
    assert [line.split()[0] for line in session.answer("help")].count(name) == 1


def shortest(session, full):
    """The fewest keys, among a few ways to cut `full`, that a terminal takes for it."""
    name, *words = full.lower().split()
    names = ["", *(name[:size] for size in range(1, len(name) + 1))] if words else [name[:3], name]
    for line in (" ".join([one, *words]).strip() for one in names):
        trial = console_after(rules=session.game, recorded=True)
        trial.lay_out(state_of(session.match))
        if [one.lower() for one in typed(trial, line)[1]] == [full.lower()]:
            return line
    raise AssertionError(full)


def keystrokes(name, seed, turns):
    """Seat 1 moves as the game's own bot would: the keys that takes in full and in short, Enter included."""
    rules = console_after(rules=game(name)).referee.rules
    session = at(name, seed=seed, others=rules.simulation.bots if rules.max_players > 1 else None)
    full, short = len(typed(session, "start")[1][0]) + 1, len("start\n")
    assert session.accepted
    for _ in range(turns):
        if not (choice := choose(session.referee, state_of(session.match), {0: rules.simulation.bots})):
            break
        line = write_move(rules, state_of(session.match), choice.move)
        keys = shortest(session, line)
        assert typed(session, keys)[1][0].lower() == line.lower()
        full, short = full + len(line) + 1, short + len(keys) + 1
    return full, short


@pytest.mark.parametrize("name", bundled.games())
def test_every_game_is_played_in_shorthand(name):
    full, short = keystrokes(name, seed=1, turns=8)
    assert short < full


def test_a_game_of_hearts_takes_under_a_third_of_the_keys():
    full, short = keystrokes("hearts", seed=1, turns=1000)
    print(full, short)
    assert full > 1500
    assert short < full / 3


@pytest.mark.parametrize("name", ["crazy-eights", "hearts", "go-fish", "cheat", "golf-six", "klondike", "wild-colours"])
def test_no_reply_depends_on_hidden_cards(name):
    session, rng = at(name, *seating(game(name))), random.Random(2)
    cards = session.referee.rules.cards
    for _ in range(4):
        lines = [*rng.sample(cards.ranks, 3), *rng.sample(cards.names, 3), "p", "d", "2 3"]
        replies = []
        for state in (state_of(session.match), rearranged(session, state_of(session.match).turn, rng)):
            asker = at(name)
            asker.lay_out(state)
            replies.append([typed(asker, line)[0] for line in ("moves", *(f"why {line}" for line in lines))])
        assert replies[0] == replies[1]
        session.answer(some_move(session, rng))


def test_shorthand_makes_no_move_for_a_bot():
    session = at("casino-21", "add-player 1 Ann 500", "add-player 2 Bo 500", others="random")
    assert typed(session, "bet 2 5")[0][1].startswith("Player 2 is a bot")
    assert typed(session, "7")[1] == ["place-bet 1 7"]


def test_why_opens_with_a_sentence_and_alone_asks_about_the_last_refusal():
    session = POSITIONS["eights"]()
    dialogue = Dialogue(session)
    said = lines_of(dialogue.reply(1, "why qh"))
    assert said[0] == "You cannot 'play-card QH' now. Card was not valid for play. Please try again."
    assert "\n".join(session.answer("why play-card QH")) in "\n".join(said)
    assert lines_of(dialogue.reply(2, "why")) == ["Usage: why COMMAND…"]
    lines_of(dialogue.reply(3, "qh"))
    assert lines_of(dialogue.reply(4, "why")) == said
    assert typed(session, "why jc")[0][0] == "You may 'play-card JC' now."
    assert typed(session, "why zzz")[0] == ["You cannot 'zzz' now. Unknown command zzz"]


def test_whys_sentence_keeps_back_a_refusal_that_a_hidden_card_chose(tmp_path):
    peeking = "transitions: {draw: {require: {peek: stock.top.suit == H, never: len(hand) == 0}}}"
    session = console_after(DEAL, rules=machine.load(variant(tmp_path, peeking)))
    assert typed(session, "why draw")[0][0] == "You cannot 'draw-card' now."


def test_moves_sums_up_a_long_list():
    session = POSITIONS["passing"]()  # 6 choose 3 is 20
    summary = ["pass-cards and any 3 of 2C 3C 4D 4S QS KH", "Type 'moves all' to list all 20."]
    assert typed(session, "moves")[0] == summary
    assert typed(session, "moves all")[0] == session.answer("moves")
    assert typed(POSITIONS["bidding"](), "moves")[0][0] == "bid and a number from 0 to 13"
    sets = "play and one of 7H, 7S, 9H, 9D, 9S, 7H 7S, 9H 9D, 9H 9S, 9D 9S, 9H 9D 9S"
    assert typed(POSITIONS["sets"](), "moves")[0][0] == sets
    assert typed(POSITIONS["eights"](), "moves")[0] == ["play-card JC", "play-card 8S", "draw-card"]
