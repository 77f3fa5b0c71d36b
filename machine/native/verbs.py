"""The code for each built-in effect."""

from collections.abc import Iterator
from contextlib import contextmanager

from machine.base import limits
from machine.base.types import Type
from machine.check.rules import Store
from machine.native.expressions import Writer
from machine.native.layout import DIRECTION, ID, SHUFFLE_STREAM, TURN, WON
from machine.native.operands import Lazy, Listed, Masked, Operand, Word
from machine.native.primitives import NONE
from machine.play import prices
from machine.play.state import lasting


class Verbs:
    """One method a `Verb`, of the same name; each takes its operands, whose code no effect changes."""

    def __init__(self, writer: Writer) -> None:
        self._writer, self._rules, self._seats = writer, writer.rules, writer.seats
        self._code, self._layout, self._lists = writer.code, writer.layout, writer.lists
        self._stores = self._rules.piles | self._rules.variables
        self._for_a_turn = lasting(self._rules, ("turn",))

    def move(self, card: Word, source: Operand, target: Operand) -> None:
        if isinstance(source, Masked):
            self._code.need(f"s[{source.code}] >> {card.code} & 1")
            self._code.line(f"s[{source.code}] ^= 1 << {card.code}")
        else:
            self._code.risky(f"remove(s, {self._lists.ordered(source).code}, {card.code})")
        self._put(card.code, target)

    def move_top(self, source: Operand, target: Operand) -> None:
        if isinstance(source, Masked):
            source = self._lists.ordered(source)
        card = self._code.pinned(self._lists.end(source, top=True).code)
        self._code.line(f"s[{source.code}] -= 1")
        self._put(card, target)

    def move_all(self, source: Operand, target: Operand) -> None:
        if isinstance(target, Masked):
            cards = self._code.variable(self._lists.mask(source))
            self.clear(source)
            self._code.line(f"s[{target.code}] |= {cards}")
        else:
            self._code.line(f"move_all(s, {self._lists.ordered(source).code}, {target.code})")

    def sink(self, pile: Operand) -> None:
        if not isinstance(pile, Masked):
            self._code.line(f"sink(s, {self._lists.ordered(pile).code})")

    def shuffle(self, pile: Operand) -> None:
        stream = f"s[{SHUFFLE_STREAM}]"
        self._code.cost(self._writer.facts.most_cards // prices.CARDS_SHUFFLED)
        if isinstance(pile, Lazy):
            self._code.line(f"lazy_shuffle(s, {pile.code}, drawn({stream}))")
        elif isinstance(pile, Listed):
            self._code.line(f"shuffle(s, {pile.code}, s[{pile.code}], drawn({stream}))")
        self._code.line(f"{stream} = ahead({stream}, 1)")

    def fill(self, pile: Operand, cards: Operand) -> None:
        if not self._writer.facts.only_decks:
            total = self._code.variable(self._lists.length(cards))
            for name, _, owner in self._each_of(self._rules.piles):
                self._code.line(f"{total} += s[{self._layout.address(name, owner)}]")
            self._code.need(f"{total} <= {limits.CARDS}")
        if isinstance(pile, Masked):
            self._code.line(f"s[{pile.code}] |= {self._lists.mask(cards)}")
        else:
            self._code.line(f"fill(s, {pile.code}, {self._lists.ordered(cards).code})")

    def clear(self, pile: Operand) -> None:
        self._code.line(f"s[{pile.code}] = 0")
        if isinstance(pile, Lazy):
            self._code.line(f"s[{pile.code} - 1] = 0")

    def turn_to(self, player: Word) -> None:
        self._code.line(f"s[{TURN}] = {player.code}")
        self._reset(self._for_a_turn)

    def reverse(self) -> None:
        self._code.line(f"s[{DIRECTION}] *= -1")

    def new_game(self, players: Word) -> None:
        fewest, most = self._rules.min_players, self._rules.max_players
        self._code.need(f"({players.code} >= {fewest}) & ({players.code} <= {most})")
        self._code.cost(most * (1 + prices.for_stores(len(self._stores))))
        self.begin(players.code)
        self._code.seated = True

    def begin(self, players: str) -> None:
        """Reset everything but the phase and the random streams, and seat that many."""
        for word, value in ((self._seats, players), (f"s[{TURN}]", 0), (f"s[{DIRECTION}]", 1)):
            self._code.line(f"{word} = {value}")
        with self._each_player() as player:
            self._name(player, player)  # the first texts are the seat numbers
        self._reset(self._stores)

    def new_hand(self) -> None:
        self._code.line(f"s[{DIRECTION}] = 1")
        self._reset(lasting(self._rules, ("turn", "hand")))

    def join(self, text: Word) -> None:
        code, seat = self._code, self._code.variable(self._seats)
        # Taking another's place cuts loose any of their piles that have a name; the interpreter knows how.
        code.need(f"({self.player_called(text.code)} < 0) & ({seat} < {self._rules.max_players})")
        code.line(f"{self._seats} += 1")
        code.line(f"s[{TURN}] = {seat}")
        self._name(seat, text.code)
        for name, store in self._stores.items():
            if store.per_player:
                self._reset_one(name, store, seat)
        code.cost(prices.for_stores(len(self._stores)))
        self._reset(self._for_a_turn)
        code.seated = True

    def leave(self, player: Word) -> None:
        code, layout, seats, gone, turn = self._code, self._layout, self._seats, player.code, f"s[{TURN}]"
        # A win or a gain that leaves the table still counts; the interpreter keeps track of those.
        code.need("0" if self._rules.simulation.gain else f"s[{layout.of_player(gone, WON)}] == 0")
        code.line(f"{seats} -= 1")
        theirs = layout.of_player(gone)
        code.line(f"copy(s, {theirs} + {layout.stride}, {theirs}, ({seats} - {gone}) * {layout.stride})")
        holders = {name: store for name, store in self._rules.variables.items() if store.type is Type.PLAYER}
        for name, _, owner in self._each_of(holders):
            held = f"s[{layout.address(name, owner)}]"
            code.line(f"{held} = {NONE} if {held} == {gone} else {held} - ({held} > {gone})")
        code.cost(prices.for_stores(len(self._stores)))
        with code.block(f"if {turn} == {gone}"):
            self._reset(self._for_a_turn)
        moves_back = f"(({turn} > {gone}) | ({turn} == {gone}) & (s[{DIRECTION}] < 0))"
        code.line(f"{turn} = ({turn} - {moves_back}) % max({seats}, 1)")
        code.seated = False

    def win(self, player: Word) -> None:
        self._code.line(f"s[{self._layout.of_player(player.code, WON)}] = 1")

    def player_called(self, text: str) -> str:
        """The code for the player whose id is `text`, or for -1."""
        return f"find(s, {self._layout.of_player(0, ID)}, {self._layout.stride}, {self._seats}, {text})"

    def _put(self, card: str, pile: Operand) -> None:
        if isinstance(pile, Masked):
            self._code.line(f"s[{pile.code}] |= 1 << {card}")
        else:
            length = self._code.variable(f"s[{pile.code}] + 1")
            self._code.line(f"s[{pile.code} + {length}] = {card}")
            self._code.line(f"s[{pile.code}] = {length}")

    def _name(self, player: str, text: str) -> None:
        self._code.line(f"s[{self._layout.of_player(player, ID)}] = {text}")
        self._code.line(f"s[{self._layout.of_player(player, WON)}] = 0")

    def _reset(self, stores: dict[str, Store]) -> None:
        self._code.cost(prices.for_stores(len(stores), self._rules.max_players))
        for name, store, owner in self._each_of(stores):
            self._reset_one(name, store, owner)

    def _reset_one(self, name: str, store: Store, owner: str | None) -> None:
        if store.type is Type.PILE:
            self.clear(self._layout.pile(name, owner))
        else:
            self._code.line(f"s[{self._layout.address(name, owner)}] = {self._layout.word(store.start, store.type)}")

    def _each_of(self, stores: dict[str, Store]) -> Iterator[tuple[str, Store, str | None]]:
        """Each store with its owner: the table's first, and then the players' inside one loop over them."""
        yield from ((name, store, None) for name, store in stores.items() if not store.per_player)
        if theirs := {name: store for name, store in stores.items() if store.per_player}:
            with self._each_player() as player:
                yield from ((name, store, player) for name, store in theirs.items())

    @contextmanager
    def _each_player(self) -> Iterator[str]:
        with self._code.block(f"for {(player := self._code.name())} in range({self._seats})"):
            yield player
