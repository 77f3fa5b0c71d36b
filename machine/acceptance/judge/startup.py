"""Programs that cannot be judged at all, and the words for a run that hung or crashed."""

from collections.abc import Iterable, Sequence

from machine.acceptance.judge.model import EXIT
from machine.acceptance.spec.program import Outcome, Program
from machine.base.text import printable

UNKNOWN_COMMAND = "x"


def startup_problem(program: Program, scripts: Iterable[Sequence[str]]) -> str:
    """Why `program` fails everything at once, or "": it cannot start, hangs, crashes, or ignores its input.

    A program whose output changes with one of `scripts` works, even if its status at `exit` is wrong.
    """
    first = program.run([EXIT])
    crash = f"{trouble_of(first)}\nIts whole input was the line `{EXIT}`."
    if first.trouble or (first.status and not first.lines):
        return crash
    others = (program.run(script) for script in ([UNKNOWN_COMMAND, EXIT], *scripts))
    if any(other.lines != first.lines or other.trouble or other.status != first.status for other in others):
        return ""
    if first.status:
        return crash
    if not first.lines:
        return "The program prints nothing on its standard output."
    return "The program answers no command: it prints the same whatever it is sent."


def trouble_of(outcome: Outcome) -> str:
    """What happened to a run that hung, flooded, crashed or never started."""
    status = outcome.status or 0
    how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
    problem = outcome.trouble or f"The program crashed: it {how} before it had answered."
    return "\n".join([problem, *(f"  stderr: {printable(line[:200])}" for line in outcome.complaints)])
