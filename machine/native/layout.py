"""Where everything lies in the one array, and which form each pile takes."""

from collections.abc import Iterable, Sequence

from machine.base.cards import CARDS, RANKS
from machine.base.types import Type, Value
from machine.native.code import is_literal
from machine.native.facts import Facts
from machine.native.operands import Bits, Lazy, Listed, Masked, Operand, SomeCard
from machine.native.primitives import NONE

# Words that the engine sets before a run; then those of the position. Word 0 counts steps.
GAME, GAMES, FIRST_STREAM, ROWS, WIDTH, PLAYERS, MAX_MOVES, SCRIPT, OPENINGS, LINES, LOG, LOG_ROOM = range(1, 13)
TURN, DIRECTION, SHUFFLE_STREAM, BOT_STREAM, _FIRST_FREE = range(13, 18)
ID, WON, _FIRST_OF_A_PLAYER = range(3)

Form = type[Masked] | type[Lazy] | type[Listed]


def quickest_forms(facts: Facts) -> dict[str, Form]:
    """The form that each pile would have if no rule read its order."""
    return {name: Masked if facts.distinct_cards else _ordered_form(facts, name) for name in facts.rules.piles}


def _ordered_form(facts: Facts, pile: str) -> Form:
    return Lazy if pile in facts.shuffled else Listed


class Layout:
    """Hands out addresses. `needed` collects plainer forms for any piles that turn out not to suit `forms`."""

    def __init__(self, facts: Facts, forms: dict[str, Form]) -> None:
        self._facts, self._rules, self.forms = facts, facts.rules, forms
        self.needed = dict(forms)
        self.size = _FIRST_FREE
        self.contents: dict[int, Sequence[int]] = {}
        self._tables: dict[tuple[int, ...], int] = {}
        self._decks = sorted(self._rules.decks)  # bots try decks in this order
        self._texts = {str(seat + 1): seat for seat in range(self._rules.max_players)}
        self._places: dict[str, int] = {}
        self.stride = _FIRST_OF_A_PLAYER
        for name, store in (self._rules.variables | self._rules.piles).items():
            before = 2 if forms.get(name) is Lazy else 0
            words = before + 1 + (facts.most_cards if forms.get(name) in (Lazy, Listed) else 0)
            if store.per_player:
                self._places[name], self.stride = self.stride + before, self.stride + words
            else:
                self._places[name] = self.reserve(words) + before
        self._players = self.reserve(self.stride * self._rules.max_players)
        self.seats = self.reserve(1 + self._rules.max_players)
        """The list of the players, whose length is therefore how many are seated."""
        self.contents[self.seats + 1] = range(self._rules.max_players)
        self.ranks = self.table(card % len(RANKS) for card in range(len(CARDS)))
        self.suits = self.table(card // len(RANKS) for card in range(len(CARDS)))

    def reserve(self, words: int) -> int:
        """The address of that many words, not yet in use."""
        self.size += words
        return self.size - words

    def buffer(self, room: int) -> Listed:
        """A list for one place in the code. Nothing is recursive, so nothing else can be using it."""
        return Listed(str(self.reserve(1 + room)), room)

    def table(self, values: Iterable[int]) -> int:
        """The address of some words that never change."""
        if (words := tuple(values)) not in self._tables:
            self._tables[words] = self.reserve(len(words))
            self.contents[self._tables[words]] = words
        return self._tables[words]

    def constant_list(self, values: Sequence[int]) -> Listed:
        """A list that never changes."""
        return Listed(str(self.table([len(values), *values])), len(values), values=tuple(values))

    def deck(self, deck: str) -> Listed:
        """The cards of the deck that the code `deck` gives."""
        lists = [self.constant_list(self._rules.decks[name]) for name in self._decks]
        if is_literal(deck) and int(deck) != NONE:
            return lists[int(deck)]
        addresses = self.table(int(cards.code) for cards in lists)
        return Listed(f"s[{addresses} + {deck}]", max((cards.room for cards in lists), default=0))

    def word(self, value: Value, kind: Type) -> int:
        """A single value as the array holds it."""
        if value is None:
            return NONE
        if kind is Type.TEXT:
            return self._texts.setdefault(value, len(self._texts))
        return self._decks.index(value) if kind is Type.DECK else int(value)

    def of_player(self, player: object, place: int = 0) -> str:
        """The address of one of a player's words."""
        return f"({self._players + place} + {player} * {self.stride})"

    def address(self, name: str, owner: str | None) -> str:
        """The address of a pile or variable: the table's, or that of the player whom the code `owner` gives."""
        return self.of_player(owner, self._places[name]) if owner else str(self._places[name])

    def pile(self, name: str, owner: str | None) -> Operand:
        """A pile, in its form."""
        address, form = self.address(name, owner), self.forms[name]
        if issubclass(form, Listed):
            return Listed(address, self._facts.most_cards, live=True)
        return form(address, frozenset({name}))

    def need_order(self, cards: Bits | Lazy | Masked | SomeCard) -> None:
        """Note that these piles need a plainer form. The code now being written will be thrown away."""
        for name in cards.piles:
            self.needed[name] = Listed if self.forms[name] is Lazy else _ordered_form(self._facts, name)
