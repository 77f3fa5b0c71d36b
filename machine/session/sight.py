"""What one seat learns from a step: the lines that it reads, and its view afterwards."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from machine.base.faults import RuleError
from machine.language.check.rules import Store
from machine.language.check.secrecy import Secrecy, sender
from machine.play import turns
from machine.play.events import Event
from machine.play.referee import Referee
from machine.play.state import State
from machine.play.view import phase_seen, sees
from machine.session.replay import MARK, Step, piles_in

_MARKED = re.compile(f"{MARK}([0-9]+){MARK}")


class _Entry(NamedTuple):
    """One owner's share of a store, and how much of it the seat sees."""

    name: str
    store: Store
    entry: int
    is_seen: bool
    top_is_seen: bool


class Sight:
    """The eyes of one player."""

    def __init__(self, referee: Referee, player: int) -> None:
        self._referee, self._rules, self.player = referee, referee.rules, player
        self._layouts: dict[int, tuple[list[_Entry], list[_Entry]]] = {}
        rules, secrecy = self._rules, Secrecy(referee.rules)
        # The moves of any other command follow from the rest of the view, and are costly to list.
        self._telling = {
            name
            for name, command in rules.commands.items()
            if any(secrecy.hidden_in(clause, sender(command)) for clause in rules.conditions(name))
        }

    def of(self, step: Step) -> object:
        """A value that is equal for two steps just if the player cannot tell them apart."""
        state = step.state
        piles, variables = self._layout(state)
        return (
            [line for event in step.events for line in self._read(event)],
            phase_seen(self._rules, state, self.player),
            (state.ids, state.turn, state.direction, state.winners, state.sitting_out, state.placings, state.asked),
            [
                [
                    pile if is_seen else (len(pile), pile[-1:]) if top_is_seen else len(pile)
                    for pile in piles_in(state, store, name, entry)
                ]
                for name, store, entry, is_seen, top_is_seen in piles
            ],
            [state.variables[one.name][one.entry] for one in variables if one.is_seen],
            self._telling and self._moves(state),
        )

    def cards_shown(self, step: Step) -> Iterator[tuple[int, int]]:
        """The `id` of each card that a marked step shows, after the number of its event. The view comes last."""
        for number, event in enumerate(step.events):
            for mark in _MARKED.findall("".join(self._read(event))):
                yield number, int(mark)
        for name, store, entry, is_seen, top_is_seen in self._layout(step.state)[0]:
            for pile in piles_in(step.state, store, name, entry) if top_is_seen or is_seen else ():
                for card in pile if is_seen else pile[-1:]:
                    yield len(step.events), id(card)

    def hidden_piles(self, state: State) -> Iterator[tuple[Store, list[int], int]]:
        """Each pile that is not seen whole, with how many of its cards, from the bottom, are hidden."""
        for name, store, entry, is_seen, top_is_seen in self._layout(state)[0]:
            for pile in () if is_seen else piles_in(state, store, name, entry):
                yield store, pile, max(len(pile) - top_is_seen, 0)

    def hidden_variables(self, state: State) -> list[tuple[str, int]]:
        """The name and entry of each."""
        return [(one.name, one.entry) for one in self._layout(state)[1] if not one.is_seen]

    def _read(self, event: Event) -> tuple[str, ...]:
        return event.lines if event.audience in (None, self.player + 1) else event.others

    def _moves(self, state: State) -> object:
        rules, player = self._rules, self.player
        commands = [one for one in turns.commands_of(rules, state, player) if one.name in self._telling]
        if not commands or player >= len(state.ids):
            return [], []
        try:
            return self._referee.legality.moves(turns.as_played_by(rules, state, player), commands, player)
        except RuleError:
            return None

    def _layout(self, state: State) -> tuple[list[_Entry], list[_Entry]]:
        seats = len(state.ids)
        if seats not in self._layouts:
            self._layouts[seats] = self._entries(self._rules.piles, seats), self._entries(self._rules.variables, seats)
        return self._layouts[seats]

    def _entries(self, stores: dict[str, Store], seats: int) -> list[_Entry]:
        found = []
        for name, store in stores.items():
            own = self._rules.holder(store, self.player, seats) if store.per_player and self.player < seats else None
            for entry in range(seats if store.per_player else 1):
                is_own = entry == own
                found.append(_Entry(name, store, entry, sees(store.seen_by, is_own), sees(store.top_seen_by, is_own)))
        return found
