"""`cardmachine simulate` and `compare`, as people run them."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest
from simulate.simulate_support import reported, without
from support import WINDOWS, cardmachine, needs_native, variant, write

from machine.base.shell import install_command

QUICK = ("--games", 30, "--seed", 1, "--engine", "python", "--jobs", 1)


@needs_native
def test_the_figures_depend_on_neither_the_engine_nor_the_jobs():
    flags = ("simulate", "crazy-eights", "--with", "skip-queen", "--games", 60, "--seed", 5, "--bots", "careful,eager")
    reports = [
        reported(*flags, "--engine", engine, "--jobs", jobs) for engine in ("native", "python") for jobs in (1, 2)
    ]
    assert [one.pop("engine") for one in reports] == ["native", "native", "python", "python"]
    assert all(one == reports[0] for one in reports)


def test_the_json_has_the_promised_shape():
    found = reported("simulate", "crazy-eights", *QUICK)
    assert [found[key] for key in ("rules", "games", "players", "seed", "unfinished")] == ["crazy-eights", 30, 2, 1, 0]
    assert found["endings"] == {"won": 30}
    assert (
        found["moves"]["ci95"][0] < found["moves"]["mean"] == found["moves"]["total"] / 30 < found["moves"]["ci95"][1]
    )
    for number, seat in enumerate(found["seats"], 1):
        assert (seat["seat"], seat["bot"], seat["win_rate"]) == (number, "eager", seat["wins"] / 30)
        assert seat["ci95"][0] < seat["win_rate"] < seat["ci95"][1]
        assert seat["payoff"]["mean"] == pytest.approx(2 * seat["win_rate"] - 1)


def test_without_a_seed_the_one_reported_repeats_the_run():
    flags = ("simulate", "crazy-eights", "--games", 5, "--engine", "python")
    first = reported(*flags)
    assert reported(*flags, "--seed", first["seed"]) == first != reported(*flags)


def test_the_bots_named_say_how_many_play():
    found = reported("simulate", "crazy-eights", *QUICK, "--bots", "eager, careful,eager")
    assert [seat["bot"] for seat in found["seats"]] == ["eager", "careful", "eager"]


@pytest.mark.parametrize(
    ("flags", "problem"),
    [
        (("--bots", "egar"), "no bot `egar`"),
        (("--bots", ""), "no bot ``"),
        (("--players", 5), "2 to 4 players, not 5"),
        (("--players", -(10**30)), "2 to 4 players"),
        (("--players", 3, "--bots", "eager,random"), "2 bots cannot fill 3 seats"),
        (("--games", 0), "at least 1"),
        (("--jobs", -1), "at least 1"),
        (("--max-moves", 10**20), "at most 10^15"),
        (("--plot", f"{__file__}/plot.png"), "plot.png: cannot be written"),
        (("--replay", 1, "--json"), "neither --json"),
        (("--plot", "plot.txt"), ".png"),
        (("--with", "skip-quen"), "skip-queen"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(flags, problem):
    done = cardmachine("simulate", "crazy-eights", *flags)
    assert (done.returncode, done.stdout) == (2, "")
    assert problem in done.stderr and "Traceback" not in done.stderr


@needs_native
@pytest.mark.sweep
def test_the_first_game_to_fail_is_reported_whatever_plays_it(tmp_path):
    rules = variant(tmp_path, 'messages: {won: "{1 // (len(stock) - 9)}"}')
    runs = [
        cardmachine("simulate", rules, "--seed", 1, "--engine", engine, "--jobs", jobs)
        for engine, jobs in (("native", 2), ("python", 1), ("python", 2))
    ]
    assert {(done.returncode, done.stdout, done.stderr) for done in runs} == {(2, "", runs[0].stderr)}
    assert "variant.yaml:2:" in runs[0].stderr and "divides by zero" in runs[0].stderr


def test_without_llvmlite_one_line_says_how_to_get_it(tmp_path):
    environment = without(tmp_path, "llvmlite")
    done = cardmachine("simulate", "crazy-eights", "--games", 3, "--json", env=environment)
    assert (done.returncode, json.loads(done.stdout)["engine"]) == (0, "python")
    assert len(done.stderr.splitlines()) == 1 and install_command("fast") in done.stderr
    done = cardmachine("simulate", "crazy-eights", "--engine", "native", env=environment)
    assert done.returncode == 2 and install_command("fast") in done.stderr


def test_without_matplotlib_a_plot_is_refused_before_the_run(tmp_path):
    done = cardmachine("simulate", "crazy-eights", "--plot", tmp_path / "a.png", env=without(tmp_path, "matplotlib"))
    assert (done.returncode, done.stdout) == (2, "") and install_command("plot") in done.stderr


def test_names_are_shown_as_typed_in_tables_and_plots(tmp_path):
    name = "[bold]:smile: $x^$"
    rules = write(
        tmp_path, f'extends: crazy-eights\ntransitions: {{"{name}": {{from: won, when: false}}}}', "$a^$.yaml"
    )
    done = cardmachine("compare", "crazy-eights", rules, *QUICK, "--plot", tmp_path / "plot.svg")
    assert (done.returncode, done.stderr) == (0, "")
    assert name in done.stdout and "Every difference is within chance." in done.stdout
    assert "$a^$.yaml" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


def test_one_game_is_enough_for_a_table_and_a_plot(tmp_path):
    done = cardmachine("simulate", "casino-21", *QUICK, "--games", 1, "--plot", tmp_path / "new" / "plot.PNG")
    assert "1 game, 1 player, seed 1" in done.stdout and "95% interval" in done.stdout
    assert (tmp_path / "new" / "plot.PNG").read_bytes().startswith(b"\x89PNG")


def test_compare_changes_b_alone_and_tells_change_from_chance():
    found = reported("compare", "casino-21", "--with", "house-wins-ties", *QUICK, "--games", 400)
    assert (found["a"]["house_rules"], found["b"]["house_rules"]) == ([], ["house-wins-ties"])
    (seat,) = found["differences"]["seats"]
    assert seat["payoff"]["difference"] == pytest.approx(-found["a"]["seats"][0]["draw_rate"])
    assert not seat["payoff"]["within_chance"] and seat["win_rate"]["within_chance"]


@pytest.mark.skipif(WINDOWS, reason="Windows has no pseudo-terminals")
@pytest.mark.parametrize("engine", [pytest.param("native", marks=needs_native), "python"])
def test_ctrl_c_under_the_progress_bar_reports_the_games_so_far(engine):
    terminal, theirs = os.openpty()
    command = [sys.executable, "-m", "machine", "simulate", "crazy-eights", "--games", str(10**12), "--json"]
    with subprocess.Popen(
        [*command, "--engine", engine],
        stdout=subprocess.PIPE,
        stderr=theirs,
        start_new_session=True,
        env=os.environ | {"TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "120"},
    ) as run:
        try:
            os.close(theirs)
            shown, deadline = b"", time.monotonic() + 60
            while not any(b"%d/1000000000000" % digit in shown for digit in range(1, 10)):
                assert time.monotonic() < deadline
                shown += os.read(terminal, 4096)
            os.killpg(run.pid, signal.SIGINT)
            found = json.loads(run.communicate(timeout=60)[0])
            shown += os.read(terminal, 65536)
        finally:
            run.kill()
            os.close(terminal)
    assert run.returncode == 0 and b"Traceback" not in shown and b"Interrupted after" in shown
    assert found["interrupted"] and 0 < found["games"] == sum(found["endings"].values())


def test_a_count_has_no_interval_below_zero_and_one_never_seen_may_be_rare():
    flags = ("--games", "30", "--seed", "1", "--engine", "python", "--json")
    intervals = [
        one["ci95"] for one in json.loads(cardmachine("simulate", "blackjack", *flags).stdout)["transitions"].values()
    ]
    assert all(low >= 0 and high > 0 for low, high in intervals)


def test_a_comparison_names_each_sides_bots_and_says_when_games_are_too_few(tmp_path):
    other = variant(tmp_path, "simulation: {bots: careful}")
    printed = cardmachine("compare", "crazy-eights", other, *QUICK).stdout
    assert "(bots: eager, eager)" in printed and "(bots: careful, careful)" in printed
    assert next(line for line in printed.splitlines() if line.startswith("95th")).endswith("too few games")


def test_twenty_games_do_not_bound_the_95th_percentile_from_above():
    flags = ("simulate", "crazy-eights", *QUICK, "--games", 20, "--max-moves", 5000)
    moves = reported(*flags)["moves"]
    assert (moves["p95_ci95"][1], moves["p95_unbounded"]) == (5000, ["high"]) and "median_unbounded" not in moves
    assert f"{moves['p95_ci95'][0]} or more" in cardmachine(*flags).stdout


@needs_native
def test_a_rule_that_changed_no_game_in_the_run_may_still_change_some():
    """Over millions of games, the rule adds 0.10 moves."""
    found = reported("compare", "crazy-eights", "--with", "no-wild-finish", "--games", 1000, "--seed", 9)
    low, high = found["differences"]["moves"]["mean"]["ci95"]
    assert (found["identical"], found["games_differing"]) == (False, 0) and low < 0.10 < high
    assert found["differences"]["moves"]["mean"]["same_in"] == {"games": 1000}


def test_only_the_same_rules_and_bots_differ_by_exactly_nothing(tmp_path):
    def changes(*flags):
        found = reported("compare", "crazy-eights", *flags, *QUICK, "--games", 6)
        moves = found["differences"]["moves"]
        return found["identical"], moves["mean"]["ci95"] == [0, 0], moves["p95"]["ci95"] == [0, 0]

    assert changes(variant(tmp_path, "about: A copy."), "--set", "hand_size=7") == (True, True, True)
    assert changes("--bots-b", "careful") == changes("--with", "bury-eight") == (False, False, False)


def test_b_may_have_bots_that_a_lacks(tmp_path):
    flags = ("compare", "blackjack", variant(tmp_path, "strategies: {timid: {stand: 1}}", "blackjack"), *QUICK)
    refused = cardmachine(*flags, "--bots", "timid")
    assert refused.returncode == 2 and "--bots-b" in refused.stderr
    found = reported(*flags, "--bots-b", "timid,basic")
    assert [[seat["bot"] for seat in found[side]["seats"]] for side in "ab"] == [["basic"] * 2, ["timid", "basic"]]
