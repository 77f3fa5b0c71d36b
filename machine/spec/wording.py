"""The kinds of word that steps take, as behave types, and what they name in a game."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol, TypeVar

import behave

from machine.base import limits
from machine.base.faults import Faults, Mark
from machine.base.spelling import did_you_mean
from machine.base.types import Type, Value, read_word
from machine.check.literals import read_literal
from machine.check.rules import Rules, Store
from machine.play.state import State
from machine.read.nodes import Scalar
from machine.spec.failures import Failure

_QUOTED = '["“][^"“”]*["”]'
_NAME = rf"(?:{_QUOTED}|[^\s\"“”,]+)"

_Step = TypeVar("_Step")


class _Keyword(Protocol):
    def __call__(self, wording: str) -> Callable[[_Step], _Step]: ...


# Steps take behave's decorators from here, which types them and ensures that the kinds of word are registered.
given: _Keyword = behave.given
when: _Keyword = behave.when
then: _Keyword = behave.then
step: _Keyword = behave.step


def action(wording: str) -> Callable[[_Step], _Step]:
    """A step for both Given and When. `step` is kept for checks, which also suit Then."""
    return lambda function: given(wording)(when(wording)(function))


class Place(NamedTuple):
    """A pile or variable as a step names it. `owner` is a player's id, or `None` for the table."""

    name: str
    owner: str | None

    def __str__(self) -> str:
        return f"The {self.name}" if self.owner is None else f"Player {self.owner}'s {self.name}"

    def find(self, rules: Rules, state: State, piles_only: bool = False) -> tuple[Store, list[Any], int]:
        """Its declaration, the state's list that holds it, and its index there."""
        stores = rules.piles if piles_only else rules.piles | rules.variables
        store = stores[known("pile" if piles_only else "pile or variable", self.name, stores)]
        if store.per_player and self.owner is None:
            raise Failure(f"Each player has their own `{self.name}`.", f"Write: player 1's {self.name}")
        if self.owner is not None and not store.per_player:
            raise Failure(f"`{self.name}` belongs to the table.", f"Write: the {self.name}")
        entries = state.piles[self.name] if self.name in rules.piles else state.variables[self.name]
        return store, entries, 0 if self.owner is None else seat_of(state, self.owner)


def known(kind: str, name: str, names: Iterable[str]) -> str:
    """`name`, if it is among `names`."""
    if name not in (names := list(names)):
        raise Failure(f"The rules have no {kind} `{name}`.", did_you_mean(name, names))
    return name


def seat_of(state: State, player: str) -> int:
    """The index of the player with this id."""
    if player not in state.ids:
        seated = f"The players are {', '.join(state.ids)}." if state.ids else "Seat some first: Given 2 players"
        raise Failure(f"There is no player {player}.", seated)
    return state.ids.index(player)


def cards_in(text: str) -> list[int]:
    """Cards written as in a rule file's deck."""
    faults = Faults()
    cards = read_literal(Scalar(text, Mark("")), Type.CARDS, faults)
    if cards is None:
        fault = faults.in_order()[0]
        raise Failure(f"These are not cards: {fault.problem}.", fault.mend)
    return list(cards)


def value_in(text: str, store: Store, rules: Rules, state: State) -> Value:
    """What `text` means as the contents of a pile or variable."""
    word = unquoted(text)
    if store.type is Type.PILE:
        return [] if word == "empty" else cards_in(word)
    if text == "none":
        return None
    if store.type is Type.PLAYER:
        return seat_of(state, word.removeprefix("player "))
    if store.type is Type.DECK:
        return known("deck", word, rules.decks)
    value = read_word(word, store.type)
    if value is None:
        raise Failure(f"Expected {store.type.described}, but found `{word}`.")
    if store.type is Type.NUMBER and abs(value) > limits.NUMBER:
        raise Failure("This number is past the limit of ±10^15.")
    return value


def unquoted(text: str) -> str:
    """`text` without the quotes around it, if it has any."""
    return text[1:-1] if len(text) > 1 and text[0] in '"“' and text[-1] in '"”' else text


def _names(text: str) -> list[str]:
    return [unquoted(name) for name in re.findall(_NAME, text) if name != "and"]


def _place(text: str) -> Place:
    found = re.fullmatch(rf"(?:the|[Pp]layer ({_NAME})['’]s) (.+)", text)
    assert found
    return Place(unquoted(found[2]), found[1] and unquoted(found[1]))


def _register(name: str, pattern: str, convert: Callable[[str], object]) -> None:
    def converter(text: str) -> object:
        return convert(text)

    converter.pattern = pattern  # type: ignore[attr-defined]
    behave.register_type(**{name: converter})


_register("Name", _NAME, unquoted)
_register("Names", rf"{_NAME}(?:(?:, and|,| and) {_NAME})*", _names)
_register("Text", '["“].*["”]', unquoted)
_register("Number", "-?[0-9]{1,30}", int)
_register("Cards", "(?!not ).+", str)
_register("Is", "(?:is|are)", str)
_register("S", "s?", str)
_register("Player", rf"[Pp]layer {_NAME}", lambda text: unquoted(text[len("player ") :]))
_register("Whose", rf"[Pp]layer {_NAME}['’]s", lambda text: unquoted(text[len("player ") : -len("'s")]))
# The excluded words begin steps of their own. In quotes they name a pile or variable.
_register("Place", rf"(?:the(?! (?:phase|reply|command) )|[Pp]layer {_NAME}['’]s) {_NAME}", _place)
