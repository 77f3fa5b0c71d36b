"""Whether an expression could tell a player something that they may not see."""

from machine.base.types import Type
from machine.language.check.rules import PLAYER, TABLE, Command, Rules
from machine.language.check.tree import (
    Call,
    Can,
    Cases,
    Constant,
    Expression,
    Local,
    MessageCall,
    Op,
    Operation,
    Pile,
    Variable,
    children,
    walk,
)

Own = frozenset[str]
"""The names that stand for the observing player: `player`, and any locals known to be them."""

_Piles = frozenset[str]
"""The parameters that were given a hidden pile."""


def sender(command: Command) -> Own:
    """The names that stand for the sender of `command`; none if it is the table's."""
    return frozenset() if command.by == TABLE else frozenset({command.by})


def own_inside(passed: dict[str, Expression], own: Own) -> Own:
    """The names that stand for the same player inside a definition that is `passed` those arguments."""
    return own & {PLAYER} | {parameter for parameter, value in passed.items() if _is_own(value, own)}


class Secrecy:
    """Finds reads of hidden stores. It goes by the rules' text alone, so that its verdict gives nothing away."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._verdicts: dict[tuple[object, Own, _Piles, bool], Expression | None] = {}

    def hidden_in(self, node: object, own: Own) -> Expression | None:
        """The first hidden pile or variable that `node` reads, through every name that it uses."""
        return self._hidden(node, own, frozenset())

    def _hidden(self, node: object, own: Own, piles: _Piles, counted: bool = False) -> Expression | None:
        """If `node` is only `counted`, it matters which pile it stands for, but not which cards lie there."""
        match node:
            case Operation(op=Op.LEN, operands=(items,)):
                return self._hidden(items, own, piles, counted=True)
            case Local(name=name):
                return node if name in piles and not counted else None
            case (
                Operation(op=Op.TOP, operands=(Pile() as pile,))
                | Operation(op=Op.LAST, operands=(Constant(value=1), Pile() as pile))
            ) if self._sees(pile, own, top=True):
                return self._hidden(pile, own, piles, counted=True)
            case Pile() | Variable():
                if not (counted and isinstance(node, Pile)) and not self._sees(node, own, top=False):
                    return node
            case Operation(op=Op.ROW_CARDS, operands=(row,)) if counted:
                return self._hidden(row, own, piles, counted)
            case Cases(cases=cases, otherwise=otherwise) if counted:
                found = [self._hidden(when, own, piles) for when, _ in cases]
                found += [self._hidden(value, own, piles, counted) for value in (*dict(cases).values(), otherwise)]
                return next(filter(None, found), None)
            case Call(name=name, arguments=arguments) if name in self._rules.definitions:
                definition = self._rules.definitions[name]
                passed = dict(zip(definition.parameters, arguments, strict=False))
                return self._inside(definition.body, passed, own, piles, counted)
            case MessageCall(message=name, arguments=arguments) if name in self._rules.messages:
                message = self._rules.messages[name]
                passed = dict(zip(message.parameters, arguments, strict=False))
                # The text of a message with a `to` reaches only that player, wherever it stands.
                public = (message.to, *message.others) if message.to else message.text
                used = {part.name for part in walk(public) if isinstance(part, Local)}
                return self._inside(public, {one: passed[one] for one in passed if one in used}, own, piles, False)
            case Can(command=name) if name in self._rules.commands:
                return self._remembered(self._rules.conditions(name), own & {PLAYER}, frozenset(), False)
        for child in children(node):
            if hidden := self._hidden(child, own, piles):
                return hidden
        return None

    def _sees(self, node: Pile | Variable, own: Own, top: bool) -> bool:
        return self._rules.stores[node.name].is_seen(_is_own(node.owner, own), top)

    def _inside(
        self, body: object, passed: dict[str, Expression], own: Own, piles: _Piles, counted: bool
    ) -> Expression | None:
        """What a definition or message reads when it is `passed` those arguments."""
        hidden_piles = {}
        for parameter, argument in passed.items():
            if hidden := self._remembered(argument, own, piles, False):
                if argument.type not in (Type.PILE, Type.CARDS) or self._remembered(argument, own, piles, True):
                    return hidden
                hidden_piles[parameter] = hidden
        found = self._remembered(body, own_inside(passed, own), frozenset(hidden_piles), counted)
        return hidden_piles[found.name] if isinstance(found, Local) else found

    def _remembered(self, node: object, own: Own, piles: _Piles, counted: bool) -> Expression | None:
        key = node, own, piles, counted
        if key not in self._verdicts:
            self._verdicts[key] = self._hidden(node, own, piles, counted)
        return self._verdicts[key]


def _is_own(player: Expression | None, own: Own) -> bool:
    match player:
        case Operation(op=Op.PLAYER):
            return PLAYER in own
        case Operation(op=Op.CAPTAIN, operands=(member,)):
            return _is_own(member, own)
        case Local(name=name):
            return name in own
    return False
