"""Whether a program's shuffles are shuffles: mixed, and not the same in every run."""

import time
from collections.abc import Iterator, Sequence
from math import comb, factorial, perm

from machine.acceptance.judge import facts
from machine.acceptance.judge.hidden import Shuffle, ShuffleSlot
from machine.acceptance.judge.runs import ReplyMismatch, ScriptRun, ScriptRunner

_CHANCE = 1e-10
"""How seldom a fair shuffle may look like a bad one."""
_A_TICK_OF_THE_CLOCK = 1.1
"""A generator that is seeded with the time in seconds repeats itself for this long."""


def bad_shuffles(runner: ScriptRunner, runs: Sequence[ScriptRun]) -> Iterator[ReplyMismatch]:
    """A mismatch for each way of shuffling that these runs, and a few more, show to be bad."""
    telling: dict[object, tuple[int, ScriptRun, Shuffle]] = {}
    for run in runs:
        for turn in run.reading.turns:
            for shuffle in turn.shuffles:
                seen = _seen(shuffle)
                if count := _unmixed(shuffle, seen):
                    problem = "The shuffle does not mix all the cards: they come out in step with their old order."
                    yield _mismatch(run, shuffle, seen[:count], problem)
                counts = range(1, len(seen) + 1)
                enough = next((count for count in counts if perm(len(set(shuffle.before)), count) * _CHANCE > 1), 0)
                if enough and not any(earlier.shuffles for earlier in run.reading.turns[: turn.number]):
                    way, length = (shuffle.rule, len(turn.line.split())), _shown_by(seen[:enough])
                    if way not in telling or length < telling[way][0]:
                        telling[way] = length, run, shuffle
    waited, same_deals = False, False
    for length, run, shuffle in sorted(telling.values(), key=lambda one: one[0]):
        is_a_deal = not runner.rulebook.model.is_on(run.reading.turns[shuffle.number].before)
        if (same_deals and not is_a_deal) or not _repeats(runner, run, length, 1):
            continue
        time.sleep(0 if waited else _A_TICK_OF_THE_CLOCK)
        waited = True
        if _repeats(runner, run, length, 2):
            same_deals |= is_a_deal
            seen = [slot for slot in _seen(shuffle) if _shown_by([slot]) <= length]
            yield _mismatch(
                run, shuffle, seen, "The shuffle is the same in every run. Is its generator given a fixed seed?"
            )


def _repeats(runner: ScriptRunner, run: ScriptRun, length: int, attempt: int) -> bool:
    return runner.run(run.commands[:length], attempt=attempt).reading.replies == run.reading.replies[: length + 1]


def _seen(shuffle: Shuffle) -> list[ShuffleSlot]:
    return [slot for slot in shuffle.slots if slot.shown]


def _shown_by(slots: Sequence[ShuffleSlot]) -> int:
    return max(slot.shown_in for slot in slots)


def _unmixed(shuffle: Shuffle, seen: Sequence[ShuffleSlot]) -> int:
    """How many of the first cards are enough to show that they kept their order, or all lay close together; or 0."""
    size = len(shuffle.before)
    if len(set(shuffle.before)) < size:
        return 0
    places = [shuffle.before.index(slot.card) for slot in seen]
    for count in range(2, len(places) + 1):
        first = places[:count]
        width = max(first) - min(first) + 1
        together = (size - width + 1) * comb(width, count) / comb(size, count)
        in_order = 2 / factorial(count) if sorted(first) in (first, first[::-1]) else 1
        if min(together, in_order) < _CHANCE:
            return count
    return 0


def _mismatch(run: ScriptRun, shuffle: Shuffle, seen: Sequence[ShuffleSlot], problem: str) -> ReplyMismatch:
    names = run.reading.model.rules.cards.names
    cards = [" ".join(names[slot.card] for slot in seen)]
    turn, kind = run.reading.turns[shuffle.number], frozenset({facts.BAD_SHUFFLE})
    return ReplyMismatch(
        run.commands[: _shown_by(seen)], turn, kind, problem, ["cards in a random order"], cards, stops=False
    )
