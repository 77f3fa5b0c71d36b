"""What a save does to the game: its figures beside those of the last rules that could be played."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from machine.base import bundled
from machine.base.faults import RuleError
from machine.measure.simulate import tables
from machine.measure.simulate.python_engine import Stopped
from machine.measure.simulate.report import ReplayCommand
from machine.measure.simulate.simulator import TrialResults, are_identical
from machine.measure.simulate.trial import BadTrial, Trial
from machine.session.loading import load
from machine.session.match import Game, referee_of


class Impact:
    """Compares each save's rules with the last.

    `trials_for` says what is played under some rules. `run` plays that, or gives `None` if it is called off.
    """

    def __init__(
        self,
        trials_for: Callable[[Sequence[Game]], list[Trial]],
        run: Callable[[Sequence[Trial]], TrialResults | None],
        replay: ReplayCommand,
    ) -> None:
        self._trials_for, self._run, self._replay = trials_for, run, replay
        self._before: Game | None = None

    def review(self, game: Game) -> str:
        """The figures that have changed, or all if there is nothing to compare with. Raises `BadTrial` or `Stopped`."""
        before, since = (self._before, "the last playable save") if self._before else _original(game)
        text = self._compared(before, game, since) if before else None
        if text is None:
            outcome = self._run(self._trials_for([game]))
            text = tables.summary(outcome.summary(), game.name, self._replay) if outcome else ""
        if text:
            self._before = game
        return text

    def _compared(self, before: Game, game: Game, since: str) -> str | None:
        """The comparison; or `None` if the two share no number of players, or either fails."""
        with suppress(BadTrial, Stopped):
            trials = self._trials_for([before, game])
            if are_identical([before, game], trials):
                return f"The rules are the same as in {since}." if self._before else None
            outcome = self._run(trials)
            return tables.impact(outcome.comparison(), since, self._replay) if outcome else ""
        return None


def _original(game: Game) -> tuple[Game | None, str]:
    """The bundled game that these rules vary, if any, with its name."""
    rules = referee_of(game).rules
    for name in reversed((*rules.variant_of, rules.name)):
        if name in bundled.games():
            with suppress(RuleError):
                return load(name), name
    return None, ""
