"""The commands that every game has: moves, undo, help, why and exit."""

import random
import sys
import tracemalloc

import pytest
from console.console_support import DEAL, FIRST_STATUS, GAME_CASES, console_after, game, seating, some_move

import machine
from machine.language.check.vocabulary import CONSOLE_COMMANDS
from machine.session.match import state_of


def test_moves_lists_what_fits_the_king_of_clubs():
    assert console_after(DEAL).answer("moves") == ["play-card JC", "play-card 8S", "draw-card"]


def test_moves_shows_an_open_ended_command_as_its_usage():
    assert "place-bet ID AMOUNT" in console_after("add-player 1 Ann 5", rules=game("casino-21")).answer("moves")


@pytest.mark.parametrize("line", ["", " \t", "exit", "exit now", "help", "moves", "moves 2", "why", "why draw-card"])
def test_these_get_no_status(line):
    assert FIRST_STATUS[0] not in console_after(DEAL).answer(line)


@pytest.mark.parametrize("line", ["undo 2", "load", "load missing.json", "pay-card", "play-card 2C", "x" * 5000])
def test_these_refusals_end_with_the_status_and_change_nothing(line):
    session = console_after(DEAL)
    before = state_of(session.match)
    assert session.answer(line)[-3:] == FIRST_STATUS
    assert not session.accepted
    assert state_of(session.match) == before


def test_undo_takes_back_one_command_at_a_time_and_skips_refusals():
    session = console_after(DEAL, "play-card JC", "draw-card")
    session.answer("play-card 2C")
    assert session.answer("UNDO")[:3] == [
        "Took back draw-card.",
        "Player 2, your turn.",
        "Your cards are 7H 9D 4C AH 4S QC AD",
    ]
    assert session.answer("undo") == ["Took back play-card JC.", *FIRST_STATUS]
    assert session.answer("undo") == [f"Took back {DEAL}."]
    assert session.answer("undo") == ["There is nothing to undo."]
    assert not session.accepted


def test_undo_passes_over_a_command_that_only_showed_something():
    session = console_after("add-player 1 Ann 5", "place-bet 1 2", "list-players", rules=game("casino-21"))
    assert session.answer("undo") == ["Took back place-bet 1 2."]


def test_undo_cannot_reroll_a_shuffle():
    session = console_after()
    dealt = session.answer("start-game 2")
    session.answer("undo")
    assert session.answer("start-game 2") == dealt


@pytest.mark.parametrize("names", GAME_CASES[:5], ids="+".join)
def test_undo_walks_back_through_every_position(names):
    session, rng, positions = console_after(*seating(game(*names)), rules=game(*names)), random.Random(1), []
    for _ in range(80):
        line, before = some_move(session, rng), state_of(session.match).copy()
        session.answer(line)
        if session.accepted and line != "list-players":
            positions.append(before)
    assert len(positions) > 20
    for position in reversed(positions):
        session.answer("undo")
        assert state_of(session.match) == position


def test_help_shows_every_command_and_what_is_in_force():
    rules = machine.load("crazy-eights", ["skip-queen", "draw-two"], {"hand_size": 5, "wild_ranks": [8, "J"]})
    lines = console_after(rules=rules, bots={2: "eager"}).answer("help")
    assert {*CONSOLE_COMMANDS, "start-game", "play-card", "draw-card"} <= {line.split()[0] for line in lines}
    assert lines[-6:] == [
        "Options:",
        "  hand_size: 5",
        "  wild_ranks: [8, J]",
        "  draw_only_when_stuck: false",
        "House rules: draw-two, skip-queen",
        "Bots: Player 2 (eager)",
    ]


def test_help_shows_a_table_option_as_a_rule_file_has_it():
    lines = console_after(rules=machine.load("casino-21", options={"scores": {"A": 11}})).answer("help")
    assert any(line.startswith("  scores: {A: 11, 2: 2, ") for line in lines)
    assert lines[-1] == "House rules: none"


@pytest.mark.parametrize("name", ["{player}", "%s", "[bold]", "O'Brien", "Zoë", "李雷", "<b>&amp;", "{0.__class__}"])
def test_a_name_prints_as_typed(name):
    session = console_after(f"add-player 1 {name} 5", rules=game("casino-21"))
    assert session.answer("list-players") == [f"Player: id=1, name={name}, points=5"]
    assert session.answer("undo") == [f"Took back add-player 1 {name} 5."]


def _calls(session, line):
    calls = []
    sys.setprofile(lambda frame, event, argument: calls.append(event))
    try:
        session.answer(line)
    finally:
        sys.setprofile(None)
    return len(calls)


def test_a_command_costs_the_same_late_in_a_long_game():
    session = console_after("add-player 1 Ann 5", "place-bet 1 1", "place-bet 1 2", "undo", rules=game("casino-21"))
    early = [_calls(session, line) for line in ("place-bet 1 2", "undo")]
    for _ in range(2000):
        session.answer("place-bet 1 1")
    late = [_calls(session, line) for line in ("place-bet 1 2", "undo")]
    assert late == pytest.approx(early, rel=0.05)


def test_the_history_of_a_full_table_keeps_only_what_changed():
    session = console_after(*(f"add-player {seat} Ann 500" for seat in range(100)), rules=game("casino-21"))
    tracemalloc.start()
    whole = state_of(session.match).copy()
    one_position, _ = tracemalloc.get_traced_memory()
    for amount in range(100):
        session.answer(f"place-bet 1 {amount}")
    hundred_commands, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(whole.ids) == 100
    assert hundred_commands < 100 * one_position / 3
