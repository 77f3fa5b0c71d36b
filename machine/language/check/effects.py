"""The items of a `do` list to typed effects."""

import ast
import re
from dataclasses import replace

from machine.base.faults import Location, error
from machine.base.types import ITEM_OF, Type
from machine.language.check.expressions import Reader, check_expression, check_loop, pile_of
from machine.language.check.lists import EACH, combined
from machine.language.check.scope import Binding, Scope, captain, current_player, expect, matched
from machine.language.check.syntax import Snippet
from machine.language.check.tree import (
    Act,
    Assign,
    Comprehension,
    Constant,
    Do,
    Effect,
    Expression,
    Fold,
    For,
    If,
    Local,
    Loop,
    Op,
    Operation,
    Pile,
    Repeat,
    Say,
    Statement,
    Variable,
    While,
)
from machine.language.check.vocabulary import EFFECTS
from machine.language.merge.grammar import WORD
from machine.language.read.nodes import Broken, Mapping, Node, Scalar, Sequence

_LET = re.compile(rf"let\s+({WORD})\s*=(?!=)(.*)", re.DOTALL)
_ASSIGNMENT = re.compile(r"(.*?[^=!<>+-])([+-]?)=(?!=)(.*)", re.DOTALL)
_BLOCK = re.compile(r"(if|elif|else|for|while|repeat)\b(.*)", re.DOTALL)


def check_effects(scope: Scope, node: Node | None, may_reseat: bool = False) -> tuple[Effect, ...]:
    """The effects in a list. Faults are reported, and never raised.

    Only a transition's own list `may_reseat`: anywhere deeper, a loop or a caller could hold a player who is gone.
    """
    effects: list[Effect] = []
    open_if = False
    for item in node.items if isinstance(node, Sequence) else [node] if node else []:
        follows_if, open_if = open_if, False
        with scope.names.faults.caught():
            if isinstance(item, Scalar):
                found, scope = _statement(scope, Snippet.of(item), may_reseat)
                effects += found
            elif isinstance(item, Mapping):
                word, rest, body = _header(item)
                open_if = word in ("if", "elif")
                if word in ("elif", "else"):
                    effects[-1:] = [_branch(scope, effects[-1] if follows_if else None, word, rest, body)]
                else:
                    effects.append(_block(scope, word, rest, body))
            elif not isinstance(item, Broken):
                raise error(item.at, "expected an effect, but found a list")
    return tuple(effects)


def _header(item: Mapping) -> tuple[str, Snippet, Node]:
    entries = list(item.entries.values())
    header = Snippet.of(entries[0].key) if entries else None
    found = _BLOCK.fullmatch(header.text) if header else None
    if not header or not found:
        hint = "Only `if`, `elif`, `else`, `for`, `while` and `repeat` end in a colon. Write others as `name(a, b)`."
        raise error(item.at, "this is not an effect", hint)
    if not found[2].strip() and found[1] != "else":
        example = "p in players" if found[1] == "for" else "2" if found[1] == "repeat" else "len(hand) > 0"
        raise error(item.at, f"`{found[1]}` needs more before its colon", f"For example: `- {found[1]} {example}:`")
    if len(entries) > 1:
        raise error(entries[1].key.at, "each effect needs a `- ` of its own", f"Write `- {entries[1].key.text}:`.")
    body = entries[0].value
    if isinstance(body, Scalar) and body.empty:
        raise error(item.at, f"nothing is under this `{found[1]}`", "Indent its effects further than the `-`.")
    return found[1], header.part(*found.span(2)), body


def _block(scope: Scope, word: str, rest: Snippet, body: Node) -> Effect:
    at, text = rest.scalar.at, rest.scalar.text
    if word == "for":
        loop, inside = check_loop(scope, rest)
        return For(at, text, loop, check_effects(inside, body))
    head = check_expression(scope, rest, Type.NUMBER if word == "repeat" else Type.FLAG)
    effects = check_effects(scope, body)
    if word == "if":
        return If(at, text, ((head, effects),))
    return Repeat(at, text, head, effects) if word == "repeat" else While(at, text, head, effects)


def _branch(scope: Scope, before: Effect | None, word: str, rest: Snippet, body: Node) -> If:
    effects = check_effects(scope, body)
    if not isinstance(before, If):
        raise error(rest.scalar.at, f"`{word}` does not follow an `if`")
    if word == "elif":
        return replace(before, branches=(*before.branches, (check_expression(scope, rest, Type.FLAG), effects)))
    if rest.text:
        raise error(rest.at, "`else` takes no condition", "Did you mean `elif`?")
    return replace(before, otherwise=effects)


