"""What generated code may call that the processor does in a few instructions, defined here in plain Python."""

from machine.play import luck

NONE = -(2**62)
"""Stands for `none`. It is below every number that the rules can hold."""


class Doubt(Exception):
    """The rules may have failed here, so this game is left to the Python engine."""


def need(condition: int) -> None:
    """Give up the game unless `condition` holds."""
    if not condition:
        raise Doubt


def count_bits(mask: int) -> int:
    """How many bits are set."""
    return int(mask).bit_count()


def lowest_bit(mask: int) -> int:
    """The place of the lowest bit that is set. There has to be one."""
    return (mask & -mask).bit_length() - 1


def ahead(stream: int, steps: int) -> int:
    """A random stream, that many steps on."""
    return signed(stream + steps * luck.STEP)


def drawn(stream: int) -> int:
    """The 64 bits that a stream gives next."""
    return signed(luck.draw(stream)[1])


def below(stream: int, count: int) -> int:
    """The number under `count` that a stream gives next."""
    return luck.below(stream, count)[1]


def signed(bits: int) -> int:
    """The low 64 bits, as the array holds them."""
    return (bits + 2**63) % 2**64 - 2**63
