"""The engine: each method sends one command to a match, and hands the events to the callbacks."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterable
from numbers import Integral
from typing import NamedTuple

from machine.base import limits, rng
from machine.base.types import Type, Value
from machine.casino.contract import EVENTS, check_contract
from machine.casino.player import Player
from machine.casino.playing_card import PlayingCard, playing_cards
from machine.play.events import Event, Reply
from machine.session.loading import Name, load
from machine.session.match import Game, Refused, referee_of, state_of

_Argument = Player | PlayingCard | int


class _Call(NamedTuple):
    """An event on its way to the callbacks, after a pause in seconds."""

    event: Event
    arguments: tuple[_Argument, ...]
    pause: float


class GameEngineCallback:
    """Override any of these. They are called once the whole hand is dealt, and for the house's, settled."""

    def next_card(self, player: Player, card: PlayingCard, engine: GameEngine) -> None:
        """A player is dealt a card that does not bust them."""

    def bust_card(self, player: Player, card: PlayingCard, engine: GameEngine) -> None:
        """A player is dealt the card that ends their hand."""

    def result(self, player: Player, result: int, engine: GameEngine) -> None:
        """A player's hand is over, with this total before the bust card."""

    def next_house_card(self, card: PlayingCard, engine: GameEngine) -> None:
        """The house is dealt a card that does not bust it."""

    def house_bust_card(self, card: PlayingCard, engine: GameEngine) -> None:
        """The house is dealt the card that ends its hand."""

    def house_result(self, result: int, engine: GameEngine) -> None:
        """The house's hand is over, and the bets are settled."""


