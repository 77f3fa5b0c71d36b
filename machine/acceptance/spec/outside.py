"""Sittings with a program in another process, of which only the output can be seen."""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from machine.acceptance.spec.failures import Failure
from machine.acceptance.spec.games import GameCache
from machine.acceptance.spec.program import Outcome, Program
from machine.acceptance.spec.sitting import Sitting, words_of
from machine.play.state import State

_EXIT, _UNKNOWN = "exit", "x"
_CARD = re.compile(r"\b(?:[2-9AJQK]|10)[HDCS]\b")


class ProgramSitting(Sitting):
    """Each check runs the program afresh on the commands so far, and reads the last reply off the end.

    Nothing marks where that reply starts. Our own game plays along, and if the program prints as many
    lines in all, it starts where ours does. If not, runs with one command fewer show where.
    """

    inside = False

    def __init__(self, folder: Path, shelf: GameCache, program: Program) -> None:
        super().__init__(folder, shelf)
        self.program = program
        self._ending = [_EXIT]

    def choose(self, **changes: Any) -> None:
        """Choose the game. Another program cannot be given anything else."""
        if changes.keys() != {"rules"}:
            raise Failure("Another program cannot be given house rules, options or decks.")
        super().choose(**changes)

    @property
    def state(self) -> State:
        """Fails the step: a separate program shows only its replies."""
        _unseen()

    def accepted(self) -> bool:
        """Fails the step: a separate program shows only its replies."""
        _unseen()

    def moves(self) -> list[str]:
        """Fails the step: a separate program shows only its replies."""
        _unseen()

    def allows(self, line: str) -> bool:
        """Fails the step: a separate program shows only its replies."""
        _unseen()

    def restore(self, text: str) -> None:
        """Fails the step: a separate program shows only its replies."""
        _unseen()

    def type(self, line: str) -> None:
        """Add a line to the program's input. It is run when a step reads the reply."""
        if words_of(line)[0] in ("save", "load"):
            raise Failure("A scenario cannot make a separate program save or load.")
        if not self._ending:
            raise Failure("The input has already ended.")
        super().type(line)

    def end_input(self) -> None:
        """Let the program's input end here, with no `exit`."""
        _ = self.session
        self._ending = []
        self.replies.append([])

    @property
    def reply(self) -> list[str]:
        """The program's answer to the last command."""
        length = len(super().reply)
        total = sum(map(len, self.replies))
        outcome = self._run([*self.commands, *self._ending])
        if len(outcome.lines) == total:
            return outcome.lines[total - length :]
        if outcome.status and len(outcome.lines) < total:
            raise trouble_of(outcome)
        if not self._ending:
            return outcome.lines[self._said(self.commands) :]
        start = self._said(self.commands[:-1]) if self.commands else 0
        return outcome.lines[start : self._said(self.commands)]

    def exit_status(self) -> int | None:
        """The program's exit status, or `None` if neither `exit` nor the end of input has come."""
        if self._ending and not self.session.closed:
            return None
        return self._run([*self.commands, *self._ending]).status

    def _run(self, commands: Sequence[str]) -> Outcome:
        if (outcome := self.program.run(commands)).trouble:
            raise trouble_of(outcome)
        return outcome

    def _said(self, commands: Sequence[str]) -> int:
        """How many lines answer these commands, leaving out whatever answers the `exit` that we add.

        It is the common start, ignoring cards, of a run that ends there and a run with one more command.
        """
        ends, goes_on = (self._run([*commands, *more, _EXIT]).lines for more in ([], [_UNKNOWN]))
        differences = (_CARD.sub("", one) != _CARD.sub("", other) for one, other in zip(ends, goes_on, strict=False))
        return next((index for index, differs in enumerate(differences) if differs), min(len(ends), len(goes_on)))


class ConsoleSitting(ProgramSitting):
    """The real `cardmachine play`, with the rules that an earlier sitting had chosen."""

    def __init__(self, earlier: Sitting) -> None:
        earlier.require_unopened()
        if isinstance(earlier, ProgramSitting):
            program = earlier.program
        elif earlier.choice.decks or earlier.bots:
            raise Failure("A separate program cannot be given a scenario's decks or bots.")
        else:
            program = Program(_play_command(earlier), earlier.timeout)
        super().__init__(earlier.folder, earlier.shelf, program)
        self.choice, self.seed = earlier.choice, earlier.seed
        _ = self.session  # nothing more can be chosen


def _play_command(sitting: Sitting) -> list[str]:
    rules, house_rules, settings, _ = sitting.shelf.varied(sitting.choice)
    flags = [*(f"--with={name}" for name in house_rules), *(f"--set={name}={value}" for name, value in settings)]
    # -P keeps a stranger's folder called `machine` off the import path.
    return [sys.executable, "-P", "-m", "machine", "play", f"--seed={sitting.seed}", *flags, "--", rules]


def startup_failure(program: Program, scripts: Iterable[Sequence[str]]) -> Failure | None:
    """Why `program` fails everything at once, if it does: it cannot start, hangs, crashes or prints nothing.

    A bad status after some output is a crash only if none of `scripts` changes that output.
    Otherwise the program works, and only its status at `exit` is wrong.
    """
    first = program.run([_EXIT])
    others = (program.run(script) for script in ([_UNKNOWN, _EXIT], *scripts))
    never_answers = (other.lines == first.lines and not other.trouble for other in others)
    if first.trouble or (first.status and (not first.lines or all(never_answers))):
        return Failure(f"{trouble_of(first)}\nIts whole input was the line `{_EXIT}`.")
    if not first.lines and not program.run([_UNKNOWN, _EXIT]).lines:
        return Failure("The program prints nothing on its standard output.")
    return None


def trouble_of(outcome: Outcome) -> Failure:
    """The failure of a run that hung, flooded, crashed or never started."""
    status = outcome.status or 0
    how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
    problem = outcome.trouble or f"The program crashed: it {how} before it had answered."
    return Failure("\n".join([problem, *(f"  stderr: {line[:200]}" for line in outcome.complaints)]))


def _unseen() -> NoReturn:
    raise Failure("This step needs the game's position, and a separate program shows only its replies.")
