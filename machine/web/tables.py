"""The server's tables. Each does one thing at a time, in a thread, and then lets its bots move."""

import asyncio
import logging
import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from machine.base.faults import RuleError
from machine.base.workers import WorkerLost
from machine.session.loading import Ruleset, load_merged
from machine.web import bots, limits
from machine.web.frames import FRAMES_A_VERSION
from machine.web.hosted_game import HostedGame, Refusal
from machine.web.journal import SUFFIX, Journal, Seat, StoredGame
from machine.web.opening import new_game
from machine.web.priority import Priority
from machine.web.rates import Bucket

_Result = TypeVar("_Result")
_ID = re.compile("[0-9a-f]{16}")
_IDLE_SECONDS = 2 * limits.WAITING_SECONDS
_log = logging.getLogger(__name__)


class Resources(NamedTuple):
    """What all of a server's tables share."""

    search_pool: bots.SearchPool
    priority: Priority


class Table:
    """Seats that stay, from game to game. `earlier` is the game before this one, and `trouble` why the bots stopped."""

    def __init__(self, journal: Journal, hosted: HostedGame, earlier: StoredGame | None, shared: Resources) -> None:
        self.journal, self.hosted, self.earlier = journal, hosted, earlier
        self.id, self.used = journal.path.stem, time.monotonic()
        self.trouble: tuple[str, ...] = ()
        self.rates = [Bucket(limits.REQUESTS_A_SECOND, limits.REQUESTS_AT_ONCE) for _ in hosted.seats]
        self.changed = asyncio.Event()
        """Set at the next change, and then replaced."""
        self._search_pool, self._priority = shared
        self._lock, self._hinting = asyncio.Lock(), asyncio.Lock()
        self._bots: asyncio.Task[None] | None = None
        self._bots_done_at = -1

    @property
    def is_idle(self) -> bool:
        """Whether it can be dropped from memory."""
        return time.monotonic() - self.used > _IDLE_SECONDS and not self._bots_are_playing

    @property
    def latest(self) -> int:
        """The number of the latest frame. Unlike the frames themselves, it can be read while a move is being made."""
        return self.hosted.stored.version * FRAMES_A_VERSION

    async def is_current(self) -> bool:
        """Whether its file is as this server left it."""
        async with self._lock:
            return self.journal.is_current()

    async def run(self, work: Callable[[], _Result], urgent: bool = False) -> _Result:
        """Call `work`, which may read and change the game, once nothing else does."""
        async with self._priority.urgent() if urgent else self._priority.in_turn(), self._lock:
            version = self.hosted.stored.version
            try:
                return await asyncio.to_thread(work)
            finally:
                if self.hosted.stored.version != version:
                    self.trouble = ()
                    self.wake()
                    self.start_bots()

    def wake(self) -> None:
        """Answer the requests that wait for a change."""
        self.changed.set()
        self.changed = asyncio.Event()

    def start_bots(self) -> None:
        """Have the bots play, unless they are playing or have nothing new to answer."""
        if not self._bots_are_playing and self._bots_done_at != self.hosted.stored.version:
            self._bots = asyncio.create_task(self._let_bots_play())

    def stop_bots(self) -> None:
        """Cancel the bots' task, as when the table is closed or replaced."""
        if self._bots:
            self._bots.cancel()

    def next_game(self, seed: int | None) -> None:
        """Deal again, by the rule files as they are now. Call it through `run`. Raises `RuleError` or `Refusal`."""
        old = self.hosted
        if not old.is_over:
            raise Refusal("This game is still on. End it first.")
        hosted = new_game(old.stored.ruleset, old.seats, _seed(seed), old.stored.version + 1)
        self.journal.begin(old.seats, [old.stored, hosted.stored])
        self.hosted, self.earlier = hosted, old.stored

    async def hint(self, seat: int) -> str | None:
        """A good move for that person, if they have any. Raises `RuleError` or `Refusal`."""
        if self._hinting.locked():
            raise Refusal("A hint is being worked out at this table. Try again in a moment.")
        async with self._hinting:
            match, player, seed = await self.run(
                lambda: (self.hosted.match, self.hosted.player_at(seat), bots.seed_for(self.hosted))
            )
            if player is None:
                return None
            if bots.can_search():
                with suppress(WorkerLost):
                    return await self._search_pool.call(bots.hint, match, player, seed, True)
            return await self.run(lambda: bots.hint(match, player, seed, with_search=False))

    @property
    def _bots_are_playing(self) -> bool:
        return self._bots is not None and not self._bots.done()

    async def _let_bots_play(self) -> None:
        while self._bots_done_at != (version := self.hosted.stored.version):
            try:
                if len(self.hosted.people) == len(self.hosted.seats) or not await self._one_move(version):
                    self._bots_done_at = version
            except (RuleError, Refusal, WorkerLost) as failure:
                cause = "\n".join(failure.args if isinstance(failure, Refusal) else [str(failure)])
                _log.warning("The bots at a table of %s have stopped:\n%s", self.hosted.rules.name, cause)
                # A fault's words may name a bot's cards.
                self.trouble = ("The bots have stopped. The server's window says why.",)
                self._bots_done_at = version
                self.wake()

    async def _one_move(self, version: int) -> bool:
        """Whether a bot had a move. If a person moves while it thinks, it starts again."""

        def play_at_once() -> bots.BotTurn | None:
            if (turn := bots.next_move(self.hosted)) and not turn.needs_search:
                self.hosted.play(turn.entry, self.journal, by_a_bot=True)
            return turn

        turn = await self.run(play_at_once)
        if turn and turn.needs_search:
            entry = await self._search_pool.call(bots.searched_move, turn.match, turn.bots) or turn.entry

            def play() -> None:
                if self.hosted.stored.version == version:
                    self.hosted.play(entry, self.journal, by_a_bot=True)

            await self.run(play)
        return turn is not None


