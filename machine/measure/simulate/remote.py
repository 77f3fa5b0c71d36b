"""A batch as a cluster's worker plays it."""

import hashlib
import pickle
import threading
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from machine.measure.simulate import batches
from machine.measure.simulate.batches import Batch, Engine
from machine.measure.simulate.python_engine import Stopped
from machine.measure.simulate.simulator import CannotRun, Work, engines_for, left_to_python
from machine.measure.simulate.trial import Trial

_thread = threading.local()
"""Each thread keeps the work of its last order, so that it compiles once and counts only its own games."""


class Answer(NamedTuple):
    """A batch, with what its worker has to say of it."""

    batch: Batch
    engine: str
    left_to_python: list[Counter[str]]
    remarks: list[str]


@cache
def fingerprint() -> str:
    """A hash of this installation's code. A version number would not tell one checkout from another."""
    package = Path(__file__).resolve().parent.parent
    files = sorted(path.relative_to(package).as_posix() for path in package.rglob("*.py"))
    texts = [(package / file).read_text(encoding="utf-8") for file in files if not file.startswith("_data/")]
    return hashlib.sha256("".join(texts).encode()).hexdigest()


def order_for(trials: Sequence[Trial], engine: str | None) -> bytes:
    """The order to play trials, whose result is an `Answer`. Raises `CannotRun`."""
    return packed(_Trials(trials, engine))


def packed(work: Work[object]) -> bytes:
    """An order holds all that a worker needs, so that it reads no rule file. Raises `CannotRun`."""
    try:
        return zlib.compress(pickle.dumps(work))
    except RecursionError:
        raise CannotRun("These rules are nested too deep to send to a cluster. Leave out --scheduler.") from None


def answer(order: bytes, first: int, count: int) -> bytes:
    """The pickled result for `count` deals from `first`, or the `Stopped` or `CannotRun` that came instead."""
    try:
        return pickle.dumps(_answer(order, first, count))
    except Stopped as fault:
        return pickle.dumps(fault)
    except CannotRun as problem:
        return pickle.dumps(CannotRun(f"A worker says: {problem}"))


def _answer(order: bytes, first: int, count: int) -> Any:
    if getattr(_thread, "order", None) != order:
        _thread.work, _thread.order = pickle.loads(zlib.decompress(order)), order
    return _thread.work(first, count)


class _Trials:
    def __init__(self, trials: Sequence[Trial], wanted: str | None) -> None:
        self._trials, self._wanted = trials, wanted
        self._engines: Sequence[Engine] = ()

    def __call__(self, first: int, count: int) -> Answer:
        remarks: list[str] = []
        self._engines = self._engines or engines_for(self._trials, self._wanted, remarks.append)
        trials, engines = self._trials, self._engines
        before, most = left_to_python(trials, engines), batches.most_deals(trials)
        tallies, seconds = batches.play(trials, engines, first, min(count, most))
        for start in range(first + most, first + count, most):
            more = batches.play(trials, engines, start, min(most, first + count - start))
            seconds += more.seconds
            for total, tally in zip(tallies, more.tallies, strict=True):
                total.add(tally)
        left = [now - then for now, then in zip(left_to_python(trials, engines), before, strict=True)]
        return Answer(Batch(tallies, seconds), engines[0].name, left, remarks)
