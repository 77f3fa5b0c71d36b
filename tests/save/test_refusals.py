"""A save that is cut off, edited or hostile is refused with its cause, and the game in progress stays."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from console.console_support import DEAL, FIRST_STATUS, console_after, play
from support import capped

from machine.session.match import state_of

SAVE = Path(__file__).with_name("format-1.json").read_text("utf-8")


def refusal(folder, text):
    (folder / "game.json").write_text(text, "utf-8")
    session = console_after(DEAL)
    game, before = session.game, state_of(session.match)
    reply = session.answer(f'load "{folder}/game.json"')
    assert not session.accepted
    assert (session.game, state_of(session.match), reply[-3:]) == (game, before, FIRST_STATUS)
    assert session.answer("undo") == [f"Took back {DEAL}."]
    return "\n".join(reply[:-3]).replace(str(folder), "")


def edited(path, value):
    data = json.loads(SAVE)
    *keys, last = path.split(".")
    place = data
    for key in keys:
        place = place[key]
    place[last] = value(place[last]) if callable(value) else value
    return json.dumps(data)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("start-game 2", "not a cardmachine save"),
        ("[1]", "not a cardmachine save"),
        (SAVE[: len(SAVE) // 2], "cut off"),
        (SAVE[:-3], "cut off"),
        (SAVE.replace('"turn": 1', '"turn": ' + "9" * 5000), "number is too long"),
        (SAVE.replace('"turn": 1', '"turn": ' + "[" * 100_000), "too deep"),
        (SAVE.replace('"direction": 1,', ""), "has no `direction`"),
        (SAVE + " " * 4 * 2**20, "limit of 4 MB"),
    ],
    ids=lambda text: text[-20:].strip(),
)
def test_text_that_is_no_whole_save(tmp_path, text, cause):
    assert cause in refusal(tmp_path, text)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("format", 3, "newer format 3"),
        ("format", True, "not a format number"),
        ("extra", 1, "unknown entry `extra`"),
        ("bots", dict.fromkeys("12345", "eager"), "number of bots is 5"),
        ("bots", {"2": "sly"}, "'sly', not one of the game's strategies"),
        ("position.phase", "nap", "'nap', not one of the game's phases"),
        ("position.phase", "choosing", "would not wait in the phase `choosing`"),
        ("position.players", ["1", "1"], "different ids"),
        ("position.players", list("12345"), "at most 4"),
        ("position.turn", 3, "the turn is 3"),
        ("position.turn", 1.0, "the turn is 1.0"),
        ("position.direction", 0, "1 or -1"),
        ("position.winners", [0], "different seats"),
        ("position.piles.hand", ["QH"], "a list for 2 players"),
        ("position.piles.sleeve", "AS", "unknown entry `sleeve`"),
        ("position.piles.discard", "1X", "`1X`, which is not a card"),
        ("position.piles.discard", "", "`discard` is empty"),
        ("position.piles.stock", "AS " * 1000, "limit of 1,000"),
        ("position.piles.discard", "QH KC", "checksum"),  # a doubled card
        ("position.piles.stock", lambda cards: cards[3:], "checksum"),  # a lost one
        ("position.variables.passed_over", "0", "not a whole number"),
        ("position.variables.passed_over", None, "is null"),
        ("position.variables.passed_over", 10**15 + 1, "limit of ±10^15"),
        ("position.shuffle_stream", 7, "16 hex digits"),
        ("rules", lambda lines: [line.replace("hand_size: 7", "hand_size: 6") for line in lines], "checksum"),
        ("rules", lambda lines: [*lines, "#" * 2**20], "limit of 1 MB"),
        ("rules", ["extends: crazy-eights"], "cannot have `extends`"),
        ("rules", lambda lines: [*lines, "with: [skip-queen]"], "cannot have `with`"),
        ("rules", lambda lines: [*lines, "for: !!python/object/apply:os.getcwd []"], "tags are not allowed"),
        ("rules", lambda lines: [*lines, "excludes: [&a x, *a]"], "anchors"),
        ("rules", lambda lines: [line.replace("{player} wins", "{player.__class__}") for line in lines], "__class__"),
    ],
    ids=lambda value: str(value)[:30] if isinstance(value, str) else "",
)
def test_content_that_no_game_saved(tmp_path, path, value, cause):
    assert cause in refusal(tmp_path, edited(path, value))


@pytest.mark.parametrize(
    "content",
    [
        SAVE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAVE.encode("utf-16"),
        json.dumps(json.loads(SAVE), sort_keys=True, indent="\t").encode(),
    ],
    ids=["bom-crlf", "utf-16", "reformatted"],
)
def test_an_editors_layout_does_no_harm(tmp_path, content):
    (tmp_path / "game.json").write_bytes(content)
    console_after(f'load "{tmp_path}/game.json"', f'save "{tmp_path}/game.json"')
    assert json.loads((tmp_path / "game.json").read_text())["position"] == json.loads(SAVE)["position"]


def test_loading_opens_the_save_and_nothing_else(tmp_path):
    """Under an audit hook, which cannot be taken off again: hence a process of its own."""
    (tmp_path / "game.json").write_text(SAVE)
    (tmp_path / "audit.py").write_text(
        "import sys, machine.console.bots, machine.session.save\n"
        "from machine.console.console import Console\n"
        "session = Console(machine.load(), 1)\n"
        "watched = ('open', 'exec', 'os.', 'subprocess', 'socket', 'import')\n"
        "sys.addaudithook(lambda event, details: event.startswith(watched) and print(event, details[0]))\n"
        "session.answer('load game.json')\n"
        "print(session.accepted)\n"
    )
    done = subprocess.run([sys.executable, "audit.py"], cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.stdout.splitlines() == ["open game.json", "True"]


def test_a_huge_or_endless_save_is_refused_under_a_memory_cap(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(2**32)
    (tmp_path / "wide").write_text('{"cardmachine": "save", "format": [' + "[]," * 1_300_000 + "[]]}")
    spin = ["  spin: {from: turn, when: passed_over == 0}"]
    at = json.loads(SAVE)["rules"].index("transitions:") + 1
    (tmp_path / "endless").write_text(edited("rules", lambda lines: lines[:at] + spin + lines[at:]))
    done = play(
        stdin=b"load huge\nload wide\nload endless\n",
        cwd=tmp_path,
        preexec_fn=capped(400 * 2**20),
    )
    assert (done.returncode, done.stderr) == (0, b"")
    for cause in ("limit of 4 MB", "not a format number", "limit of 100,000 steps"):
        assert cause in done.stdout.decode()
