"""One frame as one person sees it, ready for the template. Cards come only from `display`, which keeps the secrets."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from machine.base.types import Type
from machine.language.check.rules import PLAYER
from machine.language.observation import phase_shown
from machine.play.display import COLUMN, SPREAD, STACK, TRICK, Area, Display, Fact, Piles, caption, display
from machine.play.observation import Shown, read
from machine.web.faces import faces_of
from machine.web.frames import BoardFrame
from machine.web.gestures import gestures_of
from machine.web.hosted_game import HostedGame
from machine.web.picking import Picking, Picks, Spot
from machine.web.words import words_for

_BACKS_DRAWN = 14


class Click(NamedTuple):
    """Something that can be clicked: whether it leads to a legal move, and whether it is chosen."""

    id: str
    legal: bool
    chosen: bool


class CardView(NamedTuple):
    """A card; with no `face`, its back. `key` lets the page follow it from frame to frame."""

    face: Markup | None = None
    name: str = ""
    key: str = ""
    click: Click | None = None
    caption: str = ""


_BACK = CardView()


class PileView(NamedTuple):
    """One pile, of `size` cards. `spaces` is how many empty places follow those that are drawn."""

    name: str
    size: int
    cards: tuple[CardView, ...]
    spaces: int
    click: Click | None

    @property
    def is_one_button(self) -> bool:
        """Whether it is clicked as a whole, having no card that can be."""
        return self.click is not None and not any(card.click for card in self.cards)


class GroupView(NamedTuple):
    """A pile or a row, under one caption."""

    label: str
    style: str
    is_row: bool
    width: int
    piles: tuple[PileView, ...]
    is_labelled: bool = False

    @property
    def caption(self) -> str:
        """The label, with the number of cards where they cannot be counted by eye."""
        if self.is_row or self.style in (COLUMN, TRICK):
            return self.label if self.style in (STACK, SPREAD) or self.is_labelled else ""
        (pile,) = self.piles
        is_counted = pile.size > (self.style == STACK) and (self.style == STACK or not pile.cards[-1].face)
        return f"{self.label}: {pile.size}" if is_counted and self.label else self.label


class AreaView(NamedTuple):
    """The middle of the table, or a player's place. `facts` has labels with their values."""

    groups: tuple[GroupView, ...]
    facts: tuple[tuple[str, Markup], ...]
    player: int | None = None
    name: str = ""
    tags: tuple[str, ...] = ()
    is_to_move: bool = False
    click: Click | None = None


