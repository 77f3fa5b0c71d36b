"""How a bot chooses: the legal move that its strategy scores best, with ties drawn at random."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from machine.check.rules import PLAYER, TABLE
from machine.play import luck
from machine.play.legality import Move
from machine.play.referee import Referee
from machine.play.run import Run
from machine.play.state import State
from machine.play.view import sender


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
    for player in dict.fromkeys((state.turn, *range(len(state.ids)))):
        if player in strategies and player < len(state.ids):
            moves = _moves(referee, state, player, open_ended=False) or _moves(referee, state, player, open_ended=True)
            if moves:
                best = _best(referee, replace(state, turn=player), moves, strategies[player])
                stream, drawn = luck.below(state.bot_stream, len(best))
                return Choice(player, best[drawn], replace(state, bot_stream=stream))
    return None


def _moves(referee: Referee, state: State, player: int, open_ended: bool) -> list[Move]:
    """A player's moves with every argument given: by command, then by value, so that no pile's order matters."""
    rules, moves = referee.rules, []
    for command in rules.commands.values():
        theirs = command.by != TABLE and (command.by != PLAYER or player == state.turn)
        if theirs and command.open_ended == open_ended and state.phase in rules.routes[command.name]:
            forms = referee.legality.forms(command, command.arguments, Run(state))
            moves += sorted(move for move in forms if sender(rules, state, move) == player)
    return moves


def _best(referee: Referee, state: State, moves: list[Move], strategy: str) -> list[Move]:
    scores = referee.rules.strategies[strategy]

    def score(move: Move) -> int:
        if move.command not in scores:
            return 0
        return int(referee.value(state, scores[move.command], referee.legality.frame(move, Run(state))))

    scored = [(score(move), move) for move in moves]
    highest = max(points for points, _ in scored)
    return [move for points, move in scored if points == highest]
