"""What one seat sees of each command, as a number; and the hooks through which a replay decides the shuffles."""

from collections.abc import Iterator
from functools import partial

from machine.base.types import ITEM_OF, Type
from machine.language.check.rules import PLAYER, TEAM, Line, Message, Store
from machine.language.check.secrecy import Secrecy
from machine.language.check.tree import Expression, MessageCall, Op, Operation
from machine.native import folds, lists
from machine.native.flow import by_phase
from machine.native.layout import DIRECTION, PHASE, SEATS, STEPS, TURN, Layout
from machine.native.list_operations import every_pile
from machine.native.operands import Listed, Operand, PileAt
from machine.native.primitives import NONE
from machine.native.scope import CodeScope

_MIXER = 0x2545F4914F6CDD1D
PLAYING_ON, RECORDING, REPLAYING = range(3)
"""The values of `mode`. Only the first leaves shuffles to chance and sees nothing."""


class Watcher:
    """Its fields are addresses. `seat` watches, and `captain` holds what their team shares.

    `said` sums up the messages of the command so far, and `shown` has a bit for each card that was shown since it was
    last shuffled. `dealt` is set by a new hand or game. `cards` is room for a list.
    """

    def __init__(self, layout: Layout) -> None:
        self.mode, self.seat, self.captain, self.said, self.shown, self.dealt = (layout.reserve(1) for _ in range(6))
        self.cards = int(layout.buffer(layout.specialisation.most_cards).code)

    def message_call(self, scope: CodeScope, message_call: MessageCall) -> None:
        """Write the noting of a message."""
        with scope.code.block(f"if s[{self.mode}]"):
            steps = scope.code.variable(f"s[{STEPS}]")
            scope.code.line(f"s[{self.said}] = drawn(s[{self.said}] + {self._heard(scope, message_call)})")
            scope.code.line(f"s[{STEPS}] = {steps}")

    def reordered(self, scope: CodeScope, pile: PileAt, filled: bool) -> None:
        """Write what follows a `fill` or a `shuffle`: the routine `chance` may decide the pile's order."""
        with scope.code.block(f"if s[{self.mode}]"):
            if scope.layout.keeps_order(pile):
                scope.code.line(f"as_given(s, {lists.list_of(pile)})")
                scope.code.line(f"chance(s, {lists.list_of(pile)}, {int(filled)})")
            else:
                scope.code.line("as_given(s, 0)")

    def dealing(self, scope: CodeScope) -> None:
        """Write the noting of a new hand or game."""
        scope.code.line(f"s[{self.dealt}] = 1")

    def write_seen(self, scope: CodeScope) -> None:
        """`seen(s)` gives one number for what the seat has been told by the last command, and can see now."""
        code, layout, rules = scope.code, scope.layout, scope.rules
        with code.function("seen"):
            secrecy = Secrecy(rules)
            prompts = {name: phase.prompt for name, phase in rules.phases.items() if phase.prompt}
            telling = {name: one for name, one in prompts.items() if _tells_more(secrecy, rules.messages, one)}
            for inside, prompt in by_phase(scope, telling):
                self.message_call(inside, prompt)
            total = code.variable(f"s[{self.said}]")
            told = [layout.phases[rules.phases[name].seen_as or name] for name in layout.phases]
            phase = f"s[{PHASE}] if s[{TURN}] == s[{self.seat}] else {layout.looked_up(told, f's[{PHASE}]')}"
            for word in (phase, f"s[{DIRECTION}]", f"s[{SEATS}]"):
                _mix_a_number(scope, total, word)
            with code.loop(f"s[{SEATS}]") as player:
                _mix_a_number(scope, total, f"s[{layout.won} + {player}] + 2 * s[{layout.out} + {player}]")
            for name, store in rules.variables.items():
                for owner in _owners(scope, store) if store.seen_by != "nobody" else ():
                    with code.block(f"if {self._sees(store, store.seen_by, owner)}"):
                        at = layout.address(name, owner)
                        _mix_a_number(scope, total, f"sum_up(s, {at})" if store.type in ITEM_OF else f"s[{at}]")
            for pile, store, owner in _piles(scope):
                self._see_a_pile(scope, total, pile, store, owner)
            code.line(f"return stirred({total}, 0)")

    def write_redealing(self, scope: CodeScope) -> None:
        """`redeal(s)` takes all the cards that the seat cannot see as one shuffled pile, and lays them out again."""
        code = scope.code
        with code.function("redeal"):
            code.line(f"s[{self.cards}] = 0")
            for cards, count, _ in self._hidden(scope):
                code.line(f"extend(s, {self.cards}, {cards.code} + 1, {count})")
            code.line(f"chance(s, {self.cards}, 0)")
            taken = code.variable(self.cards + 1)
            for cards, count, pile in self._hidden(scope):
                code.line(f"copy(s, {taken}, {cards.code} + 1, {count})")
                code.line(f"{taken} += {count}")
                if scope.layout.specialisation.different:
                    code.line(f"s[{pile.code}] = mask_of(s, {cards.code} + 1, s[{cards.code}])")

    def _hidden(self, scope: CodeScope) -> Iterator[tuple[Listed, str, PileAt]]:
        """Each pile that the seat cannot see, as a list, with how many of its lowest cards are hidden."""
        for pile, store, owner in _piles(scope):
            if store.seen_by != "everyone":
                with scope.code.block(f"if {self._sees(store, store.seen_by, owner)} == 0"):
                    if store.top_seen_by != store.seen_by:
                        scope.layout.need_order(pile.names)
                    cards, top = lists.in_any_order(scope, pile), self._sees(store, store.top_seen_by, owner)
                    yield cards, scope.code.variable(f"max(s[{cards.code}] - {top}, 0)"), pile

    def _see_a_pile(self, scope: CodeScope, total: str, pile: PileAt, store: Store, owner: str) -> None:
        code, count = scope.code, scope.code.variable(lists.length(scope, pile))
        _mix_a_number(scope, total, count)
        if store.seen_by != "nobody":
            with code.block(f"if {self._sees(store, store.seen_by, owner)}"):
                is_listed = scope.layout.keeps_order(pile)
                _mix(scope, total, f"sum_up(s, {lists.list_of(pile)})" if is_listed else f"s[{pile.code}]")
                self._show(scope, f"s[{pile.code}]")
        if store.top_seen_by != store.seen_by:
            with code.block(f"if {self._sees(store, store.top_seen_by, owner)} & ({count} > 0)"):
                _mix(scope, total, top := code.variable(lists.end(scope, pile, True, store.at).code))
                self._show(scope, f"1 << {top}")

    def _sees(self, store: Store, audience: str, owner: str) -> str:
        if audience == "owner":
            return f"({owner} == s[{self.captain if store.per == TEAM else self.seat}])"
        return str(int(audience == "everyone"))

    def _show(self, scope: CodeScope, mask: str) -> None:
        if scope.layout.specialisation.different:
            scope.code.line(f"s[{self.shown}] |= {mask}")

    def _heard(self, scope: CodeScope, message_call: MessageCall) -> str:
        message = scope.rules.messages[message_call.message]
        given = [lists.kept(scope, scope.value(argument)) for argument in message_call.arguments]
        arguments = dict(zip(message.parameters, given, strict=True))
        return scope.call(("heard", message), arguments, partial(self._message, message)).code

    def _message(self, message: Message, scope: CodeScope) -> Operand:
        code, total = scope.code, scope.code.variable(0)
        is_theirs = code.variable(f"{scope.word(message.to)} == s[{self.seat}]" if message.to else 1)
        for test, lines in ((is_theirs, message.text), (f"{is_theirs} == 0", message.others)):
            with code.block(f"if {test}"):
                for line in lines:
                    if line.loop is None:
                        self._line(scope, total, line)
                        continue
                    with folds.each(scope, line.loop, folds.source(scope, line.loop), 1, ordered=False) as each:
                        self._line(each, total, line)
        return Operand(f"({total} >> 2)")  # a result below `NONE` would mean giving up

    def _line(self, scope: CodeScope, total: str, line: Line) -> None:
        with scope.code.block(f"if {scope.word(line.when)}"):
            words = "".join(part for part in line.parts if isinstance(part, str)).encode()
            text = scope.code.variable(int.from_bytes(words) % -NONE)
            for part in line.parts:
                if isinstance(part, MessageCall):
                    _mix(scope, text, self._heard(scope, part))
                elif not isinstance(part, str):
                    _mix(scope, text, self._placeholder(scope, part))
            scope.code.line(f"{total} += drawn({text})")

    def _placeholder(self, scope: CodeScope, node: Expression) -> str:
        value = lists.named(scope, scope.value(node))
        if node.type in (Type.CARDS, Type.PILE) and scope.layout.specialisation.different:
            self._show(scope, mask := scope.code.once(lists.mask(scope, value)))
            return mask
        if node.type is Type.PILE or node.type in ITEM_OF:
            return f"sum_up(s, {lists.in_any_order(scope, value).code})"
        if node.type is Type.CARD and not node.optional:
            self._show(scope, f"1 << {value.code}")
        return value.code