class Scene:
    """One frame for one seat. With `picking`, the frame is the latest and can be clicked."""

    def __init__(self, hosted: HostedGame, seat: int, frame: BoardFrame, picking: Picking | None, picks: Picks) -> None:
        self._hosted, self._frame, self._rules, self._faces = hosted, frame, hosted.rules, faces_of(hosted.rules)
        self.state, self.player = frame.state, hosted.player_at(seat, frame.state)
        self._spots = picking.spots if picking else {}
        self._picks, self._marked = picks, picking.marked(picks) if picking else set()
        self._display: Display = (
            picking.display if picking else display(hosted.referee, frame.state, self.player, frame.shown_down)
        )
        seats = {one: hosted.seat_of(player, frame.state) for player, one in enumerate(frame.state.ids)}
        self._seats = {one: hosted.seats[seat] for one, seat in seats.items() if seat is not None}
        names = tuple((one, seat.name) for one, seat in self._seats.items())
        self.words = words_for(self._rules, tuple(frame.state.ids), names)
        self._keys: Counter[int] = Counter()

    @cached_property
    def to_move(self) -> list[int]:
        """Those whom the table waits for, as far as this person may know."""
        state, rules = self.state, self._rules
        phase = phase_shown(rules, state.phase, self.player == state.turn)
        if rules.phases[state.phase].ending or self._frame.summary or self._hosted.stored.ended or not state.ids:
            return []
        if state.asked and rules.phases[state.phase].at_once:
            return list(state.asked)
        return [state.turn] if any(command.by == PLAYER for command in rules.commands_in[phase]) else []

    def middle(self) -> AreaView:
        """What lies between the players. A card that a variable names lies there too."""
        area, named = self._display.table, list[GroupView]()
        for fact in area.facts:
            if fact.type is Type.CARD:
                card = self._card(Spot((), None, card=fact.value), is_a_spot=False)
                named.append(GroupView(fact.label, STACK, False, 0, (PileView(fact.label, 1, (card,), 0, None),)))
        facts = [self._fact(fact) for fact in area.facts if fact.type not in (Type.CARD, Type.PLAYER)]
        return AreaView((*self._groups(area, None), *named), tuple(facts))

    def seats(self) -> list[AreaView]:
        """The others, clockwise from this person's left, and then this person if they play."""
        count, first = len(self.state.ids), 0 if self.player is None else self.player + 1
        return [self._seat((first + step) % count) for step in range(count)]

    def log(self) -> list[tuple[Markup, bool]]:
        """The latest lines that this person may read, and whether each is of the last frame that had any."""
        readers = () if self.player is None else (self.state.ids[self.player],)
        lines = [
            (self.words.told(line, None if number else said.by), said.frame)
            for said in self._frame.log
            for number, line in enumerate(read(said.event, readers)[0])
            if line.strip()
        ]
        return [(line, frame == lines[-1][1]) for line, frame in lines]

    def _seat(self, player: int) -> AreaView:
        area, state = self._display.seats[player], self.state
        seat, team = self._seats.get(state.ids[player]), self._rules.team_of(player, len(state.ids))
        tags = {
            "you": player == self.player,
            "bot": seat is not None and seat.bot,
            "partner": player != self.player and self.player in team,
            **{fact.label.lower(): True for fact in self._display.table.facts if fact[1:] == (Type.PLAYER, player)},
            "sitting out": player in state.sitting_out and player not in state.placings,
            **{f"place {place}": True for place, one in enumerate(state.placings, 1) if one == player},
            "winner": player in state.winners,
        }
        return AreaView(
            tuple(self._groups(area, player)),
            tuple(map(self._fact, area.facts)),
            player,
            self.words.name(state.ids[player]),
            tuple(tag for tag, holds in tags.items() if holds),
            player in self.to_move,
            self._click(Spot((), player)),
        )

    def _fact(self, fact: Fact) -> tuple[str, Markup]:
        return fact.label, Markup() if fact.type is Type.FLAG else self.words.value(fact.value, fact.type)

    def _groups(self, area: Area, owner: int | None) -> Iterator[GroupView]:
        for piles in area.piles:
            views = [self._pile(piles, Spot(piles.names, owner, n), cards) for n, cards in enumerate(piles.cards)]
            is_a_target = any(one.target == piles.names[0] for one in gestures_of(self._rules).values())
            has_a_place = owner is None and (is_a_target or piles.is_row or piles.names[0] in self._rules.layout.piles)
            is_labelled = piles.label != caption(piles.names[0])
            if any(view.size or view.click for view in views) or (has_a_place and views):
                yield GroupView(
                    piles.label, piles.style, piles.is_row, piles.width * piles.is_row, tuple(views), is_labelled
                )

    def _pile(self, piles: Piles, spot: Spot, cards: Shown) -> PileView:
        drawn = cards[-max(0 if piles.is_row else piles.width, 1) :] if piles.style == STACK else cards
        if not any(card is not None for card in drawn):
            drawn = drawn[:_BACKS_DRAWN]
        played_by = dict(self._frame.played_by).get(piles.names[0], ()) if spot.owner is None else ()
        views, copies = [], Counter[int]()
        for place, card in enumerate(drawn):
            view = _BACK
            if card is not None:
                view = self._card(spot._replace(card=card, nth=copies[card]))
                copies[card] += 1
            if len(played_by) == len(drawn) and (player := played_by[place]) is not None:
                view = view._replace(caption=self.words.name(self.state.ids[player]))
            views.append(view)
        spaces = max((0 if piles.is_row or piles.style == STACK else piles.width) - len(views), int(not views))
        label = piles.label or "Place"
        name = f"{label} {spot.at + 1}" if piles.is_row else label
        return PileView(name, len(cards), tuple(views), spaces, self._click(spot))

    def _card(self, spot: Spot, is_a_spot: bool = True) -> CardView:
        assert spot.card is not None
        self._keys[spot.card] += 1
        key = f"{self._rules.cards.names[spot.card]}/{self._keys[spot.card]}"
        click = self._click(spot) if is_a_spot else None
        return CardView(self._faces.face(spot.card), self._faces.name(spot.card), key, click)

    def _click(self, spot: Spot) -> Click | None:
        return Click(spot.id, spot in self._marked, spot in self._picks) if spot.id in self._spots else None
