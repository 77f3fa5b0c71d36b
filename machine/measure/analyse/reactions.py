"""Counting reactions on either engine. A game's row has no column for them, so each is given a flag and a measure."""

from dataclasses import replace

from machine.base.types import Type
from machine.language.check.rules import TABLE, Reaction, Rules, Store
from machine.language.check.tree import Assign, Constant, Variable


def flag_of(reaction: Reaction) -> str:
    """The name of a reaction's flag and measure. No rule file can give a variable such a name."""
    return f"(reaction {reaction.name})"


def with_flags(rules: Rules) -> Rules:
    """Rules that play the same games, and whose only measures say which reactions have fired since `new_game`."""
    variables, reactions, measures = dict(rules.variables), [], []
    for reaction in rules.reactions:
        at, name = reaction.at, flag_of(reaction)
        variables[name] = Store(at, Type.FLAG, TABLE, "nobody", "nobody", "game", start=False)
        flag = Variable(Type.FLAG, at, name, name, None)
        raised = Assign(at, name, flag, Constant(Type.FLAG, at, "true", True))
        reactions.append(replace(reaction, effects=(raised, *reaction.effects)))
        measures.append((name, flag))
    simulation = replace(rules.simulation, measures=tuple(measures))
    return replace(rules, variables=variables, reactions=tuple(reactions), simulation=simulation)
