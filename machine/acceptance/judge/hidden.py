"""Shuffled cards whose faces are only a guess until a program shows them.

The engine plays with a `Hidden` as with any card, and each look at its face is noted. So it is known which guesses a
reply rests on, whatever the game, and two of them can be exchanged in every position at once.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, SupportsIndex

from machine.play.run import Run


@dataclass(eq=False, slots=True)
class ShuffleSlot:
    """One place in a shuffled pile, and the card that is taken to be there."""

    card: int
    shuffle: Shuffle
    shown: bool = False
    shown_in: int = 0
    loose: bool = False
    """Whether it has been named in a way that does not give its place away, as in a sorted hand."""
    first_read: int | None = None
    """The number of the first reply that looked at it."""
    is_extra: bool = False
    """Whether its card stays even though the shuffled pile has none to spare."""


@dataclass(eq=False, slots=True)
class Shuffle:
    """One shuffle, made in reply `number` by `rule`. Both lists run from the top card down."""

    number: int
    rule: str
    before: list[int] = field(default_factory=list)
    slots: list[ShuffleSlot] = field(default_factory=list)
    unsure: list[ShuffleSlot] = field(default_factory=list)
    """The earlier slots on whose guesses it depends which cards were shuffled."""


class Correction(NamedTuple):
    """Adds `change` to a variable just before a reply's `rule`th rule, so that the game goes on from a wrong number."""

    rule: int
    variable: str
    owner: int
    change: int


class HiddenDealer:
    """Makes the shuffles of one run of a program. A reply that is worked out again meets the same ones."""

    def __init__(self, seed: int = 0) -> None:
        self._random = Random(seed)
        self.shuffles: dict[tuple[int, int], Shuffle] = {}
        self.corrections: dict[int, list[Correction]] = {}
        """By the number of the reply."""
        self.begin(0)

    def begin(self, number: int) -> None:
        """Start on reply `number`."""
        self._number = number
        self.run: Run | None = None
        self.made: list[Shuffle] = []
        self.reads: dict[ShuffleSlot, int] = {}
        """Each slot that this reply has looked at, with how many events had been said by then."""

    def correct(self, rule: int) -> None:
        """Apply the corrections that are due before this reply's `rule`th rule."""
        for correction in self.corrections.get(self._number, ()):
            values = self.run.state.variables[correction.variable] if self.run and correction.rule == rule else []
            if correction.owner < len(values) and type(values[correction.owner]) is int:
                values[correction.owner] += correction.change

    @contextmanager
    def trying(self, change: Sequence[tuple[ShuffleSlot, int]]) -> Iterator[None]:
        """Put cards in slots for a trial. Then their shuffles, and those made from them since, are as they were."""
        first = min(slot.shuffle.number for slot, _ in change)
        shuffles = [one for one in self.shuffles.values() if one.number >= first]
        kept = [(one, one.before, one.unsure, [(slot, slot.card) for slot in one.slots]) for one in shuffles]
        for slot, card in change:
            slot.card = card
        try:
            yield
        finally:
            for shuffle, before, unsure, cards in kept:
                shuffle.before, shuffle.unsure, shuffle.slots = before, unsure, [slot for slot, _ in cards]
                for slot, card in cards:
                    slot.card = card

    def shuffle(self, pile: Sequence[int], rule: str) -> list[Any]:
        """The pile's cards in a new order, all hidden."""
        shuffle = self.shuffles.setdefault((self._number, len(self.made)), Shuffle(self._number, rule))
        self.made.append(shuffle)
        shuffle.before = [int(card) for card in reversed(pile)]
        shuffle.unsure = _unsure(pile)
        missing, kept = Counter(shuffle.before), set()
        for slot in sorted(shuffle.slots[: len(pile)], key=lambda slot: not slot.shown):
            if slot.is_extra:
                kept.add(slot)
            elif missing[slot.card]:
                missing[slot.card] -= 1
                kept.add(slot)
        spare = self._random.sample(sorted(missing.elements()), missing.total())
        shuffle.slots[len(pile) :] = []
        shuffle.slots += [ShuffleSlot(0, shuffle) for _ in range(len(pile) - len(shuffle.slots))]
        for slot in shuffle.slots:
            if slot not in kept:
                slot.card = spare.pop()
        return [Hidden(slot, self) for slot in reversed(shuffle.slots)]


def _unsure(pile: Sequence[Any]) -> list[ShuffleSlot]:
    unseen = dict.fromkeys(card.slot for card in pile if isinstance(card, Hidden) and not card.slot.shown)
    earlier = dict.fromkeys(slot.shuffle for slot in unseen)
    partly = [one for one in earlier if any(not slot.shown and slot not in unseen for slot in one.slots)]
    return [*(slot for slot in unseen if slot.shuffle in partly), *(slot for one in earlier for slot in one.unsure)]


class Hidden:
    """Stands in a pile for the card in `slot`."""

    __slots__ = ("_dealer", "slot")

    def __init__(self, slot: ShuffleSlot, dealer: HiddenDealer) -> None:
        self.slot, self._dealer = slot, dealer

    def __index__(self) -> int:
        slot, dealer = self.slot, self._dealer
        if not slot.shown and slot not in dealer.reads:
            dealer.reads[slot] = len(dealer.run.events) if dealer.run else 0
        return slot.card

    def __hash__(self) -> int:
        return self.__index__()

    def __eq__(self, other: object) -> bool:
        return self is other or self.__index__() == other

    def __lt__(self, other: SupportsIndex) -> bool:
        return self.__index__() < other.__index__()

    def __gt__(self, other: SupportsIndex) -> bool:
        return self.__index__() > other.__index__()
