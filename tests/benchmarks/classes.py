"""The time of `grade`: on a class of Java programs, and as the class grows."""

import csv
import os
import shlex
import shutil
import subprocess
import time
import zipfile
from pathlib import Path

from measuring import CARDMACHINE, Result

PROGRAM = Path(__file__).resolve().parent.parent / "spec" / "other_eights.py"
SWITCHES = ("", "", "no-suit-match", "fragile", "no-rank-match")
JAVA = Path(__file__).with_name("java") / "Eights.java"
CLASS_SIZE, CLASS_SECONDS = int(os.environ.get("CLASS_SIZE", "30")), 600
FAULTS = (
    None,
    ('rank.equals("8") || ', ""),
    None,
    ("turn = (turn + 1) % hands.size();", "turn = (turn + 1) % 2;"),
    ("        refillIfEmpty();\n", ""),
    ('"Unknown command " + words[0]', '"Unknown command"'),
)
"""The edit that each student makes to a correct program, in turn. A fault takes longer to mark, as it is shrunk."""
JUNIT = "package game; import org.junit.Test; public class EightsTest { @Test public void deals() {} }"


def java_class(scratch):
    """Zipped Eclipse projects, as Moodle exports them, marked in the sandbox on the whole exercise."""
    if not shutil.which("javac"):
        print("class: not measured, since there is no javac")
        return
    faults = [FAULTS[number % len(FAULTS)] for number in range(CLASS_SIZE)]
    for number, fault in enumerate(faults):
        (folder := scratch / "java-class" / f"Student_{100 + number}_assignsubmission_file").mkdir(parents=True)
        source = "package game;\n" + JAVA.read_text(encoding="utf-8")
        with zipfile.ZipFile(folder / "eights.zip", "w") as project:
            project.writestr("Eights/src/game/Eights.java", source.replace(*fault) if fault else source)
            project.writestr("Eights/src/game/EightsTest.java", JUNIT)
    start, before, out = time.perf_counter(), _spent(), scratch / "java-marks"
    subprocess.run([*CARDMACHINE, "grade", folder.parent, "--out", out], check=True, capture_output=True)
    seconds, spent = time.perf_counter() - start, _spent() - before
    rows = csv.DictReader((out / "grades.csv").read_text(encoding="utf-8-sig").splitlines())
    for row, fault in zip(rows, faults, strict=True):
        assert float(row["score"]) > 0 and (row["score"] == row["out_of"]) == (fault is None), row
    limit = CLASS_SECONDS * CLASS_SIZE / 30
    what = f"marking {CLASS_SIZE} Java programs, against {limit:g} s"
    yield Result(
        what, seconds / limit, f"{seconds:.0f} s, and {spent:.0f} s of processor time", at_most=1, steady=False
    )


def tenfold(scratch):
    """Processor time of the command and its programs. Two requirements are marked, to keep 300 to a minute or so."""
    times = []
    for size in (30, 300):
        for number in range(size):
            (folder := scratch / f"class-{size}" / f"student-{number}").mkdir(parents=True)
            (folder / "switches").write_text(SWITCHES[number % len(SWITCHES)])
        run = shlex.join(["python3", "-S", str(PROGRAM)]) + " $(cat switches)"
        flags = [
            f"--share={PROGRAM}",
            "--run",
            run,
            "--tags",
            "(@CE-08 or @CE-09) and not @generated",
            "--out",
            scratch / f"marks-{size}",
        ]
        before = _spent()
        subprocess.run([*CARDMACHINE, "grade", folder.parent, *flags], check=True, capture_output=True)
        times.append(_spent() - before)
        assert '"student-0",2,2' in (scratch / f"marks-{size}" / "grades.csv").read_text(encoding="utf-8-sig")
    small, large = times
    yield Result("marking 300 submissions against 30", large / small, f"{large:.1f} s, {small:.1f} s", at_most=13)


def _spent():
    times = os.times()
    return times.children_user + times.children_system
