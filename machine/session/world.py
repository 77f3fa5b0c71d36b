"""One way in which a match may have gone, which takes only those changes that a seat would not have noticed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from machine.base.faults import RuleError
from machine.base.types import Value
from machine.play.legality import Move
from machine.play.notation import write_move
from machine.play.state import State
from machine.session.log import History, Sent, from_position
from machine.session.replay import Diverged, Replayer, Step, is_same_position
from machine.session.sight import Sight

Time = tuple[int, int]
"""The number of a step, and how many of its events have been said."""
Renaming = dict[int, int]
"""The card that takes the part of each, by `id`."""
CHOICE = -1


class Fork(NamedTuple):
    """A point at which any of `cards` might have taken the part of another.

    `order` numbers a fill or shuffle of that step, or is `CHOICE` for the cards that another seat's command named.
    """

    step: int
    order: int
    said: int
    cards: Sequence[int]

    @property
    def time(self) -> Time:
        """When it came."""
        return self.step, self.said


class World:
    """It begins as the truth. Steps before `first` left no secret behind, and are not played again.

    If the history began at a position, the hidden cards of that position are the one order of step 0.
    `work` counts the commands replayed.
    """

    def __init__(self, replayer: Replayer, history: History, state: State, player: int) -> None:
        self.replayer, self.sight, self.work = replayer, Sight(replayer, player), 0
        self.steps: list[Step] = []
        with suppress(Diverged):
            self.steps = list(replayer.steps(history))
        if not self.steps or not is_same_position(self.steps[-1].state, state):
            self.steps = list(replayer.steps(history := from_position(state)))
        self.is_laid_out = history.start is not None
        self.first = max((number for number, step in enumerate(self.steps) if step.clean_from is not None), default=0)
        if self.is_laid_out and self.first == 0:
            start = self.steps[0]
            hidden = [card for _, pile, size in self.sight.hidden_piles(start.state) for card in pile[:size]]
            start.orders, start.said = [tuple(hidden)], [0]
        self._seen = {number: self._sight_of(number, self.steps[number]) for number in self.span}
        self._sightings: dict[int, list[Time]] = {}

    @property
    def span(self) -> range:
        """The numbers of the steps that may change."""
        return range(self.first, len(self.steps))

    def note_sightings(self) -> None:
        """Find when the seat saw each card."""
        self._sightings = {}
        for number in self.span:
            step = self._played(number, self.steps[number].sent, self.steps[number - 1].state, marked=True)
            for said, card in self.sight.cards_shown(step) if step else ():
                self._sightings.setdefault(card, []).append((number, said))

    def is_unseen(self, card: int, since: Time, until: int | None = None) -> bool:
        """Whether the seat has not seen `card` from then on, or up to the end of the step `until`."""
        times = self._sightings.get(id(card), ())
        if until is None:
            return not times or times[-1] < since
        return not any(time >= since and time[0] <= until for time in times)

    def forks(self) -> Iterator[Fork]:
        """All of them, in the order in which they came."""
        for number in self.span:
            step = self.steps[number]
            if step.offered and step.clean_from is None and self.is_anothers(step):
                yield Fork(number, CHOICE, 0, step.offered)
            for order in range(step.clean_from or 0, len(step.orders)):
                cards, following = step.orders[order], step.orders[order + 1 : order + 2]
                # A deck that is shuffled as soon as it is brought in needs no order of its own.
                if not (following and step.said[order] == step.said[order + 1] and _has_all(following[0], cards)):
                    yield Fork(number, order, step.said[order], cards)

    def is_anothers(self, step: Step) -> bool:
        """Whether another seat sent it. The table's commands are known to all."""
        return step.sender not in (None, self.sight.player)

    def rename(self, exchanges: Sequence[tuple[Fork, Renaming]], until: int | None = None) -> bool:
        """Try exchanging cards at each fork and in all that follows it, or up to the end of the step `until`."""
        at = {(fork.step, fork.order): renaming for fork, renaming in exchanges}
        so_far: Renaming = {}

        def reach(number: int, order: int) -> None:
            if renaming := at.get((number, order)):
                so_far.update({card: so_far.get(id(other), other) for card, other in renaming.items()})

        def renamed(value: Value) -> Value:
            return tuple(map(renamed, value)) if isinstance(value, tuple) else so_far.get(id(value), value)

        changes = {}
        for number in range(exchanges[0][0].step, len(self.steps) if until is None else until + 1):
            step, orders = self.steps[number], []
            line = step.line
            reach(number, CHOICE)
            if step.move and step.offered and self.is_anothers(step):
                arguments = renamed(step.move.arguments)
                if arguments != step.move.arguments:
                    line = self.line_of(number, Move(step.move.command, arguments))
            for order, cards in enumerate(step.orders):
                reach(number, order)
                orders.append(renamed(cards))
            if orders or line is not step.line:
                changes[number] = Sent(step.player, line, tuple(orders))
        return self.change(changes)

    def line_of(self, number: int, move: Move) -> str:
        """`move` as it would have been typed in place of that step."""
        return write_move(self.replayer.rules, self.steps[number - 1].state, move)

    def change(self, changes: Mapping[int, Sent]) -> bool:
        """Put these in place of those steps, if the rules accept all that follows and the seat sees just the same."""
        first = min(changes, default=len(self.steps))
        steps, state = [], self.steps[first - 1].state
        for number in range(first, len(self.steps)):
            if not (step := self.unnoticed(number, changes.get(number) or self.steps[number].sent, state)):
                return False
            steps.append(step)
            state = step.state
        self.steps[first:] = steps
        return True

    def change_start(self, name: str, entry: int, value: Value) -> bool:
        """Try another value for a variable of the position at which the history began."""
        start, state = self.steps[0], self.steps[0].state.copy()
        state.variables[name][entry] = value
        self.steps[0] = replace(start, state=state)
        if not (is_kept := self.change({0: start.sent})):
            self.steps[0] = start
        return is_kept

    def unnoticed(self, number: int, sent: Sent, state: State) -> Step | None:
        """The step that `sent` makes from `state`, if the seat would take it for the step of that number."""
        self.work += 1
        step = self._played(number, sent, state)
        return step if step and self._sight_of(number, step) == self._seen[number] else None

    def _played(self, number: int, sent: Sent, state: State, marked: bool = False) -> Step | None:
        if number:
            return self.replayer.step(state, sent, marked)
        if not self.is_laid_out:
            with suppress(Diverged):
                return self.replayer.opening(sent.orders, state.shuffle_rng, marked)
            return None
        state, cards = self.steps[0].state.copy(), iter(sent.orders[0])
        for _, pile, size in self.sight.hidden_piles(state):
            pile[:size] = [next(cards) for _ in range(size)]
        return Step(state, orders=list(sent.orders), said=[0])

    def _sight_of(self, number: int, step: Step) -> object:
        if number or not self.is_laid_out:
            return self.sight.of(step)
        # No play led here, so it takes a look to know that play would wait here, and could go on.
        replayer, state = self.replayer, step.state
        replayer.step(state, Sent(None, ""))  # or what follows would be noted in the last step replayed
        try:
            moves = replayer.legality.moves(state, replayer.rules.commands_in[state.phase])
            return self.sight.of(step), any(moves), replayer.resume(state)[0] == state
        except RuleError:
            return self.sight.of(step)


def _has_all(cards: Iterable[int], others: Iterable[int]) -> bool:
    return set(map(id, cards)) >= set(map(id, others))
