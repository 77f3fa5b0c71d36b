"""`--log`: a log's cards and numbers are judged, and each wrong line is named.

The round below was worked out by hand: Ann 10+5+6 = 21 wins, Bo 9+1+10 = 20 ties, Cy 10+8 = 18 loses, to 10+10 = 20.
"""

import itertools
import json
import re
from functools import cache

import pytest
from spec.one_fault import Console
from spec.other_casino import COMMANDS as ONE_ROUND
from spec.other_casino import Round
from support import cardmachine

import machine
from machine.acceptance.judge.exercise import ExerciseRules
from machine.acceptance.judge.logs import LogExercise, LogJudge, judge_log
from machine.acceptance.spec.results import Verdict
from machine.base.faults import RuleError
from machine.session.loading import Ruleset

COMMANDS = """\
add-player 1 "Ann Lee" 1000
add-player 2 Bo 500
add-player 3 Cy 70
place-bet 1 100
deal-player 1
place-bet 2 50

deal-player 2
place-bet 3 20
deal-player 3
deal-house
"""
LOG = """\
Card Dealt to Ann Lee .. Suit: HEARTS, Value: KING, Score: 10
Card Dealt to Ann Lee .. Suit: CLUBS, Value: FIVE, Score: 5
Card Dealt to Ann Lee .. Suit: SPADES, Value: SIX, Score: 6
Card Dealt to Ann Lee .. Suit: SPADES, Value: ACE, Score: 1 ... YOU BUSTED!
Ann Lee, final result=21
Card Dealt to Bo .. Suit: DIAMONDS, Value: NINE, Score: 9
Card Dealt to Bo .. Suit: HEARTS, Value: ACE, Score: 1
Card Dealt to Bo .. Suit: CLUBS, Value: TEN, Score: 10
Card Dealt to Bo .. Suit: CLUBS, Value: TWO, Score: 2 ... YOU BUSTED!
Bo, final result=20
Card Dealt to Cy .. Suit: DIAMONDS, Value: JACK, Score: 10
Card Dealt to Cy .. Suit: DIAMONDS, Value: EIGHT, Score: 8
Card Dealt to Cy .. Suit: HEARTS, Value: FOUR, Score: 4 ... YOU BUSTED!
Cy, final result=18
Card Dealt to House .. Suit: SPADES, Value: QUEEN, Score: 10
Card Dealt to House .. Suit: SPADES, Value: TEN, Score: 10
Card Dealt to House .. Suit: HEARTS, Value: THREE, Score: 3 ... HOUSE BUSTED!
House, final result=20
Final Player Results
Player: id=1, name=Ann Lee, points=1100
Player: id=2, name=Bo, points=500
Player: id=3, name=Cy, points=50
"""


@pytest.fixture(scope="module")
def casino():
    return ExerciseRules(Ruleset("casino-21"))


@pytest.fixture(scope="module")
def exercise_for(tmp_path_factory):
    @cache
    def exercise(rulebook, commands):
        (path := tmp_path_factory.mktemp("logs") / "commands").write_text(commands, encoding="utf-8")
        return LogExercise(rulebook, path)

    return exercise


@pytest.fixture(scope="module")
def rounds(casino, exercise_for):
    """Judges the stand-in's rounds for these seeds together, and stops early once that is conclusive."""

    def judge(switches, seeds):
        together = LogJudge(exercise_for(casino, ONE_ROUND))
        for seed in itertools.takewhile(lambda _: not together.is_conclusive, seeds):
            together.add(Round(seed, switches).play().lines)
        return together.report()

    return judge


def having(verdict, report):
    return " ".join(one.name.removeprefix("C21-") for one in report.standings if one.verdict is verdict)


def seed_with(outcomes, switches=""):
    return next(seed for seed in itertools.count() if Round(seed, switches).play().outcomes == outcomes)


@pytest.fixture
def judged(casino, exercise_for, tmp_path):
    def judge(log, commands=COMMANDS, rulebook=casino):
        (tmp_path / "log").write_bytes(log if isinstance(log, bytes) else log.encode())
        return judge_log(exercise_for(rulebook, commands), tmp_path / "log")

    return judge


def fault(judgement):
    (finding,) = judgement.findings
    assert not judgement.passed
    return *finding.requirements, int(finding.place.rpartition(":")[2])


def dressed(prefix):
    return re.sub(r"^(?=Card|.*final)", prefix, LOG, flags=re.MULTILINE)


@pytest.mark.parametrize(
    "log",
    [
        LOG,
        dressed("Mar 03, 2026 9:15:00 AM view.Logging nextCard\nFINE: "),
        dressed("DEBUG:casino:"),
        dressed("2026-03-03 09:15:00,123 "),
        dressed("09:15:00.123 [main] INFO casino.Log - "),
        "Place your bets!\n" + LOG.replace("\n", " \r\n") + "Bye\n",
        LOG.encode("utf-16"),
        "März\n".encode("cp1252") + LOG.encode(),
    ],
)
def test_a_right_log_passes_however_it_is_dressed(judged, log):
    judgement = judged(log)
    assert judgement.passed
    assert having(Verdict.PASSED, judgement) == "01 02 03 04 06 07 08 09 10 11 12 31"


