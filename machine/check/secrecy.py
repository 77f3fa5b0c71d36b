"""Whether an expression could tell a player something that they may not see."""

from machine.base.types import Type
from machine.check.rules import PLAYER, TABLE, Command, Rules
from machine.check.tree import Call, Can, Expression, Local, Op, Operation, Pile, Saying, Variable, children

Own = frozenset[str]
"""The names that stand for the asking player: `player`, and any locals known to be them."""


def sender(command: Command) -> Own:
    """Who asks, for one who sends `command`. The table owns nothing."""
    return frozenset() if command.by == TABLE else frozenset({command.by})


def own_inside(passed: dict[str, Expression], own: Own) -> Own:
    """Who asks, inside a definition whose parameters are `passed` those arguments."""
    return own & {PLAYER} | {parameter for parameter, value in passed.items() if _is_own(value, own)}


class Secrecy:
    """Judges by the text of the rules alone, so that its own verdict gives nothing away."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._verdicts: dict[tuple[str, str, Own], Expression | None] = {}

    def hidden_in(self, node: object, own: Own) -> Expression | None:
        """The first hidden pile or variable that `node` reads, through every name that it uses."""
        match node:
            case Operation(op=Op.LEN, operands=(Pile(owner=owner),)):
                return self.hidden_in(owner, own) if owner else None
            case Pile(name=name, owner=owner) | Variable(name=name, owner=owner):
                seen_by = (self._rules.piles if node.type is Type.PILE else self._rules.variables)[name].seen_by
                if seen_by == "nobody" or (seen_by == "owner" and not _is_own(owner, own)):
                    return node
            case Call(name=name, arguments=arguments) if name in self._rules.definitions:
                definition = self._rules.definitions[name]
                inner = own_inside(dict(zip(definition.parameters, arguments, strict=False)), own)
                if found := self._remembered(("call", name, inner), (definition.body,)):
                    return found
            case Saying(message=name, arguments=arguments) if name in self._rules.messages:
                message = self._rules.messages[name]
                inner = own_inside(dict(zip(message.parameters, arguments, strict=False)), own)
                if found := self._remembered(("message", name, inner), message.text):
                    return found
            case Can(command=name) if name in self._rules.commands:
                return self._remembered(("can", name, own & {PLAYER}), self._rules.conditions(name))
        for child in children(node):
            if found := self.hidden_in(child, own):
                return found
        return None

    def _remembered(self, key: tuple[str, str, Own], body: tuple[object, ...]) -> Expression | None:
        if key not in self._verdicts:
            self._verdicts[key] = self.hidden_in(body, key[2])
        return self._verdicts[key]


def _is_own(player: Expression | None, own: Own) -> bool:
    match player:
        case Operation(op=Op.PLAYER):
            return PLAYER in own
        case Local(name=name):
            return name in own
    return False