def _statement(scope: Scope, source: Snippet, may_reseat: bool) -> tuple[list[Effect], Scope]:
    """The effects of one line, and the scope for the lines after it."""
    at, text = source.at, source.text
    if found := _LET.fullmatch(text):
        name, value = source.part(*found.span(1)), check_expression(scope, source.part(*found.span(2)))
        if scope.names.section_of.get(name.text) == "variables":
            raise error(name.at, f"`{name.text}` is a variable", "To set it, leave out the `let`.")
        pile = _lasting_pile(scope, value)
        if value.type in (Type.PILE, Type.CARDS):  # the cards as they are now, not the pile as it will be
            each = Local(Type.CARD, value.at, value.text, EACH)
            value = Comprehension(Type.CARDS, value.at, value.text, Fold.LIST, Loop(EACH, value, None), each)
        scope = scope.binding(name.text, name.at, Binding(value.type, value.optional, pile))
        local = Local(value.type, name.at, name.text, name.text, optional=value.optional)
        return [Assign(at, text, local, value)], scope
    if found := _BLOCK.fullmatch(text):
        raise error(at, f"`{found[1]}` ends in a colon, and has its effects indented under it")
    if found := _ASSIGNMENT.fullmatch(text):
        return _assignment(scope, source, found), scope
    effects = _call(Reader.of(scope, source), at, text)
    if any(isinstance(effect, Act) and effect.statement in (Statement.NEW_GAME, Statement.LEAVE) for effect in effects):
        if not may_reseat:
            raise error(at, f"`{text}` changes the seats, so it stands only directly in a transition's `do`")
        scope = scope.reseated(text)
    return effects, scope


def _assignment(scope: Scope, source: Snippet, found: re.Match[str]) -> list[Effect]:
    target = check_expression(scope, source.part(*found.span(1)))
    value = check_expression(scope, source.part(*found.span(3)))
    if target.type is Type.BROKEN:
        return []
    holder = target.operands[0] if isinstance(target, Operation) and target.op is Op.ITEM else target
    if not isinstance(holder, Variable):
        hint = "Cards change piles with `move`." if holder.type is Type.PILE else "Declare one under `variables`."
        raise error(target.at, f"`{target.text}` is not a variable, so it cannot be set", hint)
    if found[2] and target.type in ITEM_OF and value.type is not Type.BROKEN:
        value = combined(Op.JOIN if found[2] == "+" else Op.WITHOUT, target, value, source.at, source.text)
    elif found[2]:
        operands = expect(target, Type.NUMBER), expect(value, Type.NUMBER)
        value = Operation(Type.NUMBER, source.at, source.text, Op.ADD if found[2] == "+" else Op.SUBTRACT, operands)
    value = expect(value, target.type, target.optional)
    if isinstance(target, Operation):
        value = Operation(holder.type, target.at, target.text, Op.REPLACED, (*target.operands, value))
    return [Assign(source.at, source.text, holder, value)]


def _lasting_pile(scope: Scope, cards: Expression) -> Expression | None:
    """The pile in which some cards lie, if its name means the same pile whatever effects follow."""
    pile = pile_of(scope, cards) if cards.type in (Type.CARD, Type.CARDS) else None
    if isinstance(pile, Pile) and all(isinstance(part, Local | Constant | None) for part in (pile.owner, pile.index)):
        return pile
    return None


