"""One decision by search: positions and commands go into the compiled program, and the best move comes out."""

import threading
from array import array
from collections.abc import Sequence
from contextlib import suppress
from math import ceil, inf, log2, sqrt

from machine.base.faults import error
from machine.language.check.rules import RANDOM, Rules
from machine.measure.simulate.trial import Trial
from machine.native.build import Build, first_specialisation, specialisation_for
from machine.native.code import Unsuitable
from machine.native.compiler import Compiler, compiled
from machine.native.layout import Specialisation
from machine.native.playouts import LEAD, MOST_CLOSING, MOST_WEIGHED, NODE, PAIRS, SQUARES, Playouts
from machine.native.positions import position_words
from machine.native.primitives import FellBack, signed
from machine.native.program import Parts
from machine.native.watching import Watcher
from machine.play.legality import Move
from machine.play.past import REMEMBERED, Ply
from machine.play.state import State

_ENTRIES = ("record", "survey", "wander", "search")
_CHANGES_A_DOUBT, _CHANGES_A_PLAYOUT = 8, 1 / 3
_SLOWER_TO_INFER = 8
"""Few changes are kept where others' moves have to make sense, so this many times as many are tried."""
_FEWEST_PLAYOUTS, _MOST_OF_A_RANKING = 8, 12
_STEPS_A_PLAYOUT = 200_000
"""Where the rules take more steps than this for a playout, fewer are played, so that no choice takes long."""
_TRUST = 1.0
"""A move has to beat the scripted bot's favourite by this many standard errors, or noise would often overrule it."""
_TRUST_IN_A_PATIENCE = 3.0
"""There, many moves can be taken back and so are worth just the same, and noise would pick one turn after turn."""
_WORTH_OF_A_WIN = 20
"""In points of `standing`, for each opponent. It has to outweigh a small lead, and no more."""


class _WrongGuess(Exception):
    """The program has been compiled again, so the decision has to begin again."""


