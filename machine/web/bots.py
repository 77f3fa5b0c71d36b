"""The bots' moves. Search runs in processes of its own, so that its thinking holds up no other table."""

import asyncio
import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from machine.base import rng
from machine.base.workers import Workers
from machine.bots import search
from machine.play import scripted, turns
from machine.play.notation import write_move
from machine.session.match import Match, game_of, referee_of, state_of
from machine.web import limits
from machine.web.journal import Sent
from machine.web.sitting import Sitting


class Question(NamedTuple):
    """What `Match.best_move` is asked."""

    match: Match
    player: int
    playouts: int
    seed: int


class Plan(NamedTuple):
    """A bot's next move. If it has to `search` first, that is the move to fall back on."""

    sent: Sent
    search: Question | None


class Thinkers:
    """The processes. Each starts when it is first needed."""

    def __init__(self) -> None:
        self._workers = Workers(pickle.dumps(_best_move))
        self._threads = ThreadPoolExecutor(limits.THINKERS)

    async def best_move(self, asked: Question) -> str | None:
        """What search would send, if that player has a move. Raises `RuleError` or `WorkerLost`."""
        line: str | None = await asyncio.wrap_future(self._threads.submit(self._workers.call, *asked))
        return line

    def close(self) -> None:
        """End them all."""
        self._workers.close()
        self._threads.shutdown(wait=False, cancel_futures=True)


@cache
def can_search() -> bool:
    """Whether search can run on this machine."""
    return search.lack() is None


def question(sitting: Sitting, seat: int, playouts: int) -> Question | None:
    """What to ask search for that seat, if it is in the game."""
    player = sitting.player_at(seat)
    return None if player is None else Question(sitting.match, player, playouts, _seed(sitting))


def _seed(sitting: Sitting) -> int:
    """The bots' luck for the next move. It follows from the record, so a restart or an undo changes no choice."""
    return rng.draw((rng.generators(sitting.record.seed)[1] + len(sitting.record.moves)) & rng.MASK)[1]


def next_move(sitting: Sitting) -> Plan | None:
    """What some bot would do now. Raises `RuleError`."""
    rules, referee = sitting.rules, sitting.referee
    players = ((sitting.player_at(number), seat.bot) for number, seat in enumerate(sitting.seats) if seat.bot)
    strategies = {player: bot for player, bot in players if player is not None and not sitting.record.ended}
    playouts = {player: scripted.playouts_of(rules, bot) for player, bot in strategies.items()}
    awake = {player: rules.simulation.playouts if playouts[player] else bot for player, bot in strategies.items()}
    while awake and (choice := scripted.choose(referee, replace(sitting.state, bot_rng=_seed(sitting)), awake)):
        if (
            rules.commands[choice.move.command].open_ended
            and referee.play(choice.state, choice.move)[0] == choice.state
        ):
            del awake[choice.player]  # it has placed its bet, and would place the same one for ever
            continue
        sent = Sent(choice.player, write_move(rules, sitting.state, choice.move))
        count = playouts[choice.player] if can_search() else None
        return Plan(sent, Question(sitting.match, choice.player, count, _seed(sitting)) if count else None)
    return None


def scripted_hint(asked: Question) -> str | None:
    """What the game's own bot would send, for a server without search. Raises `RuleError`."""
    referee = referee_of(game_of(asked.match))
    state = turns.as_played_by(referee.rules, state_of(asked.match), asked.player)
    moves = scripted.ranked(referee, state, asked.player, referee.rules.simulation.bots, asked.seed)
    return write_move(referee.rules, state, moves[0]) if moves else None


def _best_move(match: Match, player: int, playouts: int, seed: int) -> str | None:
    _give_way()
    try:
        return match.best_move(player + 1, playouts, seed)
    except ValueError:
        return None


@cache
def _give_way() -> None:
    """On a machine with few cores, people's moves come first."""
    if sys.platform != "win32":
        os.nice(10)
