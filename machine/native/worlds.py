"""Worlds that one seat cannot tell from the real one, as code: recording the real one, and replaying another.

A world is the outcome of each shuffle since some position, and the commands since then. The cards that the seat
could not see in that position count as the first shuffle. A world fits if every command is accepted, and the seat
sees just what it saw.
"""

from dataclasses import replace

from machine.base import limits
from machine.base.types import Type
from machine.native.flow import by_phase
from machine.native.layout import COMMAND, MOVER, STEPS, TURN
from machine.native.move_words import places
from machine.native.moves import acceptance
from machine.native.program import Parts, write_copying
from machine.native.watching import RECORDING, REPLAYING, Watcher
from machine.play.past import REMEMBERED

MOST_SHUFFLES = 200
MOST_LISTED = 64
ANY_NUMBER = 2**30
_ODDS = 16
"""To one who infers, a world is this many times less likely for each odd move that another makes in it."""


class Worlds:
    """Its fields are addresses, but for `entry`: the words of a logged command, which are its turn, sender and move.

    Python fills in the `start` position, the `log` with its `commands`, the real `world`, the random `rng_state`, and as
    one list the orders `given`, each after its length. `record` then gives the number of the last command that dealt,
    or -1 if the log does not lead to that world. The world that stands is `outcomes` and `log`, with its count of `odd`
    moves. `replays` tries `new_outcomes`, and `keep` makes that world stand. `settled` has a bit for each card whose
    place is not in doubt, and `spent` adds up the steps of the rules.
    """

    def __init__(self, parts: Parts, watcher: Watcher) -> None:
        self._parts, self._watcher, layout = parts, watcher, parts.scope.layout
        position = write_copying(parts.scope)
        self.entry, self.outcome = 3 + parts.move.room, 1 + layout.specialisation.most_cards
        self.start, self.world, self.before = (layout.reserve(position) for _ in range(3))
        self.commands, self.rng_state, self.shuffle, self.shuffles = (layout.reserve(1) for _ in range(4))
        self.inferring, self.odd, self.settled, self.spent = (layout.reserve(1) for _ in range(4))
        self.log, self.new_log = (layout.reserve(REMEMBERED * self.entry) for _ in range(2))
        self.outcomes, self.new_outcomes = (layout.reserve(MOST_SHUFFLES * self.outcome) for _ in range(2))
        self.expected = layout.reserve(REMEMBERED)
        self.given_room = 2 * MOST_SHUFFLES * self.outcome
        self.given = layout.reserve(1 + self.given_room)
        self.listed = layout.reserve(MOST_LISTED * (1 + parts.move.room))

    def write(self) -> None:
        """Write every function."""
        scope = self._parts.scope
        self._parts.chooser.write_list_moves()
        if scope.rules.simulation.infers:
            self._parts.chooser.write_list_moves("list_best", only_the_best=True)
        self._watcher.write_seen(scope)
        self._watcher.write_redealing(scope)
        self._write_accepts()
        self._write_moves()
        scope.code.add(self._routines())

    def _write_accepts(self) -> None:
        scope, move = self._parts.scope, self._parts.move
        with scope.code.function("accepts"):
            scope.code.line(f"s[{STEPS}] = {limits.LISTING_STEPS}")
            for command, number in move.numbers.items():
                with scope.code.block(f"if s[{COMMAND}] == {number}"):
                    given = replace(scope, locals=move.read(scope, command))
                    for inside, route in by_phase(given, scope.rules.routes[command.name]):
                        scope.code.line(f"return {inside.word(acceptance(command, [route], command.domain))}")
            scope.code.line("return 0")

    def _write_moves(self) -> None:
        """`rename` swaps two cards in the move at an address, and says if it had one. `move_key` tells moves apart."""
        code, numbers = self._parts.scope.code, self._parts.move.numbers
        with code.function("rename", "at", "one", "another"):
            found = code.variable(0)
            for command, number in numbers.items():
                with code.block(f"if s[at] == {number}"):
                    for argument, place in places(command):
                        words = f"at + {place + 2}, s[at + {place + 1}]" if argument.count else f"at + {place + 1}, 1"
                        if argument.count or argument.type is Type.CARD:
                            code.line(f"{found} |= exchange(s, {words}, one, another)")
            code.line(f"return {found}")
        with code.function("move_key", "at"):
            key = code.variable("stirred(s[at], 0)")
            for command, number in numbers.items():
                with code.block(f"if s[at] == {number}"):
                    for argument, place in places(command):
                        of_a_list = "sum_up" if argument.ordered else "sum_in_any_order"
                        word = f"{of_a_list}(s, at + {place + 1})" if argument.count else f"s[at + {place + 1}]"
                        code.line(f"{key} = stirred({key}, {word})")
            code.line(f"return {key}")

    def _routines(self) -> str:
        scope, move, watcher = self._parts.scope, self._parts.move, self._watcher
        layout, entry, outcome, kinds = scope.layout, self.entry, self.outcome, len(scope.rules.cards.names)
        outcomes, new_outcomes, new_log, expected = self.outcomes, self.new_outcomes, self.new_log, self.expected
        shuffle, shuffles, is_masked = self.shuffle, self.shuffles, int(layout.specialisation.different)
        filled, filled_with, next_given, new_odd = (layout.reserve(1) for _ in range(4))
        counts, too_many = layout.reserve(kinds), scope.code.exit(scope.rules.at, "there are too many shuffles")
        infers = int(scope.rules.simulation.infers)
        return f"""
def stirred(total, word):
    total = (total ^ word) * 6364136223846793005 + 1
    return (total ^ total >> 29) >> 2

def sum_up(s, at):
    total = s[at]
    for place in range(s[at]):
        total = total * 1000003 + s[at + 1 + place]
    return total >> 2 ^ total & 3

def sum_in_any_order(s, at):
    total = 0
    for place in range(s[at]):
        total += drawn(s[at + 1 + place])
    return total >> 2

def exchange(s, first, count, one, another):
    found = 0
    for at in range(first, first + count):
        found |= (s[at] == one) | (s[at] == another)
        s[at] = another if s[at] == one else one if s[at] == another else s[at]
    return found

def any_below(s, count):
    s[{self.rng_state}] = ahead(s[{self.rng_state}], 1)
    return below(s[{self.rng_state}], count)

def chance(s, pile, is_a_fill):
    # The shuffle that follows a fill shares its outcome.
    s[{shuffle}] += is_a_fill | (s[{filled}] != pile) | (s[{filled_with}] != s[pile])
    s[{filled}] = pile * is_a_fill
    s[{filled_with}] = s[pile]
    need(s[{shuffle}] < {MOST_SHUFFLES}, {too_many})
    order = {new_outcomes} + s[{shuffle}] * {outcome}
    if s[{watcher.mode}] == {REPLAYING}:
        impose(s, pile, order)
    else:
        if pile != {watcher.cards}:
            finish_shuffle(s, pile)
        if {is_masked}:
            s[{watcher.shown}] &= -1 - mask_of(s, pile + 1, s[pile])
    copy(s, pile, order, 1 + s[pile])

def as_given(s, pile):
    # While recording, the next of the given orders is that of the pile's top cards.
    order = s[{next_given}]
    if (s[{watcher.mode}] == {RECORDING}) & (order <= {self.given} + s[{self.given}]):
        s[{next_given}] += 1 + s[order]
        if (pile != 0) & (s[order] <= s[pile]):
            finish_shuffle(s, pile)
            copy(s, order + 1, pile + 1 + s[pile] - s[order], s[order])

def impose(s, pile, order):
    # A change to an earlier shuffle may have changed the cards: those that are new take the places left empty.
    s[pile - 1] = 0 if pile != {watcher.cards} else s[pile - 1]
    zero(s, {counts}, {kinds})
    for place in range(1, s[pile] + 1):
        s[{counts} + s[pile + place]] += 1
    gaps = 0
    for place in range(1, s[pile] + 1):
        card = s[order + place] if place <= s[order] else 0
        there = s[{counts} + card] > 0
        s[{counts} + card] -= there
        s[pile + place] = card if there else -1
        gaps += 1 - there
    card = 0
    for place in range(1, s[pile] + 1 if gaps else 0):
        if s[pile + place] < 0:
            while s[{counts} + card] == 0:
                card += 1
            s[{counts} + card] -= 1
            s[pile + place] = card

def take_up(s, at):
    s[{COMMAND}] = s[at]
    copy(s, at + 1, {move.at}, {move.room})

def begin(s, mode):
    restore(s, {self.start})
    s[{watcher.mode}] = mode
    s[{shuffle}] = -1
    s[{filled}] = 0
    redeal(s)

def follow(s, logged, is_sure):
    # What the seat sees of a logged command; or 0, if it is refused.
    s[{TURN}] = s[logged]
    take_up(s, logged + 2)
    if is_sure == 0:
        if accepts(s) == 0:
            return 0
        s[{self.spent}] += {limits.LISTING_STEPS} - s[{STEPS}]
    s[{watcher.said}] = 0
    s[{filled}] = 0
    apply(s)
    s[{self.spent}] += {limits.STEPS} - s[{STEPS}]
    return seen(s) | 1

def choose_anew(s, logged, nth):
    s[{TURN}] = s[logged]
    count = list_moves(s, logged + 2, nth, 1)
    s[{self.spent}] += {limits.LISTING_STEPS} - s[{STEPS}]
    return count

def is_odd(s, logged):
    # Whether the `playouts` strategy would not have made a logged move.
    s[{TURN}] = s[logged]
    count = {"list_best" if infers else "list_moves"}(s, {self.listed}, 0, {MOST_LISTED})
    s[{self.spent}] += {limits.LISTING_STEPS} - s[{STEPS}]
    key = move_key(s, logged + 2)
    for nth in range(min(count, {MOST_LISTED})):
        if move_key(s, {self.listed} + nth * {entry - 2}) == key:
            return 0
    return (count <= {MOST_LISTED}) & (s[{MOVER}] == s[logged + 1])

def is_anothers(s, logged):
    return (s[logged + 1] >= 0) & (s[logged + 1] != s[{watcher.seat}])

def replays(s, swapped_in, one, another, chosen_anew):
    copy(s, {self.log}, {new_log}, s[{self.commands}] * {entry})
    begin(s, {REPLAYING})
    inferring = s[{self.inferring}] & {infers}
    s[{new_odd}] = 0
    most_odd = s[{self.odd}]
    if inferring:
        while any_below(s, {_ODDS}) == 0:
            most_odd += 1
    for number in range(s[{self.commands}]):
        logged = {new_log} + number * {entry}
        if number == chosen_anew:
            choose_anew(s, logged, any_below(s, {ANY_NUMBER}))
        if is_anothers(s, logged) & (s[{shuffle}] >= swapped_in):
            # Another's command may name the swapped cards either way, so both ways are tried.
            if rename(s, logged + 2, one, another):
                if any_below(s, 2):
                    rename(s, logged + 2, one, another)
                save(s, {self.before})
                reached = s[{shuffle}]
                fits = follow(s, logged, 0) == s[{expected} + number]
                if fits & (inferring == 0):
                    continue
                restore(s, {self.before})
                s[{shuffle}] = reached
                if fits == 0:
                    rename(s, logged + 2, one, another)
        if inferring & is_anothers(s, logged):
            s[{new_odd}] += is_odd(s, logged)
            if s[{new_odd}] > most_odd:
                return 0
        # With no card hidden at the start, the first command meets the same position in every world.
        if follow(s, logged, (number == 0) & (s[{new_outcomes}] == 0)) != s[{expected} + number]:
            return 0
    return 1

def copy_outcomes(s, source, target):
    for number in range(s[{shuffles}]):
        copy(s, source + number * {outcome}, target + number * {outcome}, 1 + s[source + number * {outcome}])

def keep(s):
    s[{self.odd}] = s[{new_odd}]
    copy_outcomes(s, {new_outcomes}, {outcomes})
    copy(s, {new_log}, {self.log}, s[{self.commands}] * {entry})
    save(s, {self.world})

def in_view(s):
    s[{watcher.said}] = 0
    return seen(s)

def record(s):
    restore(s, {self.world})
    s[{watcher.mode}] = {RECORDING}
    real = in_view(s)
    s[{next_given}] = {self.given + 1}
    s[{watcher.shown}] = 0
    begin(s, {RECORDING})
    dealt_by = 0
    shown_by_others = 0
    for number in range(s[{self.commands}]):
        s[{watcher.dealt}] = 0
        shown = s[{watcher.shown}]
        s[{expected} + number] = follow(s, {self.log} + number * {entry}, 0)
        if s[{expected} + number] == 0:
            return -1
        dealt_by = number if s[{watcher.dealt}] else dealt_by
        if is_anothers(s, {self.log} + number * {entry}) & (s[{watcher.dealt}] == 0):
            shown_by_others |= s[{watcher.shown}] & (-1 - shown)
    s[{shuffles}] = s[{shuffle}] + 1
    copy_outcomes(s, {new_outcomes}, {outcomes})
    save(s, {self.world})
    fits = in_view(s) == real
    # To one who infers, it matters when another came by a card that they have since played.
    s[{self.settled}] = s[{watcher.shown}] & (-1 - shown_by_others * {infers}) & {-is_masked}
    return dealt_by if fits else -1
"""
