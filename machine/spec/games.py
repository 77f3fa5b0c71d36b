"""The games that scenarios ask for, each loaded once."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from machine.check.rules import Rules
from machine.loading import load_with_settings
from machine.play.match import Game, document_of, referee_of
from machine.play.referee import Referee


class Choice(NamedTuple):
    """Rules as a scenario or the command line chooses them. `rules` is empty until a game is named."""

    rules: str = ""
    house_rules: tuple[str, ...] = ()
    settings: tuple[tuple[str, str], ...] = ()
    decks: tuple[tuple[str, tuple[int, ...]], ...] = ()


class Shelf:
    """Hands out games. With a `variation`, its rules stand in for the scenario's, whose own options still win."""

    def __init__(self, variation: Choice | None = None) -> None:
        self.variation = variation or Choice()
        self._loaded = lru_cache(256)(load_with_settings)
        self.game = lru_cache(256)(self._game)

    def varied(self, choice: Choice) -> Choice:
        """What is played when a scenario asks for `choice`."""
        rules, house_rules, settings, _ = self.variation
        return Choice(rules or choice.rules, house_rules + choice.house_rules, settings + choice.settings, choice.decks)

    def referee(self, rules: Rules) -> Referee:
        """Compile `rules`. Coverage and mutation step in here."""
        return Referee(rules)

    def _game(self, choice: Choice) -> Game:
        game = self._loaded(*self.varied(choice)[:3])
        rules = referee_of(game).rules
        return Game(self.referee(replace(rules, decks=rules.decks | dict(choice.decks))), document_of(game))