@pytest.mark.parametrize(
    ("right", "wrong", "requirement", "line"),
    [
        ("CLUBS, Value: TEN", "SPADES, Value: TEN", "C21-01", 16),
        ("HEARTS, Value: ACE", "SPADES, Value: ACE", "C21-01", 7),
        ("CLUBS, Value: TWO, Score: 2", "CLUBS, Value: TEN, Score: 10", "C21-01", 9),
        ("HEARTS, Value: ACE, Score: 1", "HEARTS, Value: ACE, Score: 11", "C21-02", 7),
        ("KING, Score: 10", "KING, Score: 13", "C21-03", 1),
        ("FIVE, Score: 5", "FIVE, Score: 4", "C21-04", 2),
        ("6\nCard Dealt to Ann Lee .. Suit: SPADES, Value: ACE, Score: 1 ...", "6 ...", "C21-06", 3),
        ("4 ... YOU BUSTED!", "4\nCard Dealt to Cy .. Suit: CLUBS, Value: ACE, Score: 1 ... YOU BUSTED!", "C21-06", 13),
        ("Score: 4 ... YOU BUSTED!", "Score: 4", "C21-31", 13),
        ("result=18", "result=22", "C21-07", 14),
        ("House, final result=20", "House, final result=23", "C21-08", 18),
        ("points=1100", "points=1200", "C21-09", 20),
        ("points=50\n", "points=70\n", "C21-10", 22),
        ("points=500", "points=450", "C21-11", 21),
        ("Final Player Results", "Final Results", "C21-31", 19),
        ("Bo, final result=20\n", "", "C21-31", 10),
        ("points=50\n", "points=50\nBo, final result=3\n", "log", 23),
    ],
)
def test_a_wrong_line_fails_at_that_line(judged, right, wrong, requirement, line):
    assert fault(judged(LOG.replace(right, wrong))) == (requirement, line)


@pytest.mark.parametrize("kept", [0, 1, 5, 18, 21])
def test_an_empty_or_cut_off_log_fails(judged, kept):
    assert fault(judged("".join(LOG.splitlines(keepends=True)[:kept]))) == ("log", max(kept, 1))


def test_a_log_of_something_else_passes_nothing(judged):
    report = judged("hello\n")
    assert fault(report) == ("log", 1) and not having(Verdict.PASSED, report)


def test_commands_that_call_for_nothing_fixed_pass_no_log(judged):
    assert "nothing was checked" in judged("anything\n", "add-player 1 Ann 5\n").findings[0].problem


def test_a_mistyped_command_is_pointed_out(judged):
    (warning,) = judged(LOG, COMMANDS.replace("place-bet 3", "plaice-bet 3")).warnings
    assert warning.at.line == 9


@pytest.mark.parametrize("commands", ["", "undo\n"])
def test_commands_that_cannot_be_judged_are_refused(judged, commands):
    with pytest.raises(RuleError):
        judged(LOG, commands)


def test_a_variant_has_its_own_payouts(judged):
    doubled = ExerciseRules(Ruleset("casino-21", ("twenty-one-pays-double",)))
    assert fault(judged(LOG, rulebook=doubled))[1] == 20
    assert judged(LOG.replace("1100", "1200"), rulebook=doubled).passed


def test_a_second_round_may_come_from_a_fresh_deck(judged):
    again = LOG.replace("1100", "1200").replace("points=50\n", "points=30\n")
    assert judged(LOG + again, COMMANDS + COMMANDS.split("\n", 3)[3]).passed


def test_a_deck_is_followed_from_round_to_round_and_into_the_next(judged):
    commands = ["add-player 1 Ann 1000", *["place-bet 1 10", "deal-player 1", "deal-house"] * 12]
    lines = Console(machine.load("casino-21")).run(commands).lines
    assert sum("Card Dealt" in line for line in lines) > 52
    assert judged("\n".join(lines), "\n".join(commands)).passed


@pytest.mark.parametrize("habits", ["", "loose", "lists-deck", "roll", "last-first", "loose lists-deck roll"])
def test_case_spacing_punctuation_and_stray_lines_do_not_matter(rounds, habits):
    report = rounds(habits, [seed_with([1, -1])])
    assert report.passed and {"C21-06", "C21-07", "C21-09", "C21-10", "C21-31"}.isdisjoint(report.untested)


@pytest.mark.parametrize("words", ["own-cards", "own-totals", "own-cards own-totals lists-deck", "running-total"])
@pytest.mark.parametrize(("faults", "broken"), [("", "31"), ("adds-bust-card double-pay", "07 09 31")])
def test_other_words_fail_only_the_wording_and_the_rules_are_still_judged(rounds, words, faults, broken):
    report = rounds(f"{words} {faults}", [seed_with([1, -1], faults)])
    assert having(Verdict.FAILED, report) == broken and len(report.findings) == len(broken.split())
    assert {"C21-01", "C21-06", "C21-08", "C21-10"}.isdisjoint(report.untested)


