"""The split of some cards into melds that leaves the least."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import comb

from machine.base import limits
from machine.base.faults import error
from machine.language.check.tree import Split
from machine.play import costs
from machine.play.run import Run


def best_split(
    node: Split, run: Run, cards: Sequence[int], is_meld: Callable[[tuple[int, ...]], bool], worth: Callable[[int], int]
) -> tuple[int, list[int]]:
    """What is left of the sorted `cards`, and the first meld of that split. Of equal splits the first found counts."""
    if len(cards) > limits.CARDS_MELDED:
        raise error(node.at, f"`{node.text}` has more than the limit of {limits.CARDS_MELDED} cards to split")
    run.charge(len(cards) + comb(len(cards), 3) // costs.TRIPLES_TRIED, node.at)
    worths, bits = [worth(card) for card in cards], [1 << place for place in range(len(cards))]

    def among(meld: int) -> list[int]:
        return [place for place, bit in enumerate(bits) if meld & bit]

    # A meld is a bit for each of its cards' places. The list grows as it is read.
    melds = [
        sum(three) for three, faces in zip(combinations(bits, 3), combinations(cards, 3), strict=True) if is_meld(faces)
    ]
    seen = set(melds)
    for meld in melds:
        run.charge(len(cards), node.at)
        for larger in (meld | bit for bit in bits):
            if larger not in seen and is_meld(tuple(cards[place] for place in among(larger))):
                seen.add(larger)
                melds.append(larger)
        if len(melds) > limits.MELDS:
            raise error(node.at, f"`{node.text}` finds more than the limit of {limits.MELDS:,} melds")
    gains = [sum(worths[place] for place in among(meld)) for meld in melds]

    def most_melded(start: int, used: int) -> tuple[int, int]:
        run.charge(1, node.at)
        most = first = 0
        for index in range(start, len(melds)):
            if not melds[index] & used:
                gain = gains[index] + most_melded(index + 1, used | melds[index])[0]
                if gain > most:
                    most, first = gain, melds[index]
        return most, first

    most, first = most_melded(0, 0)
    return sum(worths) - most, [cards[place] for place in among(first)]
