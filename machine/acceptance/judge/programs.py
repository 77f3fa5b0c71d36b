"""Judging one program: the scenarios, the generated games, its shuffles, and bad input."""

from collections.abc import Sequence
from functools import partial

from machine.acceptance.judge import facts
from machine.acceptance.judge.bad_input import bad_inputs, tried
from machine.acceptance.judge.diagnosis import Diagnosis, blamed, diagnosed, key_of, noise_in
from machine.acceptance.judge.exercise import Exercise
from machine.acceptance.judge.hidden import HiddenDealer
from machine.acceptance.judge.model import EXIT
from machine.acceptance.judge.reader import End
from machine.acceptance.judge.runs import Pool, ReplyMismatch, ScriptRun, ScriptRunner, with_exit
from machine.acceptance.judge.scenarios import ProgramFixture, covering
from machine.acceptance.judge.shuffles import bad_shuffles
from machine.acceptance.judge.startup import startup_problem
from machine.acceptance.judge.verdicts import Verdicts, failing_all
from machine.acceptance.spec.features import Scenario
from machine.acceptance.spec.program import Program
from machine.acceptance.spec.results import Check, Finding, Report, Result, Verdict
from machine.acceptance.spec.runner import run_scenario
from machine.acceptance.spec.suite import fail_unexplained_premises
from machine.base.text import counted

_MOST_HANGS = 8


def judge(exercise: Exercise, program: Program, jobs: int | None = None) -> Report:
    """Hold a program to an exercise, with up to `jobs` runs of it at once. Threads may share the exercise.

    Call it inside `no_strays()`, which ends whatever the program detaches.
    """
    verdicts = Verdicts(exercise)
    with Pool(program, jobs) as pool:
        scripts = [*exercise.commands.values(), *(script.commands for script in exercise.scripts)]
        if problem := pool.each(partial(startup_problem, program), [map(with_exit, scripts)])[0]:
            return failing_all(exercise, problem, [EXIT])
        if not exercise.rulebook:
            results = pool.each(partial(_run_alone, exercise, program), exercise.scenarios)
            for result in results if exercise.is_narrowed else fail_unexplained_premises(results):
                verdicts.add_scenario(result)
            return verdicts.report()
        _Judging(exercise, ScriptRunner(exercise.rulebook, program, exercise.start), pool, verdicts).run()
        inputs = bad_inputs(exercise.rulebook.model, exercise.scripts) if not exercise.is_narrowed else ()
        return verdicts.report(pool.each(partial(tried, program), inputs))


def _run_alone(exercise: Exercise, program: Program, scenario: Scenario) -> Result:
    return run_scenario(scenario, ProgramFixture(scenario.path.parent, exercise.game_cache, program), varied=True)


