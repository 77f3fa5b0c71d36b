"""The types of the rule language, and how a value of each is read and written."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from machine.base.cards import CARDS, RANKS, SUITS, read_card, read_rank, read_suit

Value = Any
"""An `int` for a number, card, rank, suit or player; a `bool`; a `str` for text or a deck's name;
a sequence of those; or `None`. The checker knows which, so a value does not carry its type."""


class Type(StrEnum):
    """What an expression stands for."""

    NUMBER = "number"
    FLAG = "flag"
    CARD = "card"
    RANK = "rank"
    SUIT = "suit"
    PLAYER = "player"
    DECK = "deck"
    TEXT = "text"
    PILE = "pile"
    CARDS = "cards"
    RANKS = "ranks"
    SUITS = "suits"
    PLAYERS = "players"
    NUMBERS = "numbers"
    NONE = "none"
    BROKEN = "broken"
    """A fault has been reported here; it suits every use, so that no more are made of it."""

    @property
    def described(self) -> str:
        """The type as a fault names it."""
        if self in ITEM_OF and self is not Type.PILE:
            return f"a list of {self}"
        return {Type.FLAG: "true or false", Type.TEXT: "text", Type.NONE: "none"}.get(self, f"a {self}")


LIST_OF = {
    Type.CARD: Type.CARDS,
    Type.RANK: Type.RANKS,
    Type.SUIT: Type.SUITS,
    Type.PLAYER: Type.PLAYERS,
    Type.NUMBER: Type.NUMBERS,
}
ITEM_OF = {many: one for one, many in LIST_OF.items()} | {Type.PILE: Type.CARD}
SINGLE = (Type.NUMBER, Type.FLAG, Type.CARD, Type.RANK, Type.SUIT, Type.PLAYER, Type.DECK, Type.TEXT)
"""What a variable or a command's argument can hold."""

SPELLINGS = {Type.CARD: CARDS, Type.RANK: RANKS, Type.SUIT: SUITS}
_NUMBER = re.compile("[-+]?[0-9]+")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def read_word(word: str, kind: Type) -> Value:
    """The number, flag, card, rank, suit or text that `word` spells, or `None`."""
    match kind:
        case Type.CARD:
            return read_card(word)
        case Type.NUMBER:
            return _number(word) if _NUMBER.fullmatch(word) else None
        case Type.FLAG:
            return _FLAGS.get(word.lower())
        case Type.RANK:
            return read_rank(word)
        case Type.SUIT:
            return read_suit(word)
    return word if kind is Type.TEXT else None


def _number(digits: str) -> int:
    """Cut off far past the limit on numbers, since Python will not read every integer."""
    size = int(digits.lstrip("+-0")[:100] or 0)
    return -size if digits[0] == "-" else size


def type_of_words(words: Sequence[str], among: Sequence[Type]) -> Type | None:
    """The first type that every word can be read as."""
    return next((kind for kind in among if all(read_word(word, kind) is not None for word in words)), None)


def written(value: Value, kind: Type, ids: Sequence[str] = ()) -> str:
    """A value as people type it. A player is written as their id, one of `ids`."""
    if value is None:
        return "none"
    if names := SPELLINGS.get(kind):
        return str(names[value])
    if item := ITEM_OF.get(kind):
        if names := SPELLINGS.get(item):
            return " ".join([names[one] for one in value])
        return " ".join([written(one, item, ids) for one in value])
    if kind is Type.PLAYER:
        return str(ids[value])
    return str(value).lower() if kind is Type.FLAG else str(value)


def plain(value: Value, kind: Type) -> Value:
    """A value as programs get it: cards, ranks and suits as text, and a player as a seat number."""
    if value is None:
        return None
    if names := SPELLINGS.get(kind):
        return names[value]
    if item := ITEM_OF.get(kind):
        if names := SPELLINGS.get(item):
            return [names[one] for one in value]
        return [plain(one, item) for one in value]
    return value + 1 if kind is Type.PLAYER else value
