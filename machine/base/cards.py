"""A game's cards, ranks and suits: small integers inside, words when read or written."""

from collections.abc import Sequence
from functools import cached_property

STANDARD_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_NAMES = {"H": "hearts", "D": "diamonds", "C": "clubs", "S": "spades"}
RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
STANDARD_SUITS = tuple(SUIT_NAMES)

# Only ASCII letters are raised, since `str.upper` turns other scripts' letters into them.
# Phones follow a suit symbol with a variation selector, which is dropped.
_FOLDING = str.maketrans("abcdefghijklmnopqrstuvwxyz♥♦♣♠♡♢♧♤", "ABCDEFGHIJKLMNOPQRSTUVWXYZHDCSHDCS", "\ufe0e\ufe0f")
_TENS = {"T" + suit: "10" + suit for suit in ("", *STANDARD_SUITS)}


def folded(word: str) -> str:
    """The one spelling that stands for all the ways to type `word`: `t♥` is `10H`."""
    word = word.translate(_FOLDING)
    return _TENS.get(word, word)


class Cards:
    """The kinds of card: each rank in each suit, suit by suit, and then the `extra` ones. A card is its index here.

    An extra card has no suit, and a rank of its own name.
    """

    def __init__(
        self, ranks: Sequence[str] = STANDARD_RANKS, suits: Sequence[str] = STANDARD_SUITS, extra: Sequence[str] = ()
    ) -> None:
        joint = "" if all(len(suit) == 1 for suit in suits) else "-"
        self.suited_ranks = len(ranks)
        self.ranks, self.suits = (*ranks, *extra), tuple(suits)
        self.names = (*(rank + joint + suit for suit in suits for rank in ranks), *extra)
        self.rank_of = (*(rank for _ in suits for rank in range(len(ranks))), *range(len(ranks), len(self.ranks)))
        self.suit_of = (*(suit for suit in range(len(suits)) for _ in ranks), *(None for _ in extra))

    @property
    def has_suitless(self) -> bool:
        """Whether a card's suit may be none."""
        return len(self.ranks) > self.suited_ranks

    def read_card(self, text: str) -> int | None:
        """The card that `text` names, if any."""
        return self._spellings[0].get(folded(text))

    def read_rank(self, text: str) -> int | None:
        """The rank that `text` names, if any."""
        return self._spellings[1].get(folded(text))

    def read_suit(self, text: str) -> int | None:
        """The suit that `text` names, if any."""
        return self._spellings[2].get(folded(text))

    @cached_property
    def _spellings(self) -> list[dict[str, int]]:
        lists = self.names, self.ranks, self.suits
        return [{folded(name): index for index, name in enumerate(names)} for names in lists]
