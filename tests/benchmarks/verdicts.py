"""How fair `spec --program` is: correct programs that pass, faults that are caught and rightly named, and its time."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

from measuring import CARDMACHINE, Result

sys.path.insert(0, str(Path(__file__).parent.parent))

from later_faults import LATER
from spec.one_fault import FAULTS, Console, Imported, failed

import machine
from machine.acceptance.judge.exercise import Exercise
from machine.acceptance.judge.programs import judge
from machine.acceptance.spec.mutants import mutants_of
from machine.acceptance.spec.suite import Request, game_for
from machine.base import bundled
from machine.play.referee import Referee
from machine.session.loading import Ruleset
from machine.session.match import Game, document_of, referee_of

JAVA_SECONDS = 30


def share(what, outcomes, at_least=1):
    """The share of named cases that came out well, with the names of the others."""
    others = [name for name, well in outcomes.items() if not well]
    figures = f"{len(outcomes) - len(others)} of {len(outcomes)}" + "".join(f"\n{'':12}not {name}" for name in others)
    return Result(what, 1 - len(others) / len(outcomes), figures, at_least=at_least)


def java(scratch):
    if not shutil.which("javac"):
        print("java: not measured, since there is no javac")
        return
    subprocess.run(["javac", "-d", scratch, Path(__file__).with_name("java") / "Eights.java"], check=True)
    start = time.perf_counter()
    subprocess.run(
        [*CARDMACHINE, "spec", "--program", "java -cp . Eights"], cwd=scratch, check=True, capture_output=True
    )
    seconds = time.perf_counter() - start
    what = f"judging a correct Java program, against {JAVA_SECONDS} s"
    yield Result(what, seconds / JAVA_SECONDS, f"{seconds:.1f} s", at_most=1, steady=False)


def one_fault(scratch):
    exercise = Exercise(Request())
    got = {fault: failed(judge(exercise, Imported([fault]))) for fault in FAULTS}
    named = {f"{fault}: {sorted(ids)}": bool(ids.intersection(FAULTS[fault].split())) for fault, ids in got.items()}
    yield share("known faults that fail their own requirement", named)


def later_faults(scratch):
    exercise = Exercise(Request())
    got = {kind: failed(judge(exercise, Imported([], kind))) for kind in LATER}
    yield share("later faults caught", {kind.__name__: bool(ids) for kind, ids in got.items()}, at_least=0.9)
    for what, test, at_least in (
        ("fail their own requirement", lambda ids, own: ids & own, 0.8),
        ("fail no other but the whole game's", lambda ids, own: ids and ids <= own | {"37"}, 0.7),
    ):
        outcomes = {
            f"{kind.__name__}: {sorted(ids)}": test(ids, set(kind.__doc__.split())) for kind, ids in got.items()
        }
        yield share(f"later faults that {what}", outcomes, at_least)


def mutants(scratch):
    """Those that survive are listed: most change only what the exercise leaves open."""
    for house_rules in ([], ["skip-queen", "choose-suit"]):
        game = machine.load("crazy-eights", house_rules)
        rules, exercise = (
            referee_of(game).rules,
            Exercise(Request(variation=Ruleset("crazy-eights", tuple(house_rules)))),
        )
        outcomes = {}
        for mutant in mutants_of([rules]):
            if not house_rules or "house-rules" in mutant.at.file:
                program = Console(Game(Referee(mutant.apply(rules)), document_of(game)))
                outcomes[f"{mutant.at}: {mutant.change}"] = not judge(exercise, program).passed
        yield share(f"mutants of {' and '.join(house_rules) or 'crazy-eights'} caught", outcomes, at_least=0)


def correct(scratch):
    exercise, habits = Exercise(Request()), ([], ["own-ext"], ["refills-at-once"], ["refills-at-once", "fragile"])
    runs = {f"{one} {run}": judge(exercise, Imported(one)).passed for one in habits for run in range(10)}
    yield share("judgements of correct Python programs that pass", runs)
    choices = [Ruleset(game) for game in bundled.games()]
    choices += [Ruleset(game_for(Ruleset("", (name,))), (name,)) for name in bundled.house_rules()]
    outcomes = {}
    for choice in choices:
        program = Console(machine.load(choice.rules, choice.house_rules))
        outcomes[" ".join([choice.rules, *choice.house_rules])] = judge(
            Exercise(Request(variation=choice)), program
        ).passed
    yield share("games and house rules under which our own console passes", outcomes)
