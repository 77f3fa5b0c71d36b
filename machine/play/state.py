"""Everything about a match that can change, and the changes that touch all of it at once."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass

from machine.base.types import Type, Value
from machine.check.rules import Rules, Store
from machine.play.luck import streams


@dataclass(slots=True)
class State:
    """A position. A player is an index into `ids`; a pile lists its cards from the bottom up.

    Each pile and variable has one entry for each player, or a single entry if it is the table's.
    A command works on a copy, so a state that has been handed out never changes.
    """

    phase: str
    ids: list[str]
    turn: int
    direction: int
    piles: dict[str, list[list[int]]]
    variables: dict[str, list[Value]]
    winners: list[int]
    shuffle_stream: int
    bot_stream: int

    def copy(self) -> State:
        """An independent state."""
        return State(
            self.phase,
            self.ids[:],
            self.turn,
            self.direction,
            {name: [cards[:] for cards in owned] for name, owned in self.piles.items()},
            {name: values[:] for name, values in self.variables.items()},
            self.winners[:],
            self.shuffle_stream,
            self.bot_stream,
        )

    def cards_in_play(self) -> int:
        """How many cards all the piles hold."""
        return sum(len(cards) for owned in self.piles.values() for cards in owned)


def first_state(rules: Rules, seed: int) -> State:
    """The first phase, with nobody seated."""
    state = State(rules.first_phase, [], 0, 1, {}, {}, [], *streams(seed))
    new_game(rules, state, 0)
    return state


def new_game(rules: Rules, state: State, players: int) -> None:
    """Reset everything but the phase and the random streams, and seat `players`."""
    state.ids = [str(seat + 1) for seat in range(players)]
    state.turn, state.direction, state.winners = 0, 1, []

    def owners(store: Store) -> range:
        return range(players if store.per_player else 1)

    state.piles = {name: [[] for _ in owners(store)] for name, store in rules.piles.items()}
    state.variables = {name: [store.start for _ in owners(store)] for name, store in rules.variables.items()}


def lasting(rules: Rules, lifetimes: Container[str]) -> dict[str, Store]:
    """The piles and variables that have one of those lifetimes."""
    return {name: store for name, store in (rules.piles | rules.variables).items() if store.lasts in lifetimes}


def reset(state: State, stores: dict[str, Store]) -> None:
    """Empty those piles, and put those variables back to their start."""
    for name, store in stores.items():
        if store.type is Type.PILE:
            for cards in state.piles[name]:
                cards.clear()
        else:
            state.variables[name] = [store.start] * len(state.variables[name])


def join(rules: Rules, state: State, player_id: str) -> None:
    """Seat a fresh player, in the seat of any who has that id or else after the others, and turn to them."""
    if player_id not in state.ids:
        state.ids.append(player_id)
    seat = state.turn = state.ids.index(player_id)
    for name, store in rules.piles.items():
        if store.per_player:
            state.piles[name][seat : seat + 1] = [[]]
    for name, store in rules.variables.items():
        if store.per_player:
            state.variables[name][seat : seat + 1] = [store.start]


def leave(rules: Rules, state: State, seat: int) -> None:
    """Unseat a player. Those after them move up, and a variable that held them is none."""
    del state.ids[seat]
    for name, store in rules.piles.items():
        if store.per_player:
            del state.piles[name][seat]
    for name, store in rules.variables.items():
        values = state.variables[name]
        if store.per_player:
            del values[seat]
        if store.type is Type.PLAYER:
            values[:] = [None if other in (None, seat) else other - (other > seat) for other in values]
    state.winners = [other - (other > seat) for other in state.winners if other != seat]
    moves_back = state.turn > seat or (state.turn == seat and state.direction < 0)
    state.turn = (state.turn - moves_back) % len(state.ids) if state.ids else 0
