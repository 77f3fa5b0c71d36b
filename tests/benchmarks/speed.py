"""Two-player Crazy Eights beside OpenSpiel, beside a bare `transitions` machine, and beside itself."""

import subprocess
import sys
import tempfile
from functools import partial
from types import SimpleNamespace

import transitions
from measuring import CARDMACHINE, Result, best_of, command, one_core, seconds
from peers import CRAZY_EIGHTS, open_spiel, ours, seconds_a_move

import machine
from machine.measure.simulate.native_engine import NativeEngine
from machine.measure.simulate.python_engine import PythonEngine
from machine.measure.simulate.trial import Trial
from machine.session.match import referee_of

SIMULATE = (*CARDMACHINE, "simulate", "crazy-eights", "--seed", 1)
# A process counts the memory of the one that started it, so a small one stands between.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // (1024 if sys.platform == "darwin" else 1))
"""


def against_python(scratch):
    trial = Trial(referee_of(machine.load("crazy-eights")).rules, ("random", "random"), seed=1)
    with one_core():
        us, slowly = best_of(5, *(seconds_a_move(partial(ours, kind(trial))) for kind in (NativeEngine, PythonEngine)))
    figures = f"{1e-6 / us:.1f} million against {1 / slowly:,.0f}"
    yield Result("random bots' moves a second, against the Python engine", slowly / us, figures, at_least=2000)


def after_an_edit(scratch):
    edited = scratch / "edited.yaml"
    edited.write_text("extends: crazy-eights\noptions: {wild_ranks: [J]}\n")

    def edit():
        empty = tempfile.mkdtemp(dir=scratch)
        return command(*CARDMACHINE, "simulate", edited, "--games", 100_000, "--jobs", 1, CARDMACHINE_CACHE=empty)()

    with one_core():
        us, them = best_of(2, edit, lambda: open_spiel(CRAZY_EIGHTS, 10_000)[0])
    what = "100,000 eager games with start-up and compiling, against OpenSpiel's 10,000"
    yield Result(what, us / them, f"{us:.2f} s against {them:.2f} s", at_most=1)


def two_jobs(scratch):
    command(*SIMULATE, "--games", 1)()
    one, two = best_of(2, *(command(*SIMULATE, "--games", 20_000_000, "--jobs", jobs) for jobs in (1, 2)))
    what = "--jobs 2 against --jobs 1, the whole command for 20 million games"
    yield Result(what, one / two, f"{two:.1f} s against {one:.1f} s", at_least=1.7, steady=False)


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

    def sending():
        match = game.new_match(seed=1)
        for line in lines:
            match.send(line)

    model = SimpleNamespace()
    bare = transitions.Machine(model, states=["here"], initial="here", auto_transitions=False)
    bare.add_transition("go", "here", "here", conditions=lambda: True)

    def theirs():
        for _ in lines:
            model.go()

    us, them = (took / len(lines) * 1e6 for took in best_of(9, lambda: seconds(sending), lambda: seconds(theirs)))
    yield Result("Match.send, against a bare trigger", us / them, f"{us:.1f} µs against {them:.1f} µs", at_most=15)


def start_up(scratch):
    playing = command(*CARDMACHINE, "play", typed=b"exit\n")
    us, them = best_of(15, playing, command(sys.executable, "-c", "import transitions, yaml"))
    what = "`echo exit | cardmachine play`, against importing transitions and yaml"
    yield Result(what, us / them, f"{us * 1000:.0f} ms against {them * 1000:.0f} ms", at_most=3)
