"""Inferring a literal's type from its text."""

import re
from collections.abc import Sequence as Words

from machine.base.cards import Cards
from machine.base.types import FACES, LIST_OF, Type, read_word
from machine.read.nodes import Mapping, Node, Scalar, Sequence


def type_of_words(words: Words[str], among: Words[Type], cards: Cards) -> Type | None:
    """The first type that every word can be read as."""
    return next((kind for kind in among if all(read_word(word, kind, cards) is not None for word in words)), None)


def type_of_data(node: Node, cards: Cards) -> str | None:
    """One of the grammar's option types: `7` is a number, `Q` a rank, `[8]` ranks, and `[0, 8]` numbers."""
    match node:
        case Scalar(text=text) if re.fullmatch(r"[-+]?[0-9]*\.[0-9]+", text):
            return Type.NUMBER  # and so a fault, where as text it would be taken silently
        case Scalar(text=text):
            words = text.replace(",", " ").split()
            if len(words) > 1 and (item := type_of_words(words, FACES, cards)):
                return LIST_OF[item]
            return type_of_words([text], (Type.NUMBER, Type.FLAG, *FACES, Type.TEXT), cards)
        case Sequence(items=(Scalar(text=first), *_) as items):
            item = type_of_words(first.split(".."), FACES, cards)
            words = [end for one in items if isinstance(one, Scalar) for end in one.text.split("..")]
            item = item or type_of_words(words, [Type.NUMBER], cards)
            return LIST_OF[item] if item else None
        case Mapping(entries=entries) if entries:
            key, entry = next(iter(entries.items()))
            keys = type_of_words([key], FACES, cards)
            values = Type.NUMBER if type_of_data(entry.value, cards) == Type.NUMBER else Type.TEXT
            return f"{values} by {keys}" if keys else None
    return None
