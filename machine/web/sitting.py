"""One game at one table: whose seat is whose, and the moves so far. It neither waits nor knows of requests."""

from collections import deque
from collections.abc import Sequence

from machine.base.faults import RuleError, error
from machine.language.check.rules import PLAYER, TABLE, Command
from machine.language.check.secrecy import Secrecy
from machine.play import turns
from machine.play.events import FAULT, Event, Reply
from machine.play.legality import Move
from machine.play.notation import PastLimit, split
from machine.play.referee import Referee
from machine.play.state import State
from machine.session.log import Log, from_seed
from machine.session.match import Game, Match, referee_of
from machine.web import limits
from machine.web.frames import FRAMES_A_VERSION, Camera, Frame, Still, frames_of
from machine.web.journal import Journal, Record, Seat, Sent

_FRAMES_KEPT = 200


class Refusal(Exception):
    """What was asked cannot be done, and nothing has changed. The arguments are lines for the person who asked."""


class Sitting:
    """A game's record, played out. Seats count from 0. Raises `RuleError` if the rules do not accept the record."""

    def __init__(self, game: Game, seats: tuple[Seat, ...], record: Record) -> None:
        self.game, self.seats, self.rules = game, seats, referee_of(game).rules
        self._camera = Camera(self.rules, None)
        self.referee = Referee(self.rules, statements=self._camera)
        self.frames: deque[Frame] = deque(maxlen=_FRAMES_KEPT)
        self._first_version = record.version - len(record.moves)
        self.record: Record
        self._log: Log
        self._asked_since: list[int]
        self._only_bots_since: int
        self._replay(record)

    @property
    def state(self) -> State:
        """The position."""
        return self.frames[-1].state

    @property
    def match(self) -> Match:
        """The position with its history, for search."""
        return Match(self.game, self.state, self._log)

    @property
    def people(self) -> list[int]:
        """The seats that no bot holds."""
        return [number for number, seat in enumerate(self.seats) if not seat.bot]

    def player_at(self, seat: int, state: State | None = None) -> int | None:
        """The player whose link that seat's is, or `None` while they are not in the game."""
        ids = (state or self.state).ids
        if self._ids:
            return ids.index(self._ids[seat]) if self._ids[seat] in ids else None
        return seat if seat < len(ids) else None

    def seat_of(self, player: int, state: State | None = None) -> int | None:
        """The other way round."""
        return next((seat for seat in range(len(self.seats)) if self.player_at(seat, state) == player), None)

    def commands_for(self, seat: int) -> list[Command]:
        """What that person may send now. A table's command with arguments could stack the deck or unseat a rival."""
        if self.record.ended:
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
        if self.record.ended or not self.rules.phases[self.state.phase].ending:
            return self.record.ended
        commands = dict.fromkeys(command for seat in self.people for command in self.commands_for(seat))
        return not any(one.open_ended for one in commands) and not self.referee.legality.moves(self.state, commands)[0]

    @property
    def may_undo(self) -> bool:
        """Whether just one person plays, and has a move to take back."""
        return len(self.people) == 1 and self._last_own_move is not None and not self.record.ended

    def is_fresh(self, seat: int, version: int, across_bots: bool = False) -> bool:
        """Whether what that person chose at `version` still answers the question before them."""
        return (self._only_bots_since if across_bots else self._asked_since[seat]) <= version <= self.record.version

    def told(self, failure: RuleError) -> str:
        """A fault in play, as people may read it. Its words may name anyone's card, so rivals get only its place."""
        if len(self.people) == 1 or not failure.line:
            return str(failure)
        return _failed_at(failure.file, failure.line)

    def send(self, seat: int, line: str, journal: Journal) -> None:
        """Make a person's move. Raises `Refusal`, or `RuleError` if it cannot be written down."""
        try:
            name = "".join(split(line)[:1]).casefold()
        except PastLimit as past:
            raise Refusal(str(past)) from None
        command = next((one for one in self.rules.commands.values() if one.name.casefold() == name), None)
        if self.record.ended or not name:
            raise Refusal("This game is over." if name else "Type a command first.")
        if command and command.by == TABLE and command not in self.commands_for(seat):
            raise Refusal(f"{command.name} cannot be used at this table now.")
        if (player := self.player_at(seat)) is None and not (command and command.by == TABLE):
            raise Refusal("You are not in this game now, and can only watch.")
        self.play(Sent(player, line), journal)

    def play(self, sent: Sent, journal: Journal, by_a_bot: bool = False) -> None:
        """Make a move, once it is written down. Raises as `send` does."""
        self._check_room()
        state, reply, stills = self._outcome(sent, filmed=True)
        if not reply.accepted:
            raise Refusal(*self._why_not(sent.player, reply))
        journal.add(sent._asdict(), sync=not by_a_bot)  # a bot would make the same move again
        before = self.state
        self._go_to(state, sent, reply, stills)
        self.record = self.record._replace(version=self.record.version + 1, moves=(*self.record.moves, sent))
        if not by_a_bot:
            self._only_bots_since = self.record.version
        for seat in self.people:
            if not self._is_still_asked(self.player_at(seat), sent, before):
                self._asked_since[seat] = self.record.version

    def undo(self, journal: Journal) -> None:
        """Take back the person's last move, and the bots' after it."""
        if not self.may_undo:
            raise Refusal("There is nothing to undo." if len(self.people) == 1 else "Undo is for one who plays alone.")
        self._check_room()
        left = self._last_own_move
        journal.add({"undo": left})
        self._replay(self.record._replace(version=self.record.version + 1, moves=self.record.moves[:left]))

    def end(self, journal: Journal) -> None:
        """Stop the game where it stands."""
        if not self.record.ended:
            journal.add({"end": True})
            self.record = self.record._replace(version=self.record.version + 1, ended=True)
            self.frames.append(self.frames[-1]._replace(number=self.record.version * FRAMES_A_VERSION, mover=None))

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
        if self.record.version - self._first_version >= limits.MOVES:
            raise Refusal(f"This game has reached the limit of {limits.MOVES:,} moves. End it, and begin the next.")

    def _replay(self, record: Record) -> None:
        state, reply = self.referee.start(record.seed)
        self.record, self._log = record, from_seed(record.seed)
        self._ids: list[str] = []
        self._last_own_move: int | None = None
        self._played = 0
        self.frames.clear()
        self.frames.append(Frame((record.version - len(record.moves) - 1) * FRAMES_A_VERSION, state))
        self.frames += frames_of(self.rules, self.frames[-1], None, state, self.referee.divide(state, reply)[0], ())
        for sent in record.moves:
            state, reply, stills = self._outcome(sent, filmed=False)
            if not reply.accepted:
                raise error(self.rules.at, f"the rules refuse `{sent.line}`: {' '.join(reply.lines)}")
            self._go_to(state, sent, reply, stills)
        last = self.frames[-1]
        self.frames.clear()
        self.frames.append(last._replace(mover=None))
        self._asked_since, self._only_bots_since = [record.version] * len(self.seats), record.version

    def _outcome(self, sent: Sent, filmed: bool) -> tuple[State, Reply, list[Still]]:
        stills: list[Still] = []
        self._camera.stills = stills if filmed else None
        try:
            if sent.player is None:
                return *self.referee.send(self.state, sent.line), stills
            return *self.referee.send_as(self.state, sent.player, sent.line), stills
        finally:
            self._camera.stills = None

    def _go_to(self, state: State, sent: Sent, reply: Reply, stills: list[Still]) -> None:
        if sent.player is not None and self.seat_of(sent.player) in self.people:
            self._last_own_move = self._played
        self._played += 1
        said, _ = self.referee.divide(state, reply)
        if sent.player is not None and not said and not self.state.asked:
            said = (_in_default_words(self.state.ids[sent.player], sent),)
        self.frames += frames_of(self.rules, self.frames[-1], sent.player, state, said, stills)
        self._log = self._log.after(sent.player, sent.line)
        if not self._ids and len(state.ids) == len(self.seats):
            self._ids = state.ids[:]

    def _is_still_asked(self, player: int | None, sent: Sent, before: State) -> bool:
        """Where several may move, another's move leaves a person's choice as good as it was."""
        command = self.rules.commands.get(split(sent.line)[0])
        if player is None or player == sent.player or before.phase != self.state.phase or before.ids != self.state.ids:
            return False
        is_open = all(turns.commands_of(self.rules, state, player) for state in (before, self.state))
        asked_anew = len(self.state.asked) >= len(before.asked) > 0
        return is_open and not asked_anew and command is not None and command.by != TABLE

    def _why_not(self, player: int | None, reply: Reply) -> list[str]:
        """A refusal's lines, less any that would tell this player a secret."""
        lines: list[str] = []
        state = self.state if player is None else turns.as_played_by(self.rules, self.state, player)
        prompt = self.referee.prompt(state)
        for event in reply.events:
            if event not in prompt:
                lines += self.lines_for(player, state, event)
        return lines or ["That is not allowed now."]

    def lines_for(self, player: int | None, state: State, event: Event) -> tuple[str, ...]:
        """A prompt or a refusal as one player may read it. With no `to`, it was written for a screen that all share."""
        if event.name == FAULT and len(self.people) > 1:  # as in `told`
            return (_failed_at(event.fields["file"], event.fields["line"]),)
        if event.audience is not None:
            return event.lines if event.audience - 1 == player else event.others
        own = frozenset({PLAYER} if player == state.turn else ())
        message = self.rules.messages.get(event.name)
        return () if message and Secrecy(self.rules).hidden_in(message.text, own) else event.lines


def _failed_at(file: str, line: int) -> str:
    return f"The rules failed at {file}:{line}."


def _in_default_words(player_id: str, sent: Sent) -> Event:
    """For a move of which the rules say nothing. Its command may be a secret, so only its sender reads that."""
    assert sent.player is not None
    return Event("", {}, (f"Player {player_id}: {sent.line}",), sent.player + 1, (f"Player {player_id} moves.",))
