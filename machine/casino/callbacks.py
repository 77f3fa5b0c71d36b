"""What a `GameEngine` tells its clients."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from machine.casino.player import Player
from machine.casino.playing_card import PlayingCard

if TYPE_CHECKING:
    from machine.casino.engine import GameEngine

_LOG = logging.getLogger("machine.casino")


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


class LoggingCallback(GameEngineCallback):
    """Logs the rule file's lines to `machine.casino`, a record a line: cards at DEBUG, results at INFO."""

    def next_card(self, player: Player, card: PlayingCard, engine: GameEngine) -> None:
        _log(logging.DEBUG, engine._lines("next_card", player, card))

    def bust_card(self, player: Player, card: PlayingCard, engine: GameEngine) -> None:
        _log(logging.DEBUG, engine._lines("bust_card", player, card))

    def result(self, player: Player, result: int, engine: GameEngine) -> None:
        _log(logging.INFO, engine._lines("result", player, result))

    def next_house_card(self, card: PlayingCard, engine: GameEngine) -> None:
        _log(logging.DEBUG, engine._lines("next_house_card", card))

    def house_bust_card(self, card: PlayingCard, engine: GameEngine) -> None:
        _log(logging.DEBUG, engine._lines("house_bust_card", card))

    def house_result(self, result: int, engine: GameEngine) -> None:
        _log(logging.INFO, engine._lines("house_result", result))


def _log(level: int, lines: tuple[str, ...]) -> None:
    for line in lines:
        _LOG.log(level, "%s", line)
