"""A core and the code around it, as one program."""

from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple, TypeVar

from machine.native.code import Exit, Unsuitable
from machine.native.core import Blueprint, Core
from machine.native.facts import Facts
from machine.native.layout import MemoryLayout, Specialisation

_MOST_WORDS = 2**27

Written = TypeVar("Written")
"""Whatever stands for the code that is written around a core."""


class Generated(NamedTuple, Generic[Written]):
    """Source, with the `core` and what was `written` around it, and its `exits` by number."""

    source: str
    core: Core
    written: Written
    exits: Mapping[int, Exit]

    @property
    def layout(self) -> MemoryLayout:
        """Where everything lies in the array."""
        return self.core.layout


def generate(
    blueprint: Blueprint, specialisation: Specialisation, write: Callable[[Core], Written]
) -> Generated[Written]:
    """The program, with each pile in the quickest form that serves. Raises `Unsuitable`."""
    facts = Facts(blueprint.rules)
    while True:
        core = Core(blueprint, facts, specialisation)
        written, layout, code = write(core), core.layout, core.scope.code
        if layout.size > _MOST_WORDS:
            raise Unsuitable(f"{blueprint.rules.at}: the rules are too large to compile")
        if (listed := layout.needed_lists()) == specialisation.listed:
            core.observer.close_texts()
            return Generated(code.source(), core, written, {number: one for one, number in code.exits.items()})
        specialisation = specialisation._replace(listed=listed)
