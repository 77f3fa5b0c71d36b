"""The programs in `students/`, as they are and with one fault planted, judged as separate processes."""

import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

from verdicts import share

from machine.acceptance.judge.exercise import Exercise, ExerciseRules
from machine.acceptance.judge.logs import LogExercise, LogJudge
from machine.acceptance.judge.programs import judge
from machine.acceptance.spec.program import Program
from machine.acceptance.spec.results import Verdict
from machine.acceptance.spec.suite import Request
from machine.session.loading import Ruleset

STUDENTS = Path(__file__).with_name("students")
MOST_LOGS = 96

# A file, the text to replace and its replacement, and the requirements that the result breaks by their own words.
PLANTED = [
    ("eights.py", "", "", ""),
    ("eights.py", "input()", 'input("> ")', "CE-37"),
    ("eights.py", "    current = 0\n    print", "    print", "CE-35"),
    ("eights.py", "card[0] == 8 or ", "8 in (card[0], pile[0][0]) or ", "CE-11 CE-28"),
    ("eights.py", "        pile = pile[:1]\n        random.shuffle(deck)", "        pile = pile[:1]", "CE-13"),
    ("eights.py", '"testDeck" in args else standard()', '"testDeck" in args else standard()[:-1]', "CE-02 CE-13"),
    ("eights.py", 'try again.")\n    show()', 'try again.")\n        return\n    show()', "CE-27 CE-29"),
    ("Table.java", "", "", ""),
    ("Table.java", "rank(card).equals(rank(up))", "rank(card) == rank(up)", "CE-08"),
    ("Table.java", "player == count ?", "player == hands.size() ?", "CE-32 CE-35"),
    ("Table.java", "String top = discards.pop();", "String top = discards.peek();", "CE-13"),
    ("casino.py", "", "", "C21-31"),
    ("casino.py", "> 21:", ">= 21:", "C21-06 C21-08 C21-31"),
    ("casino.py", '"result"] > house', '"result"] >= house', "C21-11 C21-31"),
    ("casino.py", "min(FACES.index(face) + 1, 10)", "FACES.index(face) + 1", "C21-03 C21-31"),
    ("casino.py", 'person["points"] -= person["bet"]', "pass", "C21-10 C21-31"),
    ("casino.py", "random.shuffle(deck)", "random.Random(42).shuffle(deck)", "C21-01 C21-31"),
    ("Client.java", "", "", ""),
    ("Client.java", "points[i] += bets[i]", "points[i] += 2 * bets[i]", "C21-09"),
    ("Client.java", "int total = 0;", "int total = 0; deck = shuffled();", "C21-01"),
    ("Client.java", "results[i] < house", "results[i] <= house", "C21-11"),
    ("Client.java", "setLevel(Level.FINE)", "setLevel(Level.INFO)", "C21-31"),
]


def built(scratch, name, old, new):
    text, folder = (STUDENTS / name).read_text(), Path(mkdtemp(dir=scratch))
    assert old in text
    (folder / name).write_text(text.replace(old, new) if old else text)
    if name.endswith(".py"):
        return Program([sys.executable, "-I", "-S", str(folder / name)], 60)
    subprocess.run(["javac", name], cwd=folder, check=True)
    return Program(["java", "-XX:TieredStopAtLevel=1", "-cp", str(folder), Path(name).stem], 60)


def by_its_logs(exercise, program):
    logs = LogJudge(exercise)
    for run in range(MOST_LOGS):
        if not logs.is_conclusive:
            logs.add(program.run((), run).lines)
    return logs.report()


def verdicts(scratch):
    """A right verdict fails the fault's own requirement, and no other but the wording's or the whole game's."""
    eights = Exercise(Request())
    casino = LogExercise(ExerciseRules(Ruleset("casino-21")), STUDENTS / "commands.txt")
    right, once = {}, {}
    for name, old, new, broken in PLANTED:
        program, own = built(scratch, name, old, new), set(broken.split())
        report = judge(eights, program) if name in ("eights.py", "Table.java") else by_its_logs(casino, program)
        failed = {one.name for one in report.standings if one.verdict is Verdict.FAILED}
        title = f"{name} {new!r}: {[one.requirements for one in report.findings]}, untested {report.untested}"
        rules = own - {"C21-31"} or own
        right[title] = bool(failed & rules) and failed <= own | {"CE-37"} if own else not failed and not report.untested
        once[title] = sum(not rules.isdisjoint(one.requirements) for one in report.findings) <= 1
    yield share("students' programs judged rightly", right, at_least=0.9)
    yield share("of those programs, ones whose fault is reported at most once", once, at_least=0.8)
