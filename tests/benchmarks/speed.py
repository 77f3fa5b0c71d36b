"""Two-player Crazy Eights beside OpenSpiel, beside a bare `transitions` machine, and beside itself."""

import subprocess
import sys
import tempfile
from functools import partial
from types import SimpleNamespace

import pyspiel
import transitions
from measuring import CARDMACHINE, Result, best_of, command, one_core, seconds

import machine
from machine.native.engine import NativeEngine
from machine.play.match import referee_of
from machine.simulate import batches
from machine.simulate.playout import PythonEngine
from machine.simulate.trial import MOVES, Trial

SIMULATE = (*CARDMACHINE, "simulate", "crazy-eights", "--seed", 1)
# A process counts the memory of the one that started it, so a small one stands between.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // (1024 if sys.platform == "darwin" else 1))
"""


def open_spiel(games):
    """The seconds that its C++ loop takes, with nothing else timed, and the players' moves."""
    settings = {"players": 2, "reshuffle": True, "max_draw_cards": 52, "max_turns": 100_000}
    game, bots = pyspiel.load_game("crazy_eights", settings), [pyspiel.make_uniform_random_bot(p, p) for p in (0, 1)]
    took = moves = 0
    for seed in range(games):
        state = game.new_initial_state()
        took += seconds(pyspiel.evaluate_bots, state, bots, seed)
        moves += sum(step.player >= 0 for step in state.full_history())
    return took, moves


def moves_a_second(scratch):
    trial = Trial(referee_of(machine.load("crazy-eights")).rules, ("random", "random"), seed=1)

    def ours(engine, games):
        tallies = []
        return seconds(lambda: tallies.extend(batches.run([engine], games))) / tallies[0].sums[MOVES]

    def theirs():
        took, moves = open_spiel(600)
        return took / moves

    with one_core():
        native, python = partial(ours, NativeEngine(trial), 30_000), partial(ours, PythonEngine(trial), 3)
        us, them, slowly = best_of(7, native, theirs, python)
    figures = f"{1e-6 / us:.1f} against {1e-6 / them:.2f} million"
    yield Result("random bots' moves a second, against OpenSpiel", them / us, figures, at_least=10)
    yield Result("the same, against the Python engine", slowly / us, f"{1 / slowly:,.0f} there", at_least=2000)


def after_an_edit(scratch):
    edited = scratch / "edited.yaml"
    edited.write_text("extends: crazy-eights\noptions: {wild_ranks: [J]}\n")

    def ours():
        empty = tempfile.mkdtemp(dir=scratch)
        return command(*CARDMACHINE, "simulate", edited, "--games", 100_000, "--jobs", 1, CARDMACHINE_CACHE=empty)()

    with one_core():
        us, them = best_of(2, ours, lambda: open_spiel(10_000)[0])
    what = "100,000 eager games with start-up and compiling, against OpenSpiel's 10,000"
    yield Result(what, us / them, f"{us:.2f} s against {them:.2f} s", at_most=1)


def two_jobs(scratch):
    command(*SIMULATE, "--games", 1)()
    one, two = best_of(2, *(command(*SIMULATE, "--games", 20_000_000, "--jobs", jobs) for jobs in (1, 2)))
    what = "--jobs 2 against --jobs 1, the whole command for 20 million games"
    yield Result(what, one / two, f"{two:.1f} s against {one:.1f} s", at_least=1.7)


def memory(scratch):
    def megabytes(games):
        words = [sys.executable, "-c", PEAK_MEMORY, *map(str, SIMULATE), "--games", str(games)]
        return int(subprocess.run(words, capture_output=True, check=True).stdout) / 1024

    _, few, many = map(megabytes, (1, 100_000, 10_000_000))  # the first run compiles
    yield Result("peak memory for 100 times the games", many / few, f"{many:.0f} MB against {few:.0f} MB", at_most=1.1)


def send(scratch):
    game, lines = machine.load("crazy-eights"), ["start-game 2"]
    match = game.new_match(seed=1)
    while len(lines) < 5000:
        assert match.send(lines[-1]).accepted
        lines.append("start-game 2" if match.over else match.moves()[0])

    def ours():
        match = game.new_match(seed=1)
        for line in lines:
            match.send(line)

    model = SimpleNamespace()
    bare = transitions.Machine(model, states=["here"], initial="here", auto_transitions=False)
    bare.add_transition("go", "here", "here", conditions=lambda: True)

    def theirs():
        for _ in lines:
            model.go()

    us, them = (took / len(lines) * 1e6 for took in best_of(9, lambda: seconds(ours), lambda: seconds(theirs)))
    yield Result("Match.send, against a bare trigger", us / them, f"{us:.1f} µs against {them:.1f} µs", at_most=15)


def start_up(scratch):
    playing = command(*CARDMACHINE, "play", typed=b"exit\n")
    us, them = best_of(15, playing, command(sys.executable, "-c", "import transitions, yaml"))
    what = "`echo exit | cardmachine play`, against importing transitions and yaml"
    yield Result(what, us / them, f"{us * 1000:.0f} ms against {them * 1000:.0f} ms", at_most=3)
