"""The table in lines of text: all of it for `table`, and at a glance above a terminal's status."""

import re
from collections.abc import Iterator, Sequence

from machine.base.types import Type, written
from machine.console.spoken import suit_name
from machine.console.table import Table
from machine.play.display import COLUMN, FAN, STACK, Area, Display, Fact, Piles, display
from machine.play.observation import Shown

_FACE_DOWN, _EMPTY = "??", "--"
_WIDTH = 80


def viewer_of(table: Table) -> int | None:
    """Whose eyes the console has: the person whose turn it is, or else the only person at the table."""
    people = [player for player in range(len(table.state.ids)) if not table.is_bot(player)]
    if table.state.turn in people:
        return table.state.turn
    return people[0] if len(people) == 1 else None


def table_lines(table: Table) -> list[str]:
    """All that the viewer may see."""
    if not table.state.ids:
        return ["Nobody is at the table yet."]
    shown = _seen(table)
    lines = [*_filled([_fact(table, fact) for fact in shown.table.facts], _WIDTH), *_area(table, shown.table)]
    names = [_who(table, player) for player in range(len(shown.seats))]
    for name, area in zip(names, shown.seats, strict=True):
        closed = [one for one in area.piles if one is _hand(area) and set(one.cards[0]) == {None}]
        about = [*(_cards(len(one.cards[0])) for one in closed), *(_fact(table, fact) for fact in area.facts)]
        piles = list(_area(table, area._replace(piles=tuple(one for one in area.piles if one not in closed))))
        if about or piles or len(names) > 1:
            first, *more = _filled([name, *about], _WIDTH - 2)
            lines += [first, *(f"  {line}" for line in (*more, *piles))]
    return lines


def glance(table: Table, width: int) -> list[str]:
    """What a game's own status may leave out: the stock, and a column for each player's cards and scores."""
    shown, viewer = _seen(table), viewer_of(table)
    stocks = [
        f"{one.label}: {_cards(len(one.cards[0]))}"
        for one in shown.table.piles
        if not one.is_row and one.style == STACK and None in one.cards[0]
    ]
    lines = list(_filled([*stocks, *(_fact(table, fact) for fact in shown.table.facts)], width))
    rows: dict[str, dict[int, str]] = {}
    for player, area in enumerate(shown.seats):
        if (hand := _hand(area)) and len(shown.seats) > 1:
            rows.setdefault("Cards", {})[player] = str(len(hand.cards[0]))
        for fact in area.facts:
            rows.setdefault(fact.label, {})[player] = _value(table, fact)
    if set(rows.get("Cards", {}).values()) == {"0"}:
        del rows["Cards"]
    names = {player: f"{one} (you)" if player == viewer else one for player, one in enumerate(table.state.ids)}
    return lines + list(_grid({"Player": names} | rows, width) if rows else ())


def with_hand_sorted(table: Table, status: Sequence[str]) -> list[str]:
    """The lines of a status, with the viewer's cards put in order. A hand that it does not show is added."""
    viewer, lines = viewer_of(table), list(status)
    area = Area((), ()) if viewer is None else _seen(table).seats[viewer]
    for fan in area.piles:
        if fan.style != FAN or fan.is_row or not fan.cards[0] or None in fan.cards[0]:
            continue
        hand = _spread(table, fan.cards[0])
        card = f"(?:{'|'.join(map(re.escape, hand.split()))})(?![\\w-])"
        runs = re.compile(rf"(?<![\w-]){card}(?: {card})*")
        found = ((at, run) for at, line in enumerate(lines) for run in runs.finditer(line))
        at, run = next(((at, run) for at, run in found if sorted(run[0].split()) == sorted(hand.split())), (0, None))
        if run:
            lines[at] = lines[at][: run.start()] + hand + lines[at][run.end() :]
        elif fan is _hand(area):
            lines.insert(0, f"Your cards are {hand}")
    return lines


def in_hand_order(table: Table, cards: Sequence[int]) -> list[int]:
    """`cards` as the viewer's hand shows them, and after those any that lie elsewhere."""
    viewer = viewer_of(table)
    hand = None if viewer is None else _hand(_seen(table).seats[viewer])
    order = {card: place for place, card in enumerate(hand.cards[0] if hand else ())}
    return sorted(cards, key=lambda card: (order.get(card, len(order) * 2), card))


