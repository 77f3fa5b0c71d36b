"""A card, as a client sees one."""

from dataclasses import dataclass, field

from machine.language.check.rules import Rules


@dataclass(frozen=True)
class PlayingCard:
    """A card, as `PlayingCard("CLUBS", "ACE", 1)`. It equals any card of the same suit and value."""

    suit: str
    value: str
    score: int = field(compare=False)

    def __str__(self) -> str:
        return f"Suit: {self.suit}, Value: {self.value}, Score: {self.score}"


def playing_cards(rules: Rules) -> list[PlayingCard]:
    """The cards in the engine's order, named and scored as the rules say."""
    suits, values, scores = (rules.settings[name].value for name in ("suit_names", "rank_names", "scores"))
    faces = zip(rules.cards.suit_of, rules.cards.rank_of, strict=True)
    return [PlayingCard(suits.get(suit, ""), values[rank], scores[rank]) for suit, rank in faces]
