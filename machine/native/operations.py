"""The code for each built-in operation on single values and on the seats."""

from machine.base import limits
from machine.base.types import Type
from machine.language.check.tree import Op, Operation
from machine.native.layout import SITTING_OUT, TURN
from machine.native.operands import Counted, Operand, Word
from machine.native.primitives import NONE
from machine.native.scope import CodeScope

_TEMPLATES = {
    Op.SEAT: "({} + 1)",
    Op.NOT: "({} == 0)",
    Op.NEGATE: "(-{})",
    Op.MIN: "min({}, {})",
    Op.MAX: "max({}, {})",
    Op.EQUAL: "({} == {})",
    Op.UNEQUAL: "({} != {})",
    Op.LESS: "({} < {})",
    Op.AT_MOST: "({} <= {})",
    Op.MORE: "({} > {})",
    Op.AT_LEAST: "({} >= {})",
}
_ARITHMETIC = {Op.ADD: "+", Op.SUBTRACT: "-", Op.MULTIPLY: "*", Op.DIVIDE: "//", Op.MODULO: "%"}
_SAFE_FACTOR = 2**31


def operation(scope: CodeScope, node: Operation) -> Operand:
    """`node` as code. Its operands are all single values."""
    if template := _TEMPLATES.get(node.op):
        return Word(template.format(*map(scope.word, node.operands)))
    code, layout, cards = scope.code, scope.layout, scope.rules.cards
    match node.op, list(map(scope.once, node.operands)):
        case op, [left, right] if op in _ARITHMETIC:
            return _arithmetic(scope, node, left, right)
        case Op.RANK, [card]:
            return Word(layout.looked_up(cards.rank_of, card))
        case Op.SUIT, [card]:
            return Word(layout.looked_up((layout.word(suit, Type.SUIT) for suit in cards.suit_of), card))
        case Op.CARDS_OF, [deck]:
            return layout.deck(deck)
        case Op.KNOWN, [value]:
            code.need(f"{value} != {NONE}", node.at)
            return Word(value)
        case Op.NUMBERS, [first, last]:
            count = code.variable(f"max({last} - {first} + 1, 0)")
            code.need(f"{count} <= {limits.CARDS}", node.at)
            return Counted(count, min(sum(map(scope.facts.largest, node.operands)) + 1, limits.CARDS), first)
        case _, words:
            return _of_the_seats(scope, node, words)


def _of_the_seats(scope: CodeScope, node: Operation, words: list[str]) -> Operand:
    code, layout, seats = scope.code, scope.layout, scope.seats
    teams = [scope.rules.team_of(player, layout.players) for player in range(layout.players)]
    match node.op, words:
        case Op.PLAYER, []:
            if not scope.seated:
                code.need(seats, node.at)
            return Word(f"s[{TURN}]")
        case Op.PLAYING, [] if scope.facts.sitting_out:
            return _around(scope, "0", "1")
        case Op.PLAYERS | Op.PLAYING, []:
            return Counted(seats, layout.most_players)
        case Op.AROUND, [player]:
            return _around(scope, player, scope.direction)
        case Op.AT_SEAT, [seat]:
            code.need(f"({seat} >= 1) & ({seat} <= {seats})", node.at)
            return Word(f"({seat} - 1)")
        case Op.ID, [player]:
            return Word(f"s[{layout.ids} + {player}]")
        case Op.NEXT | Op.PREVIOUS, [player]:
            step = scope.direction if node.op is Op.NEXT else f"-{scope.direction}"
            beside = code.variable(f"step_round({player}, {step}, {seats})")
            if scope.facts.sitting_out:
                with code.block(f"if s[{SITTING_OUT}]"):
                    code.line(f"{beside} = neighbour(s, {layout.out}, {player}, {step}, {seats})")
            return Word(beside)
        case Op.IS_PLAYING, [player]:
            return Word(f"(s[{layout.out} + {player}] == 0)")
        case Op.PLACE, [player]:
            return Word(f"(s[{layout.places} + {player}] if s[{layout.places} + {player}] else {NONE})")
        case Op.CAPTAIN | Op.PARTNER, [player] if not scope.rules.teams:
            return Word(player)
        case Op.CAPTAIN, [player]:
            return Word(layout.looked_up((team[0] for team in teams), player))
        case Op.PARTNER, [player]:
            partners = (team[(team.index(one) + 1) % len(team)] for one, team in enumerate(teams))
            return Word(layout.looked_up(partners, player))
    raise NotImplementedError(node.op)


def _around(scope: CodeScope, first: str, step: str) -> Operand:
    players = scope.layout.buffer(scope.layout.most_players)
    scope.code.line(f"around(s, {scope.layout.out}, {first}, {step}, {scope.seats}, {players.code})")
    return players


def _arithmetic(scope: CodeScope, node: Operation, left: str, right: str) -> Word:
    code = scope.code
    if node.op is Op.MULTIPLY and scope.facts.largest(node) >= 2**63:
        with code.block(f"if (abs({left}) | abs({right})) >= {_SAFE_FACTOR}"):  # it could wrap, so divide to tell
            code.need(f"abs({left}) <= {limits.NUMBER} // max(abs({right}), 1)", node.at)
    if node.op in (Op.DIVIDE, Op.MODULO):
        code.need(right, node.at)
    return scope.checked(f"({left} {_ARITHMETIC[node.op]} {right})", node)
