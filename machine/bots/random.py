"""The random generator of sampling and search."""

from machine.native.compiled import Compiled, Words
from machine.native.primitives import ahead, below, drawn


class Random(Compiled):
    """The SplitMix64 generator of `base/rng.py`, for compiled methods."""

    state: int

    def below(self, count: int) -> int:
        """A number from 0 up to but not including `count`."""
        self.state = ahead(self.state, 1)
        return below(self.state, count)

    def one_in(self, count: int) -> bool:
        """True, with that chance."""
        return self.below(count) == 0

    def item(self, items: Words) -> int:
        """An item of a list that has some."""
        return items[1 + self.below(items[0])]

    def seed(self) -> int:
        """A state for another generator."""
        self.state = ahead(self.state, 1)
        return drawn(self.state) >> 2
