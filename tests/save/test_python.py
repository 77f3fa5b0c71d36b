"""Matches kept and passed about from Python: `Match.save`, `restore` and pickles."""

import multiprocessing
import pickle

import pytest
from console.console_support import console_after, game, seating
from support import variant

import machine
from machine.base import bundled


def played_on(match):
    """The replies to the last listed move, or else to one card of those offered, thirty times over."""
    return [match.send(moves[-1]) for _ in range(30) if (moves := match.moves() or single_cards(match))]


def single_cards(match):
    return [f"{offer['begin']} {offer['cards'][0]}" for offer in match.view(match.turn).get("unlisted", ())]


def dealt(rules):
    match = rules.new_match(3)
    for line in seating(rules):
        assert match.send(line).accepted
    return match


@pytest.mark.parametrize("name", bundled.games())
def test_a_pickled_or_restored_match_goes_on_as_the_original(tmp_path, name):
    match = dealt(game(name))
    for _ in range(3):
        match.send("bet 10")  # open-ended, so never among the moves
    match.save(tmp_path / "game.json")
    copies = [pickle.loads(pickle.dumps(match)), machine.restore(str(tmp_path / "game.json"))]
    expected = played_on(match)
    assert expected and [played_on(copy) for copy in copies] == [expected, expected]


def test_a_spawned_worker_needs_no_rule_file(tmp_path):
    path = variant(tmp_path, "with: draw-two\noptions: {hand_size: 4}")
    rules = machine.load(path)
    path.unlink()
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        match = pool.apply_async(machine.Game.new_match, (rules, 3)).get(60)
        reply = pool.apply_async(machine.Match.send, (match, "start-game 2")).get(60)
    assert reply.accepted and reply == rules.new_match(3).send("start-game 2")


def test_a_fault_keeps_its_place_through_a_pickle(tmp_path):
    path = variant(tmp_path, 'messages: {dealt: "{seat(9)}"}')
    event = pickle.loads(pickle.dumps(machine.load(path))).new_match(1).send("start-game 2").events[0]
    assert (event.name, event.fields["file"], event.fields["line"]) == ("rule-fault", str(path), 2)


def test_the_console_and_python_open_each_others_saves(tmp_path):
    path = tmp_path / "game.json"
    session = console_after("start-game 2", f'save "{path}"', bots={2: "eager"})
    match = machine.restore(path)
    assert match.view(1) == session.match.view(1)
    assert match.send("draw-card").accepted
    match.save(path)
    assert console_after(f'load "{path}"').match.view(1) == match.view(1)


def test_a_file_that_is_no_save_is_neither_opened_nor_replaced(tmp_path):
    path = tmp_path / "essay.txt"
    path.write_text("Mine")
    for use in (machine.restore, game().new_match(1).save):
        with pytest.raises(machine.RuleError, match=r"essay\.txt: .*not a"):
            use(path)
    assert path.read_text() == "Mine"
