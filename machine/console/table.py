"""A position as the people at the console may know it, while bots hold some of the seats."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from machine.check.rules import PLAYER, Command, Rules
from machine.check.secrecy import Secrecy
from machine.check.tree import Saying, walk
from machine.console.passages import STATUS, Passage, note
from machine.play.events import Event, Reply
from machine.play.legality import Move
from machine.play.notation import PastLimit, Unreadable
from machine.play.referee import Referee
from machine.play.state import State
from machine.play.view import sender

Bots = Mapping[int, str]
"""The strategy of each player who is a bot, or will be once seated."""


class Table(NamedTuple):
    """All that the console shows of a game passes through here, so a bot's secrets are kept in one place."""

    referee: Referee
    state: State
    bots: Bots

    @property
    def bots_turn(self) -> bool:
        """Whether the turn is a bot's."""
        return bool(self.state.ids) and self.state.turn in self.bots

    def after(self, state: State) -> Table:
        """The table once a command has led to `state`. When someone leaves, bots move up with their players."""
        old, new, bots = self.state.ids, state.ids, self.bots
        if bots and new[: len(old)] != old[: len(new)]:
            waiting = {player: strategy for player, strategy in bots.items() if player >= len(old)}
            staying = {old[player]: strategy for player, strategy in bots.items() if player < len(old)}
            bots = waiting | {player: staying[one] for player, one in enumerate(new) if one in staying}
        return Table(self.referee, state, bots)

    def commands(self) -> list[Command]:
        """The commands that the phase takes, less those that only a bot could send now."""
        return [command for command in self._taken() if command.by != PLAYER or not self.bots_turn]

    def moves(self) -> list[Move]:
        """The legal moves that are not a bot's. Raises `RuleError`."""
        rules = self.referee.rules
        return [move for move in self.referee.moves(self.state) if sender(rules, self.state, move) not in self.bots]

    def move_of(self, words: Sequence[str]) -> Move | None:
        """The move that `words` spell, if any."""
        with suppress(Unreadable, PastLimit):
            return self.referee.read(self.state, words)
        return None

    def objection(self, words: Sequence[str]) -> Passage:
        """The refusal of a command that is a bot's to send. The rules must not see it: their verdict would tell."""
        if not self.bots or not words:
            return ()
        player: int | None = None
        if any(command.by == PLAYER and command.name.casefold() == words[0].casefold() for command in self._taken()):
            player = self.state.turn if self.state.ids else None
        elif move := self.move_of(words):
            player = sender(self.referee.rules, self.state, move)
        if player is None or player not in self.bots:
            return ()
        return note(f"Player {self.state.ids[player]} is a bot, and makes its own moves. Type 'moves' to see yours.")

    def divide(self, reply: Reply) -> tuple[Passage, Passage]:
        """What people read of the reply that left this table: what was said, and the status that ends it."""
        events = reply.events
        end = len(events) - bool(self.referee.rules.phases[self.state.phase].prompt)
        if not reply.accepted and events and self._gives_away(events[0]):
            return note("That is not allowed now."), self._as_status(events[end:])
        return tuple(map(self._as_seen, events[:end])), self._as_status(events[end:])

    def status(self) -> Passage:
        """The phase's prompt, as people read it."""
        return self._as_status(self.referee.prompt(self.state))

    def _taken(self) -> list[Command]:
        rules = self.referee.rules
        return [command for name, command in rules.commands.items() if self.state.phase in rules.routes[name]]

    def _as_status(self, prompt: Passage) -> Passage:
        return tuple(replace(self._as_seen(event), name=STATUS) for event in prompt if not self._gives_away(event))

    def _as_seen(self, event: Event) -> Event:
        if event.audience is not None and event.audience - 1 in self.bots:
            return Event(event.name, {}, event.others, event.audience)
        return event

    def _gives_away(self, event: Event) -> bool:
        """Whether a prompt or refusal with no `to`, written for people who share a screen, would show a bot's hand."""
        return event.audience is None and self.bots_turn and _reads_secrets(self.referee.rules, event.name)


def _reads_secrets(rules: Rules, name: str) -> bool:
    secrecy, pending, reached = Secrecy(rules), [name] if name in rules.messages else [], {name}
    while pending:
        message = rules.messages[pending.pop()]
        if secrecy.hidden_in(message, frozenset()):
            return True
        quoted = {node.message for node in walk(message) if isinstance(node, Saying)} - reached
        reached |= quoted
        pending += quoted
    return False
