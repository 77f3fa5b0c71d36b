"""Information-set Monte Carlo tree search, as code.

Each round takes a new world, and plays every move that is still in the running once, on the same luck. Below those
moves one tree serves all the worlds: where it has grown, moves go by UCB1, counting only the visits in which each was
legal. Beyond it the game's own bot plays on.
"""

from dataclasses import replace
from math import log, sqrt

from machine.base import limits
from machine.language.check.rules import RANDOM
from machine.native.layout import BOT_RNG, MOVER, PHASE, SEATS, SHUFFLE_RNG, STEPS, TURN
from machine.native.operands import Word
from machine.native.program import Parts
from machine.native.wandering import Wandering
from machine.native.watching import Watcher
from machine.native.worlds import Worlds

MOST_WEIGHED, MOST_CLOSING = 48, 20
"""Of a seat's own moves, and of the commands that close a game."""

NODE = 9
PAIRS, LEAD, SQUARES, _VISITS, _TOTAL, _CHILD, _SIBLING, _KEY, _OFFERED = range(NODE)
"""A node's words, in the array `rows`. Node 0 is none, and the seat's own moves follow it.

Each of those but the first has its `LEAD` over the first, and the `SQUARES` of that, summed over `PAIRS` of playouts.
"""

_LONGEST_PLAYOUT, _DEEPEST, _WIDEST, _VISITS_TO_GROW = 500, 8, 12, 100
_VISITS_TO_GROW_ALONE = 5000
"""For a lone scripted player. A young tree tries moves such as `resign`, and would make a sure win look unsure."""
_TABLED, _UNIT, _LARGEST_REWARD, _REFUSED = 4096, 1024, 2**30, 2**40
_LARGEST_LEAD = 2**21
"""The squares of a million of these fit in a word."""


