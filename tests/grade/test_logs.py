"""Marking programs that take no input, by their logs of Casino 21."""

import re

import pytest
from classroom import feedback, lay_out, needs_java, needs_sandbox, rows
from support import cardmachine, not_on_windows

from machine.acceptance.grade import assignments
from machine.acceptance.grade.java_logging import messages_in

pytestmark = pytest.mark.usefixtures("in_scratch")

SEATS = range(1, 4)
COMMANDS = "".join(f"add-player {n} P{n} 500\nplace-bet {n} 40\ndeal-player {n}\n" for n in SEATS) + "deal-house\n"
JAVA = """
package casino;
import java.util.*;
import java.util.logging.*;

public class Client {
    static final Logger LOG = Logger.getLogger("casino");
    static final String[] SUITS = "HEARTS SPADES CLUBS DIAMONDS".split(" ");
    static final String[] VALUES = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING".split(" ");
    static final LinkedList<Integer> DECK = new LinkedList<>();

    static int hand(String name, String who) {
        for (int total = 0; ; ) {
            int card = DECK.pop(), score = Math.min(card % 13 + 1, 10);
            String line = "Card Dealt to " + name + " .. Suit: " + SUITS[card / 13] + ", Value: " + VALUES[card % 13];
            LOG.fine(line + ", Score: " + score + (total + score > 21 ? " ... " + who + " BUSTED!" : ""));
            if (total + score > 21) {
                LOG.info(name + ", final result=" + total);
                return total;
            }
            total += score;
        }
    }

    public static void main(String[] arguments) {
        for (int card = 0; card < 52; card++) DECK.add(card);
        Collections.shuffle(DECK);
        int[] results = {hand("P1", "YOU"), hand("P2", "YOU"), hand("P3", "YOU")};
        int house = hand("House", "HOUSE");
        String table = "Final Player Results";
        for (int n = 1; n <= 3; n++) {
            int gain = 40 * Integer.signum(results[n - 1] - house);
            table += "\\nPlayer: id=" + n + ", name=P" + n + ", points=" + (500 + gain);
        }
        LOG.info(table);
    }
}
"""
OWN_HANDLER = "static { Handler own = new ConsoleHandler(); own.setLevel(Level.ALL); LOG.addHandler(own); }"


def log_of(players, house):
    """A round in which every hand is 10, 9, a low card that is given, and a king."""
    names = {1: "ACE", 2: "TWO", 9: "NINE", 10: "TEN"}
    lines, hands = [], [*(f"P{n}" for n in SEATS), "House"]
    for name, suit, low in zip(hands, ("HEARTS", "SPADES", "CLUBS", "DIAMONDS"), (*players, house), strict=True):
        card = f"Card Dealt to {name} .. Suit: {suit}, Value:"
        lines += [f"{card} {names[score]}, Score: {score}" for score in (10, 9, low)]
        lines += [f"{card} KING, Score: 10 ... {'HOUSE' if name == 'House' else 'YOU'} BUSTED!"]
        lines += [f"{name}, final result={19 + low}"]
    points = [500 + 40 * (low - house) for low in players]
    lines += ["Final Player Results", *(f"Player: id={n}, name=P{n}, points={points[n - 1]}" for n in SEATS)]
    return "\n".join(lines) + "\n"


def grade(files, *flags):
    lay_out(".", {"commands.txt": COMMANDS})
    return cardmachine("grade", lay_out("class", files), "--rules=casino-21", "--commands=commands.txt", *flags)


def lost():
    headings, *students = rows()
    return {row[0]: [name for name, mark in zip(headings[3:], row[3:], strict=True) if mark == "0"] for row in students}


@not_on_windows("POSIX shell")
@pytest.mark.sweep
def test_a_program_is_run_until_every_rule_has_arisen(monkeypatch):
    monkeypatch.setattr(assignments, "_RUNS_A_ROUND", 2)
    monkeypatch.setattr(assignments, "_MOST_RUNS", 8)
    tie, loss, win = log_of((1, 1, 1), 1), log_of((1, 1, 2), 2), log_of((2, 1, 1), 1)
    trace = "Traceback (most recent call last):\nKeyError: 'House'\n"
    students = {
        "right": ["Error: no settings file\n" + tie, loss, loss, tie, win, tie, tie, tie],
        "pays double": [tie, loss, win.replace("540", "580"), *[tie] * 5],
        "never wins": [tie, loss] * 4,
        "crashes": [tie, loss, win, tie.partition("House, final")[0] + trace, *[tie] * 4],
    }
    files = {f"{name}/{n}.log": log for name, logs in students.items() for n, log in enumerate(logs)}
    next_log = "set -- *.log; cat $1 >&2; grep -q Traceback $1 && status=1; rm $1; exit ${status:-0}"
    assert grade(files | {"empty/": ""}, "--no-sandbox", "--jobs=1", "--run", next_log).returncode == 0
    assert lost() == {
        "crashes": ["log"],
        "empty": rows()[0][3:],
        "never wins": ["C21-09"],
        "pays double": ["C21-09"],
        "right": [],
    }
    assert "KeyError" in feedback("crashes")
    assert "run 8 times" in feedback("never wins") and "C21-09 | **untested**" in feedback("never wins")
    assert "C21-09 | **failed**" in feedback("pays double") and "points=580" in feedback("pays double")
    assert "  20  House, final result=20" in feedback("pays double").partition("The log up to run 3:")[2]


@needs_java
@needs_sandbox
@pytest.mark.sweep
def test_javas_fine_lines_are_turned_on_and_read_once():
    own = JAVA.replace("static int hand", f"{OWN_HANDLER}\nstatic int hand")
    grade({"quiet.java": JAVA, "own handler.java": own.replace("(500 + gain)", "(500 + (gain == 0 ? 40 : gain))")})
    assert lost() == {"own handler": ["C21-11"], "quiet": []}
    assert "run 96 times" not in feedback("quiet")


def test_a_record_that_two_handlers_print_is_read_once():
    lines = "start|<record 1.1>A|<record 1.1>A|own|<record 1.2>A|<record 1.3>B|more|<record 1.3>B|more|end"
    assert messages_in(lines.split("|")) == ["start", "A", "own", "A", "B", "more", "end"]


@pytest.mark.parametrize(
    ("flags", "said"), [((), "needs the game"), (("--rules=casino-21", "--tags=@C21-01"), "leave out .* --tags")]
)
def test_flags_that_do_not_go_with_logs(flags, said):
    lay_out(".", {"commands.txt": COMMANDS, "class/ann/": ""})
    done = cardmachine("grade", "class", "--commands=commands.txt", *flags)
    assert done.returncode == 2 and re.search(said, done.stderr)
