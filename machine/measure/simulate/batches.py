"""Sharing the games among cores, in batches that are taken back in order."""

import os
import pickle
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from multiprocessing.pool import AsyncResult, ThreadPool
from typing import NamedTuple, Protocol

from machine.base.text import printable
from machine.base.workers import Workers
from machine.measure.simulate.python_engine import Stopped
from machine.measure.simulate.tally import Sheet, Tally, tally
from machine.measure.simulate.trial import Trial

_BATCH_SECONDS = 0.05
_BATCH_NUMBERS = 400_000
"""The most that a batch's rows hold, which is why memory does not grow with the games."""
_GAMES_WORTH_A_PROCESS = 25


class Engine(Protocol):
    """Plays the games of one trial."""

    name: str
    trial: Trial
    reasons: Counter[str]
    """The games that it has left to the Python engine, counted by the rule that caused it, with its file and line."""

    def play(self, first: int, count: int) -> Sheet:
        """The rows of `count` games, numbered from `first`. Raises `Stopped`."""


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Batch(NamedTuple):
    """Each trial's totals of some deals, and how long they took."""

    tallies: list[Tally]
    seconds: float


Started = Callable[[float], Batch | None]
"""Waits for a batch for up to that many seconds, and gives it if it is done. Raises what playing it raised."""

GoOn = Callable[[int], bool]
"""Is told now and then how many games are played. If it says no, the run ends with those."""


class Pace(NamedTuple):
    """How many batches can be played at once, how long each should take, and the most deals that it may have."""

    jobs: int
    seconds: float
    largest: int


def run(
    engines: Sequence[Engine],
    games: int,
    jobs: int = 1,
    go_on: GoOn = lambda played: True,
    trials: Sequence[Trial] = (),
) -> list[Tally]:
    """Each trial's totals of its first `games` games, on this machine. Raises `Stopped` or `WorkerLost`.

    There is an engine for each seating of each of the `trials`, which by default are the engines' own.
    """
    trials, jobs = trials or [engine.trial for engine in engines], min(jobs, cores())
    with _workers(partial(play, trials, engines), engines[0].name == "python", jobs, games) as start:
        return gather(trials, games, start, lambda: Pace(jobs, _BATCH_SECONDS, most_deals(trials)), go_on)


def gather(
    trials: Sequence[Trial], games: int, start: Callable[[int, int], Started], pace: Callable[[], Pace], go_on: GoOn
) -> list[Tally]:
    """Add up the batches that `start` plays from a first deal and a count, until the last deal of `games` is whole."""
    totals, each = [Tally() for _ in trials], len(trials[0].seatings)
    deals, size, sent = -(-games // each), 1, 0
    pending: deque[Started] = deque()
    while totals[0].games < games and go_on(totals[0].games):
        jobs, seconds, largest = pace()
        while sent < deals and len(pending) < 4 * jobs:
            count = min(size, -((sent - deals) // (2 * jobs)))  # smaller towards the end, so all end together
            pending.append(start(sent, count))
            sent += count
        if batch := pending[0](_BATCH_SECONDS):
            pending.popleft()
            for total, more in zip(totals, batch.tallies, strict=True):
                total.add(more)
            size = min(largest, 4 * size, 1 + int(batch.tallies[0].games / each * seconds / max(batch.seconds, 1e-6)))
    return totals


def most_deals(trials: Sequence[Trial]) -> int:
    """How many deals may be given to `play` at once."""
    return max(1, _BATCH_NUMBERS // sum(len(trial.columns) * len(trial.seatings) for trial in trials))


def play(trials: Sequence[Trial], engines: Sequence[Engine], first: int, count: int) -> Batch:
    """`count` deals, numbered from `first`. Raises `Stopped` for the first that fails, whichever engine has it."""
    began, sheets, stop = time.perf_counter(), [], None
    for engine in engines:
        try:
            if count:
                sheets.append(engine.play(first, count))
        except Stopped as failure:
            stop, count = failure, failure.game - first
            if trials[0].rotations:
                stop.args = (f"{stop} The bots sat as {printable(','.join(engine.trial.bots))}.",)
    if stop:
        raise stop
    return Batch(tally(trials, sheets, first), time.perf_counter() - began)


@contextmanager
def _workers(
    batch: Callable[[int, int], Batch], in_python: bool, jobs: int, games: int
) -> Iterator[Callable[[int, int], Started]]:
    """A way to start a batch. Native code runs in threads; Python needs a process for each core."""
    processes = min(jobs, games // _GAMES_WORTH_A_PROCESS)
    if in_python and processes > 1 and (pickled := _pickled(batch)):
        with closing(Workers(pickled)) as workers, ThreadPool(processes) as threads:
            yield lambda first, count: partial(_awaited, threads.apply_async(workers.call, (first, count)))
    else:
        with ThreadPool(1 if in_python else jobs) as threads:
            yield lambda first, count: partial(_awaited, threads.apply_async(batch, (first, count)))


def _awaited(result: AsyncResult[Batch], seconds: float) -> Batch | None:
    result.wait(seconds)
    return result.get() if result.ready() else None


def _pickled(batch: Callable[[int, int], Batch]) -> bytes | None:
    try:
        return pickle.dumps(batch)
    except RecursionError:  # rules nested so deep make do with one core
        return None
