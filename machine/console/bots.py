"""The bots' share of a reply: their moves one by one, each put down to its player."""

import re
from collections.abc import Iterator
from time import thread_time
from typing import NamedTuple

from machine.base import limits
from machine.base.faults import RuleError
from machine.base.types import Type
from machine.console.passages import Passage, lines_of, note
from machine.console.table import Table
from machine.play.notation import write_move
from machine.session.choosing import choose
from machine.session.log import Log

THINKING_SECONDS = 20
"""Processor time for the bots' answer to one command. Costly rules would take hours to reach the limit of moves."""


class BotMove(NamedTuple):
    """One move: its command, which people never see, what they do see, and the table and status that it leaves."""

    line: str
    said: Passage
    table: Table
    status: Passage


class Halted(Exception):
    """The bots cannot go on. `said` tells why."""

    def __init__(self, said: Passage) -> None:
        self.said = said


def bot_moves(table: Table, status: Passage, log: Log) -> Iterator[BotMove]:
    """Play until no bot has a move. `status` and `log` are the table's. Raises `Halted`."""
    referee, last_heading = table.referee, None
    deadline, made = thread_time() + THINKING_SECONDS, 0
    resting: set[int] = set()
    while True:
        seated = enumerate(table.state.ids)
        awake = {player: table.bots[one] for player, one in seated if one in table.bots and player not in resting}
        try:
            choice = choose(referee, log, table.state, awake)
        except RuleError as fault:
            raise Halted(note(*str(fault).split("\n"), "The rules failed there, so the bots have stopped.")) from None
        if choice is None:
            return
        if made == limits.BOT_MOVES or thread_time() > deadline:
            limit = f"{made:,} moves" if made == limits.BOT_MOVES else f"{THINKING_SECONDS} seconds"
            raise Halted(note(f"The bots have stopped at their limit of {limit}, with the game unfinished. Try undo."))
        state, reply = referee.play(choice.state, choice.move)
        if not reply.accepted:
            raise Halted((*table.divide(reply)[0], *note("The bots have stopped.")))
        if referee.rules.commands[choice.move.command].open_ended and state == choice.state:
            resting.add(choice.player)  # it has placed its bet, and would place the same one for ever
            continue
        after = table.after(state)
        said, next_status = after.divide(reply, table.state.ids)
        heading = _heading(table, choice.player, status, said)
        if (choice.player, heading) != last_heading:
            said = (*note(*heading), *said)
        last_heading = choice.player, heading
        line = write_move(referee.rules, table.state, choice.move)
        log = log.after(None, line)
        yield BotMove(line, said, after, next_status)
        table, status, resting, made = after, next_status, set(), made + 1


def _heading(table: Table, player: int, status: Passage, said: Passage) -> tuple[str, ...]:
    """Who is moving: in the game's words if it has some, and not at all if the move itself says."""
    if status and status[0].audience == player + 1 and status[0].lines:
        return status[0].lines
    state, variables = table.state, table.referee.rules.variables
    names = [
        state.variables[name][player]
        for name, store in variables.items()
        if store.type is Type.TEXT and store.per_player and store.seen_by == "everyone"
    ]
    opening = "".join(lines_of([said])[:1])
    if any(name and re.search(rf"(?<!\w){re.escape(name)}(?!-?\w)", opening) for name in (state.ids[player], *names)):
        return ()
    return (f"Player {state.ids[player]} moves.",)
