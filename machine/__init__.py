"""A card-game engine whose rules are data. These names, and those of `machine.casino`, are the public API."""

from machine.base.faults import RuleError
from machine.loading import load
from machine.play.events import Event, Reply
from machine.play.match import Game, Match, Refused

__all__ = ["Event", "Game", "Match", "Refused", "Reply", "RuleError", "load"]
