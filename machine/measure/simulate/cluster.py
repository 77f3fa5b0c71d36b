"""`--scheduler`: the batches on a Dask cluster, which itself plays again what a lost worker had."""

import asyncio
import pickle
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

import distributed

from machine.base import limits
from machine.base.text import printable
from machine.measure.simulate import batches
from machine.measure.simulate.batches import Batch, GoOn, Pace, Started
from machine.measure.simulate.remote import Answer, fingerprint, order_for, packed
from machine.measure.simulate.simulator import CannotRun, Simulator, Tell, TrialResults, Work
from machine.measure.simulate.trial import Trial

CONNECTING_SECONDS = 5
_BATCH_SECONDS = 0.5
"""Ten times as long as on one machine, since a batch's journey takes some hundredths of a second."""
_COUNTING_SECONDS = 2
"""How often the workers are counted, for they come and go."""


@contextmanager
def connected(address: str, engine: str | None = None, tell: Tell = lambda remark: None) -> Iterator[Simulator]:
    """A simulator on the cluster whose scheduler is at `address`. Raises `CannotRun`."""
    shown, example = printable(address), "Give the address that `dask scheduler` prints, as tcp://HOST:8786."
    if not address.strip():  # Dask would start a cluster of its own
        raise CannotRun(f"The scheduler's address is empty. {example}")
    try:
        _check_python("The scheduler", asyncio.run(asyncio.wait_for(_versions_at(address), CONNECTING_SECONDS)))
        client = distributed.Client(address, timeout=CONNECTING_SECONDS, set_as_default=False)
    except CannotRun:
        raise
    except OSError:
        raise CannotRun(f"No Dask scheduler answered at {shown} in {CONNECTING_SECONDS} seconds. {example}") from None
    except Exception as failure:  # Dask has no exception of its own for a bad address
        raise CannotRun(f"`{shown}` cannot be used as a scheduler's address: {_cause(failure)}. {example}") from None
    try:
        yield _OnCluster(engine, tell=tell, client=client, address=shown)
    finally:
        with suppress(Exception):  # the scheduler may have gone
            client.close(timeout=CONNECTING_SECONDS)


async def _versions_at(address: str) -> Any:
    """What the scheduler runs. Dask's client would wait for ever on a program that accepts and then says nothing."""
    arguments = distributed.Security().get_connection_args("client")
    async with distributed.rpc(address, connection_args=arguments) as scheduler:
        return await scheduler.versions()


def _check_python(who: str, versions: Any) -> None:
    """Raise `CannotRun` for another version of Python, which the bytecode of `_task` would crash."""
    theirs, ours = ".".join(versions["host"]["python"].split(".")[:2]), "{}.{}".format(*sys.version_info)
    if theirs != ours:
        problem = f"{who} runs Python {theirs}, and this is Python {ours}."
        raise CannotRun(printable(f"{problem} Use one version here, on the scheduler and on every worker."))


@dataclass(frozen=True, kw_only=True)
class _OnCluster(Simulator):
    client: Any
    address: str

    def run(self, trials: Sequence[Trial], games: int, go_on: GoOn = lambda played: True) -> TrialResults:
        job = _Job(self, order_for(trials, self.engine), [Counter() for _ in trials])
        tallies = batches.gather(trials, games, job.start, job.pace, go_on)
        return TrialResults(trials, tallies, "python" if "python" in job.engines else "native", job.left_to_python)

    def elsewhere(self, work: Work[Any]) -> tuple[Work[Any], int]:
        job = _Job(self, packed(work), [])
        return lambda first, count: job.result(job.submit(first, count)), job.pace().jobs


@dataclass
class _Job:
    """One run's dealings with the cluster."""

    simulator: _OnCluster
    order: bytes
    left_to_python: list[Counter[str]]
    engines: set[str] = field(default_factory=set)
    workers: dict[str, int] | None = None
    """The threads of each worker, by its address."""
    counted: float = 0.0

    def pace(self) -> Pace:
        if self.workers is None or time.monotonic() > self.counted + _COUNTING_SECONDS:
            before, client = self.workers, self.simulator.client
            with self._asking():
                self.workers, self.counted = client.nthreads(), time.monotonic()
                has_new = self.workers.keys() - (before or {}).keys()
                versions = client.get_versions()["workers"] if has_new else {}
            for address, own in versions.items():
                _check_python(f"The worker at {address}", own)
            if before != {} and not self.workers:
                self.simulator.tell(f"The scheduler at {self.simulator.address} has no workers. Waiting for one.")
        return Pace(sum(self.workers.values()) or 1, _BATCH_SECONDS, limits.NUMBER)

    def start(self, first: int, count: int) -> Started:
        """While there is no worker, the batch is held back: the first to come must be checked before it gets one."""
        future = cache(partial(self.submit, first, count))
        if self.workers:
            future()
        return partial(self._awaited, future)

    def submit(self, first: int, count: int) -> Any:
        with self._asking():
            return self.simulator.client.submit(_task(), fingerprint(), self.order, first, count, pure=False)

    def result(self, future: Any) -> Any:
        with self._asking():
            pickled = future.result()
        if isinstance(pickled, str):
            raise CannotRun(f"A worker {printable(pickled)}. Install the same copy on every worker as here.")
        if isinstance(result := pickle.loads(pickled), Exception):
            raise result
        return result

    def _awaited(self, future: Callable[[], Any], seconds: float) -> Batch | None:
        if not (self.workers and future().done()):
            time.sleep(seconds / 5)
            return None
        answer: Answer = self.result(future())
        self.engines.add(answer.engine)
        for total, more in zip(self.left_to_python, answer.left_to_python, strict=True):
            total.update(more)
        for remark in answer.remarks:
            self.simulator.tell(f"A worker says: {remark}")
        return answer.batch

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except distributed.KilledWorker:
            raise CannotRun("One batch lost every worker that tried it. They may be short of memory.") from None
        except Exception as failure:  # a broken connection comes as many kinds
            raise CannotRun(f"The cluster at {self.simulator.address} has failed: {_cause(failure)}.") from None


def _task() -> Callable[[str, bytes, int, int], bytes | str]:
    """What a worker runs. An inner function is pickled by value, so it runs even where cardmachine is missing."""

    def games(expected: str, order: bytes, first: int, count: int) -> bytes | str:
        try:
            from machine.measure.simulate import remote
        except ImportError as failure:
            return f"cannot import cardmachine ({failure})"
        if remote.fingerprint() != expected:
            return "has another version of cardmachine, whose games may differ"
        return remote.answer(order, first, count)

    return games


def _cause(failure: Exception) -> str:
    return printable(str(failure).partition("\n")[0].rstrip(". ") or type(failure).__name__)
