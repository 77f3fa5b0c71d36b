"""The session that every front end plays through."""

import pytest

import machine
from machine.base.faults import Location
from machine.play.opening import closing_for_bots, opening_for_bots
from machine.session.match import referee_of
from machine.session.session import OutOfMoves, Rejected, Session


def opened(name, players, strategy="random"):
    referee = referee_of(machine.load(name))
    session, _ = Session.start(referee, 3)
    session.open(opening_for_bots(referee.rules, players))
    session.bots = dict.fromkeys(session.state.ids, strategy)
    return session


def test_the_log_of_bots_moves_plays_the_same_game_again():
    session = opened("crazy-eights", 2, "eager")
    made = list(session.bot_moves(1000))
    match = machine.load("crazy-eights").new_match(3)
    assert all(match.send(entry.line).accepted for entry in session.log.entries)
    assert match.over
    assert session.log.length == len(made) + 1


def test_bots_stop_at_their_limit():
    session = opened("crazy-eights", 2)
    with pytest.raises(OutOfMoves):
        list(session.bot_moves(3))
    assert session.log.length == 4


def test_a_refused_line_of_a_script_is_named_with_its_place():
    session = opened("crazy-eights", 2)
    with pytest.raises(Rejected, match=r"mine.yaml:7.*the rules refuse `dance`"):
        session.open((("dance", Location("mine.yaml", 7, 1)),))
    assert session.log.length == 1


def test_closing_stops_at_a_command_that_the_phase_does_not_take():
    session = opened("crazy-eights", 2)
    assert session.close(closing_for_bots(session.referee.rules, 2))
    assert not session.close((("choose-suit H", Location("mine.yaml")),))


def test_undo_takes_back_all_since_the_checkpoint():
    session = opened("crazy-eights", 2, "eager")
    state, log = session.state, session.log
    session.send("draw-card")
    session.checkpoint(state, log)
    list(session.bot_moves(1000))
    assert session.undo() == "draw-card"
    assert (session.state, session.log, session.may_undo) == (state, log, False)
