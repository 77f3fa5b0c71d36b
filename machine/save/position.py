"""A position as JSON data, and back. Nothing read is trusted until the rules agree that it can be."""

import re
from collections.abc import Callable, Collection
from typing import Any

from machine.base import limits
from machine.base.cards import read_card
from machine.base.types import SPELLINGS, Type, Value, plain, read_word, written
from machine.check.rules import Rules, Store
from machine.play.referee import Referee
from machine.play.state import State

_KEYS = ("phase", "players", "turn", "direction", "winners", "piles", "variables", "shuffle_stream", "bot_stream")
_SHOWN = 40


class Inconsistent(Exception):
    """Data that no game could have saved. Prints as the cause."""


def position_data(rules: Rules, state: State) -> dict[str, Any]:
    """`state` with cards as text and players as seats."""

    def by_owner(store: Store, entries: list[Any]) -> Any:
        return entries if store.per_player else entries[0]

    return {
        "phase": state.phase,
        "players": state.ids,
        "turn": state.turn + 1 if state.ids else None,
        "direction": state.direction,
        "winners": plain(state.winners, Type.PLAYERS),
        "piles": {
            name: by_owner(store, [written(cards, Type.CARDS) for cards in state.piles[name]])
            for name, store in rules.piles.items()
        },
        "variables": {
            name: by_owner(store, [plain(value, store.type) for value in state.variables[name]])
            for name, store in rules.variables.items()
        },
        # As text, since other JSON tools round a number of 64 bits.
        "shuffle_stream": f"{state.shuffle_stream:016x}",
        "bot_stream": f"{state.bot_stream:016x}",
    }


def read_position(referee: Referee, data: Any) -> State:
    """The position that `data` holds. Raises `Inconsistent`, or `RuleError` if the rules fail in it."""
    rules = referee.rules
    check_keys(data, _KEYS, "the position")
    phase, ids, turn, winners = data["phase"], data["players"], data["turn"], data["winners"]
    expect(isinstance(phase, str) and phase in rules.phases, "the phase", phase, "one of the game's phases")
    are_ids = isinstance(ids, list) and all(isinstance(one, str) for one in ids) and len(set(ids)) == len(ids)
    expect(are_ids, "`players`", ids, "a list of different ids")
    expect(len(ids) <= rules.max_players, "the number of players", len(ids), f"at most {rules.max_players}")
    expect(_is_seat(turn, ids) if ids else turn is None, "the turn", turn, "a seat in the game")
    expect(
        type(data["direction"]) is int and data["direction"] in (1, -1), "the direction", data["direction"], "1 or -1"
    )
    are_seats = isinstance(winners, list) and all(_is_seat(seat, ids) for seat in winners)
    expect(are_seats and len(set(winners)) == len(winners), "`winners`", winners, "a list of different seats")

    def stores(section: str, known: dict[str, Store], read: Callable[[str, Store, Any], Value]) -> dict[str, Any]:
        check_keys(data[section], known, f"`{section}`")
        return {
            name: [read(name, store, entry) for entry in _entries(name, store, data[section][name], len(ids))]
            for name, store in known.items()
        }

    state = State(
        phase,
        ids,
        turn - 1 if ids else 0,
        data["direction"],
        stores("piles", rules.piles, lambda name, store, text: _cards(name, text)),
        stores("variables", rules.variables, lambda name, store, value: _value(rules, ids, name, store, value)),
        [seat - 1 for seat in winners],
        _stream(data, "shuffle_stream"),
        _stream(data, "bot_stream"),
    )
    cards = state.cards_in_play()
    expect(cards <= limits.CARDS, "the number of cards", cards, f"within the limit of {limits.CARDS:,}")
    if referee.resume(state)[0] != state:
        raise Inconsistent(f"play would not wait in the phase `{phase}` with these cards")
    return state


def check_keys(data: Any, keys: Collection[str], what: str) -> None:
    """Raise `Inconsistent` unless `data` is an object with just these keys."""
    expect(isinstance(data, dict), what, data, "an object")
    for key in keys:
        if key not in data:
            raise Inconsistent(f"{what} has no `{key}`")
    for key in data:
        if key not in keys:
            raise Inconsistent(f"{what} has the unknown entry `{key[:_SHOWN]}`")


def expect(holds: bool, what: str, found: Any, wanted: str) -> None:
    """Raise `Inconsistent`, saying what was found and what was wanted, unless `holds`."""
    if not holds:
        if isinstance(found, list | dict):
            raise Inconsistent(f"{what} is not {wanted}")
        shown = "null" if found is None else repr(found)[:_SHOWN]
        raise Inconsistent(f"{what} is {shown}, not {wanted}")


def _is_seat(seat: Any, ids: list[str]) -> bool:
    return type(seat) is int and 1 <= seat <= len(ids)


def _entries(name: str, store: Store, data: Any, players: int) -> list[Any]:
    if not store.per_player:
        return [data]
    expect(isinstance(data, list) and len(data) == players, f"`{name}`", data, f"a list for {players} players")
    return list(data)


def _cards(name: str, text: Any) -> list[int]:
    expect(isinstance(text, str), f"the pile `{name}`", text, "cards as text")
    cards = []
    for word in text.split():
        if (card := read_card(word)) is None:
            raise Inconsistent(f"the pile `{name}` holds `{word[:_SHOWN]}`, which is not a card")
        cards.append(card)
    return cards


def _value(rules: Rules, ids: list[str], name: str, store: Store, data: Any) -> Value:
    if data is None and store.start is None:
        return None
    kind, wanted = store.type, store.type.described
    value: Value = None
    if kind in SPELLINGS or kind is Type.TEXT:
        value = read_word(data, kind) if isinstance(data, str) else None
    elif kind is Type.NUMBER:
        value = data if type(data) is int and abs(data) <= limits.NUMBER else None
        wanted = "a whole number within the limit of ±10^15"
    elif kind is Type.FLAG:
        value = data if isinstance(data, bool) else None
    elif kind is Type.PLAYER:
        value = data - 1 if _is_seat(data, ids) else None
    elif kind is Type.DECK:
        value = data if isinstance(data, str) and data in rules.decks else None
    expect(value is not None, f"the variable `{name}`", data, wanted)
    return value


def _stream(data: dict[str, Any], key: str) -> int:
    text = data[key]
    expect(isinstance(text, str) and bool(re.fullmatch("[0-9a-f]{16}", text)), f"`{key}`", text, "16 hex digits")
    return int(text, 16)
