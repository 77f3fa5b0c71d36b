"""A program compiled under one plan, with the array that it works on."""

import mmap
import threading
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress

from machine.base.faults import RuleError
from machine.language.check.rules import Rules
from machine.measure.simulate.native_sheet import COUNTING
from machine.measure.simulate.trial import Trial
from machine.native.code import Exit, Unsuitable
from machine.native.compiler import Compiler
from machine.native.layout import MOST_BITS, Specialisation
from machine.native.program import Parts, Watching, generate
from machine.native.runtime import OVERREAD
from machine.play.referee import Referee
from machine.play.state import State


class Build:
    """A trial's program under one plan, compiled. Each thread has an array of its own. Raises `Unsuitable`."""

    def __init__(
        self,
        trial: Trial,
        specialisation: Specialisation,
        write: Callable[[Parts], None],
        entries: Sequence[str],
        compiler: Compiler,
        watching: Watching | None = None,
    ) -> None:
        try:
            self.program = generate(trial, specialisation, write, watching)
            self.functions = compiler(self.program.source + COUNTING, entries)
        except (RecursionError, SyntaxError, MemoryError):  # the ways in which Python's parser says "too deep"
            raise Unsuitable(f"{trial.rules.at}: the rules are nested too deep to compile") from None
        self._local = threading.local()

    @property
    def words(self) -> memoryview:
        """This thread's array. Its pages cost nothing until they are used."""
        if not hasattr(self._local, "words"):
            layout = self.program.layout
            self._local.words = memoryview(mmap.mmap(-1, 8 * (layout.size + OVERREAD))).cast("q")
            for address, values in layout.contents.items():
                self._local.words[address : address + len(values)] = array("q", values)
        words: memoryview = self._local.words
        return words

    def specialisation_after(self, way_out: Exit) -> Specialisation | None:
        """A plan under which the code would not have given up there, if there is one."""
        specialisation = self.program.layout.specialisation
        return (
            specialisation.without(way_out.assumption)
            if way_out.assumption and specialisation.without(way_out.assumption) != specialisation
            else None
        )


def specialisation_for(rules: Rules, state: State | None) -> Specialisation:
    """The first guess at how cards can be held, from those that are in play in one position."""
    piles = [*state.piles.values(), *(row for owned in state.rows.values() for row in owned)] if state else []
    cards, kinds = [card for owned in piles for pile in owned for card in pile], len(rules.cards.names)
    return Specialisation(max(len(cards), kinds), different=len(set(cards)) == len(cards) and kinds <= MOST_BITS)


def first_specialisation(trial: Trial) -> Specialisation:
    """The plan that suits a game as it is set up."""
    return specialisation_for(trial.rules, _opened(trial))


def _opened(trial: Trial) -> State | None:
    with suppress(RuleError):
        referee = Referee(trial.rules, silent=True)
        state, _ = referee.start(0)
        for line, _ in trial.opening:
            state, _ = referee.send(state, line)
        return state
    return None
