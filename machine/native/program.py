"""A trial as one program. Its parts are `choose`, `list_moves`, `apply`, `save` and `restore`.

`play` is a loop over those, which plays whole games as `machine.measure.simulate.playout` does.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from machine.language.check.rules import TABLE
from machine.measure.simulate.trial import FIRED, Column, Trial
from machine.native import expressions
from machine.native.choosing import Chooser
from machine.native.code import Code, Exit, Unsuitable
from machine.native.facts import Facts
from machine.native.flow import Flow
from machine.native.layout import PHASE, Layout, Specialisation
from machine.native.move_words import MoveWords
from machine.native.primitives import REGISTERS
from machine.native.scope import CodeScope, Hooks
from machine.native.steps import Steps

_MOST_WORDS = 2**27

Watching = Callable[[Layout], Hooks]
"""Makes a program one for search, which has every command, and does not check its messages."""


class Parts(NamedTuple):
    """What a loop over the parts is written with. `row` is the address of the game's measures so far."""

    trial: Trial
    scope: CodeScope
    move: MoveWords
    chooser: Chooser
    row: int


class Program(NamedTuple):
    """Source, with the `parts` that it was written from and its `exits` by number."""

    source: str
    parts: Parts
    exits: Sequence[Exit]

    @property
    def layout(self) -> Layout:
        """Where everything lies in the array."""
        return self.parts.scope.layout


def generate(
    trial: Trial, specialisation: Specialisation, write_loop: Callable[[Parts], None], watching: Watching | None = None
) -> Program:
    """The parts and a loop over them, with each pile in the quickest form that serves. Raises `Unsuitable`."""
    facts = Facts(trial.rules)
    while True:
        parts = _parts(trial, facts, specialisation, watching)
        write_loop(parts)
        layout, code = parts.scope.layout, parts.scope.code
        if layout.size > _MOST_WORDS:
            raise Unsuitable(f"{trial.rules.at}: the rules are too large to compile")
        if (listed := layout.needed_lists()) == specialisation.listed:
            return Program(code.source(), parts, list(code.exits))
        specialisation = specialisation._replace(listed=listed)


def write_copying(scope: CodeScope) -> int:
    """`save(s, at)` copies the position to an address, and `restore(s, at)` back. Gives the words that it takes."""
    code, size = scope.code, scope.layout.position_end - PHASE
    registers, rest = range(PHASE, REGISTERS), scope.layout.position_end - REGISTERS
    with code.function("save", "at"):
        for register in registers:
            code.line(f"s[at + {register - PHASE}] = s[{register}]")
        code.line(f"copy(s, {REGISTERS}, at + {len(registers)}, {rest})")
    with code.function("restore", "at"):
        for register in registers:
            code.line(f"s[{register}] = s[at + {register - PHASE}]")
        code.line(f"copy(s, at + {len(registers)}, {REGISTERS}, {rest})")
    return size


def _parts(trial: Trial, facts: Facts, specialisation: Specialisation, watching: Watching | None) -> Parts:
    rules, layout = trial.rules, Layout(facts, specialisation, trial.players)
    scope = CodeScope(
        rules,
        facts,
        Steps(rules, specialisation.most_cards, layout.most_players),
        layout,
        Code(),
        expressions.write,
        {},
        watching(layout) if watching else None,
    )
    move, row = MoveWords(rules, layout), layout.reserve(len(trial.columns))
    strategies = [name for name in rules.strategies if name in trial.bots]
    chooser = Chooser(scope, move, strategies)
    layout.contents[chooser.bots] = [strategies.index(bot) for bot in trial.bots]
    chooser.write_choose()
    scripted = {line.split()[0] for line, _ in (*trial.opening, *trial.closing)}
    counters = {one.name: row + trial.columns[Column(FIRED, one.name)] for one in rules.transitions}
    Flow(scope, move, counters).write_apply(
        one for one in rules.commands.values() if one.by != TABLE or one.name in scripted or watching
    )
    return Parts(trial, scope, move, chooser, row)
