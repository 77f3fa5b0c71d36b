"""No game is lost, and no move is made twice."""

import os
import shutil
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import not_on_windows, variant
from web_support import Seat, Server

from machine.base.faults import RuleError
from machine.session.loading import Ruleset
from machine.web import journal, limits
from machine.web.opening import new_game


def test_the_same_click_sent_many_times_at_once_is_one_move(server):
    (ann,) = server.table("klondike", [""])
    shown = ann.board()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: ann.do(shown, line="draw-card"), range(8)))
    assert ann.moves == ["draw-card"]
    shown = ann.do(line="draw-card")
    for _ in range(2):
        ann.do(shown, undo="")
    assert "Stock: 23" in ann.board().words  # of 24


def test_two_who_both_press_the_tables_button_deal_once(server):
    ann, bob = server.table("casino-21", ["", ""])
    shown = ann.board()
    ann.do(shown, line="deal-house")
    bob.do(shown, line="deal-house")
    assert ann.moves == ["deal-house"]


def test_a_late_answer_is_not_taken_for_the_next_question(server):
    ann, bob, cat = server.table("cheat", ["", "", ""])
    ann.do(line=f"put {ann.board().cards[0]}")
    late = cat.board()
    bob.do(line="doubt")
    bob.do(line=f"put {bob.board().cards[0]}")
    assert "doubt" in cat.board().lines
    cat.do(late, line="doubt")
    assert ann.moves.count("doubt") == 1


def test_a_connection_that_drops_before_its_reply_has_made_its_move_once(server):
    (ann,) = server.table("klondike", [""])
    shown = ann.board()
    body = f"frame={shown.frame}&line=draw-card"
    head = f"POST {ann.link}/move HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
    for text in (body[:-4], body):  # the first is cut off, too
        with socket.create_connection((server.host, server.port)) as line:
            line.sendall((head + text).encode())
    ann.do(shown, line="draw-card")
    assert ann.moves == ["draw-card"]


def test_a_killed_server_goes_on_where_it_was_without_the_rule_file(tmp_path):
    rules = variant(tmp_path, "options: {hand_size: 6}")
    with Server(tmp_path / "tables", rules, "--seed", 5) as server:
        (ann,) = server.table("own", ["", "careful"])
        ann.click("Stock")
        ann.do(undo="")
        sent_on = ann.board()
        line = f"play-card {min(sent_on.legal - {'Stock'})}"
        ann.do(sent_on, line=line)
        before, moves = ann.my_turn(), ann.moves
        server.kill()
        with ann.file.open("ab") as file:
            file.write(b'{"player": 0, "li')  # killed in the middle of a write
        rules.unlink()
        server.arguments = ()
        server.start()
        after = ann.board()
        assert (after.frame, after.cards, after.legal) == (before.frame, before.cards, before.legal)
        assert after.text.partition("<ol>")[2] == before.text.partition("<ol>")[2]
        ann.do(sent_on, line=line)
        ann.do(before, line="draw-card")
        assert ann.moves == [*moves, "draw-card"]


def test_bots_go_on_after_a_restart_with_the_same_moves(tmp_path):
    with Server(tmp_path, "--seed", 5) as server:
        (ann,) = server.table("whist", ["random", "random", "random", ""])
        ann.my_turn()
        moves = ann.moves
        server.kill()
        ann.file.write_text("".join(ann.file.read_text().splitlines(keepends=True)[:-2]))
        server.start()
        ann.my_turn()
        assert len(moves) == 3
        assert ann.moves == moves


def test_two_servers_on_one_folder_lose_no_move(server):
    (ann,) = server.table("klondike", [""])
    with Server(server.folder) as second:
        for seat in (ann, Seat(second, ann.link), ann):
            seat.do(line="draw-card")
    assert ann.moves == ["draw-card"] * 3


def test_a_move_that_cannot_be_written_is_not_made(tmp_path, monkeypatch):
    seats, file = (journal.Seat(""),), journal.Journal(tmp_path / "a.table")
    hosted = new_game(Ruleset("klondike"), seats, 5, 0)
    file.begin(seats, [hosted.stored])
    before = hosted.state, file.path.read_bytes()

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(RuleError, match="No space left"):
        hosted.send(0, "draw-card", file)
    assert (hosted.state, file.path.read_bytes()) == before


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"format": 1', '"format": 2', "newer format 2"),
        ('"seed"', "seed", "damaged"),
        ('"start-game 1"', '"start-game 22"', "refuse"),
    ],
)
def test_a_file_that_cannot_be_played_is_named_and_left_as_it_is(server, old, new, problem):
    (ann,) = server.table("klondike", [""])
    ann.file.write_text(text := ann.file.read_text().replace(old, new) + '{"end": true}\n')
    reply = server.ask(ann.link)
    assert reply.status == 422
    assert problem in reply.words
    assert ann.file.read_text() == text


def test_tables_go_after_the_stated_time_and_other_files_stay(server):
    (old,), (recent,) = server.table("klondike", [""]), server.table("klondike", [""])
    (server.folder / "notes.table").write_text("mine")
    for path, days in (
        (old.file, limits.DAYS_KEPT + 1),
        (recent.file, limits.DAYS_KEPT - 1),
        (server.folder / "notes.table", 99),
    ):
        os.utime(path, (time.time() - days * 86400,) * 2)
    server.table("klondike", [""])
    assert [server.ask(seat.link).status for seat in (old, recent)] == [404, 200]
    assert (server.folder / "notes.table").read_text() == "mine"


def test_a_table_of_format_1_opens(server):
    """That file was written by the first release that had a server, and is never rewritten."""
    shutil.copy(Path(__file__).with_name("format-1.table"), server.folder / "0123456789abcdef.table")
    ann = Seat(server, "/seat/0123456789abcdef/ann")
    assert ann.board().is_to_move
    assert ann.board().lines == ["check", "bet"]  # the second game, after a check that was taken back
    assert 'aria-label="Ann"' in ann.board().text
    assert server.ask(f"{ann.link}/scenario").text.count("> bet") >= 1


@not_on_windows("signal that ends a process gently")
def test_ctrl_c_ends_it_at_once_though_a_browser_is_waiting(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(1) as pool:
        (ann,) = server.table("klondike", [""])
        waiting = pool.submit(server.ask, f"{ann.link}/board?after={ann.board().frame}")
        time.sleep(0.5)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert waiting.result().status == 204
