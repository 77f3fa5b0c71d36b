"""Routines on the columns of a batch. They are compiled with a trial's code, in the subset of `native/lowering.py`."""

from machine.native.runtime import Array

BINS = 4096
SMALL = 1_073_741_824
"""Values and factors below this cannot wrap."""
ENTRIES = ("count_values", "subtract", "add_column")


def count_values(rows: Array, other: Array, games: int, first: int) -> int:
    """Put a column's least value in `other`, and then each value's count. Gives how many counts, or 0 if too many."""
    least = rows[first]
    most = least
    total = 0
    for game in range(games):
        value = rows[first + game]
        least = min(least, value)
        most = max(most, value)
        total += value & 1
    if most - least >= BINS:
        return 0
    other[0] = least
    if most - least <= 1:
        other[1] = total if least & 1 else games - total
        other[2] = games - other[1]
        return most - least + 1
    for step in range(most - least + 1):
        other[1 + step] = 0
    for game in range(games):
        other[1 + rows[first + game] - least] += 1
    return most - least + 1


def subtract(
    s: Array, rows: Array, other: Array, games: int, first: int, factor: int, other_first: int, other_factor: int
) -> int:
    """Put each game's difference in `s`, and after those mark each game that has one. Gives 0 if one might wrap."""
    for game in range(games):
        mine = rows[first + game]
        theirs = other[other_first + game]
        if abs(mine) | abs(theirs) | factor | other_factor >= SMALL:
            return 0
        s[game] = mine * factor - theirs * other_factor
        s[games + game] |= mine * factor != theirs * other_factor
    return 1


def add_column(rows: Array, other: Array, games: int, first: int, other_first: int) -> int:
    """Add a column of `other` to one of `rows`."""
    for game in range(games):
        rows[first + game] += other[other_first + game]
    return 0