def test_what_follows_from_scores_that_are_mostly_wrong_is_not_blamed(rounds):
    def is_mostly_courts(seed):
        lines = [line for line in Round(seed, "courts-count-on own-cards").play().lines if "pts" in line]
        return 0.5 < sum(bool(re.search(r"\[1[123] ", line)) for line in lines) / len(lines) < 0.6

    seed = next(filter(is_mostly_courts, itertools.count()))
    assert having(Verdict.FAILED, rounds("courts-count-on own-cards", [seed])) == "31"


def test_a_running_total_is_not_taken_for_a_score(rounds):
    assert rounds("running-total", range(10)).untested[:3] == ["C21-02", "C21-03", "C21-04"]


@pytest.mark.parametrize(("fault", "broken"), [("", "31"), ("double-pay", "09 31")])
def test_without_its_cards_a_log_is_told_so_and_its_settling_is_judged(rounds, fault, broken):
    report = rounds(f"no-cards {fault}", [seed_with([1, -1])])
    assert (having(Verdict.FAILED, report), having(Verdict.UNTESTED, report)) == (broken, "01 02 03 04 06 07 08 11")
    assert sum("lines that show the cards are missing" in one.problem for one in report.findings) == 1


def test_a_rule_that_never_arose_is_untested_and_fails_nothing(rounds):
    report = rounds("double-pay", [seed_with([-1, -1])])
    assert report.passed and {"C21-09", "C21-11"} <= set(report.untested)


FAULTS = {
    "": "",
    "double-pay": "09",
    "tie-loses": "11",
    "prints-bust-card": "07",
    "endless-shoe": "01",
    "ace-is-eleven": "02",
    "ace-is-eleven own-cards": "02 31",
    "busts-at-21": "06 08",
    "busts-at-24 own-cards own-totals": "06 08 31",
}


@pytest.mark.parametrize(
    ("switches", "first"),
    [("", 0), ("tie-loses", 0), *(pytest.param(one, 100, marks=pytest.mark.sweep) for one in FAULTS)],
)
def test_logs_that_are_added_until_every_rule_has_arisen_fail_the_faults_own(rounds, switches, first):
    """There are as many rounds as `grade` runs at most. A hand that stops too soon hides the rest of its round."""
    report, broken = rounds(switches, range(first, first + 96)), FAULTS[switches]
    assert (having(Verdict.FAILED, report), report.untested) == (broken, [])
    assert len(report.findings) == len(broken.split())


def test_logs_that_all_show_the_same_cards_fail_the_shuffle(rounds):
    assert having(Verdict.FAILED, rounds("", [5] * 3)) == "01"
    assert rounds("", [5, 5, 6]).passed


def test_any_game_is_read_by_its_own_messages(judged):
    commands = "start-game 2 testDeck false\nplay-card JC\ndraw-card\n"
    log = """\
        Dealing!
        P1 to go, holding
        QH, JC, 8S, JD, 10D, 5H, 3D
        Pile: king of clubs
        JC goes down
        P2 to go, holding
        7H, 9D, 4C, AH, 4S, QC, AD
        Pile: jack of clubs
        You pick up KD
        P2 to go, holding
        7H, 9D, 4C, AH, 4S, QC, AD, KD
        Pile: jack of clubs
    """
    eights = ExerciseRules(Ruleset("crazy-eights"))
    assert having(Verdict.FAILED, judged(log, commands, eights)) == "CE-37"
    assert having(Verdict.FAILED, judged(log.replace("up KD", "up 2S"), commands, eights)) == "CE-33 CE-37"
    assert having(Verdict.FAILED, judged(log.replace("P2", "P1", 1), commands, eights)) == "CE-31 CE-37"


def test_untested_requirements_are_listed_and_leave_the_status_alone(tmp_path):
    (tmp_path / "c.txt").write_text(ONE_ROUND)
    (tmp_path / "l.txt").write_text("\n".join(Round(seed_with([-1, -1])).play().lines))
    done = cardmachine("spec", "--json", "--rules=casino-21", "--commands=c.txt", "--log=l.txt", cwd=tmp_path)
    verdicts = {one["id"]: one["verdict"] for one in json.loads(done.stdout)["requirements"]}
    assert (done.returncode, verdicts["C21-09"], verdicts["C21-10"]) == (0, "untested", "passed")


def test_the_command_line(tmp_path):
    (tmp_path / "c.txt").write_text(COMMANDS)
    (tmp_path / "l.txt").write_text(LOG.replace("result=18", "result=22"))
    done = cardmachine("spec", "--json", "--rules=casino-21", "--commands=c.txt", "--log=l.txt", cwd=tmp_path)
    (finding,) = json.loads(done.stdout)["findings"]
    assert (done.returncode, finding["place"], finding["expected"]) == (1, "l.txt:14", ["Cy, final result=18"])
    assert cardmachine("spec", "--rules=casino-21", "--log=l.txt", cwd=tmp_path).returncode == 2
