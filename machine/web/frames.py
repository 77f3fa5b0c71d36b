"""The pictures that a move gives. A trick is won and gone within one command, yet people have to see it whole."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from machine.base.types import Type
from machine.language.check.rules import PLAYER, Rules
from machine.language.check.tree import Statement
from machine.play.display import TRICK
from machine.play.events import Event
from machine.play.observation import observe
from machine.play.run import Run
from machine.play.state import State
from machine.play.statements import Statements

FRAMES_A_VERSION = 100
"""The last frame of a table's version 7 has the number 700, and any before it have numbers from 601."""
_MOST_STILLS = 40
_LINES_KEPT = 60


class Still(NamedTuple):
    """The position when `said` events had been said. One that `ends_a_hand` is from just before `new_hand()`."""

    said: int
    state: State
    ends_a_hand: bool


class Said(NamedTuple):
    """One message, first shown in that frame. If it is `private`, all but the player `reader` read `others`.

    The first of a move that took or gave up cards has its mover as `by`, since the words may not say who it was.
    """

    frame: int
    lines: tuple[str, ...]
    private: bool
    reader: str | None
    others: tuple[str, ...]
    by: str | None = None

    def read_by(self, player_id: str | None) -> tuple[str, ...]:
        """The lines for that player, or for one who only watches."""
        return self.lines if not self.private or (player_id and player_id == self.reader) else self.others


class Frame(NamedTuple):
    """One picture. `played_by` has, for each card of each trick, the player who put it there.

    A `summary` is the end of a hand, with its count. `shown_down` has the hidden piles whose cards were just announced.
    """

    number: int
    state: State
    mover: int | None = None
    log: tuple[Said, ...] = ()
    played_by: tuple[tuple[str, tuple[int | None, ...]], ...] = ()
    summary: bool = False
    shown_down: frozenset[tuple[str, int]] = frozenset()


class Camera(Statements):
    """Verbs that take a still before they change what has just been announced, while `stills` is a list."""

    stills: list[Still] | None = None

    def of(self, statement: Statement) -> Callable[..., None]:
        """The method for `statement`."""
        act, ends_a_hand = super().of(statement), statement is Statement.NEW_HAND

        def filmed(run: Run, *operands: object) -> None:
            if (stills := self.stills) is not None and len(stills) < _MOST_STILLS * (1 + ends_a_hand):
                # A message that only one seat reads gets no still, since the others would notice the pause.
                unseen = run.events[stills[-1].said if stills and not ends_a_hand else 0 :]
                if any(event.others if event.audience else event.lines for event in unseen):
                    stills.append(Still(len(run.events), run.state.copy(), ends_a_hand))
            act(run, *operands)

        return filmed


def frames_of(
    rules: Rules, last: Frame, mover: int | None, after: State, events: Sequence[Event], stills: Iterable[Still]
) -> list[Frame]:
    """The frames that follow `last` for one move, of which the final one shows `after`."""
    before, frames, told = last.state, [last], 0
    said = [_said(event, before, after) for event in events]
    if said and mover is not None and before.ids == after.ids != [before.ids[mover]]:
        held = [name for name in before.piles if rules.piles[name].per == PLAYER]
        if any(len(before.piles[name][mover]) != len(after.piles[name][mover]) for name in held):
            said[0] = said[0]._replace(by=before.ids[mover])

    def add(number: int, state: State, count: int, summary: bool = False) -> None:
        news = (one._replace(frame=number) for one in said[told:count] if one.lines or one.others)
        log, played_by = (*frames[-1].log, *news)[-_LINES_KEPT:], _credited(rules, frames[-1], state, mover)
        shown_down = _shown_down(rules, state, said[:count]) if summary or rules.phases[state.phase].ending else ()
        frames.append(Frame(number, state, mover, log, played_by, summary, frozenset(shown_down)))

    for _, group in groupby(stills, key=lambda still: _in_public(rules, still.state)):
        alike = list(group)
        still = next((one for one in alike if one.ends_a_hand), alike[-1])
        # Until the hand is counted, a variable may hold anything in the middle of a move.
        variables = (still.state if still.ends_a_hand else before).variables
        state = replace(before, piles=still.state.piles, rows=still.state.rows, variables=variables)
        if still.state.ids == before.ids == after.ids:
            is_new = _in_public(rules, state) not in (_in_public(rules, frames[-1].state), _in_public(rules, after))
            if (is_new or still.ends_a_hand) and _keeps_secrets(rules, state, (before, after), said):
                add(frames[-1].number + 1, state, still.said, still.ends_a_hand)
                told = still.said
    add(last.number + FRAMES_A_VERSION, after, len(said))
    return frames[1:]


def _shown_down(rules: Rules, state: State, said: Sequence[Said]) -> Iterator[tuple[str, int]]:
    """The piles of a finished hand whose cards one public line has all named, as at a showdown."""
    lines = [_words_in(line) for one in said for line in one.read_by(None)]
    for name, owned in state.piles.items():
        for holder, cards in enumerate(owned if rules.piles[name].lasts == "hand" else ()):
            if cards and any({rules.cards.names[card] for card in cards} <= words for words in lines):
                yield name, holder


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"[\w-]+", text))


def _said(event: Event, before: State, after: State) -> Said:
    """An audience is a seat as it then was. If players changed seats during the move, nobody is taken for it."""
    shared = min(len(before.ids), len(after.ids))
    ids = max(before.ids, after.ids, key=len) if before.ids[:shared] == after.ids[:shared] else []
    reader = ids[event.audience - 1] if event.audience and event.audience <= len(ids) else None
    return Said(0, event.lines, event.audience is not None, reader, event.others)


def _in_public(rules: Rules, state: State) -> list[object]:
    """What everyone sees of the piles."""

    def seen(name: str, cards: list[int]) -> object:
        store = rules.piles[name]
        return cards if store.seen_by == "everyone" else (len(cards), store.top_seen_by == "everyone" and cards[-1:])

    piles = [seen(name, cards) for name, owned in state.piles.items() for cards in owned]
    return [*piles, *([seen(name, cards) for cards in row] for name, owned in state.rows.items() for row in owned)]


def _keeps_secrets(rules: Rules, still: State, ends: Iterable[State], said: Sequence[Said]) -> bool:
    """Whether each player knows the cards that it shows them anyway. Rules may pass a card through an open pile."""
    for player, player_id in enumerate(still.ids):
        unknown = set(observe(rules, still, player).cards()).difference(
            *(observe(rules, end, player).cards() for end in ends)
        )
        words = _words_in(" ".join(line for one in said for line in one.read_by(player_id)))
        if any(rules.cards.names[card] not in words for card in unknown):
            return False
    return True


def _credited(
    rules: Rules, last: Frame, state: State, mover: int | None
) -> tuple[tuple[str, tuple[int | None, ...]], ...]:
    earlier, found = dict(last.played_by), []
    for name, hint in rules.layout.piles.items():
        if hint.style == TRICK and rules.piles[name].type is Type.PILE and not rules.piles[name].per_player:
            old, new = last.state.piles[name][0], state.piles[name][0]
            kept = earlier.get(name, (None,) * len(old)) if new[: len(old)] == old else ()
            found.append((name, (*kept, *[mover] * (len(new) - len(kept)))))
    return tuple(found)