class GameEngine:
    """A table of Casino 21. It prints and logs nothing.

    `rules` is a name, a path, or a game from `machine.load`. The cards of `deck` are dealt first, as listed.
    """

    def __init__(
        self, rules: Name | Game = "casino-21", seed: int | None = None, deck: Iterable[str | PlayingCard] | None = None
    ) -> None:
        game = rules if isinstance(rules, Game) else load(rules)
        self._referee = referee_of(game)
        check_contract(self._referee.rules)
        self._cards = playing_cards(self._referee.rules)
        self._state = state_of(game.new_match(seed)).copy()
        self._state.piles["shoe"][0] += reversed(self._read_deck(deck or ()))
        self._spare_rng = self._state.bot_rng
        self._players: dict[str, Player] = {}
        self._callbacks: list[GameEngineCallback] = []
        self._calls: deque[_Call] = deque()

    def add_player(self, player: Player) -> None:
        """Seat `player`, in place of any who has the same id. Raises `machine.Refused`."""
        self._require(self._send("add-player", player.id, player.name, _whole(player.points)))
        if replaced := self._players.get(str(player.id)):
            replaced._bet = None
        self._players[str(player.id)] = player
        self._update_players()

    def get_player(self, id: str) -> Player | None:
        """The player with that id, or `None`."""
        return self._players.get(str(id))

    def remove_player(self, player: Player) -> bool:
        """Take `player` off the table, voiding any bet, and say whether they were there."""
        if not self._seated(player):
            return False
        self._require(self._send("remove-player", player.id))
        self._players.pop(str(player.id))._bet = None
        return True

    def get_all_players(self) -> list[Player]:
        """A new list of the players, in the order in which they joined."""
        return list(self._players.values())

    def place_bet(self, player: Player, bet: int) -> bool:
        """Bet on `player`'s next hand, and say whether the rules allow it. If not, an earlier bet stands."""
        accepted = self._seated(player) and self._send("place-bet", player.id, _whole(bet)).accepted
        self._update_players()
        return accepted

    def deal_player(self, player: Player, delay_ms: float = 0) -> None:
        """Deal `player` a whole hand, pausing `delay_ms` between cards. Raises `machine.Refused`."""
        if not self._seated(player):
            raise Refused(f"{player} is not at this table. Call add_player first.")
        self._deal(delay_ms, "deal-player", player.id)

    def deal_house(self, delay_ms: float = 0) -> None:
        """Deal the house's hand, pausing `delay_ms` between cards, and settle the bets. Raises `machine.Refused`."""
        self._deal(delay_ms, "deal-house")

    def get_shuffled_deck(self) -> list[PlayingCard]:
        """The 52 cards in a new random order. The game's own cards and shuffles are untouched."""
        order = list(range(len(self._cards)))
        self._spare_rng = rng.shuffle(order, self._spare_rng)
        return [self._cards[card] for card in order]

    def add_callback(self, callback: GameEngineCallback) -> None:
        """Tell `callback` of every event from now on."""
        self._callbacks.append(callback)

    def remove_callback(self, callback: GameEngineCallback) -> bool:
        """Stop telling `callback`, and say whether it was there."""
        if callback not in self._callbacks:
            return False
        self._callbacks.remove(callback)
        return True

    def _read_deck(self, deck: Iterable[str | PlayingCard]) -> list[int]:
        cards: list[int] = []
        for item in deck.replace(",", " ").split() if isinstance(deck, str) else deck:
            card = (
                self._cards.index(item)
                if item in self._cards
                else self._referee.rules.cards.read_card(str(item).strip())
            )
            if card is None:
                raise ValueError(f"{item!r} in the deck is not a card: write a rank and then a suit, as '10D'")
            if len(cards) == limits.CARDS:
                raise ValueError(f"the deck is longer than the limit of {limits.CARDS:,} cards")
            cards.append(card)
        return cards

    def _seated(self, player: Player) -> bool:
        return isinstance(player, Player) and self._players.get(str(player.id)) is player

    def _send(self, *words: object) -> Reply:
        """Send a command, after telling the rules of any name that a client has changed."""
        for player_id, name in zip(self._state.ids, self._state.variables["name"], strict=True):
            if (player := self._players.get(player_id)) and str(player.name) != name:
                self._state, _ = self._referee.send_words(self._state, ["rename-player", player_id, str(player.name)])
        self._state, reply = self._referee.send_words(self._state, list(map(str, words)))
        return reply

    def _require(self, reply: Reply) -> None:
        if not reply.accepted:
            raise Refused("\n".join(reply.events[0].lines))

    def _update_players(self) -> None:
        columns = (self._state.variables[name] for name in ("points", "bet", "result"))
        for player_id, points, bet, result in zip(self._state.ids, *columns, strict=True):
            if player := self._players.get(player_id):
                player._points, player._bet, player._result = points, bet, result

    def _deal(self, delay_ms: float, *words: object) -> None:
        if not 0 <= delay_ms < float("inf"):
            raise ValueError(f"delay_ms is a number of milliseconds from 0 up, not {delay_ms!r}")
        self._require(reply := self._send(*words))
        self._update_players()
        busy, pause = bool(self._calls), 0.0
        for event in reply.events:
            if takes := EVENTS.get(event.name):
                fields = [event.fields[name] for name in self._referee.rules.messages[event.name].parameters]
                arguments = tuple(map(self._argument, fields, takes))
                self._calls.append(_Call(event, arguments, pause if Type.CARD in takes else 0))
                pause = delay_ms / 1000
        # A callback that deals only adds to the queue, so that every callback hears the events in order.
        if not busy:
            self._deliver()

    def _argument(self, field: Value, kind: Type) -> _Argument:
        if kind is Type.PLAYER:
            return self._players[self._state.ids[field - 1]]
        return self._cards[self._referee.rules.cards.names.index(field)] if kind is Type.CARD else int(field)

    def _deliver(self) -> None:
        """Give every event to every callback, whatever they raise; then raise the first of that."""
        failure: Exception | None = None
        try:
            while self._calls:
                event, arguments, pause = self._calls[0]
                if pause:
                    time.sleep(pause)
                for callback in self._callbacks[:]:
                    try:
                        if method := getattr(callback, event.name, None):
                            method(*arguments, self)
                    except Exception as raised:
                        failure = failure or raised
                self._calls.popleft()
        finally:
            self._calls.clear()
        if failure:
            raise failure

    def _lines(self, message: str, *arguments: _Argument) -> tuple[str, ...]:
        """The rule file's words for an event: as they were when it happened, if it is the one being delivered."""
        if self._calls and (self._calls[0].event.name, self._calls[0].arguments) == (message, arguments):
            return self._calls[0].event.lines
        events = self._referee.say(self._state, message, *map(self._value, arguments))
        return tuple(line for event in events for line in event.lines)

    def _value(self, argument: _Argument) -> int:
        if isinstance(argument, Player):
            return self._state.ids.index(str(argument.id))
        return self._cards.index(argument) if isinstance(argument, PlayingCard) else argument


def _whole(number: object) -> str:
    """A number as a word for the rules to judge. What is no whole number becomes a word that they refuse."""
    if isinstance(number, Integral) and not isinstance(number, bool):
        return str(max(-limits.NUMBER - 1, min(int(number), limits.NUMBER + 1)))
    return "?"
