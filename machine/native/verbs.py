"""The code for each built-in effect on cards."""

from machine.check.tree import Act
from machine.native import lists
from machine.native.frame import Frame
from machine.native.layout import DIFFERENT_CARDS, FEW_CARDS, NO_PLACE, SHUFFLE_STREAM
from machine.native.list_operations import every_pile, piles_of
from machine.native.lists import list_of
from machine.native.operands import Operand, PileAt, Word
from machine.play import prices


class CardVerbs:
    """One method a `Verb`, of the same name; each takes its operands, whose code no effect changes."""

    def __init__(self, frame: Frame, act: Act) -> None:
        self._frame, self._code, self._layout, self._at = frame, frame.code, frame.layout, act.at
        self._has_masks = frame.layout.plan.different

    def move(self, card: Word, source: PileAt, target: PileAt) -> None:
        self.move_copy(None, card, source, target)

    def move_copy(self, place: Operand | None, card: Word, source: PileAt, target: PileAt) -> None:
        if self._has_masks:
            self._code.need(f"s[{source.code}] >> {card.code} & 1", self._at)
            self._code.line(f"s[{source.code}] ^= 1 << {card.code}")
        if self._layout.keeps_order(source):
            taken = f"{lists.in_order(self._frame, source).code}, {card.code}"
            if removals := self._layout.removals:
                place = place or self._layout.constant_list(NO_PLACE)
                self._code.need(f"remove_copy(s, {taken}, {source.code}, {place.code}, {removals})", self._at)
            else:
                self._code.need(f"remove(s, {taken})", self._at)
        self._put(card.code, target)

    def move_top(self, source: PileAt, target: PileAt) -> None:
        card = self._code.once(lists.end(self._frame, source, True, self._at).code)
        self._code.line(f"s[{list_of(source)}] -= 1")
        if self._has_masks:
            self._code.line(f"s[{source.code}] ^= 1 << {card}")
        self._put(card, target)

    def move_all(self, source: PileAt, target: PileAt) -> None:
        code = self._code
        mask = code.variable(f"s[{source.code}]")
        if self._layout.keeps_order(target):
            cards = lists.in_order(self._frame, source).code
            count = code.variable(f"s[{cards}]")
            clear(self._frame, source)
            code.line(f"extend(s, {list_of(target)}, {cards} + 1, {count})")
        else:
            clear(self._frame, source)
        if self._has_masks:
            code.line(f"s[{target.code}] |= {mask}")

    def move_last(self, wanted: Word, source: PileAt, target: PileAt) -> None:
        code, cards = self._code, lists.in_order(self._frame, source).code
        count = code.variable(f"min(max({wanted.code}, 0), s[{cards}])")
        code.line(f"s[{cards}] -= {count}")
        first = code.variable(f"{cards} + 1 + s[{cards}]")
        if self._has_masks:
            mask = code.variable(f"mask_of(s, {first}, {count})")
            code.line(f"s[{source.code}] ^= {mask}")
            code.line(f"s[{target.code}] |= {mask}")
        if self._layout.keeps_order(target):
            code.line(f"extend(s, {list_of(target)}, {first}, {count})")

    def grow(self, row: PileAt) -> None:
        (name,) = row.names
        self._code.need(f"s[{row.code}] < {self._frame.rules.piles[name].capacity}", self._at)
        clear(self._frame, piles_of(self._frame, row, self._code.variable(f"s[{row.code}]")))
        self._code.line(f"s[{row.code}] += 1")

    def sink(self, pile: PileAt) -> None:
        if self._layout.keeps_order(pile):
            self._code.line(f"sink(s, {lists.in_order(self._frame, pile).code})")

    def shuffle(self, pile: PileAt) -> None:
        stream = f"s[{SHUFFLE_STREAM}]"
        self._frame.spend(f"({lists.length(self._frame, pile)} // {prices.CARDS_SHUFFLED})")
        if self._layout.keeps_order(pile):
            self._code.line(f"begin_shuffle(s, {list_of(pile)}, drawn({stream}))")
            if not all(self._layout.is_lazy(PileAt("", frozenset({name}))) for name in pile.names):
                self._code.line(f"finish_shuffle(s, {list_of(pile)})")
        self._code.line(f"{stream} = ahead({stream}, 1)")
        if self._frame.watcher:
            self._frame.watcher.reordered(self._frame, pile, filled=False)

    def fill(self, pile: PileAt, cards: Operand) -> None:
        frame, code = self._frame, self._code
        count, in_play = code.variable(lists.length(frame, cards)), code.variable(0)
        for one, _, _ in every_pile(frame, frame.rules.piles):
            code.line(f"{in_play} |= s[{one.code}]" if self._has_masks else f"{in_play} += {lists.length(frame, one)}")
        if self._has_masks:
            mask = code.variable(lists.mask(frame, cards))
            code.need(f"(count_bits({mask}) == {count}) & ({mask} & {in_play} == 0)", self._at, guess=DIFFERENT_CARDS)
            code.line(f"s[{pile.code}] |= {mask}")
        else:
            code.need(f"{in_play} + {count} <= {self._layout.plan.most_cards}", self._at, guess=FEW_CARDS)
        if self._layout.keeps_order(pile):
            code.line(f"extend_reversed(s, {list_of(pile)}, {lists.in_order(frame, cards).code})")
        if frame.watcher:
            frame.watcher.reordered(frame, pile, filled=True)

    def clear(self, pile: PileAt) -> None:
        clear(self._frame, pile)

    def _put(self, card: str, pile: PileAt) -> None:
        if self._has_masks:
            self._code.line(f"s[{pile.code}] |= 1 << {card}")
        if self._layout.keeps_order(pile):
            self._code.line(f"append(s, {list_of(pile)}, {card})")


def clear(frame: Frame, pile: PileAt) -> None:
    """Write the emptying of a pile."""
    frame.code.line(f"s[{pile.code}] = 0")
    if frame.layout.keeps_order(pile):
        frame.code.line(f"s[{list_of(pile)}] = 0")
        if frame.layout.is_lazy(pile):
            frame.code.line(f"s[{list_of(pile)} - 1] = 0")
