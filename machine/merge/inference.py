"""The type that a literal shows by its looks."""

import re

from machine.base.types import LIST_OF, Type, type_of_words
from machine.read.nodes import Mapping, Node, Scalar, Sequence

FACES = (Type.RANK, Type.SUIT, Type.CARD)


def type_of_data(node: Node) -> str | None:
    """One of the grammar's option types: `7` is a number, `Q` a rank, `[8]` ranks, `{A: 1}` number by rank."""
    match node:
        case Scalar(text=text) if re.fullmatch(r"[-+]?[0-9]*\.[0-9]+", text):
            return Type.NUMBER  # and so a fault, where as text it would be taken silently
        case Scalar(text=text):
            words = text.replace(",", " ").split()
            if len(words) > 1 and (item := type_of_words(words, FACES)):
                return LIST_OF[item]
            return type_of_words([text], (Type.NUMBER, Type.FLAG, *FACES, Type.TEXT))
        case Sequence(items=(Scalar(text=first), *_)):
            item = type_of_words([first], FACES)
            return LIST_OF[item] if item else None
        case Mapping(entries=entries) if entries:
            key, entry = next(iter(entries.items()))
            keys = type_of_words([key], FACES)
            values = Type.NUMBER if type_of_data(entry.value) == Type.NUMBER else Type.TEXT
            return f"{values} by {keys}" if keys else None
    return None
