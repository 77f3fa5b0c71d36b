"""The game's text, which was written for a console, as a page shows it: with names and small cards, and escaped."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from markupsafe import Markup, escape

from machine.base.types import ITEM_OF, Type, Value, written
from machine.language.check.rules import Rules
from machine.play.display import caption
from machine.play.legality import Move
from machine.web.faces import faces_of
from machine.web.gestures import By, Slot, gestures_of

_PIECE = re.compile(r"Players (\w+) and (\w+)|Player (\w+)|[\w-]+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_FOR_THE_KEYBOARD = re.compile(r"^(Or t|T)ype\b|, type\b|^Your cards are\b|^Player \w+, your turn\.$")
_LINES_REMEMBERED = 200


class PageText:
    """Writes a game's text for a page. `names` gives each player's name, by their id."""

    def __init__(self, rules: Rules, ids: Sequence[str], names: Mapping[str, str]) -> None:
        self._rules, self._ids, self._names, self._faces = rules, ids, names, faces_of(rules)
        cards = rules.cards
        # A card with no suit has a plain word for a name, which a sentence may use in another sense.
        self._cards = {name: card for card, name in enumerate(cards.names) if cards.suit_of[card] is not None}
        self.told = lru_cache(_LINES_REMEMBERED)(
            self._told
        )  # each board has the log again, which would be half its cost

    def name(self, player_id: str) -> str:
        """What a player is called."""
        return self._names.get(player_id) or f"Player {player_id}"

    def line(self, text: str) -> Markup:
        """One line of a message."""
        parts, end = [], 0
        for found in _PIECE.finditer(text):
            if (piece := self._piece(found)) is not None:
                parts += [escape(text[end : found.start()]), piece]
                end = found.end()
        return Markup().join([*parts, escape(text[end:])])

    def _told(self, text: str, by: str | None) -> Markup:
        """A line about a move, headed by the name of the player who made it if the line names nobody."""
        if by is None or re.search(r"\b(Players?|You)\b", text) or self.name(by) in text:
            return self.line(text)
        return Markup("{}: {}").format(self.name(by), self.line(text))

    def lines(self, lines: Iterable[str]) -> list[Markup]:
        """A prompt or refusal, less the sentences that say what to type or what the table shows anyway."""
        kept = ([one for one in _SENTENCE_END.split(line) if not _FOR_THE_KEYBOARD.search(one)] for line in lines)
        return [self.line(" ".join(sentences)) for sentences in kept if sentences]

    def value(self, value: Value, kind: Type) -> Markup:
        """A variable's value, or an argument's."""
        if kind in ITEM_OF:
            return Markup(" ").join(self.value(item, ITEM_OF[kind]) for item in value)
        if kind is Type.CARD:
            return self._faces.small_card(value)
        if kind is Type.SUIT:
            return self._faces.small_suit(value)
        if kind is Type.PLAYER:
            return escape(self.name(self._ids[value]))
        if kind is Type.FLAG:
            return Markup("yes" if value else "no")
        return escape(written(value, kind, self._rules.cards))

    def arguments(self, move: Move) -> Markup:
        """A move's arguments, but for one that names its sender."""
        given = zip(gestures_of(self._rules)[move.command].slots, move.arguments, strict=False)
        return Markup(" ").join(self._argument(slot, value) for slot, value in given if slot.by is not By.SENDER)

    def move(self, move: Move) -> Markup:
        """A whole move."""
        return Markup("{} {}").format(caption(move.command), self.arguments(move)).strip()

    def _argument(self, slot: Slot, value: Value) -> Markup:
        if slot.by is By.PLACE and len(slot.piles) == 1:
            return Markup("→ {} {}").format(caption(min(slot.piles)).lower(), value)
        return self.value(value, slot.argument.type)

    def _piece(self, found: re.Match[str]) -> Markup | None:
        ids = [one for one in found.groups() if one]
        if ids and any(self._names.get(one) for one in ids):
            return escape(" and ".join(map(self.name, ids)))
        return self._faces.small_card(self._cards[found[0]]) if found[0] in self._cards else None


@lru_cache(maxsize=256)
def words_for(rules: Rules, ids: tuple[str, ...], names: tuple[tuple[str, str], ...]) -> PageText:
    """The same `PageText` for as long as the same people sit at that game."""
    return PageText(rules, ids, dict(names))
