"""Making a failing script short. Shorter ones are tried on the rules first, so that few have to be run."""

from collections.abc import Iterator

from machine.acceptance.judge import facts
from machine.acceptance.judge.exercise import Exercise
from machine.acceptance.judge.hidden import HiddenDealer
from machine.acceptance.judge.model import Model, Turn
from machine.acceptance.judge.runs import ReplyMismatch, ScriptRunner

_RUNS_FOR_A_PROGRAM, _RUNS_FOR_A_FAULT, _RUNS_AT_LEAST = 36, 18, 2
_TURNS_SIFTED, _SHORT_ENOUGH = 4_000, 2

_Commands = tuple[str, ...]


class Shrinker:
    """Shrinks one program's mismatches, within a number of runs."""

    def __init__(self, exercise: Exercise, runner: ScriptRunner) -> None:
        self._exercise, self._runner, self._spare = exercise, runner, _RUNS_FOR_A_PROGRAM
        self._runs = 0

    def shorter(self, mismatch: ReplyMismatch) -> list[ReplyMismatch]:
        """Ever shorter mismatches with the same symptom."""
        if mismatch is self._runner.stuck:
            return []  # each run would wait for the time limit
        if len(mismatch.commands) <= _SHORT_ENOUGH or mismatch.kind & facts.OF_THE_RUN:
            return []
        model, found = self._runner.rulebook.model, [mismatch]
        self._runs = allowed = max(_RUNS_AT_LEAST, min(_RUNS_FOR_A_FAULT, self._spare))
        plain = _plain(model, mismatch.commands)
        # A fault that shows only after a shuffle has no short cut, since those have none.
        alike = [] if mismatch.is_shuffled else self._exercise.shortcuts.like(mismatch.turn)
        alike = [one for one in alike if len(one) < len(plain[0])]
        for commands in (*alike[: allowed - 1], *plain):
            if len(commands) < len(mismatch.commands) and (again := self._again(commands, mismatch)):
                found.append(again)
                break
        while again := next(filter(None, (self._again(one, mismatch) for one in self._cuts(model, found[-1]))), None):
            found.append(again)
        self._spare -= allowed - self._runs
        return found[1:]

    def _again(self, commands: _Commands, mismatch: ReplyMismatch) -> ReplyMismatch | None:
        if self._runs <= 0:
            return None
        self._runs -= 1
        mismatches = self._runner.run(commands).mismatches
        return next(
            (one for one in mismatches if one.symptom == mismatch.symptom and len(one.commands) <= len(commands)), None
        )

    def _cuts(self, model: Model, mismatch: ReplyMismatch) -> Iterator[_Commands]:
        """The script less some stretch, the longest first, where the rules still end it in the same way."""
        commands, dealer, sifted = mismatch.commands, HiddenDealer(), 0
        turns = list(model.play(commands, dealer))
        if len(turns) <= len(commands):
            return
        length = len(commands) - 1
        for size in sorted({length // 2, length // 4, length // 8, 4, 3, 2, 1} - {0}, reverse=True):
            for start in range(length - size, -1, -max(1, size // 4)):
                if self._runs <= 0 or sifted > _TURNS_SIFTED:
                    return
                turn, dealer = turns[start], HiddenDealer()
                for line, was in zip(commands[start + size :], turns[start + size + 1 :], strict=True):
                    sifted += 1
                    if (turn := model.answer(turn, line, dealer)).outside or turn.accepted != was.accepted:
                        break
                else:
                    if _ends_alike(model, turn, turns[-1]):
                        yield commands[:start] + commands[start + size :]


def _ends_alike(model: Model, one: Turn, other: Turn) -> bool:
    return facts.of_the_turn(model, one) == facts.of_the_turn(model, other)


def _plain(model: Model, commands: _Commands) -> list[_Commands]:
    """The script without its earlier games and refused commands, without either, and as it is."""
    turns = list(model.play(commands, HiddenDealer()))[1:]
    if len(turns) < len(commands):
        return [commands]
    start = max((at for at, turn in enumerate(turns) if model.is_over(turn.before) and turn.accepted), default=0)
    shuffled = next((turn.number for turn in turns if turn.shuffles), len(turns))
    kept = [turn for turn in turns if turn.accepted or turn.number >= shuffled]
    forms = ([turn for turn in kept if turn.number > start], kept, turns[start:])
    return sorted(dict.fromkeys(tuple(turn.line for turn in form) for form in forms), key=len)