class Tables:
    """All the tables in a folder. With `seed`, each table's first game has that seed."""

    def __init__(self, folder: Path, seed: int | None) -> None:
        self._folder, self._seed = folder, seed
        self._shared = Resources(bots.SearchPool(), Priority())
        self._open: dict[str, Table] = {}
        self._finding: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.closing, self.dealing = False, Bucket(limits.TABLES_A_SECOND, limits.TABLES_AT_ONCE)

    async def create(self, ruleset: Ruleset, seats: tuple[Seat, ...]) -> Table:
        """A new table, with a key for each person. Raises `RuleError` or `Refusal`."""
        seats = tuple(seat if seat.bot else seat._replace(key=secrets.token_urlsafe(16)) for seat in seats)
        journal = Journal(self._folder / (secrets.token_hex(8) + SUFFIX))

        def begin() -> HostedGame:
            if self.forget_the_old() >= limits.TABLES:
                raise Refusal(f"This server holds its limit of {limits.TABLES:,} tables. Remove some from its folder.")
            hosted = new_game(ruleset, seats, _seed(self._seed), 0)
            journal.begin(seats, [hosted.stored])
            return hosted

        return self._keep(Table(journal, await asyncio.to_thread(begin), None, self._shared))

    async def find(self, table_id: str, key: str) -> tuple[Table, int] | None:
        """The table and the seat of a link. Raises `RuleError` if it is right, but the game cannot be played out."""
        if not _ID.fullmatch(table_id):
            return None
        async with self._finding.setdefault(table_id, asyncio.Lock()):  # never two `Table`s for one file
            table = self._open.get(table_id)
            if table is None or not await table.is_current():
                table = await self._read(Journal(self._folder / (table_id + SUFFIX)), key)
        if table is None:
            return None
        if (seat := _seat_with(key, table.hosted.seats)) is None:
            return None
        table.used = time.monotonic()
        table.start_bots()
        return table, seat

    def seed_after(self, table: Table) -> int | None:
        """The seed of a table's next game, if seeds are fixed."""
        return None if self._seed is None else table.hosted.stored.seed + 1

    def forget_the_old(self) -> int:
        """Remove the tables at which nobody has moved for the stated time, and count the rest."""
        count, oldest = 0, time.time() - limits.DAYS_KEPT * 24 * 60 * 60
        for path in self._folder.glob("*" + SUFFIX):
            with suppress(OSError):
                if _ID.fullmatch(path.stem) and path.stat().st_mtime < oldest:
                    path.unlink()
                else:
                    count += 1
        return count

    def close(self) -> None:
        """Answer those who wait, and stop the bots."""
        self.closing = True
        for table in self._open.values():
            table.stop_bots()
            table.wake()
        self._shared.search_pool.close()

    async def _read(self, journal: Journal, key: str) -> Table | None:
        if not journal.path.is_file():
            return None
        seats, games = await asyncio.to_thread(journal.read)
        if _seat_with(key, seats) is None:
            return None
        hosted = await asyncio.to_thread(lambda: HostedGame(load_merged(games[-1].rules, "rules"), seats, games[-1]))
        return self._keep(Table(journal, hosted, games[-2] if games[1:] else None, self._shared))

    def _keep(self, table: Table) -> Table:
        if stale := self._open.get(table.id):
            stale.stop_bots()
            stale.wake()
        self._open[table.id] = table
        idle = sorted((one for one in self._open.values() if one.is_idle), key=lambda one: one.used)
        for one in idle[: max(len(self._open) - limits.TABLES_IN_MEMORY, 0)]:
            del self._open[one.id]
        table.start_bots()
        return table


def _seat_with(key: str, seats: tuple[Seat, ...]) -> int | None:
    found = (n for n, seat in enumerate(seats) if seat.key and secrets.compare_digest(seat.key.encode(), key.encode()))
    return next(found, None)


def _seed(fixed: int | None) -> int:
    """All 64 bits, since whoever found the seed would know every hand."""
    return secrets.randbits(64) if fixed is None else fixed
