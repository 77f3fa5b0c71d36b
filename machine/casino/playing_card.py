"""A card, as a client sees one."""

from dataclasses import dataclass, field

from machine.base.cards import RANKS
from machine.check.rules import Rules


@dataclass(frozen=True)
class PlayingCard:
    """A card, as `PlayingCard("CLUBS", "ACE", 1)`. It equals any card of the same suit and value."""

    suit: str
    value: str
    score: int = field(compare=False)

    def __str__(self) -> str:
        return f"Suit: {self.suit}, Value: {self.value}, Score: {self.score}"


def playing_cards(rules: Rules) -> list[PlayingCard]:
    """The 52 cards in the engine's order, named and scored as the rules say."""
    suits, values, scores = (rules.settings[name].value for name in ("suit_names", "rank_names", "scores"))
    return [PlayingCard(suits[suit], values[rank], scores[rank]) for suit in range(4) for rank in range(len(RANKS))]
