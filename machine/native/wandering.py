"""From one world to the next, as code: a Markov chain of small changes, each checked by a replay.

A change swaps cards in the outcome of a shuffle, shuffles cards that were never drawn, or makes another seat's secret
choice anew. Each is as likely as its reverse, so in the long run every world that fits is as likely as any other.
"""

from machine.native.program import Parts
from machine.native.watching import PLAYING_ON, REPLAYING, Watcher
from machine.native.worlds import ANY_NUMBER, MOST_SHUFFLES, Worlds
from machine.play.past import REMEMBERED

_TRIES_FOR_A_SECRET, _FEW_UNDRAWN = 8, 6


class Wandering:
    """Its fields are addresses. `survey` counts the `doubts`, and then each `wander` leaves another `world`."""

    def __init__(self, parts: Parts, watcher: Watcher, worlds: Worlds) -> None:
        self._layout, self._watcher, self._worlds = parts.scope.layout, watcher, worlds
        self.doubts, self.tried = self._layout.reserve(1), self._layout.reserve(1)
        parts.scope.code.add(self._routines())

    def _routines(self) -> str:
        layout, watcher, worlds = self._layout, self._watcher, self._worlds
        entry, outcome, outcomes, new_outcomes = worlds.entry, worlds.outcome, worlds.outcomes, worlds.new_outcomes
        new_log, expected, shuffle, shuffles = worlds.new_log, worlds.expected, worlds.shuffle, worlds.shuffles
        # For each shuffle: how many of its lowest cards can be shuffled freely, and where its doubtful places begin.
        undrawn, first_doubt = layout.reserve(MOST_SHUFFLES), layout.reserve(MOST_SHUFFLES + 1)
        doubtful, secrets = layout.reserve(MOST_SHUFFLES * outcome), layout.reserve(1 + REMEMBERED)
        doubts, any_undrawn, stride = (layout.reserve(1) for _ in range(3))
        return f"""
def shuffle_lowest(s, number, count):
    for size in range(2, count + 1):
        _swap(s, {new_outcomes} + number * {outcome}, size, drawn(s[{worlds.rng_state}]))
        s[{worlds.rng_state}] = ahead(s[{worlds.rng_state}], 1)

def find_secret(s, number):
    # Whether the seat would have seen the same of some other move.
    logged = {worlds.log} + number * {entry}
    save(s, {worlds.before})
    reached = s[{shuffle}]
    first = any_below(s, {ANY_NUMBER})
    found = 0
    for attempt in range({_TRIES_FOR_A_SECRET}):
        copy(s, logged, {new_log}, {entry})
        count = choose_anew(s, {new_log}, first + attempt * 10007)
        if move_key(s, {new_log + 2}) != move_key(s, logged + 2):
            found = follow(s, {new_log}, 0) == s[{expected} + number]
            restore(s, {worlds.before})
            s[{shuffle}] = reached
            copy_outcomes(s, {outcomes}, {new_outcomes})
        if found | (attempt + 1 >= count):
            break
    return found

def survey(s):
    # Find what is in doubt. Gives whether the real world replays.
    s[{doubts}] = 0
    for number in range(s[{shuffles}]):
        s[{first_doubt} + number] = s[{doubts}]
        for at in range(number * {outcome} + 1, number * {outcome} + 1 + s[{outcomes} + number * {outcome}]):
            s[{doubtful} + s[{doubts}]] = at
            s[{doubts}] += (s[{worlds.settled}] >> (s[{outcomes} + at] & 63) & 1) == 0
    s[{first_doubt} + s[{shuffles}]] = s[{doubts}]
    s[{secrets}] = 0
    begin(s, {REPLAYING})
    for number in range(s[{worlds.commands}]):
        if is_anothers(s, {worlds.log} + number * {entry}):
            if find_secret(s, number):
                append(s, {secrets}, number)
        if follow(s, {worlds.log} + number * {entry}, 0) != s[{expected} + number]:
            return 0
    s[{self.doubts}] = s[{doubts}] + 3 * s[{secrets}]
    s[{any_undrawn}] = 0
    for number in range(s[{shuffles}]):
        s[{undrawn} + number] = free_to_shuffle(s, number)
        s[{any_undrawn}] |= s[{undrawn} + number] > {_FEW_UNDRAWN}
        s[{self.doubts}] -= min(s[{undrawn} + number], s[{first_doubt + 1} + number] - s[{first_doubt} + number]) // 2
    s[{stride}] = longest_stride(s)
    return 1

def free_to_shuffle(s, number):
    fewest = 1
    most = s[{outcomes} + number * {outcome}]
    count = most
    while fewest < most:
        copy_outcomes(s, {outcomes}, {new_outcomes})
        shuffle_lowest(s, number, count)
        fits = replays(s, {MOST_SHUFFLES}, 0, 0, -1)
        fewest = count if fits else fewest
        most = most if fits else count - 1
        count = (fewest + most + 1) >> 1
    return fewest

def longest_stride(s):
    # How many swaps at once are mostly kept. Where little is known, one such change gives a wholly new world.
    longest = 0
    while longest < 2 * s[{doubts}]:
        kept = 0
        for _ in range(3):
            copy_outcomes(s, {outcomes}, {new_outcomes})
            kept += swap_many(s, max(4 * longest, 4))
        if kept < 2:
            break
        longest = max(4 * longest, 4)
    return longest

def any_doubt_beside(s, at):
    first = s[{first_doubt} + at // {outcome}]
    return s[{doubtful} + first + any_below(s, s[{first_doubt + 1} + at // {outcome}] - first)]

def swap_places(s, at, there):
    card = s[{new_outcomes} + at]
    s[{new_outcomes} + at] = s[{new_outcomes} + there]
    s[{new_outcomes} + there] = card

def swap_many(s, count):
    for _ in range(count):
        at = s[{doubtful} + any_below(s, s[{doubts}])]
        swap_places(s, at, any_doubt_beside(s, at))
    return replays(s, {MOST_SHUFFLES}, 0, 0, -1)

def swap_two(s):
    at = s[{doubtful} + any_below(s, s[{doubts}])]
    number = at // {outcome}
    there = any_doubt_beside(s, at)
    if any_below(s, 16) == 0:  # a card that was shown may still have come by another way
        there = number * {outcome} + 1 + any_below(s, s[{outcomes} + number * {outcome}])
    if s[{new_outcomes} + at] == s[{new_outcomes} + there]:
        return 0
    swap_places(s, at, there)
    return replays(s, number, s[{new_outcomes} + at], s[{new_outcomes} + there], -1)

def wander(s, changes):
    # `tried` lets Python call again, where the rules fail in some world.
    while s[{self.tried}] < changes + s[{any_undrawn}]:
        s[{self.tried}] += 1
        copy_outcomes(s, {outcomes}, {new_outcomes})
        fits = 0
        if s[{self.tried}] > changes:
            for number in range(s[{shuffles}]):
                shuffle_lowest(s, number, s[{undrawn} + number])
            fits = replays(s, {MOST_SHUFFLES}, 0, 0, -1)
        elif any_below(s, s[{doubts}] + 3 * s[{secrets}]) >= s[{doubts}]:
            if s[{secrets}]:
                fits = replays(s, {MOST_SHUFFLES}, 0, 0, s[{secrets + 1} + any_below(s, s[{secrets}])])
        elif (s[{stride}] > 0) & (any_below(s, 2) == 0) & (s[{worlds.inferring}] == 0):
            fits = swap_many(s, s[{stride}])
        else:
            fits = swap_two(s)
        if fits:
            keep(s)
    s[{self.tried}] = 0
    s[{watcher.mode}] = {PLAYING_ON}
"""