class Search:
    """Searches for any seat of a game of that many players, from any thread. Raises `RuleError`."""

    def __init__(self, rules: Rules, players: int, compiler: Compiler = compiled) -> None:
        self._trial = Trial(rules, (rules.simulation.playouts,) * max(players, rules.min_players), seed=0)
        self._rules, self._compiler, self._lock = rules, compiler, threading.Lock()
        self._is_scripted = rules.simulation.playouts != RANDOM
        self._infers = self._is_scripted and rules.simulation.infers
        is_a_patience = rules.max_players == 1 and rules.simulation.standing is not None
        self._trust = (_TRUST_IN_A_PATIENCE if is_a_patience else _TRUST) * self._is_scripted
        self._builds: dict[Specialisation, tuple[Build, Playouts]] = {}
        self._first_plan = first_specialisation(self._trial)
        self._build(self._first_plan)

    def best(
        self, past: Sequence[Ply], options: Sequence[Ply], closing: Sequence[Move], playouts: int, seed: int
    ) -> Ply:
        """The best of a seat's `options`, given best first, which the plies of `past` led up to."""
        most = _MOST_OF_A_RANKING if self._is_scripted else MOST_WEIGHED
        weighed = options[: min(most, max(playouts // _FEWEST_PLAYOUTS, 2))]
        with self._lock:
            self._build(self._first_plan)  # the plan bears on the move, so no earlier decision may choose it
            while True:
                with suppress(_WrongGuess):
                    self.imagine(past, options[0], seed)
                    return options[self._halve(weighed, closing, playouts)]

    def imagine(self, past: Sequence[Ply], now: Ply, seed: int) -> int:
        """Wander far from the real world, as the sender of `now` knows it. Gives how many commands it remembers."""
        s, watcher, worlds = self.build.words, self.playouts.watcher, self.playouts.worlds
        seats = len(now.state.ids)
        s[watcher.seat], s[watcher.captain] = now.sender, self._rules.team_of(now.sender, seats)[0]
        s[worlds.rng_state], s[self.playouts.wandering.tried], s[worlds.inferring] = signed(seed), 0, 0
        past = past[-REMEMBERED:]
        while past and len(past[0].state.ids) > self.build.program.layout.most_players:
            past = past[1:]
        while (forgotten := self._remember(past, now.state)) and past:
            past = past[forgotten:]
        self._wander(_CHANGES_A_DOUBT)
        if self._infers:  # only now that the truth is forgotten, for this chain would be slow to leave it
            s[worlds.inferring], s[worlds.odd] = 1, REMEMBERED
            self._wander(_CHANGES_A_DOUBT * _SLOWER_TO_INFER // 2)
        return len(past)

    def _wander(self, changes_a_doubt: int) -> None:
        changes = changes_a_doubt * self.build.words[self.playouts.wandering.doubts] + 1
        while self._call("wander", changes) is None:
            pass

    def _remember(self, past: Sequence[Ply], state: State) -> int:
        """Take in the real world. Gives how many of the first plies to forget: before the deal, or all that fail."""
        s, worlds = self.build.words, self.playouts.worlds
        self._put(worlds.start, self._position(past[0].state if past else state))
        self._put(worlds.world, self._position(state))
        self._put(worlds.log, [word for ply in past for word in self._entry(ply)])
        given = [word for ply in past for order in ply.orders for word in (len(order), *order)]
        if len(given) > worlds.given_room:
            return max(len(past) // 2, 1)
        self._put(worlds.given, [len(given), *given])
        s[worlds.commands] = len(past)
        dealt_by = self._call("record")
        if dealt_by is None or dealt_by < 0 or (dealt_by == 0 and not self._call("survey")):
            return max(len(past) // 2, 1)
        return dealt_by

    def _halve(self, options: Sequence[Ply], closing: Sequence[Move], playouts: int) -> int:
        """Sequential halving: each stage plays the first move and its rivals, and drops the worse half of those."""
        s, tree, move = self.build.words, self.playouts, self.build.program.parts.move
        nodes = array("q", bytes(8 * NODE * (1 + 2 * len(options) + 2 * playouts)))
        self._put(tree.moves, [word for ply in options for word in self._entry(ply)])
        closing = closing[:MOST_CLOSING]
        self._put(tree.closing, [len(closing), *(word for one in closing for word in move.encoded(one))])
        s[tree.nodes], s[tree.range], s[tree.scale] = 1 + len(options), 0, _WORTH_OF_A_WIN

        def lead(option: int, errors: float = 0) -> float:
            pairs, total, squares = (nodes[(option + 1) * NODE + word] for word in (PAIRS, LEAD, SQUARES))
            return (total - errors * sqrt(max(squares - total**2 / pairs, 0))) / pairs if pairs else -inf

        rivals, trust = list(range(1, len(options))), self._trust
        stages, changes = max(ceil(log2(len(rivals))), 1), _CHANGES_A_PLAYOUT * _SLOWER_TO_INFER**self._infers
        steps = playouts * _STEPS_A_PLAYOUT // stages
        for left in range(stages, 0, -1):
            s[tree.rounds] = rounds = max(playouts // left // (1 + len(rivals)), 1)
            s[tree.allowance], s[tree.worlds.spent] = steps, 0
            playouts -= rounds * (1 + len(rivals))
            self._put(tree.rivals, [len(rivals), *rivals])
            while self._call("search", nodes, ceil(changes * (1 + len(rivals)))) is None:
                pass
            rivals = sorted(rivals, key=lambda option: (-lead(option, trust), option))[: (len(rivals) + 1) // 2]
        return rivals[0] if lead(rivals[0], trust) > 0 else 0

    def _call(self, entry: str, *arguments: object) -> int | None:
        """What an entry gives; or `None`, if the rules fail in the world that it tried."""
        try:
            return self.build.functions[entry](self.build.words, *arguments)
        except FellBack as failure:
            if specialisation := self.build.specialisation_after(self.build.program.exits[failure.args[0]]):
                self._build(specialisation)
                raise _WrongGuess from None
        return None

    def _position(self, state: State) -> Sequence[int]:
        specialisation, needed = self.build.program.layout.specialisation, specialisation_for(self._rules, state)
        if needed.most_cards > specialisation.most_cards or needed.different < specialisation.different:
            self._build(needed)
            raise _WrongGuess
        return position_words(self._rules, self.build.program.layout, state)

    def _entry(self, ply: Ply) -> list[int]:
        return [ply.state.turn, ply.sender, *self.build.program.parts.move.encoded(ply.move)]

    def _put(self, address: int, words: Sequence[int]) -> None:
        self.build.words[address : address + len(words)] = array("q", words)

    def _build(self, specialisation: Specialisation) -> None:
        written = []

        def write(parts: Parts) -> None:
            assert isinstance(parts.scope.watcher, Watcher)
            written.append(Playouts(parts, parts.scope.watcher))

        if specialisation not in self._builds:
            try:
                self._builds[specialisation] = (
                    Build(self._trial, specialisation, write, _ENTRIES, self._compiler, Watcher),
                    written[-1],
                )
            except Unsuitable as reason:
                raise error(self._rules.at, "search cannot play these rules", f"{reason}.") from None
        self.build, self.playouts = self._builds[specialisation]