class Playouts:
    """Its fields are addresses. Python fills in the seat's `moves`, the `rivals` of the first, and `closing`.

    `search` plays that many `rounds`, or as many as it can begin before the steps spent pass the `allowance`.
    """

    def __init__(self, parts: Parts, watcher: Watcher) -> None:
        self._parts, self.watcher, layout = parts, watcher, parts.scope.layout
        self.worlds = Worlds(parts, watcher)
        self.moves, self.rivals = layout.reserve(MOST_WEIGHED * self.worlds.entry), layout.reserve(1 + MOST_WEIGHED)
        self.closing = layout.reserve(1 + MOST_CLOSING * (1 + parts.move.room))
        self.nodes, self.rounds, self.allowance, self.scale, self.range = (layout.reserve(1) for _ in range(5))
        self._rewards = layout.reserve(layout.most_players)
        self.worlds.write()
        self.wandering = Wandering(parts, watcher, self.worlds)
        self._write_judge()
        parts.scope.code.add(self._routines())

    def _write_judge(self) -> None:
        """`judge(s)` gives each seat its reward; or, with a `standing`, its lead, and more for a game that is won."""
        scope, rules = replace(self._parts.scope, seated=True), self._parts.scope.rules
        code, layout, simulation = scope.code, scope.layout, rules.simulation
        with code.function("judge"):
            endings = [rules.phases[name].ending for name in layout.phases]
            is_over = code.variable(layout.looked_up(endings, f"s[{PHASE}]"))
            winners, standings = code.variable(0), code.variable(0)
            has_rivals = code.variable(f"s[{SEATS}] > {len(rules.team_of(0, layout.players))}")
            with code.loop(f"s[{SEATS}]") as player:
                code.line(f"s[{TURN}] = {player}")
                code.line(f"s[{STEPS}] = {limits.STEPS}")
                figure = simulation.gain or simulation.standing
                code.line(f"s[{self._rewards} + {player}] = {scope.word(figure) if figure else 0}")
                code.line(f"{standings} += s[{self._rewards} + {player}]")
                code.line(f"{winners} += s[{layout.won} + {player}]")
            with code.loop(f"s[{SEATS}]") as player:
                reward = code.variable(f"s[{self._rewards} + {player}]")
                if not simulation.gain:
                    code.line(f"{reward} = {reward} * s[{SEATS}] - {standings} if {has_rivals} else {reward}")
                    known = {"won": f"s[{layout.won} + {player}]", "winners": winners, "seats": f"s[{SEATS}]"}
                    known["has_rivals"] = has_rivals
                    halves = scope.inside(known, map(Word, known.values())).word(simulation.reward)
                    code.line(f"{reward} += {is_over} * {halves} * s[{self.scale}] // 2")
                code.line(f"{reward} = max(min({reward}, {_LARGEST_REWARD}), {-_LARGEST_REWARD})")
                code.line(f"s[{self._rewards} + {player}] = {reward}")

    def _routines(self) -> str:
        scope, worlds, watcher = self._parts.scope, self.worlds, self.watcher
        layout, width, simulation = scope.layout, 1 + self._parts.move.room, scope.rules.simulation
        logs = layout.table(round(_UNIT * sqrt(log(max(count, 1)))) for count in range(_TABLED))
        roots = layout.table(round(_UNIT / sqrt(max(count, 1))) for count in range(_TABLED))
        path, movers = layout.reserve(_DEEPEST + 1), layout.reserve(_DEEPEST + 1)
        lowest, highest = layout.reserve(1), layout.reserve(1)
        is_alone = layout.most_players == 1 and simulation.playouts != RANDOM
        grows_at = _VISITS_TO_GROW_ALONE if is_alone else _VISITS_TO_GROW
        goes_on = f"s[{watcher.dealt}] == 0" if simulation.standing or simulation.gain else "1"
        return f"""
def child_for(s, rows, parent, key):
    child = rows[parent + {_CHILD}]
    while child:
        if rows[child + {_KEY}] == key:
            return child
        child = rows[child + {_SIBLING}]
    return 0

def descend(s, rows, parent):
    # Take up the most promising move, and give its node; or 0, if the bots are to play on from here.
    count = list_moves(s, {worlds.listed}, 0, {_WIDEST})
    if (count == 0) | (count > {_WIDEST}):
        return 0
    best = 0
    best_at = 0
    most = {-(2**60)}
    for nth in range(count):
        at = {worlds.listed} + nth * {width}
        child = child_for(s, rows, parent, stirred(move_key(s, at), s[{MOVER}]))
        promise = {2**50} + any_below(s, {_UNIT})
        if child:
            rows[child + {_OFFERED}] += 1
            visits = max(rows[child + {_VISITS}], 1)
            doubt = fixed(s, {logs} + min(rows[child + {_OFFERED}], {_TABLED - 1}))
            doubt = doubt * fixed(s, {roots} + min(visits, {_TABLED - 1})) // {2 * _UNIT}
            promise = rows[child + {_TOTAL}] * {_UNIT} // (visits * s[{self.range}]) + doubt
        if promise > most:
            most = promise
            best = child
            best_at = at
    if best == 0:
        best = s[{self.nodes}] * {NODE}
        s[{self.nodes}] += 1
        rows[best + {_KEY}] = stirred(move_key(s, best_at), s[{MOVER}])
        rows[best + {_SIBLING}] = rows[parent + {_CHILD}]
        rows[parent + {_CHILD}] = best
    take_up(s, best_at)
    return best

def play_out(s, rows, number, luck):
    restore(s, {worlds.world})
    s[{SHUFFLE_RNG}] = luck
    s[{BOT_RNG}] = drawn(luck)
    s[{watcher.dealt}] = 0
    s[{TURN}] = s[{self.moves} + number * {worlds.entry}]
    take_up(s, {self.moves + 2} + number * {worlds.entry})
    if accepts(s) == 0:
        return {_REFUSED}
    node = (number + 1) * {NODE}
    s[{path}] = node
    s[{movers}] = s[{watcher.seat}]
    depth = 1
    for _ in range({_LONGEST_PLAYOUT}):
        apply(s)
        s[{worlds.spent}] += {limits.STEPS} - s[{STEPS}]
        if ({goes_on}) == 0:
            break
        if node:
            if (rows[node + {_VISITS}] >= {grows_at}) & (depth <= {_DEEPEST}):
                node = descend(s, rows, node)
            else:
                node = 0
        if node:
            s[{path} + depth] = node
            s[{movers} + depth] = s[{MOVER}]
            depth += 1
        elif choose(s) == 0:
            close(s)
            break
        s[{worlds.spent}] += {limits.LISTING_STEPS} - s[{STEPS}]
    judge(s)
    for step in range(depth):
        reward = s[{self._rewards} + s[{movers} + step]]
        rows[s[{path} + step] + {_VISITS}] += 1
        rows[s[{path} + step] + {_TOTAL}] += reward
    reward = s[{self._rewards} + s[{watcher.seat}]]
    s[{lowest}] = min(s[{lowest}], reward) if s[{self.range}] else reward
    s[{highest}] = max(s[{highest}], reward) if s[{self.range}] else reward
    s[{self.range}] = (s[{highest}] - s[{lowest}]) // 2 + 1
    return reward

def close(s):
    for line in range(s[{self.closing}]):
        take_up(s, {self.closing + 1} + line * {width})
        if accepts(s):
            apply(s)

def search(s, rows, changes):
    while (s[{self.rounds}] > 0) & (s[{worlds.spent}] <= s[{self.allowance}]):
        s[{self.rounds}] -= 1
        wander(s, changes)
        luck = drawn(s[{worlds.rng_state}] + 1)
        s[{worlds.rng_state}] = ahead(s[{worlds.rng_state}], 1)
        usual = play_out(s, rows, 0, luck)
        for place in range(s[{self.rivals}]):
            number = s[{self.rivals + 1} + place]
            reward = play_out(s, rows, number, luck)
            if (reward != {_REFUSED}) & (usual != {_REFUSED}):
                lead = max(min(reward - usual, {_LARGEST_LEAD}), {-_LARGEST_LEAD})
                rows[(number + 1) * {NODE} + {PAIRS}] += 1
                rows[(number + 1) * {NODE} + {LEAD}] += lead
                rows[(number + 1) * {NODE} + {SQUARES}] += lead * lead
"""