def _call(reader: Reader, at: Location, text: str) -> list[Effect]:
    if isinstance(reader.parsed.tree, ast.Compare):
        raise error(at, "a comparison is not an effect", "To set a variable, write one `=`.")
    name, _, nodes = reader.call(reader.parsed.tree)
    actions = reader.names.section("actions")
    if name == "say" and name not in actions:
        if len(nodes) != 1:
            raise error(
                at, "`say` takes one message", "Its arguments go in brackets of their own: `say(played(card))`."
            )
        return [Say(at, text, reader.message_call(nodes[0]))]
    given = [reader.read(node) for node in nodes]
    if name in actions:
        return [Do(at, text, name, reader.scope.arguments("actions", name, at, given))]
    if name not in EFFECTS:
        raise reader.names.unknown("effect or action", name, at, [*EFFECTS, *actions])
    usage, _, takes, statement = EFFECTS[name]
    if any(value.type is Type.BROKEN for value in given):
        return []
    if statement is Statement.FILL and len(given) == 2 and given[1].type is Type.PILE:
        hint = f"To take its cards, write `move({given[1].text}, {given[0].text})`."
        raise error(given[1].at, f"`fill` makes new cards from a deck, and `{given[1].text}` is a pile", hint)
    if statement is Statement.GROW and len(given) == 1 and isinstance(row := given[0], Pile) and row.type is Type.ROW:
        store = reader.names.stores[row.name]
        if store.count == store.capacity:
            raise error(at, f"the row `{row.name}` cannot grow", "Give it a `max` that is more than its `count`.")
    if statement in (Statement.JOIN, Statement.LEAVE) and reader.names.teams:
        raise error(at, f"teams go by seat, so a game with `teams` cannot `{name}`", "A player can `sit_out`.")
    if statement:
        return [Act(at, text, statement, matched(usage, takes, at, given))]
    if name == "next_player":
        matched(usage, (), at, given)
        return [Act(at, text, Statement.TURN_TO, (Operation(Type.PLAYER, at, text, Op.NEXT, (current_player(at),)),))]
    if name == "deal":
        return [_deal(at, text, *matched(usage, (Type.NUMBER, Type.PILE, Type.PILE), at, given))]
    return _move(reader.scope, at, text, name, given)


def _deal(at: Location, text: str, times: Expression, source: Expression, target: Expression) -> Effect:
    if not isinstance(target, Pile) or target.owner is None or target.text != target.name:
        hint = "For one pile, write `repeat n:` with a `move` under it."
        raise error(target.at, "`deal` gives cards to everyone, so it takes the bare name of a per-player pile", hint)
    each: Expression = Local(Type.PLAYER, at, "player", EACH)
    is_shared = isinstance(target.owner, Operation) and target.owner.op is Op.CAPTAIN
    theirs = replace(target, owner=captain(each) if is_shared else each)
    everyone = Loop(EACH, Operation(Type.PLAYERS, at, "playing", Op.PLAYING, ()), None)
    return Repeat(at, text, times, (For(at, text, everyone, (Act(at, text, Statement.MOVE_TOP, (source, theirs)),)),))


def _move(scope: Scope, at: Location, text: str, name: str, given: list[Expression]) -> list[Effect]:
    if len(given) not in (2, 3):
        raise error(at, f"write this as `{name}(cards, to)` or `{name}(cards, from, to)`")
    cards = expect(given[0], Type.CARD if given[0].type is Type.CARD else Type.CARDS)
    target = expect(given[-1], Type.PILE)
    source = expect(given[1], Type.PILE) if len(given) == 3 else pile_of(scope, cards)
    if source is None:
        hint = f"Name it: `{name}({cards.text}, PILE, {target.text})`."
        raise error(cards.at, f"it is not plain which pile `{cards.text}` lies in", hint)
    if name == "move" and cards is source:
        return [Act(at, text, Statement.MOVE_ALL, (source, target))]
    if (
        name == "move"
        and isinstance(cards, Operation)
        and cards.op is Op.LAST
        and cards.operands[1].text == source.text
    ):
        return [Act(at, text, Statement.MOVE_LAST, (cards.operands[0], source, target))]
    is_top = isinstance(cards, Operation) and cards.op is Op.TOP and cards.operands[0].text == source.text
    fixing: list[Effect] = []
    if name == "bury" or cards.type is not Type.CARD:
        # This takes several steps, and which piles are meant may depend on the cards that move.
        source, target = _fixed(source, "(from)", fixing), _fixed(target, "(to)", fixing)
    card = cards if cards.type is Type.CARD else Local(Type.CARD, at, cards.text, EACH)
    steps = [
        Act(at, text, Statement.MOVE_TOP, (source, target))
        if is_top
        else Act(at, text, Statement.MOVE, (card, source, target))
    ]
    if name == "bury":
        steps.append(Act(at, text, Statement.SINK, (target,)))
    return [*fixing, *(steps if card is cards else [For(at, text, Loop(EACH, cards, None), tuple(steps))])]


def _fixed(pile: Expression, name: str, effects: list[Effect]) -> Expression:
    """`pile` as a name that keeps its meaning while cards move, adding the `let` that this takes."""
    if isinstance(pile, Pile) and not pile.index and (pile.owner is None or pile.text == pile.name):
        return pile
    local = Local(Type.PILE, pile.at, pile.text, name)
    effects.append(Assign(pile.at, pile.text, local, pile))
    return local
