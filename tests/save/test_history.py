"""A save keeps what the seats have seen, and one whose history does not fit is refused."""

import hashlib
import json
import pickle
from pathlib import Path

import pytest
from bots.bots_support import GAMES, after, experience, game, hand, played
from console.console_support import console_after

import machine
from machine.session.match import session_of, state_of

KEPT = Path(__file__).with_name("format-2.json")


def lines(match):
    return [sent.line for sent in session_of(match).log.entries]


def reopened(match, folder):
    match.save(folder / "game.json")
    return machine.restore(folder / "game.json")


@pytest.mark.parametrize("name", GAMES)
def test_a_save_keeps_the_history(tmp_path, name):
    match = played(name, 6, seed=1)
    restored = reopened(match, tmp_path)
    assert state_of(restored) == state_of(match)
    assert lines(restored) == lines(match) != []


def test_a_restored_match_gives_the_same_samples_and_a_sample_can_be_saved(tmp_path):
    match = played("old-maid", 4, seed=1)
    restored = reopened(match, tmp_path)
    assert match.send("take") == restored.send("take")
    sample = match.sample(2, 1)
    assert state_of(restored.sample(2, 1)) == state_of(sample)
    assert experience(reopened(sample, tmp_path), 2) == experience(match, 2)


def test_the_kept_save_of_format_2_still_loads():
    """It was saved after `start-game 2`, with the seed 1, and two draws."""
    match = machine.restore(KEPT)
    assert lines(match) == ["start-game 2", "draw-card", "draw-card"]
    assert state_of(match).piles == state_of(after(game("crazy-eights"), *lines(match))).piles
    assert hand(match.sample(1, 1), 2) != hand(match, 2)


def test_a_save_of_format_1_remembers_from_where_it_was_opened(tmp_path):
    match = machine.restore(KEPT.with_name("format-1.json"))
    assert match.sample(1, 1).view(1) == match.view(1) and hand(match.sample(1, 1), 2) != hand(match, 2)
    assert lines(reopened(match, tmp_path)) == []
    match.send("draw-card")
    assert lines(reopened(match, tmp_path)) == ["draw-card"]


def test_the_console_remembers_bots_moves_but_not_what_was_refused_or_undone(tmp_path):
    path, deal = tmp_path / "game.json", "start-game 2 testDeck false"
    session = console_after(deal, bots={2: "eager"})
    for line in ("nonsense", "draw-card", "undo", "play-card JC", f'save "{path}"'):
        session.answer(line)
    assert lines(session.match)[:2] == [deal, "play-card JC"] and len(lines(session.match)) > 2
    assert experience(console_after(f'load "{path}"').match, 1) == experience(session.match, 1)


def test_a_long_history_pickles_and_a_save_keeps_its_end(tmp_path, monkeypatch):
    match = after(game("casino-21"), "add-player 1 Ann 1000", *["place-bet 1 5"] * 3000, "place-bet 1 7")
    assert lines(pickle.loads(pickle.dumps(match))) == lines(match)
    match = played("crazy-eights", 9, seed=1)
    monkeypatch.setattr("machine.session.save_history.COMMANDS", 4)
    restored = reopened(match, tmp_path)
    assert lines(restored) == lines(match)[-4:]
    assert restored.sample(1, 1).view(1) == match.view(1)


def swapped(order):
    *rest, one, other = order.split()
    return " ".join([*rest, other, one])


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda history: history["commands"].pop(), "its history does not lead to its position"),
        (lambda history: history["commands"][1].update(line="dance"), "the rules refuse its command 2"),
        (lambda history: history["commands"][1].update(seat=2), "the rules refuse its command 2"),
        (lambda history: history["commands"][1].update(seat=0), "the seat of the history's command 2 is 0"),
        (lambda history: history["commands"][1].update(line=5), "the line of the history's command 2 is 5"),
        (lambda history: history["commands"][1].update(orders=["AS"]), "`orders` of the history's command 2"),
        (lambda history: history["commands"][0]["orders"].pop(), "`orders` of the history's command 1"),
        (lambda history: history["commands"][0]["orders"].append("XX"), "`XX`, which is not a card"),
        (lambda history: (orders := history["commands"][0]["orders"]).append(swapped(orders.pop())), "not lead to"),
        (lambda history: history.update(commands=[{"line": "x"}] * 10_001), "at most 10,000"),
        (lambda history: history.update(start={}), "at the start of its history, the position has no `phase`"),
        (lambda history: history.pop("opening"), "the history has no `opening`"),
    ],
)
def test_a_tampered_history_is_refused_even_with_its_checksum_made_good(tmp_path, edit, cause):
    save, path = json.loads(KEPT.read_text("utf-8")), tmp_path / "game.json"
    edit(save["history"])
    path.write_text(json.dumps(save))
    with pytest.raises(machine.RuleError, match="checksum does not match"):
        machine.restore(path)
    del save["checksum"]
    save["checksum"] = hashlib.sha256(json.dumps(save, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
    path.write_text(json.dumps(save))
    with pytest.raises(machine.RuleError, match=cause):
        machine.restore(path)


def test_a_history_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr("machine.session.save_history.STEPS", 5)
    with pytest.raises(machine.RuleError, match="does not replay within the limit of 5 steps"):
        machine.restore(KEPT)
