"""How a bot chooses: the legal move that its strategy scores best, with ties drawn at random."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from machine.base.types import Type
from machine.check.rules import PLAYER, TABLE, Argument, Command
from machine.check.tree import Constant
from machine.play import luck
from machine.play.legality import Move
from machine.play.referee import Referee
from machine.play.run import Run
from machine.play.state import State


class Choice(NamedTuple):
    """A bot's move, to be played on `state`, in which the bots' random stream has moved on."""

    player: int
    move: Move
    state: State


def choose(referee: Referee, state: State, strategies: Mapping[int, str]) -> Choice | None:
    """The next move of the bots, given by player: the current player's if they have one, else the lowest seat's.

    `None` if the game is over or no bot has a move. Raises `RuleError`.
    """
    if referee.rules.phases[state.phase].ending:
        return None
    run = Run(state)  # one limit of steps for the whole choice
    for player in dict.fromkeys((state.turn, *range(len(state.ids)))):
        if player in strategies and player < len(state.ids):
            moves = _moves(referee, run, player, open_ended=False) or _moves(referee, run, player, open_ended=True)
            if moves:
                run.state = replace(state, turn=player)
                best = _best(referee, run, moves, strategies[player])
                stream, drawn = luck.below(state.bot_stream, len(best))
                return Choice(player, best[drawn], replace(state, bot_stream=stream))
    return None


def _moves(referee: Referee, run: Run, player: int, open_ended: bool) -> list[Move]:
    """A player's moves with every argument given: by command, then by value, so that no pile's order matters."""
    rules, state, moves = referee.rules, run.state, []
    for command in rules.commands.values():
        theirs = command.by != TABLE and (command.by != PLAYER or player == state.turn)
        if theirs and command.open_ended == open_ended and state.phase in rules.routes[command.name]:
            moves += sorted(referee.legality.forms(command, _arguments(command, player), run))
    return moves


@lru_cache(maxsize=4096)
def _arguments(command: Command, player: int) -> tuple[Argument, ...]:
    """The command's arguments, with `player` as the only choice for one that names who sends it."""
    themselves = Constant(Type.PLAYERS, command.at, command.by, (player,))
    return tuple(
        replace(argument, choices=themselves) if argument.name == command.by else argument
        for argument in command.arguments
    )


def _best(referee: Referee, run: Run, moves: list[Move], strategy: str) -> list[Move]:
    scores = referee.rules.strategies[strategy]
    compiled = {command: referee.compiled(score) for command, score in scores.items()}
    scored = [
        (compiled[move.command](run, referee.legality.frame(move, run)) if move.command in scores else 0, move)
        for move in moves
    ]
    highest = max(points for points, _ in scored)
    return [move for points, move in scored if points == highest]
