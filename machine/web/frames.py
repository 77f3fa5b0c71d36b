"""The frames that a move gives. A trick is won and gone within one command, yet people have to see it whole."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from machine.base.types import Type
from machine.language.check.rules import PLAYER, Rules
from machine.language.check.tree import Statement
from machine.play.display import TRICK
from machine.play.events import Event
from machine.play.observation import observe, read
from machine.play.run import Run
from machine.play.state import State
from machine.play.statements import Statements

FRAMES_A_VERSION = 100
"""The last frame of a table's version 7 has the number 700, and any before it have numbers from 601."""
_MOST_SNAPSHOTS = 40
_LINES_KEPT = 60


class Snapshot(NamedTuple):
    """The position when `said` events had been said. One that `ends_a_hand` is from just before `new_hand()`."""

    said: int
    state: State
    ends_a_hand: bool


class Announcement(NamedTuple):
    """One message, first shown in the frame with that number.

    The first of a move that took or gave up cards has its mover's id as `by`, since the words may not say who it was.
    """

    frame: int
    event: Event
    by: str | None = None


class BoardFrame(NamedTuple):
    """One picture of the table. `played_by` has, for each card of each trick, the player who put it there.

    A `summary` is the end of a hand, with its count. `shown_down` has the hidden piles whose cards were just announced.
    """

    number: int
    state: State
    mover: int | None = None
    log: tuple[Announcement, ...] = ()
    played_by: tuple[tuple[str, tuple[int | None, ...]], ...] = ()
    summary: bool = False
    shown_down: frozenset[tuple[str, int]] = frozenset()


class SnapshotRecorder(Statements):
    """The effects, taking a snapshot before they change what has just been announced."""

    _snapshots: list[Snapshot] | None = None

    @contextmanager
    def recording(self) -> Iterator[list[Snapshot]]:
        """The snapshots of the move that is made in the block. Outside one, none is taken."""
        self._snapshots = []
        try:
            yield self._snapshots
        finally:
            self._snapshots = None

    def of(self, statement: Statement) -> Callable[..., None]:
        """The method for `statement`."""
        act, ends_a_hand = super().of(statement), statement is Statement.NEW_HAND

        def recorded(run: Run, *operands: object) -> None:
            if (taken := self._snapshots) is not None and len(taken) < _MOST_SNAPSHOTS * (1 + ends_a_hand):
                # A message that only one seat reads gets no snapshot, since the others would notice the pause.
                unseen = run.events[taken[-1].said if taken and not ends_a_hand else 0 :]
                if any(read(event, ())[0] for event in unseen):
                    taken.append(Snapshot(len(run.events), run.state.copy(), ends_a_hand))
            act(run, *operands)

        return recorded


def frames_of(
    rules: Rules,
    last: BoardFrame,
    mover: int | None,
    after: State,
    events: Sequence[Event],
    snapshots: Iterable[Snapshot],
) -> list[BoardFrame]:
    """The frames that follow `last` for one move, of which the final one shows `after`."""
    before, frames, told = last.state, [last], 0
    said = [Announcement(0, event) for event in events]
    if said and mover is not None and before.ids == after.ids != [before.ids[mover]]:
        held = [name for name in before.piles if rules.piles[name].per == PLAYER]
        if any(len(before.piles[name][mover]) != len(after.piles[name][mover]) for name in held):
            said[0] = said[0]._replace(by=before.ids[mover])

    def add(number: int, state: State, count: int, summary: bool = False) -> None:
        news = (one._replace(frame=number) for one in said[told:count] if one.event.lines or one.event.others)
        log, played_by = (*frames[-1].log, *news)[-_LINES_KEPT:], _credited(rules, frames[-1], state, mover)
        shown_down = _shown_down(rules, state, events[:count]) if summary or rules.phases[state.phase].ending else ()
        frames.append(BoardFrame(number, state, mover, log, played_by, summary, frozenset(shown_down)))

    def public_piles(state: State) -> object:
        return observe(rules, state, None).piles

    for _, group in groupby(snapshots, key=lambda snapshot: public_piles(snapshot.state)):
        alike = list(group)
        count, then, ends_a_hand = next((one for one in alike if one.ends_a_hand), alike[-1])
        # Until the hand is counted, a variable may hold anything in the middle of a move.
        state = replace(before, piles=then.piles, rows=then.rows, variables=(then if ends_a_hand else before).variables)
        if then.ids == before.ids == after.ids:
            is_new = public_piles(state) not in (public_piles(frames[-1].state), public_piles(after))
            if (is_new or ends_a_hand) and _keeps_secrets(rules, state, (before, after), events):
                add(frames[-1].number + 1, state, count, ends_a_hand)
                told = count
    add(last.number + FRAMES_A_VERSION, after, len(said))
    return frames[1:]


def _shown_down(rules: Rules, state: State, events: Sequence[Event]) -> Iterator[tuple[str, int]]:
    """The piles of a finished hand whose cards one message has all shown to everyone, as at a showdown."""
    shown = [Counter(_cards_read(event, ())) for event in events]
    for name, owned in state.piles.items():
        for holder, cards in enumerate(owned if rules.piles[name].lasts == "hand" else ()):
            if cards and any(Counter(cards) <= one for one in shown):
                yield name, holder


def _cards_read(event: Event, readers: Collection[str]) -> Iterator[int]:
    for kind, value in read(event, readers)[1]:
        if kind in (Type.CARD, Type.CARDS):
            yield from (value,) if kind is Type.CARD else value


def _keeps_secrets(rules: Rules, state: State, ends: Sequence[State], events: Sequence[Event]) -> bool:
    """Whether each player knows the cards that `state` shows them anyway. Rules may pass one through an open pile."""
    for player, player_id in enumerate(state.ids):
        known = [observe(rules, end, player).cards() for end in ends]
        known += [_cards_read(event, (player_id,)) for event in events]
        if set(observe(rules, state, player).cards()).difference(*known):
            return False
    return True


def _credited(
    rules: Rules, last: BoardFrame, state: State, mover: int | None
) -> tuple[tuple[str, tuple[int | None, ...]], ...]:
    earlier, found = dict(last.played_by), []
    for name, hint in rules.layout.piles.items():
        if hint.style == TRICK and rules.piles[name].type is Type.PILE and not rules.piles[name].per_player:
            old, new = last.state.piles[name][0], state.piles[name][0]
            kept = earlier.get(name, (None,) * len(old)) if new[: len(old)] == old else ()
            found.append((name, (*kept, *[mover] * (len(new) - len(kept)))))
    return tuple(found)
