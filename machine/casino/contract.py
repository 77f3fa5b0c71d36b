"""The names by which the engine reaches the rule file, and the check that a given file has them."""

from machine.base.faults import error
from machine.base.types import Type
from machine.language.check.rules import Rules

EVENTS = {
    "next_card": (Type.PLAYER, Type.CARD),
    "bust_card": (Type.PLAYER, Type.CARD),
    "result": (Type.PLAYER, Type.NUMBER),
    "next_house_card": (Type.CARD,),
    "house_bust_card": (Type.CARD,),
    "house_result": (Type.NUMBER,),
}
"""Each message that goes to the callback method of the same name, with its arguments."""


def check_contract(rules: Rules) -> None:
    """Raise `RuleError` unless these rules are Casino 21, or keep enough of it."""
    commands = ("add-player", "remove-player", "rename-player", "place-bet", "deal-player", "deal-house")
    ranks = len(rules.cards.ranks)
    lacking = [
        *(f"the command `{name}`" for name in commands if name not in rules.commands),
        *(f"the variable `{name}`" for name in ("name", "points", "bet", "result") if name not in rules.variables),
        *(f"the pile `{name}`" for name in ("shoe",) if name not in rules.piles),
        *(
            f"a whole table `{name}`"
            for name, size in (("scores", ranks), ("rank_names", ranks), ("suit_names", len(rules.cards.suits)))
            if name not in rules.settings or not rules.settings[name].key or len(rules.settings[name].value) != size
        ),
        *(
            f"the message `{name}({', '.join(takes)})`"
            for name, takes in EVENTS.items()
            if name not in rules.messages or tuple(rules.messages[name].parameters.values()) != takes
        ),
    ]
    if lacking:
        problem = f"`{rules.name}` cannot drive a GameEngine: it lacks {lacking[0]}"
        raise error(rules.at, problem, "Use casino-21, or a file that extends it.")
