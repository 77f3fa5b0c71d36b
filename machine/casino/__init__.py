"""Casino 21 as a Python engine with callbacks: a typed wrapper over the rule file, which decides everything."""

from machine.casino.engine import GameEngine, GameEngineCallback
from machine.casino.logging_callback import LoggingCallback
from machine.casino.player import Player
from machine.casino.playing_card import PlayingCard

__all__ = ["GameEngine", "GameEngineCallback", "LoggingCallback", "Player", "PlayingCard"]
