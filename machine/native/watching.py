"""What one seat sees of each command, as a number; and the hooks through which a replay decides the shuffles."""

from collections.abc import Iterator
from functools import partial

from machine.base.types import ITEM_OF, Type
from machine.check.rules import PLAYER, TEAM, Line, Message, Store
from machine.check.secrecy import Secrecy
from machine.check.tree import Expression, Op, Operation, Saying
from machine.native import folds, lists
from machine.native.flow import by_phase
from machine.native.frame import Frame
from machine.native.layout import DIRECTION, PHASE, SEATS, STEPS, TURN, Layout
from machine.native.list_operations import every_pile
from machine.native.operands import Listed, Operand, PileAt
from machine.native.primitives import NONE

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
        self.cards = int(layout.buffer(layout.plan.most_cards).code)

    def saying(self, frame: Frame, saying: Saying) -> None:
        """Write the noting of a message."""
        with frame.code.block(f"if s[{self.mode}]"):
            steps = frame.code.variable(f"s[{STEPS}]")
            frame.code.line(f"s[{self.said}] = drawn(s[{self.said}] + {self._heard(frame, saying)})")
            frame.code.line(f"s[{STEPS}] = {steps}")

    def reordered(self, frame: Frame, pile: PileAt, filled: bool) -> None:
        """Write what follows a `fill` or a `shuffle`: the routine `chance` may decide the pile's order."""
        with frame.code.block(f"if s[{self.mode}]"):
            if frame.layout.keeps_order(pile):
                frame.code.line(f"as_given(s, {lists.list_of(pile)})")
                frame.code.line(f"chance(s, {lists.list_of(pile)}, {int(filled)})")
            else:
                frame.code.line("as_given(s, 0)")

    def dealing(self, frame: Frame) -> None:
        """Write the noting of a new hand or game."""
        frame.code.line(f"s[{self.dealt}] = 1")

    def write_seen(self, frame: Frame) -> None:
        """`seen(s)` gives one number for what the seat has been told by the last command, and can see now."""
        code, layout, rules = frame.code, frame.layout, frame.rules
        with code.function("seen"):
            secrecy = Secrecy(rules)
            prompts = {name: phase.prompt for name, phase in rules.phases.items() if phase.prompt}
            telling = {name: one for name, one in prompts.items() if _tells_more(secrecy, rules.messages, one)}
            for inside, prompt in by_phase(frame, telling):
                self.saying(inside, prompt)
            total = code.variable(f"s[{self.said}]")
            told = [layout.phases[rules.phases[name].seen_as or name] for name in layout.phases]
            phase = f"s[{PHASE}] if s[{TURN}] == s[{self.seat}] else {layout.looked_up(told, f's[{PHASE}]')}"
            for word in (phase, f"s[{DIRECTION}]", f"s[{SEATS}]"):
                _mix_a_number(frame, total, word)
            with code.loop(f"s[{SEATS}]") as player:
                _mix_a_number(frame, total, f"s[{layout.won} + {player}] + 2 * s[{layout.out} + {player}]")
            for name, store in rules.variables.items():
                for owner in _owners(frame, store) if store.seen_by != "nobody" else ():
                    with code.block(f"if {self._sees(store, store.seen_by, owner)}"):
                        at = layout.address(name, owner)
                        _mix_a_number(frame, total, f"sum_up(s, {at})" if store.type in ITEM_OF else f"s[{at}]")
            for pile, store, owner in _piles(frame):
                self._see_a_pile(frame, total, pile, store, owner)
            code.line(f"return stirred({total}, 0)")

    def write_redealing(self, frame: Frame) -> None:
        """`redeal(s)` takes all the cards that the seat cannot see as one shuffled pile, and lays them out again."""
        code = frame.code
        with code.function("redeal"):
            code.line(f"s[{self.cards}] = 0")
            for cards, count, _ in self._hidden(frame):
                code.line(f"extend(s, {self.cards}, {cards.code} + 1, {count})")
            code.line(f"chance(s, {self.cards}, 0)")
            taken = code.variable(self.cards + 1)
            for cards, count, pile in self._hidden(frame):
                code.line(f"copy(s, {taken}, {cards.code} + 1, {count})")
                code.line(f"{taken} += {count}")
                if frame.layout.plan.different:
                    code.line(f"s[{pile.code}] = mask_of(s, {cards.code} + 1, s[{cards.code}])")

    def _hidden(self, frame: Frame) -> Iterator[tuple[Listed, str, PileAt]]:
        """Each pile that the seat cannot see, as a list, with how many of its lowest cards are hidden."""
        for pile, store, owner in _piles(frame):
            if store.seen_by != "everyone":
                with frame.code.block(f"if {self._sees(store, store.seen_by, owner)} == 0"):
                    if store.top_seen_by != store.seen_by:
                        frame.layout.need_order(pile.names)
                    cards, top = lists.in_any_order(frame, pile), self._sees(store, store.top_seen_by, owner)
                    yield cards, frame.code.variable(f"max(s[{cards.code}] - {top}, 0)"), pile

    def _see_a_pile(self, frame: Frame, total: str, pile: PileAt, store: Store, owner: str) -> None:
        code, count = frame.code, frame.code.variable(lists.length(frame, pile))
        _mix_a_number(frame, total, count)
        if store.seen_by != "nobody":
            with code.block(f"if {self._sees(store, store.seen_by, owner)}"):
                is_listed = frame.layout.keeps_order(pile)
                _mix(frame, total, f"sum_up(s, {lists.list_of(pile)})" if is_listed else f"s[{pile.code}]")
                self._show(frame, f"s[{pile.code}]")
        if store.top_seen_by != store.seen_by:
            with code.block(f"if {self._sees(store, store.top_seen_by, owner)} & ({count} > 0)"):
                _mix(frame, total, top := code.variable(lists.end(frame, pile, True, store.at).code))
                self._show(frame, f"1 << {top}")

    def _sees(self, store: Store, audience: str, owner: str) -> str:
        if audience == "owner":
            return f"({owner} == s[{self.captain if store.per == TEAM else self.seat}])"
        return str(int(audience == "everyone"))

    def _show(self, frame: Frame, mask: str) -> None:
        if frame.layout.plan.different:
            frame.code.line(f"s[{self.shown}] |= {mask}")

    def _heard(self, frame: Frame, saying: Saying) -> str:
        message = frame.rules.messages[saying.message]
        given = [lists.kept(frame, frame.value(argument)) for argument in saying.arguments]
        arguments = dict(zip(message.parameters, given, strict=True))
        return frame.call(("heard", message), arguments, partial(self._message, message)).code

    def _message(self, message: Message, frame: Frame) -> Operand:
        code, total = frame.code, frame.code.variable(0)
        is_theirs = code.variable(f"{frame.word(message.to)} == s[{self.seat}]" if message.to else 1)
        for test, lines in ((is_theirs, message.text), (f"{is_theirs} == 0", message.others)):
            with code.block(f"if {test}"):
                for line in lines:
                    if line.loop is None:
                        self._line(frame, total, line)
                        continue
                    with folds.each(frame, line.loop, folds.source(frame, line.loop), 1, ordered=False) as each:
                        self._line(each, total, line)
        return Operand(f"({total} >> 2)")  # a result below `NONE` would mean giving up

    def _line(self, frame: Frame, total: str, line: Line) -> None:
        with frame.code.block(f"if {frame.word(line.when)}"):
            words = "".join(part for part in line.parts if isinstance(part, str)).encode()
            text = frame.code.variable(int.from_bytes(words) % -NONE)
            for part in line.parts:
                if isinstance(part, Saying):
                    _mix(frame, text, self._heard(frame, part))
                elif not isinstance(part, str):
                    _mix(frame, text, self._placeholder(frame, part))
            frame.code.line(f"{total} += drawn({text})")

    def _placeholder(self, frame: Frame, node: Expression) -> str:
        value = lists.named(frame, frame.value(node))
        if node.type in (Type.CARDS, Type.PILE) and frame.layout.plan.different:
            self._show(frame, mask := frame.code.once(lists.mask(frame, value)))
            return mask
        if node.type is Type.PILE or node.type in ITEM_OF:
            return f"sum_up(s, {lists.in_any_order(frame, value).code})"
        if node.type is Type.CARD and not node.optional:
            self._show(frame, f"1 << {value.code}")
        return value.code


