"""Sharing studied games among a cluster's workers, or processes that can be ended in mid-game when time is up."""

import pickle
import time
from collections import deque
from contextlib import ExitStack, closing, suppress
from multiprocessing.pool import AsyncResult, ThreadPool

from machine.base.workers import Workers
from machine.measure.analyse.study import StudiedGame, Study
from machine.measure.simulate.batches import GoOn, cores
from machine.measure.simulate.simulator import Simulator, Work

_BATCH_SECONDS = 0.1


def studied(study: Study, games: int, simulator: Simulator, go_on: GoOn, clocked: bool) -> list[StudiedGame]:
    """The first `games` games, or as many of the first as are done when `go_on` says no.

    Raises `Stopped`, `CannotRun` or `WorkerLost`.
    """
    with ExitStack() as stack:
        play: Work[list[StudiedGame]] = study
        threads, jobs = 1, min(simulator.jobs or cores(), cores(), games)
        if cluster := simulator.elsewhere(study):
            play, threads = cluster
        elif jobs > 1 or clocked:
            with suppress(RecursionError):  # rules nested too deep to pickle make do with this process
                play, threads = stack.enter_context(closing(Workers(pickle.dumps(study)))).call, jobs

        def timed(first: int, count: int) -> tuple[list[StudiedGame], float]:
            began = time.perf_counter()
            return play(first, count), time.perf_counter() - began

        pool = stack.enter_context(ThreadPool(threads))
        pending: deque[AsyncResult[tuple[list[StudiedGame], float]]] = deque()
        done: list[StudiedGame] = []
        size, sent = 1, 0
        while len(done) < games and go_on(len(done)):
            while sent < games and len(pending) < 4 * threads:
                count = min(size, games - sent)
                pending.append(pool.apply_async(timed, (sent, count)))
                sent += count
            pending[0].wait(_BATCH_SECONDS)
            if pending[0].ready():
                batch, seconds = pending.popleft().get()
                done += batch
                size = min(4 * size, 1 + int(len(batch) * _BATCH_SECONDS / max(seconds, 1e-6)))
        return done
