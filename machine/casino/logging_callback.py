"""A callback that writes a game to the log."""

import logging

from machine.casino.engine import GameEngine, GameEngineCallback
from machine.casino.player import Player
from machine.casino.playing_card import PlayingCard

_LOG = logging.getLogger("machine.casino")


class LoggingCallback(GameEngineCallback):
    """Logs the rule file's lines to `machine.casino`, a record a line: cards at DEBUG, results at INFO."""

    def next_card(self, player: Player, card: PlayingCard, engine: GameEngine) -> None:
        """Log a player's card, at DEBUG."""
        _log(logging.DEBUG, engine._lines("next_card", player, card))

    def bust_card(self, player: Player, card: PlayingCard, engine: GameEngine) -> None:
        """Log a player's bust card, at DEBUG."""
        _log(logging.DEBUG, engine._lines("bust_card", player, card))

    def result(self, player: Player, result: int, engine: GameEngine) -> None:
        """Log a player's result, at INFO."""
        _log(logging.INFO, engine._lines("result", player, result))

    def next_house_card(self, card: PlayingCard, engine: GameEngine) -> None:
        """Log the house's card, at DEBUG."""
        _log(logging.DEBUG, engine._lines("next_house_card", card))

    def house_bust_card(self, card: PlayingCard, engine: GameEngine) -> None:
        """Log the house's bust card, at DEBUG."""
        _log(logging.DEBUG, engine._lines("house_bust_card", card))

    def house_result(self, result: int, engine: GameEngine) -> None:
        """Log the house's result, at INFO."""
        _log(logging.INFO, engine._lines("house_result", result))


def _log(level: int, lines: tuple[str, ...]) -> None:
    for line in lines:
        _LOG.log(level, "%s", line)