def _mix(scope: CodeScope, total: str, word: str) -> None:
    scope.code.line(f"{total} = stirred({total}, {word})")


def _mix_a_number(scope: CodeScope, total: str, word: str) -> None:
    """This is quicker, and serves for a word whose low bits tell it from others."""
    scope.code.line(f"{total} = {total} * {_MIXER} + ({word})")


def _owners(scope: CodeScope, store: Store) -> Iterator[str]:
    """What is written runs for each of a store's entries."""
    with scope.code.loop(f"s[{SEATS}]" if store.per_player else 1) as owner:
        yield owner


def _piles(scope: CodeScope) -> Iterator[tuple[PileAt, Store, str]]:
    """Each pile with its store and owner, those that nobody sees first."""
    piles = scope.rules.piles
    return every_pile(scope, sorted(piles, key=lambda name: piles[name].seen_by != "nobody"))


def _tells_more(secrecy: Secrecy, messages: dict[str, Message], prompt: MessageCall) -> bool:
    """Whether a prompt may tell its reader something that they cannot see on the table."""
    message = messages[prompt.message]
    is_own = isinstance(message.to, Operation) and message.to.op is Op.PLAYER
    in_the_text = secrecy.hidden_in(message.text, frozenset([PLAYER] * is_own))
    return bool(in_the_text or secrecy.hidden_in((prompt.arguments, message.others), frozenset()))
