"""The real command on pipes: flushing, every way of ending, and input as people save it."""

import os
import signal
import subprocess
import sys
import threading

import pytest
from console.console_support import DEAL, FIRST_STATUS, PLAY, play, started
from support import capped, not_on_windows

WELCOME = "Welcome to CrazyEights.  Enter commands.  Type 'exit' to end."
SCRIPT = f"{DEAL}\nplay-card JC\n"
REPLIES = [
    *(WELCOME, "Cards dealt.", *FIRST_STATUS, "Card JC played."),
    *("Player 2, your turn.", "Your cards are 7H 9D 4C AH 4S QC AD", "The top discard is JC"),
]


def heard(console):
    (patience := threading.Timer(60, console.kill)).start()
    reply = console.stdout.read(65536)
    patience.cancel()
    assert reply, "the reply was not flushed"
    return reply.decode().splitlines()


def test_each_reply_is_flushed_whole_and_exit_ends_silently():
    with started() as console:
        assert heard(console) == [WELCOME]
        console.stdin.write(f"{DEAL}\r\n".encode())
        assert heard(console) == ["Cards dealt.", *FIRST_STATUS]
        console.stdin.write(b"exit\n")
        assert console.wait(60) == 0
        assert console.stdout.read() + console.stderr.read() == b""


@not_on_windows("way to send Ctrl-C to one process")
def test_ctrl_c_ends_it_cleanly():
    with started(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as console:
        heard(console)
        console.send_signal(signal.SIGINT)
        assert console.wait(60) == 0
        assert console.stderr.read() == b""


def test_a_closed_pipe_ends_it_cleanly():
    with started() as console:
        heard(console)
        console.stdout.close()
        console.stdin.write(b"help\n")
        assert console.wait(60) == 0
        assert console.stderr.read() == b""


@not_on_windows("`preexec_fn` to close the input with")
def test_with_no_standard_input_it_only_says_welcome():
    done = subprocess.run(PLAY, capture_output=True, text=True, preexec_fn=lambda: os.close(0), timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{WELCOME}\n", "")


def test_the_null_device_is_no_terminal():
    done = subprocess.run(PLAY, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{WELCOME}\n", "")
    assert subprocess.run(PLAY, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, timeout=60).returncode == 0


@pytest.mark.parametrize(
    "script",
    [
        SCRIPT.replace("\n", "\r\n").encode("utf-8-sig"),
        SCRIPT.replace("\n", "\r\n").encode("utf-16"),
        f"\ufeff{SCRIPT}".encode("utf-16-be"),
        SCRIPT.replace("\n", "\r").encode(),
        "\n  START-GAME\t2\u00a0testdeck  False \n\nplay-card j♣".encode(),
    ],
    ids=["bom-crlf", "utf-16", "utf-16-be", "cr", "loose"],
)
def test_a_script_as_people_save_it_plays_the_same_in_any_locale(script):
    done = play(stdin=script, env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})
    assert (done.returncode, done.stdout.decode().splitlines(), done.stderr) == (0, REPLIES, b"")


def test_a_line_in_an_old_encoding_is_named_and_not_misread():
    lines = play(stdin=f"{DEAL}\nZoë\n".encode("cp1252")).stdout.decode().splitlines()
    assert lines[-4].startswith("Line 2 is not UTF-8 text (is it Windows-1252?)")
    assert lines[-3:] == FIRST_STATUS


def test_a_line_may_reach_the_limit_and_not_pass_it():
    lines = [
        DEAL.ljust(4097),
        "\ufeff" * 9 + DEAL.ljust(5000),
        "x" * 50_000_000,
        DEAL.ljust(4096) + "\r",
        "play-card JC",
    ]
    done = play(stdin="\n".join(lines).encode(), preexec_fn=capped(120 * 2**20))
    refusal = "That line is longer than the limit of 4,096 characters, and was ignored."
    assert done.stdout.decode().splitlines() == [WELCOME, *[refusal] * 3, *REPLIES[1:]]


def test_control_characters_are_spelled_out():
    script = 'add-player 1 "\x1b[2J\x07\u202e" 5\n\x1b]0;x\x07\nundo\nload \x1b[1m\nsave /\x00\nwhy \x9b\n'
    output = play("casino-21", stdin=script.encode()).stdout.decode()
    assert r"\x1b[2J\x07\u202e joins" in output
    assert output.replace(os.linesep, "").isprintable()


def test_piped_play_imports_nothing_heavy():
    done = subprocess.run([sys.executable, "-X", "importtime", *PLAY[1:]], input=SCRIPT, capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "machine.console.console" in imported
    heavy = {
        "prompt_toolkit",
        "rich",
        "behave",
        "json",
        "tempfile",
        "difflib",
        "machine.session.save",
        "machine.play.why",
    }
    assert not imported & heavy
