"""Simulations, the console and the browser set a game up from the same templates."""

from console.console_support import console_after
from support import variant

import machine
from machine.console.dialogue import Dialogue
from machine.play.opening import opening_for_bots, opening_for_people
from machine.session.match import referee_of

STAKED = """
simulation:
  stake: 25
  each_seat: ["add-player {seat} P{seat}-of-{players} {stake}", "place-bet {seat} {stake}"]
"""


def staked(folder, more="layout: {each_seat: remove}"):
    return machine.load(variant(folder, STAKED + more, "casino-21"))


def test_start_on_a_terminal_fills_in_the_stake(tmp_path):
    session = console_after(rules=staked(tmp_path), recorded=True)
    list(Dialogue(session).reply(1, "start 2"))
    assert session.commands() == ["add-player 1 P1-of-2 25", "add-player 2 P2-of-2 25"]


def test_bots_also_place_their_bets(tmp_path):
    lines = [line for line, _ in opening_for_bots(referee_of(staked(tmp_path)).rules, 1)]
    assert lines == ["add-player 1 P1-of-1 25", "place-bet 1 25"]


def test_a_name_stays_text(tmp_path):
    rules = referee_of(staked(tmp_path, "")).rules
    assert opening_for_people(rules, 1, lambda seat: "Ann {seat}") == ('add-player 1 "Ann {seat}" 1000',)
