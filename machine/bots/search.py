"""The strategy `search`, which every game has. It needs the native engine, and imports it at the first decision."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from machine.base import rng
from machine.base.faults import error
from machine.base.shell import install_command
from machine.language.check.rules import Rules
from machine.native.availability import obstacle
from machine.play import scripted, turns
from machine.play.legality import Move
from machine.play.notation import PastLimit, Unreadable, read_move, split, write_move
from machine.play.opening import closing_for_bots
from machine.play.past import Ply, ply_of
from machine.play.referee import Referee
from machine.play.scripted import Choice
from machine.play.state import State
from machine.session.log import Memory

if TYPE_CHECKING:
    from machine.native.search import Search


def choose(referee: Referee, past: Sequence[Ply], state: State, strategies: Mapping[int, str]) -> Choice | None:
    """As `bots.choose`, where some of the bots may search, and remember the `past`. Raises `RuleError`."""
    rules = referee.rules
    searching = {player: count for player, name in strategies.items() if (count := scripted.playouts_of(rules, name))}
    choice = scripted.choose(referee, state, {**strategies, **dict.fromkeys(searching, rules.simulation.playouts)})
    if choice is None or choice.player not in searching:
        return choice
    seed = rng.draw(state.bot_rng)[1]
    return choice._replace(
        move=best_move(referee, past, state, choice.player, searching[choice.player], seed) or choice.move
    )


def best_move(
    referee: Referee, past: Sequence[Ply], state: State, player: int, playouts: int, seed: int
) -> Move | None:
    """The move that does best in that many playouts; or `None`, if `player` has none. Raises `RuleError`."""
    rules = referee.rules
    moves = scripted.ranked(referee, state, player, rules.simulation.playouts, seed)
    if len(moves) < 2:
        return next(iter(moves), None)
    options = [ply_of(referee, state, move) for move in moves]
    return _search(rules, len(state.ids)).best(past, options, _closing(referee, state), playouts, seed).move


def best_line(referee: Referee, memory: Memory, state: State, player: int, playouts: int, seed: int) -> str | None:
    """`best_move` for a match with that memory, as it is typed. Raises `RuleError`."""
    from machine.session.recall import Recall

    state = turns.as_played_by(referee.rules, state, player)
    move = best_move(referee, [*Recall(referee, memory).plies], state, player, playouts, seed)
    return write_move(referee.rules, state, move) if move else None


def lack() -> str | None:
    """Why search cannot run here, if it cannot."""
    if (found := obstacle()) is None:
        return None
    if found.is_missing:
        return f"Search needs the extra `fast`. Get it with: {install_command('fast')}"
    return f"Search cannot run, since {found.reason}."


@lru_cache(maxsize=8)
def _search(rules: Rules, players: int) -> "Search":
    if problem := lack():
        raise error(rules.at, problem)
    from machine.native.search import Search

    return Search(rules, players)


def _closing(referee: Referee, state: State) -> list[Move]:
    """The table's commands that end a game, for a playout to send once no bot has a move."""
    rules, moves = referee.rules, []
    for line, _ in closing_for_bots(rules, len(state.ids)):
        with suppress(Unreadable, PastLimit):
            name, *words = split(line)
            moves.append(ply_of(referee, state, read_move(rules, state, rules.commands[name], words)).move)
    return moves
