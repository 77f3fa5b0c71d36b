"""What one seat may see of a position."""

from typing import Any

from machine.base import limits
from machine.base.types import Type, plain
from machine.language.check.rules import PLAYER, Rules, Store
from machine.play import turns
from machine.play.notation import write_move
from machine.play.referee import Referee
from machine.play.run import Run
from machine.play.scripted import moves_of
from machine.play.state import State


def to_move(referee: Referee, state: State) -> list[int]:
    """Those with the turn, and those who have a legal command that names its sender. Raises `RuleError`."""
    run, movers = Run(state, limits.LISTING_STEPS), []
    for player in turns.in_order_of_claim(state):
        commands = turns.commands_of(referee.rules, state, player)
        if any(command.by == PLAYER for command in commands) or moves_of(referee, run, player, commands, lambda _: 0):
            movers.append(player)
    return movers


def view(referee: Referee, state: State, player: int) -> dict[str, Any]:
    """Plain data, with `None` for hidden cards and no entry for a hidden variable."""
    rules, own = referee.rules, turns.as_played_by(referee.rules, state, player)
    moves, unlisted = referee.legality.moves(own, turns.commands_of(rules, state, player), player)
    shown = {
        "seat": player + 1,
        "phase": phase_seen(rules, state, player),
        "turn": state.turn + 1 if state.ids else None,
        "direction": state.direction,
        "players": state.ids[:],
        "winners": [winner + 1 for winner in state.winners],
        "piles": {name: _store(rules, state, name, player) for name in rules.piles},
        "variables": {
            name: _store(rules, state, name, player) for name, one in rules.variables.items() if one.seen_by != "nobody"
        },
        "moves": [write_move(rules, state, move) for move in moves],
    }
    teams = dict.fromkeys(rules.team_of(seat, len(state.ids)) for seat in range(len(state.ids)))
    only_in_some_games = {
        "teams": [[seat + 1 for seat in team] for team in teams] if len(teams) < len(state.ids) else [],
        "sitting_out": sorted(seat + 1 for seat in state.sitting_out),
        "placings": [seat + 1 for seat in state.placings],
        "asked": [seat + 1 for seat in state.asked],
        "unlisted": [
            {
                "begin": write_move(rules, state, begun),
                "cards": plain(cards, Type.CARDS, rules.cards),
                "min": rules.commands[begun.command].arguments[-1].fewest,
                "max": rules.commands[begun.command].arguments[-1].count,
            }
            for begun, cards in unlisted
        ],
    }
    return shown | {key: value for key, value in only_in_some_games.items() if value}


def phase_seen(rules: Rules, state: State, player: int) -> str:
    """The phase, as the player is told it."""
    # One who is asked only borrows the turn, and has no right to the secret that chose the phase.
    knows_the_phase = player == state.turn and not state.asked
    return state.phase if knows_the_phase else rules.phases[state.phase].seen_as or state.phase


def cards_seen(rules: Rules, state: State, player: int) -> set[int]:
    """The kinds of card that the player's view shows in any pile."""
    names: set[str | None] = set()
    pending = [_store(rules, state, name, player) for name in rules.piles]
    while pending:
        if isinstance(part := pending.pop(), dict) and "count" in part:
            names.update(part["cards"] or (), [part.get("top")])
        else:
            pending += part.values() if isinstance(part, dict) else part
    return {card for card, name in enumerate(rules.cards.names) if name in names}


def _store(rules: Rules, state: State, name: str, player: int) -> Any:
    """A pile, row or variable: the table's, or by seat. Partners each show what they share."""
    store, seats = rules.stores[name], len(state.ids)
    entries = state.section(store)[name]
    if not store.per_player:
        return _entry(rules, store, entries[0], is_own=False)
    by_seat = {}
    for seat in range(seats):
        holder = rules.holder(store, seat, seats)
        is_own = holder == rules.holder(store, player, seats)
        if name in rules.piles or sees(store.seen_by, is_own):
            by_seat[seat + 1] = _entry(rules, store, entries[holder], is_own)
    return by_seat


def _entry(rules: Rules, store: Store, entry: Any, is_own: bool) -> Any:
    def pile(cards: list[int]) -> dict[str, Any]:
        seen = plain(cards, Type.CARDS, rules.cards) if sees(store.seen_by, is_own) else None
        if store.top_seen_by == store.seen_by:
            return {"count": len(cards), "cards": seen}
        top = rules.cards.names[cards[-1]] if cards and sees(store.top_seen_by, is_own) else None
        return {"count": len(cards), "cards": seen, "top": top}

    if store.type is Type.ROW:
        return list(map(pile, entry))
    return pile(entry) if store.type is Type.PILE else plain(entry, store.type, rules.cards)


def sees(audience: str, is_own: bool) -> bool:
    """Whether a player is in a store's audience."""
    return audience == "everyone" or (audience == "owner" and is_own)
