"""A `State` as the words of a native position."""

from array import array
from collections.abc import Sequence
from typing import Any

from machine.base.types import ITEM_OF, Type
from machine.language.check.rules import Rules
from machine.native.layout import (
    BOT_RNG,
    DIRECTION,
    LENDER,
    PHASE,
    PLACED,
    SEATS,
    SHUFFLE_RNG,
    SITTING_OUT,
    TURN,
    Layout,
)
from machine.native.primitives import signed
from machine.play.state import State


def position_words(rules: Rules, layout: Layout, state: State) -> "array[int]":
    """The position as `save` writes it and `restore` reads it. It has to suit the layout's plan."""
    words, seats = array("q", bytes(8 * layout.position_end)), range(len(state.ids))

    def put(address: int, values: Sequence[int]) -> None:
        words[address : address + len(values)] = array("q", values)

    registers = {
        PHASE: layout.phases[state.phase],
        TURN: state.turn,
        DIRECTION: state.direction,
        SEATS: len(state.ids),
        SHUFFLE_RNG: signed(state.shuffle_rng),
        BOT_RNG: signed(state.bot_rng),
        LENDER: state.lender,
        SITTING_OUT: len(state.sitting_out),
        PLACED: len(state.placings),
    }
    for register, value in registers.items():
        words[register] = value
    put(layout.ids, [layout.word(name, Type.TEXT) for name in state.ids])
    put(layout.won, [seat in state.winners for seat in seats])
    put(layout.out, [seat in state.sitting_out for seat in seats])
    put(layout.places, [state.placings.index(seat) + 1 if seat in state.placings else 0 for seat in seats])
    put(layout.asked, [len(state.asked), *state.asked])
    for name, store in rules.stores.items():
        for owner, entry in enumerate(state.section(store)[name]):
            put(int(layout.address(name)) + owner * layout.words_of(name), _store(layout, name, store.type, entry))
    return words[PHASE:]


def _store(layout: Layout, name: str, kind: Type, entry: Any) -> list[int]:
    if kind is Type.ROW:
        return [len(entry), *(word for pile in entry for word in _store(layout, name, Type.PILE, pile))]
    if kind is Type.PILE:
        mask = sum(1 << card for card in entry) if layout.specialisation.different else 0
        words = [mask, 0, 0, len(entry), *entry] if layout.is_listed(name) else [mask]
        return words + [0] * (layout.words_of_a_pile(name) - len(words))
    return [len(entry), *entry] if kind in ITEM_OF else [layout.word(entry, kind)]
