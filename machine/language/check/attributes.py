"""What follows a dot: a player's piles and variables, a card's attributes, and the built-in ones."""

from machine.base.faults import Location, error
from machine.base.spelling import did_you_mean
from machine.base.types import Type
from machine.language.check.names import Names
from machine.language.check.rules import Setting
from machine.language.check.scope import broken, captain, not_none, players_alike, stored
from machine.language.check.syntax import Snippet
from machine.language.check.tree import Constant, Expression, Lookup, Op, Operation
from machine.language.check.vocabulary import ATTRIBUTES


def attribute(names: Names, holder: Expression, word: Snippet, at: Location, text: str) -> Expression:
    """`holder.word`. The file's own names come first. Raises `RuleError`."""
    name, kind = word.text, Type.CARDS if holder.type is Type.PILE else holder.type
    if kind is Type.BROKEN:
        return holder
    if isinstance(holder, Operation) and holder.op is Op.PLAYERS and name in ("min", "max"):
        bound = names.min_players if name == "min" else names.max_players
        return Constant(Type.NUMBER, at, text, bound, f"players.{name}")
    if kind is Type.PLAYER and names.section_of.get(name) in ("piles", "variables"):
        names.used[names.section_of[name]].add(name)
        if (store := names.stores.get(name)) is None:
            return broken(at)
        if store.per_player:
            return stored(name, store, not_none(holder), at, text)
    own = {one: table for one, table in names.attributes.items() if not table or kind in (Type.CARD, table.key)}
    if name in own:
        return looked_up(names, name, holder, at, text)
    if name in ATTRIBUTES and ATTRIBUTES[name].takes == (kind,):
        return _built_in(names, name, not_none(holder), at, text)
    has = [*(one for one, builtin in ATTRIBUTES.items() if builtin.takes == (kind,)), *own]
    if kind is Type.PLAYER:
        has += [one for one, store in names.stores.items() if store.per_player]
    raise error(word.at, f"`{holder.text}` is {holder.type.described}, and has no `{name}`", did_you_mean(name, has))


def looked_up(names: Names, name: str, holder: Expression, at: Location, text: str) -> Expression:
    """One of the attributes under `cards`, of a card, or of a rank or suit if it goes by that."""
    table: Setting | None = names.attributes[name]
    if table is None or table.key is None:
        return broken(at)
    key = not_none(holder)
    if key.type is not table.key:
        key = _built_in(names, table.key, key, at, text)
    return Lookup(table.type, at, text, f"card.{name}", table.value, key)


def _built_in(names: Names, name: str, holder: Expression, at: Location, text: str) -> Expression:
    if name == "team":
        return players_alike(at, text, lambda other: (captain(other), captain(holder)))
    optional = name == "place" or (name == "suit" and names.cards.has_suitless)
    return Operation(ATTRIBUTES[name].gives, at, text, ATTRIBUTES[name].op, (holder,), optional=optional)
