"""What users stored with bfad705 opens, whole, and goes on as it did.

`rules/` holds copies of that commit's files. `saves/`, `tables/` and `exercise/` (without its examples and its longest
features) are its output, and `pins.json` is what the functions below gave there. If a test fails, mend the product:
the stored files are never rewritten.
"""

import json
import shutil
from pathlib import Path

import pytest
from released.observe import digest, names
from support import cardmachine
from web_support import Seat, Server

import machine

HERE = Path(__file__).resolve().parent
PINS = json.loads((HERE / "pins.json").read_text(encoding="utf-8"))


def play(match, turns):
    """The commands and the transcript of a fixed way of choosing."""
    commands, transcript = [], []
    for turn in range(turns):
        moves = [move for move in match.moves() if move != "resign"]
        if match.over or not moves:
            break
        commands.append(moves[int(digest([str(turn)]), 16) % len(moves)])
        transcript += [*moves, *match.send(commands[-1]).lines]
    return commands, transcript


def seeded_game(rules, players, turns):
    match = machine.load(rules).new_match(7)
    dealt = match.send(f"start-game {players}")
    assert dealt.accepted
    return digest([*dealt.lines, *play(match, turns)[1]])


def cards_dealt(game, players):
    """Where each seat sees its cards after the deal."""
    match = machine.load(game).new_match(7)
    assert match.send(f"start-game {players}").accepted
    return digest([json.dumps(match.view(seat + 1)["piles"], sort_keys=True) for seat in range(players)])


@pytest.mark.parametrize("game", PINS["deals"])
def test_a_seed_gives_the_same_cards(game):
    players, pinned = PINS["deals"][game]
    assert cards_dealt(game, players) == pinned


@pytest.mark.parametrize("file", PINS["files"])
def test_a_copy_or_a_variant_plays_the_same_game_over_todays_parts(file):
    players, pinned = PINS["files"][file]
    assert seeded_game(HERE / file, players, 60) == pinned


@pytest.mark.parametrize("game", PINS["names"])
def test_a_game_and_its_parts_keep_their_names(game):
    today = names(game)
    for section, released in PINS["names"][game].items():
        assert set(released.split("|")) - set(today[section]) == set(), section


@pytest.mark.parametrize("save", PINS["saves"])
def test_a_save_goes_on_as_it_did(save):
    assert digest(play(machine.restore(HERE / "saves" / save), 20)[1]) == PINS["saves"][save]


def test_a_save_keeps_its_bots():
    said = cardmachine("play", stdin=f"load {HERE / 'saves' / 'leduc-with-a-bot.json'}\nraise\n").stdout
    assert "Player 1 raises to 4." in said
    assert any(f"Player 2 {answer}" in said for answer in ("calls", "raises", "folds"))


def test_a_table_opens_by_its_links_and_goes_on(tmp_path):
    shutil.copytree(HERE / "tables", tmp_path, dirs_exist_ok=True)
    pinned = PINS["table"]
    with Server(tmp_path) as server:
        ann, bob = (Seat(server, link) for link in pinned["links"])
        assert [sorted(seat.board().cards) for seat in (ann, bob)] == pinned["cards"]
        bob.do(line="call")
        assert ann.moves == ["bet", "call"]
        assert pinned["shared card"] in ann.board().cards


def test_an_exported_exercise_passes():
    done = cardmachine("spec", HERE / "exercise", "--json")
    verdicts = {one["id"]: one["verdict"] for one in json.loads(done.stdout)["requirements"]}
    assert verdicts == dict.fromkeys(PINS["exercise"], "passed")
