"""The whole pipeline in one call: read, merge, check, and compile for play."""

import os
from collections.abc import Callable, Iterable, Mapping

from machine.base.faults import Faults
from machine.language.check.checker import check
from machine.language.merge.layers import merge, merge_text, with_types
from machine.language.merge.sources import setting_text
from machine.language.read import nodes
from machine.play.referee import Referee
from machine.session.match import Game

Name = str | os.PathLike[str]


def load(
    rules: Name = "crazy-eights", house_rules: Iterable[Name] = (), options: Mapping[str, object] | None = None
) -> Game:
    """The game with this bundled name or path, with house rules and then options applied.

    Raises `RuleError` with every fault in the rules.
    """
    if isinstance(house_rules, str | os.PathLike):
        house_rules = [house_rules]
    settings = [(str(option), setting_text(value)) for option, value in (options or {}).items()]
    return load_with_settings(os.fspath(rules), [os.fspath(rule) for rule in house_rules or ()], settings)


def load_with_settings(rules: str, house_rules: Iterable[str], settings: Iterable[tuple[str, str]]) -> Game:
    """As `load`, with each option's value as YAML text, the way `--set` gives it."""
    return _game(lambda faults: merge(rules, house_rules, settings, faults))


def load_merged(text: str, shown: str) -> Game:
    """The game whose whole merged rules are `text`, which faults call `shown`. It reads no file."""
    return _game(lambda faults: merge_text(text, shown, faults))


def _game(merged: Callable[[Faults], nodes.Mapping]) -> Game:
    faults = Faults()
    document = None
    with faults.caught():
        document = merged(faults)
    if document is None:
        raise faults.all()
    rules = check(document, faults)
    return Game(Referee(rules), with_types(document, rules.retyped))
