"""A rule file gives the same game however it was saved or typed, or else says why not."""

import os

import pytest
from support import cardmachine, faults, variant

import machine

CLEAN = """\
extends: crazy-eights
options:
  hand_size: 2
  wild_ranks: [8, J]
  draw_only_when_stuck: true
decks:
  tiny: JH 7H 10C 9D 8S 4C
messages:
  dealt: "Раздача — Zoë, 配牌"
"""
SAVED = {
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
} | {
    name: text.encode()
    for name, text in {
        "clean": CLEAN,
        "crlf": CLEAN.replace("\n", "\r\n"),
        "cr": CLEAN.replace("\n", "\r"),
        "no final newline": CLEAN.rstrip(),
        "document marks": f"%YAML 1.1\n---\n{CLEAN}...\n",
        "a closing ---": f"---\n{CLEAN}---\n",
        "comments": "# mine\n" + CLEAN.replace("\n", "  # note\n\t# more\n"),
        "trailing spaces and tabs": CLEAN.replace("\n", " \t \n\n"),
        "tabs after colons": CLEAN.replace(": ", ":\t"),
        "lower case": CLEAN.replace("JH 7H 10C", "jh 7h tc").replace("J]", "j]"),
        "suit symbols": CLEAN.replace("JH 7H 10C 9D 8S", "J♥ 7♥\ufe0f 10♣ 9♦ 8♠"),
        "commas": CLEAN.replace("JH 7H 10C", "JH, 7H,10C,"),
        "a flow list": CLEAN.replace("JH 7H 10C 9D 8S 4C", "[JH, 7H, 10C, 9D, 8S, 4C]"),
        "a block list": CLEAN.replace("JH 7H 10C 9D 8S 4C", "\n  - JH\n  - 7H\n  - 10C 9D\n  - '8S'\n  - 4C"),
        "quoted numbers": CLEAN.replace("[8,", '["8",').replace(": 2", ': "2"'),
        "ranks with no brackets": CLEAN.replace("[8, J]", "8, J"),
        "True": CLEAN.replace("true", "True"),
        "yes": CLEAN.replace("true", "yes"),
        "a leading zero": CLEAN.replace(": 2", ": 02"),
    }.items()
}


@pytest.mark.parametrize("form", SAVED)
def test_each_form_gives_the_same_game(tmp_path, form):
    path = tmp_path / "my rules é.yaml"
    path.write_bytes(SAVED[form])
    match = machine.load(path).new_match()
    assert match.send("start-game 2 tiny false").lines == [
        "Раздача — Zoë, 配牌",
        "Player 1, your turn.",
        "Your cards are JH 10C",
        "The top discard is 8S",
    ]
    assert match.moves() == ["play-card JH"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_no_other_encoding_is_guessed(tmp_path, encoding):
    path = tmp_path / "wide.yaml"
    path.write_bytes("extends: crazy-eights\n".encode(encoding))
    (fault,) = faults(path)
    assert "byte-order mark" in fault.problem and fault.hint == "Save the file as UTF-8."


def test_an_old_encoding_is_named_at_its_line(tmp_path):
    path = tmp_path / "old.yaml"
    path.write_bytes('extends: crazy-eights\nmessages:\n  won: "Zoë"\n'.encode("cp1252"))
    (fault,) = faults(path)
    assert (fault.at.line, fault.at.column) == (3, 11)
    assert "Windows-1252" in fault.problem


def test_any_locale_and_folder(tmp_path):
    (tmp_path / "a b").mkdir()
    (tmp_path / "a b" / "base.yaml").write_text(CLEAN, encoding="utf-8")
    path = variant(tmp_path / "a b", "", base="base.yaml")
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = cardmachine("play", path, stdin="start-game 2 tiny false\nplay-card j♥\n", env=environment, cwd="/")
    assert "Раздача — Zoë, 配牌" in done.stdout
    assert "Card JH played." in done.stdout


def test_what_is_no_file_is_refused(tmp_path):
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        assert "not a plain file" in faults(tmp_path / "pipe")[0].problem
    (tmp_path / "empty.yaml").touch()
    assert "folder" in faults(tmp_path)[0].problem
    assert "not a plain file" in faults(os.devnull)[0].problem
    assert "is empty" in faults(tmp_path / "empty.yaml")[0].problem
    assert "no file called" in faults(tmp_path / "missing.yaml")[0].problem
    assert "no file called" in faults("a\0b")[0].problem
