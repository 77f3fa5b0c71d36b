"""Making a failing script short. Shorter ones are tried on the rules first, so that few have to be run."""

from collections.abc import Iterator

from machine.acceptance.judge import facts
from machine.acceptance.judge.exercise import Exercise
from machine.acceptance.judge.hidden import Luck
from machine.acceptance.judge.model import Model, Turn
from machine.acceptance.judge.runs import Runner, Slip

_RUNS_FOR_A_PROGRAM, _RUNS_FOR_A_FAULT, _RUNS_AT_LEAST = 36, 18, 2
_TURNS_SIFTED, _SHORT_ENOUGH = 4_000, 2

_Commands = tuple[str, ...]


class Shrinker:
    """Shrinks one program's slips, within a number of runs."""

    def __init__(self, exercise: Exercise, runner: Runner) -> None:
        self._exercise, self._runner, self._spare = exercise, runner, _RUNS_FOR_A_PROGRAM
        self._runs = 0

    def shorter(self, slip: Slip) -> list[Slip]:
        """Ever shorter slips with the same symptom."""
        if slip is self._runner.stuck:
            return []  # each run would wait for the time limit
        if len(slip.commands) <= _SHORT_ENOUGH or slip.kind & {facts.EXITING, facts.BAD_SHUFFLE, facts.NOISE}:
            return []
        model, found = self._runner.rulebook.model, [slip]
        self._runs = allowed = max(_RUNS_AT_LEAST, min(_RUNS_FOR_A_FAULT, self._spare))
        plain = _plain(model, slip.commands)
        # A fault that shows only after a shuffle has no short cut, since those have none.
        alike = [] if slip.is_shuffled else self._exercise.shortcuts.like(slip.turn)
        alike = [one for one in alike if len(one) < len(plain[0])]
        for commands in (*alike[: allowed - 1], *plain):
            if len(commands) < len(slip.commands) and (again := self._again(commands, slip)):
                found.append(again)
                break
        while again := next(filter(None, (self._again(one, slip) for one in self._cuts(model, found[-1]))), None):
            found.append(again)
        self._spare -= allowed - self._runs
        return found[1:]

    def _again(self, commands: _Commands, slip: Slip) -> Slip | None:
        if self._runs <= 0:
            return None
        self._runs -= 1
        slips = self._runner.run(commands).slips
        return next((one for one in slips if one.symptom == slip.symptom and len(one.commands) <= len(commands)), None)

    def _cuts(self, model: Model, slip: Slip) -> Iterator[_Commands]:
        """The script less some stretch, the longest first, where the rules still end it in the same way."""
        commands, rng, sifted = slip.commands, Luck(), 0
        turns = list(model.play(commands, rng))
        if len(turns) <= len(commands):
            return
        length = len(commands) - 1
        for size in sorted({length // 2, length // 4, length // 8, 4, 3, 2, 1} - {0}, reverse=True):
            for start in range(length - size, -1, -max(1, size // 4)):
                if self._runs <= 0 or sifted > _TURNS_SIFTED:
                    return
                turn, rng = turns[start], Luck()
                for line, was in zip(commands[start + size :], turns[start + size + 1 :], strict=True):
                    sifted += 1
                    if (turn := model.answer(turn, line, rng)).outside or turn.accepted != was.accepted:
                        break
                else:
                    if _ends_alike(model, turn, turns[-1]):
                        yield commands[:start] + commands[start + size :]


def _ends_alike(model: Model, one: Turn, other: Turn) -> bool:
    return facts.of_the_turn(model, one) == facts.of_the_turn(model, other)


def _plain(model: Model, commands: _Commands) -> list[_Commands]:
    """The script without its earlier games and refused commands, without either, and as it is."""
    turns = list(model.play(commands, Luck()))[1:]
    if len(turns) < len(commands):
        return [commands]
    start = max((at for at, turn in enumerate(turns) if model.is_over(turn.before) and turn.accepted), default=0)
    shuffled = next((turn.number for turn in turns if turn.shuffles), len(turns))
    kept = [turn for turn in turns if turn.accepted or turn.number >= shuffled]
    forms = ([turn for turn in kept if turn.number > start], kept, turns[start:])
    return sorted(dict.fromkeys(tuple(turn.line for turn in form) for form in forms), key=len)
