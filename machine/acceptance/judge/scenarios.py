"""Written scenarios on another program. One run serves a whole scenario, as far as the rules can follow it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from machine.acceptance.judge.following import End
from machine.acceptance.judge.model import EXIT
from machine.acceptance.judge.runs import Runner, ScriptRun
from machine.acceptance.spec.failures import Mismatch
from machine.acceptance.spec.games import GameCache
from machine.acceptance.spec.outside import ProgramSitting


class FollowedSitting(ProgramSitting):
    """Takes its replies from `run`, without prompts or stray lines."""

    def __init__(self, folder: Path, shelf: GameCache, runner: Runner, run: ScriptRun) -> None:
        super().__init__(folder, shelf, runner.program)
        self._runner, self._whole = runner, run

    @property
    def reply(self) -> list[str]:
        """The answer to the last command: from the one run if that can tell, or else from runs of its own."""
        _ = self.session
        run, typed = self._whole, tuple(self.commands)
        if typed != run.commands[: len(typed)] or not self._ending:
            return super().reply
        if run.outcome.trouble and (len(typed) >= len(run.reading.replies) or EXIT in typed):
            if (stuck := self._runner.stuck) and stuck.turn.line in typed:
                raise Mismatch(stuck.problem)  # with no need to wait for it again
            return super().reply
        if EXIT in typed and run.reading.end is End.FINISHED:
            said = self._runner.reply_to_exit(run)
            return said if typed[-1] == EXIT else [line for line in said if run.output.phrases.messages(line)]
        if slip := next((one for one in run.slips if one.commands == typed and one.actual), None):
            return list(slip.actual)
        if len(typed) < len(run.reading.replies) and EXIT not in typed:
            more = self._runner.exit_slip(run)
            return list(more.actual if more and more.commands == typed else run.reading.replies[len(typed)])
        return super().reply


def covering(scripts: Iterable[Sequence[str]]) -> dict[tuple[str, ...], tuple[str, ...]]:
    """For each script, one that begins with it, so that few have to be run."""
    found: dict[tuple[str, ...], tuple[str, ...]] = {}
    longer: tuple[str, ...] | None = None
    for script in sorted(set(map(tuple, scripts)), reverse=True):
        if longer is None or EXIT in script or longer[: len(script)] != script:
            longer = script
        found[script] = longer
    return found
