"""Cards, ranks and suits: small integers inside, `10D` when read or written."""

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("H", "D", "C", "S")
CARDS = tuple(rank + suit for suit in SUITS for rank in RANKS)
"""A card is its index here: `suit * 13 + rank`."""

_RANKS = {name: rank for rank, name in enumerate(RANKS)} | {"T": RANKS.index("10")}
_SUITS = {name: suit for names in (SUITS, "♥♦♣♠", "♡♢♧♤") for suit, name in enumerate(names)}
_CARDS = {r + s: suit * len(RANKS) + rank for r, rank in _RANKS.items() for s, suit in _SUITS.items()}

# Only ASCII letters are raised, since `str.upper` turns other scripts' letters into them.
# Phones follow a suit symbol with a variation selector, which is dropped.
_SPELLING = str.maketrans("atjqkhdcs", "ATJQKHDCS", "\ufe0e\ufe0f")


def read_rank(text: str) -> int | None:
    """The rank that `text` names, if any."""
    return _RANKS.get(text.translate(_SPELLING))


def read_suit(text: str) -> int | None:
    """The suit that `text` names, if any."""
    return _SUITS.get(text.translate(_SPELLING))


def read_card(text: str) -> int | None:
    """The card that `text` names, if any."""
    return _CARDS.get(text.translate(_SPELLING))
