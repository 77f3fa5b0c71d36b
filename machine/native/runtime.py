"""Routines that generated code calls. They are compiled with it, so they keep to the subset in `lowering.py`.

`s` is the one array. A list is an address `at`: its length is `s[at]`, and its items follow, bottom first.
A lazy pile also has, at `at - 1`, how many of its lowest cards still await their shuffle, and at `at - 2`
that shuffle's stream.
"""

from collections.abc import MutableSequence

from machine.native.primitives import ahead, below, count_bits, lowest_bit, need

Words = MutableSequence[int]


def product(left: int, right: int, limit: int) -> int:
    """`left * right`, checked before it can wrap."""
    need(abs(left) <= limit // max(abs(right), 1))
    return left * right


def nth_bit(mask: int, skipped: int) -> int:
    """The place of the set bit that has `skipped` others below it."""
    for _ in range(skipped):
        mask &= mask - 1
    return lowest_bit(mask)


def copy(s: Words, source: int, target: int, count: int) -> None:
    """Copy words, to a place that is lower or apart."""
    for step in range(count):
        s[target + step] = s[source + step]


def find(s: Words, first: int, stride: int, count: int, wanted: int) -> int:
    """Which of `count` words, `stride` apart, is the first to equal `wanted`; or -1."""
    for step in range(count):
        if s[first + step * stride] == wanted:
            return step
    return -1


def mask_of(s: Words, at: int) -> int:
    """A bit for each card, rank or suit in a list."""
    mask = 0
    for place in range(s[at]):
        mask |= 1 << s[at + 1 + place]
    return mask


def list_bits(s: Words, mask: int, at: int) -> None:
    """Write a mask's cards as a list, in order of value."""
    s[at] = count_bits(mask)
    while mask:
        at += 1
        s[at] = lowest_bit(mask)
        mask &= mask - 1


def count_up(s: Words, at: int, first: int, last: int) -> None:
    """Write the numbers from `first` to `last` as a list."""
    s[at] = max(0, last - first + 1)
    for place in range(s[at]):
        s[at + 1 + place] = first + place


def sort_into(s: Words, source: int, at: int, distinct: int) -> None:
    """Write a list's items in order, and if `distinct` only once each."""
    s[at] = 0
    for place in range(s[source]):
        item = s[source + 1 + place]
        if distinct & (find(s, at + 1, 1, s[at], item) >= 0):
            continue
        s[at] += 1
        gap = at + s[at]
        while (gap > at + 1) & (s[gap - 1] > item):
            s[gap] = s[gap - 1]
            gap -= 1
        s[gap] = item


def within(s: Words, some: int, cards: int) -> int:
    """Whether the list `cards` has each of `some`, as often."""
    for place in range(s[some]):
        spare = 0
        for other in range(s[cards]):
            spare += s[cards + 1 + other] == s[some + 1 + place]
        for other in range(s[some]):
            spare -= s[some + 1 + other] == s[some + 1 + place]
        if spare < 0:
            return 0
    return 1


def next_places(s: Words, places: int, among: int) -> int:
    """Step a rising list of places, from 1 to `among`, to the next combination. Gives whether there is one."""
    count = s[places]
    for back in range(count):
        if s[places + count - back] < among - back:
            first = s[places + count - back] + 1
            for step in range(back + 1):
                s[places + count - back + step] = first + step
            return 1
    return 0


def pick_places(s: Words, cards: int, places: int, at: int) -> int:
    """Write the sorted `cards` at those places as a list. Gives whether no earlier places hold the same cards."""
    s[at] = s[places]
    earliest = 1
    before = 0
    for step in range(s[places]):
        place = s[places + 1 + step]
        s[at + 1 + step] = s[cards + place]
        earliest &= (place == before + 1) | (s[cards + place] != s[cards + place - 1])
        before = place
    return earliest


def remove(s: Words, at: int, card: int) -> None:
    """Take out the lowest of the cards that equal `card`."""
    place = find(s, at + 1, 1, s[at], card)
    need(place >= 0)
    s[at] -= 1
    copy(s, at + place + 2, at + place + 1, s[at] - place)


def move_all(s: Words, source: int, target: int) -> None:
    """Put one pile on another, or on itself."""
    count = s[source]
    s[source] = 0
    copy(s, source + 1, target + 1 + s[target], count)
    s[target] += count


def fill(s: Words, at: int, cards: int) -> None:
    """Put a copy of a list on a pile, its first card on top."""
    count = s[cards]
    top = at + s[at]
    for step in range(count):
        s[top + 1 + step] = s[cards + count - step]
    s[at] += count


def sink(s: Words, at: int) -> None:
    """Put the top card at the bottom."""
    count = s[at]
    card = s[at + count]
    for step in range(count - 1):
        s[at + count - step] = s[at + count - step - 1]
    s[at + 1] = card


def shuffle(s: Words, at: int, count: int, stream: int) -> None:
    """Shuffle the lowest `count` cards, as `luck.shuffle` does."""
    for step in range(count - 1):
        _swap(s, at, count - step, ahead(stream, step))


def lazy_top(s: Words, at: int) -> int:
    """The top card of a lazy pile, after the one swap of its shuffle that decides it."""
    count = s[at]
    if count != s[at - 1]:
        return s[at + count]
    stream = s[at - 2]
    s[at - 1] = count - 1
    s[at - 2] = ahead(stream, 1)
    return _swap(s, at, count, stream)


def lazy_shuffle(s: Words, at: int, stream: int) -> None:
    """Finish a lazy pile's last shuffle, and put off a new one."""
    shuffle(s, at, s[at - 1], s[at - 2])
    s[at - 1] = s[at]
    s[at - 2] = stream


def _swap(s: Words, at: int, count: int, stream: int) -> int:
    other = at + 1 + below(stream, count)
    card = s[other]
    s[other] = s[at + count]
    s[at + count] = card
    return card
