"""One game at one table: its session, whose seat is whose, and its frames. It neither waits nor knows of requests."""

from collections import deque
from collections.abc import Sequence

from machine.base.faults import RuleError, error
from machine.language.check.rules import TABLE, Command
from machine.play import turns
from machine.play.events import FAULT, Event, Reply
from machine.play.legality import Move
from machine.play.notation import PastLimit, split
from machine.play.observation import WITHHELD, is_withheld, read
from machine.play.referee import Referee
from machine.play.state import State
from machine.session.log import Log, LogEntry
from machine.session.match import Game, Match, referee_of
from machine.session.session import Bots, Session
from machine.web import limits
from machine.web.frames import FRAMES_A_VERSION, BoardFrame, Snapshot, SnapshotRecorder, frames_of
from machine.web.journal import Journal, Seat, StoredGame, move_data

_FRAMES_KEPT = 200


class Refusal(Exception):
    """What was asked cannot be done, and nothing has changed. The arguments are lines for the person who asked."""


class HostedGame:
    """A stored game, played out. Seats count from 0. Raises `RuleError` if the rules do not accept its log."""

    def __init__(self, game: Game, seats: tuple[Seat, ...], stored: StoredGame) -> None:
        self.game, self.seats, self.rules, self.stored = game, seats, referee_of(game).rules, stored
        self._recorder = SnapshotRecorder(self.rules, None)
        self.referee = Referee(self.rules, statements=self._recorder)
        self._first_version = stored.version - stored.log.length
        self._ids: list[str] = []
        self._before_own_moves: list[tuple[BoardFrame, list[str]]] = []
        """For each of the session's checkpoints, the frame and `_ids` of then."""
        self._session, reply = Session.start(self.referee, stored.seed)
        state, said = self._session.state, self.referee.divide(self._session.state, reply)[0]
        blank = BoardFrame((self._first_version - 1) * FRAMES_A_VERSION, state)
        self.frames = deque(frames_of(self.rules, blank, None, state, said, ()), _FRAMES_KEPT)
        for entry in stored.log.entries:
            log = self._session.log
            if not (reply := self._session.send(entry.line, entry.player)).accepted:
                raise error(self.rules.at, f"the rules refuse `{entry.line}`: {' '.join(reply.lines)}")
            self._show(entry, reply, [], log)
        self._go_on_from(self.frames[-1], stored.version)

    @property
    def state(self) -> State:
        """The position that the latest frame shows."""
        return self.frames[-1].state

    @property
    def match(self) -> Match:
        """The position with its log, for search."""
        return Match(self.game, self.state, self.stored.log)

    @property
    def people(self) -> list[int]:
        """The seats that no bot holds."""
        return [number for number, seat in enumerate(self.seats) if not seat.bot]

    @property
    def bots(self) -> Bots:
        """The strategy of each bot that is in the game."""
        players = ((self.player_at(number), seat.bot) for number, seat in enumerate(self.seats) if seat.bot)
        return {self.state.ids[player]: bot for player, bot in players if player is not None}

    def player_at(self, seat: int, state: State | None = None) -> int | None:
        """The player whose link that seat's is, or `None` while they are not in the game."""
        ids = (state or self.state).ids
        if self._ids:
            return ids.index(self._ids[seat]) if self._ids[seat] in ids else None
        return seat if seat < len(ids) else None

    def seat_of(self, player: int, state: State | None = None) -> int | None:
        """The seat whose link plays that player, if any does."""
        return next((seat for seat in range(len(self.seats)) if self.player_at(seat, state) == player), None)

    def commands_for(self, seat: int) -> list[Command]:
        """What that person may send now. A table's command with arguments could stack the deck or unseat a rival."""
        if self.stored.ended:
            return []
        player, rules = self.player_at(seat), self.rules
        own = [] if player is None else turns.commands_of(rules, self.state, player)
        seats_itself = not self._ids and len(self.state.ids) < len(self.seats)
        opening = {line.split()[0] for line, _ in rules.simulation.opening}
        return [
            command
            for command in rules.commands_in[self.state.phase]
            if command in own
            or (command.by == TABLE and (seats_itself or not (command.arguments or command.name in opening)))
        ]

    @property
    def is_over(self) -> bool:
        """Whether it was ended, or has reached an ending from which no command goes on."""
        if self.stored.ended or not self.rules.phases[self.state.phase].ending:
            return self.stored.ended
        commands = dict.fromkeys(command for seat in self.people for command in self.commands_for(seat))
        return not any(one.open_ended for one in commands) and not self.referee.legality.moves(self.state, commands)[0]

    @property
    def may_undo(self) -> bool:
        """Whether just one person plays, and has a move to take back."""
        return self._session.may_undo and not self.stored.ended

    def is_fresh(self, seat: int, version: int, across_bots: bool = False) -> bool:
        """Whether what that person chose at `version` still answers the question before them."""
        return (self._only_bots_since if across_bots else self._asked_since[seat]) <= version <= self.stored.version

    def fault_text(self, failure: RuleError) -> str:
        """A fault in play, as people may read it. Its words may name anyone's card, so rivals get only its place."""
        if len(self.people) == 1 or not failure.line:
            return str(failure)
        return _failed_at(failure.file, failure.line)

    def send(self, seat: int, line: str, journal: Journal) -> None:
        """Make a person's move. Raises `Refusal`, or `RuleError` if it cannot be written down."""
        try:
            name = "".join(split(line)[:1])
        except PastLimit as past:
            raise Refusal(str(past)) from None
        command = self.rules.command_called(name)
        if self.stored.ended or not name:
            raise Refusal("This game is over." if name else "Type a command first.")
        if command and command.by == TABLE and command not in self.commands_for(seat):
            raise Refusal(f"{command.name} cannot be used at this table now.")
        if (player := self.player_at(seat)) is None and not (command and command.by == TABLE):
            raise Refusal("You are not in this game now, and can only watch.")
        self.play(LogEntry(player, line), journal)

    def play(self, entry: LogEntry, journal: Journal, by_a_bot: bool = False) -> None:
        """Make a move, once it is written down. Raises as `send` does."""
        self._check_room()
        session, before, log = self._session, self.state, self._session.log
        with self._recorder.recording() as snapshots:
            reply = session.send(entry.line, entry.player)
        if not reply.accepted:
            raise Refusal(*self._why_not(entry.player, reply))
        try:
            journal.add(move_data(entry), sync=not by_a_bot)  # a bot would make the same move again
        except RuleError:
            session.state, session.log = before, log
            raise
        self._show(entry, reply, snapshots, log)
        self.stored = self.stored._replace(version=self.stored.version + 1, log=session.log)
        if not by_a_bot:
            self._only_bots_since = self.stored.version
        for seat in self.people:
            if not self._is_still_asked(self.player_at(seat), entry, before):
                self._asked_since[seat] = self.stored.version

    def undo(self, journal: Journal) -> None:
        """Take back the person's last move, and the bots' after it."""
        if not self.may_undo:
            raise Refusal("There is nothing to undo." if len(self.people) == 1 else "Undo is for one who plays alone.")
        self._check_room()
        journal.add({"undo": self._session.length_after_undo})
        self._session.undo()
        frame, self._ids = self._before_own_moves.pop()
        self._go_on_from(frame, self.stored.version + 1)

    def end(self, journal: Journal) -> None:
        """Stop the game where it stands."""
        if not self.stored.ended:
            journal.add({"end": True})
            self.stored = self.stored._replace(version=self.stored.version + 1, ended=True)
            self.frames.append(self.frames[-1]._replace(number=self.stored.version * FRAMES_A_VERSION, mover=None))

    def moves_for(self, seat: int) -> tuple[list[Move], list[tuple[Move, Sequence[int]]]]:
        """That person's legal moves, and the choices of cards that are too many to list. Raises `RuleError`."""
        player, commands = self.player_at(seat), self.commands_for(seat)
        moves, _ = self.referee.legality.moves(self.state, [one for one in commands if one.by == TABLE])
        if player is None:
            return moves, []
        own, state = [one for one in commands if one.by != TABLE], turns.as_played_by(self.rules, self.state, player)
        found, unlisted = self.referee.legality.moves(state, own, player)
        return found + moves, [*unlisted]

    def _check_room(self) -> None:
        if self.stored.version - self._first_version >= limits.MOVES:
            raise Refusal(f"This game has reached the limit of {limits.MOVES:,} moves. End it, and begin the next.")

    def _go_on_from(self, frame: BoardFrame, version: int) -> None:
        """Make `frame`, which shows the session's position, the only one. No earlier click is then fresh."""
        self.stored = self.stored._replace(version=version, log=self._session.log)
        self.frames.clear()
        self.frames.append(frame._replace(number=version * FRAMES_A_VERSION, mover=None))
        self._asked_since, self._only_bots_since = [version] * len(self.seats), version

    def _show(self, entry: LogEntry, reply: Reply, snapshots: list[Snapshot], log_before: Log) -> None:
        """Add the frames of the move that the session has just accepted."""
        last, state, player = self.frames[-1], self._session.state, entry.player
        if player is not None and self.people == [self.seat_of(player)]:
            kept = self._session.checkpoint(last.state, log_before)
            self._before_own_moves.append((last._replace(state=kept), self._ids))
        said, _ = self.referee.divide(state, reply)
        if player is not None and not said and not last.state.asked:
            said = (_in_default_words(last.state, player, entry.line),)
        self.frames += frames_of(self.rules, last, player, state, said, snapshots)
        if not self._ids and len(state.ids) == len(self.seats):
            self._ids = state.ids[:]

    def _is_still_asked(self, player: int | None, entry: LogEntry, before: State) -> bool:
        """Where several may move, another's move leaves a person's choice as good as it was."""
        command = self.rules.commands.get(split(entry.line)[0])
        if player is None or player == entry.player or before.phase != self.state.phase or before.ids != self.state.ids:
            return False
        is_open = all(turns.commands_of(self.rules, state, player) for state in (before, self.state))
        asked_anew = len(self.state.asked) >= len(before.asked) > 0
        return is_open and not asked_anew and command is not None and command.by != TABLE

    def _why_not(self, player: int | None, reply: Reply) -> list[str]:
        """A refusal's lines, less any that would tell this player a secret."""
        state = self.state if player is None else turns.as_played_by(self.rules, self.state, player)
        prompt = self.referee.prompt(state)
        refusal = [event for event in reply.events if event not in prompt]
        return self.lines_read(player, state, refusal) or [WITHHELD]

    def lines_read(self, player: int | None, state: State, events: Sequence[Event]) -> list[str]:
        """What one player reads of a prompt or a refusal."""
        lines, readers = list[str](), () if player is None else (state.ids[player],)
        for event in events:
            if event.name == FAULT and len(self.people) > 1:  # as in `fault_text`
                lines.append(_failed_at(event.fields["file"], event.fields["line"]))
            elif not is_withheld(self.rules, state, event, readers):
                lines += read(event, readers)[0]
        return lines


def _failed_at(file: str, line: int) -> str:
    return f"The rules failed at {file}:{line}."


def _in_default_words(state: State, player: int, line: str) -> Event:
    """For a move of which the rules say nothing. Its command may be a secret, so only its sender reads that."""
    name = state.ids[player]
    return Event("", {}, (f"Player {name}: {line}",), player + 1, (f"Player {name} moves.",), reader=name)