def _mix(frame: Frame, total: str, word: str) -> None:
    frame.code.line(f"{total} = stirred({total}, {word})")


def _mix_a_number(frame: Frame, total: str, word: str) -> None:
    """This is quicker, and serves for a word whose low bits tell it from others."""
    frame.code.line(f"{total} = {total} * {_MIXER} + ({word})")


def _owners(frame: Frame, store: Store) -> Iterator[str]:
    """What is written runs for each of a store's entries."""
    with frame.code.loop(f"s[{SEATS}]" if store.per_player else 1) as owner:
        yield owner


def _piles(frame: Frame) -> Iterator[tuple[PileAt, Store, str]]:
    """Each pile with its store and owner, those that nobody sees first."""
    piles = frame.rules.piles
    return every_pile(frame, sorted(piles, key=lambda name: piles[name].seen_by != "nobody"))


def _tells_more(secrecy: Secrecy, messages: dict[str, Message], prompt: Saying) -> bool:
    """Whether a prompt may tell its reader something that they cannot see on the table."""
    message = messages[prompt.message]
    is_own = isinstance(message.to, Operation) and message.to.op is Op.PLAYER
    in_the_text = secrecy.hidden_in(message.text, frozenset([PLAYER] * is_own))
    return bool(in_the_text or secrecy.hidden_in((prompt.arguments, message.others), frozenset()))
