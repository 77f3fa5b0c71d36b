"""A match's history as the plies that a search remembers."""

from collections import deque
from contextlib import suppress

from machine.play import turns
from machine.play.past import REMEMBERED, Ply, ply_of
from machine.play.referee import Referee
from machine.play.state import State
from machine.session.log import Memory, Sent, recalled
from machine.session.replay import Diverged, Step, replayer_of


class Recall:
    """`plies` has the latest of a match. A history is followed as far as the rules accept it."""

    def __init__(self, referee: Referee, memory: Memory) -> None:
        self._referee, self._replayer = referee, replayer_of(referee.rules)
        self.plies: deque[Ply] = deque(maxlen=REMEMBERED)
        self._state: State | None = None
        with suppress(Diverged):
            for step in self._replayer.steps(recalled(memory)):
                self._note(step)

    def add(self, line: str) -> None:
        """Remember one more accepted line."""
        if self._state and (step := self._replayer.step(self._state, Sent(None, line))):
            self._note(step)

    def _note(self, step: Step) -> None:
        if (state := self._state) and step.move:
            state = state if step.player is None else turns.as_played_by(self._referee.rules, state, step.player)
            self.plies.append(ply_of(self._referee, state, step.move)._replace(orders=tuple(step.orders)))
        self._state = step.state
