"""Ten times the rules, players or commands should cost about ten times as much."""

import gc
import tracemalloc
from functools import partial

import yaml
from measuring import Result, best_of, seconds

import machine
from machine.console.console import Console

ABOUT_TEN = 13


def tenfold(scratch):
    files = [many_rules(scratch, count) for count in (100, 1000)]
    yield in_time("loading 10 times the rules", machine.load, files)
    games, lines = [machine.load(file) for file in files], eights(100)
    yield in_time("playing under 10 times the rules", partial(sit, lines=lines), games, steady=False)

    casino, rounds = machine.load("casino-21"), [casino_rounds(players) for players in (10, 100)]
    yield in_time("casino rounds for 10 times the players", partial(sit, casino), rounds)

    at_a_console, scripts = partial(sit, machine.load("crazy-eights")), [eights(count) for count in (2000, 20_000)]
    undone = [lines + ["undo"] * len(lines) for lines in scripts]
    yield in_time("10 times the commands at a console, and as many undos", at_a_console, undone)
    few, many = (peak_megabytes(at_a_console, lines) for lines in scripts)
    yield Result("their memory", many / few, f"{many:.1f} MB against {few:.1f} MB", at_most=ABOUT_TEN)


def in_time(what, work, sizes, steady=True):
    """The small job is timed ten times over, so that both sides are as open to disturbance."""

    def timed(size, times):
        gc.collect()
        return sum(seconds(work, size) for _ in range(times)) / times

    few, many = best_of(3, partial(timed, sizes[0], 10), partial(timed, sizes[1], 1))
    return Result(
        what, many / few, f"{many * 1000:,.0f} ms against {few * 1000:,.0f} ms", at_most=ABOUT_TEN, steady=steady
    )


def peak_megabytes(work, size):
    tracemalloc.start()
    try:
        work(size)
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()


def sit(game, lines):
    session = Console(game, seed=1)
    for line in lines:
        session.answer(line)
        assert session.accepted, line


def many_rules(scratch, count):
    """Crazy Eights with that many more variables, guards, messages, reactions and transitions, all met in play."""
    numbers = range(count)
    rules = {
        "extends": "crazy-eights",
        "variables": {f"tally{n}": 0 for n in numbers},
        "guards": {f"due{n}(card)": f"card.suit == H and tally{n} < {n}" for n in numbers},
        "messages": {f"note{n}": f"That makes {{tally{n}}}." for n in numbers},
        "reactions": {
            f"count {n}": {"after": "played(card)", "when": f"due{n}(card)", "do": [f"tally{n} += 1", f"say(note{n})"]}
            for n in numbers
        },
        "transitions": {
            f"halt {n}": {"from": "resolving", "ahead_of": "end the turn", "when": f"tally{n} < 0", "to": "blocked"}
            for n in numbers
        },
    }
    path = scratch / f"rules-{count}.yaml"
    path.write_text(yaml.safe_dump(rules, sort_keys=False))
    return path


def eights(count):
    """That many lines that the seed 1 makes legal."""
    match, lines = machine.load("crazy-eights").new_match(seed=1), []
    while len(lines) < count:
        lines.append("start-game 2" if match.over or not lines else match.moves()[0])
        match.send(lines[-1])
    return lines


def casino_rounds(players):
    seats = range(players)
    one_round = [line for seat in seats for line in (f"place-bet {seat} 1", f"deal-player {seat}")] + ["deal-house"]
    return [f"add-player {seat} Bot 1000" for seat in seats] + one_round * 10
