"""A card-game engine whose rules are data. These names, and those of `casino` and `steps`, are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from machine.base.faults import RuleError
    from machine.play.events import Event, Reply
    from machine.session.loading import load, restore
    from machine.session.match import Game, Match, Refused

__all__ = ["Event", "Game", "Match", "Refused", "Reply", "RuleError", "load", "restore"]

_HOMES = {
    "RuleError": "base.faults",
    "load": "session.loading",
    "Event": "play.events",
    "Reply": "play.events",
    "restore": "session.loading",
}

if not TYPE_CHECKING:
    # Each name is imported at its first use, so that the command line is ready for Ctrl-C before that work.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'machine' has no attribute {name!r}")
        return getattr(import_module(f"machine.{_HOMES.get(name, 'session.match')}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