class _Judging:
    """One program's runs under a rulebook, and what follows from them."""

    def __init__(self, exercise: Exercise, runner: ScriptRunner, pool: Pool, verdicts: Verdicts) -> None:
        self._exercise, self._runner, self._pool, self._verdicts = exercise, runner, pool, verdicts
        self._diagnoses: dict[object, Diagnosis] = {}
        self._claimed: set[Finding] = set()
        opening = runner.rulebook.model.opening(HiddenDealer())
        self._whole = {one.name for one in runner.rulebook.blame.broken(opening, frozenset({facts.NOISE}))}

    def run(self) -> None:
        exercise, runner = self._exercise, self._runner
        cover = covering(exercise.commands[id(scenario)] for scenario in exercise.scenarios)
        written = sorted(set(cover.values()), key=lambda script: (len(script), script))
        outcomes = self._pool.each(runner.program.run, map(with_exit, written))
        scripts = exercise.scripts if exercise.generated else []
        if sum(bool(outcome.trouble) for outcome in outcomes) > _MOST_HANGS:
            scripts = scripts[:1]  # each of these long games would hang too, and be waited for
        self._pool.each(runner.program.run, (with_exit(script.commands) for script in scripts))
        by_script = {commands: runner.run(commands) for commands in written}
        games = [runner.run(script.commands, script.known) for script in scripts]
        runs = [*by_script.values(), *games]
        for run in runs:
            run.mismatches.extend(filter(None, [runner.exit_mismatch(run)]))
        mismatches = [
            *(mismatch for run in runs for mismatch in run.mismatches),
            *noise_in(runs),
            *bad_shuffles(runner, runs),
        ]
        self._diagnoses = diagnosed(exercise, runner, mismatches)
        own_runs = [by_script[cover[tuple(exercise.commands[id(one)])]] for one in exercise.scenarios]
        results = self._pool.each(self._run_scenario, zip(exercise.scenarios, own_runs, strict=True))
        for result, run in zip(results, own_runs, strict=True):
            self._weigh(result, run)
        for diagnosis in self._diagnoses.values():
            self._verdicts.add_finding(diagnosis.finding)
        self._weigh_games(games)

    def _run_scenario(self, pair: tuple[Scenario, ScriptRun]) -> Result:
        scenario, run = pair
        fixture = ProgramFixture(
            scenario.path.parent, self._exercise.game_cache, self._runner.program, (self._runner, run)
        )
        return run_scenario(scenario, fixture, varied=True)

    def _weigh(self, result: Result, run: ScriptRun) -> None:
        """Record a scenario's result. It fails on a fault of its own requirement; another fault makes it untested."""
        typed = len(result.commands)
        mismatches = [
            mismatch
            for mismatch in run.mismatches
            if len(mismatch.commands) <= typed or (run.outcome.trouble and mismatch.stops)
        ]
        mismatches = [mismatch for mismatch in mismatches if mismatch.stops or len(mismatch.commands) == typed]
        if result.verdict is Verdict.PASSED or not mismatches:
            luck_decided = typed < len(run.reading.replies) and any(turn.shuffles for turn in run.reading.turns)
            excused = self._exercise.is_bundled and self._runner.rulebook.is_varied and luck_decided
            self._verdicts.add_scenario(Result(result.check, Verdict.PASSED) if excused else result)
            return
        mismatch = mismatches[0]
        diagnosis = self._diagnoses[key_of(mismatch)]
        is_here = len(mismatch.commands) == typed or bool(run.outcome.trouble)
        fails = result.verdict is Verdict.FAILED and self._is_its_own(result.check, mismatch, diagnosis, is_here)
        finding, own = diagnosis.finding, result.check.requirements
        if fails:
            # A scenario of a whole game fails on any fault, so it is no guide to which requirement that breaks.
            knows_better = own and not diagnosis.is_sure and not self._whole.intersection(own)
            if knows_better and finding not in self._claimed:
                finding.requirements = [name for name in finding.requirements if name in self._whole]
                self._claimed.add(finding)
            finding.requirements = sorted({*finding.requirements, *own})
        self._verdicts.add_scenario(
            result._replace(verdict=Verdict.FAILED if fails else Verdict.UNTESTED, finding=finding)
        )

    def _is_its_own(self, scenario: Check, mismatch: ReplyMismatch, diagnosis: Diagnosis, is_here: bool) -> bool:
        """Whether a scenario has failed on its own subject. `is_here` says that it failed on the mismatch's reply."""
        if not scenario.requirements or not self._exercise.has_settings:
            return is_here
        if set(scenario.requirements).intersection(diagnosis.related):
            return True
        # A scenario about a position, such as a second game, is not to blame for a fault that shows elsewhere too.
        is_elsewhere = blamed(self._runner.rulebook, mismatch)[0].name != diagnosis.related[0]
        return is_here and not diagnosis.is_sure and not is_elsewhere

    def _weigh_games(self, games: Sequence[ScriptRun]) -> None:
        blame, covered = self._runner.rulebook.blame, set[str]()
        obstacles: dict[str, Finding] = {}
        for script, run in zip(self._exercise.scripts, games, strict=False):
            wrong = {mismatch.turn.number for mismatch in run.mismatches if facts.EXITING not in mismatch.kind}
            covered.update(
                name for turn in run.reading.turns if turn.number not in wrong for name in blame.covered(turn)
            )
            if run.reading.end is End.FINISHED and not run.mismatches:
                always = (blame.broken(script.turns[0], frozenset({fact})) for fact in (facts.NOISE, facts.EXITING))
                covered.update(one.name for found in always for one in found)
            for mismatch in sorted(run.mismatches, key=lambda one: not one.stops)[:1]:
                finding = self._diagnoses[key_of(mismatch)].finding
                for name in self._exercise.generated.keys() - covered:
                    obstacles.setdefault(name, finding)
        undecided = sum(run.reading.end is End.UNDECIDED for run in games)
        self._verdicts.add_games(covered, obstacles, undecided)
        if undecided:
            self._verdicts.notes.append(
                f"{counted(undecided, 'generated game')} could not be followed to the end: "
                "a reply rested on too many cards that the program had not shown."
            )