def _seen(table: Table) -> Display:
    return display(table.referee, table.state, viewer_of(table))


def _hand(area: Area) -> Piles | None:
    """A player's first fan, or failing that a stack which lies face down."""
    single = [one for one in area.piles if not one.is_row]
    hands = [one for one in single if one.style == FAN] + [one for one in single if None in one.cards[0]]
    return hands[0] if hands else None


def _who(table: Table, player: int) -> str:
    state, rules = table.state, table.referee.rules
    name, partners = state.ids[player], [one for one in rules.team_of(player, len(state.ids)) if one != player]
    is_on = rules.phases[state.phase].prompt is not None and not rules.phases[state.phase].ending
    notes = {
        "you": player == viewer_of(table),
        "bot": name in table.bots,
        f"partner of {' and '.join(state.ids[one] for one in partners)}": bool(partners),
        "to move": is_on and player == state.turn and len(state.ids) > 1,
        "sitting out": player in state.sitting_out,
        "won": player in state.winners,
    }
    said = ", ".join(note for note, holds in notes.items() if holds)
    return f"Player {name} ({said})" if said else f"Player {name}"


def _area(table: Table, area: Area) -> Iterator[str]:
    for piles in area.piles:
        label = piles.label or "Places"
        if not piles.is_row:
            if (cards := piles.cards[0]) or piles.width:
                yield f"{label}: {_pile(table, piles, cards)}"
        elif piles.style == STACK:
            tops = [f"{place}: {_spread(table, cards[-1:]) or _EMPTY}" for place, cards in enumerate(piles.cards, 1)]
            size, across = max(map(len, tops), default=0), piles.width or len(tops) or 1
            for first in range(0, len(tops), across):
                lead = " " * len(label) if first else label
                yield f"{lead} {'  '.join(top.ljust(size) for top in tops[first : first + across])}".rstrip()
        else:
            for place, cards in enumerate(piles.cards, 1):
                if cards or piles.style == COLUMN:
                    yield f"{label} {place}: {_spread(table, cards) or _EMPTY}"


def _pile(table: Table, piles: Piles, cards: Shown) -> str:
    if set(cards) == {None} and (piles.style in (STACK, FAN)):
        return _cards(len(cards))
    if piles.style == STACK and len(cards) > 1:
        return f"{_spread(table, cards[-1:])} on top of {len(cards) - 1} more"
    return " ".join([_spread(table, cards), *[_EMPTY] * (piles.width - len(cards))]).strip()


def _spread(table: Table, cards: Shown) -> str:
    return " ".join(_FACE_DOWN if card is None else table.referee.rules.cards.names[card] for card in cards)


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def _fact(table: Table, fact: Fact) -> str:
    return fact.label if fact.type is Type.FLAG else f"{fact.label}: {_value(table, fact)}"


def _value(table: Table, fact: Fact) -> str:
    cards = table.referee.rules.cards
    if fact.type is Type.SUIT:
        return suit_name(cards, fact.value)
    text = written(fact.value, fact.type, cards, table.state.ids)
    return {Type.PLAYER: f"Player {text}", Type.FLAG: "yes"}.get(fact.type, text)


def _filled(items: Sequence[str], width: int) -> Iterator[str]:
    """As many items to a line as fit."""
    line = ""
    for item in items:
        if line and len(f"{line}   {item}") > width:
            yield line
            line = ""
        line = f"{line}   {item}" if line else item
    if line:
        yield line


def _grid(rows: dict[str, dict[int, str]], width: int) -> Iterator[str]:
    """A column for each player of the first row, in as many blocks as the width calls for."""
    margin = max(map(len, rows))
    block = labels = [label.ljust(margin) for label in rows]
    for player in next(iter(rows.values())):
        cells = [row.get(player, "-") for row in rows.values()]
        size = max(3, *map(len, cells)) + 2
        if block is not labels and len(block[0]) + size > width:
            yield from block
            block = labels
        block = [line + cell.rjust(size) for line, cell in zip(block, cells, strict=True)]
    yield from block
