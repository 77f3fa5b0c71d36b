"""One sitting at the console: the commands that every game has, around the game's own."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from machine.base import rng
from machine.base.faults import RuleError
from machine.console.help import YIELDING, bot_lines, console_words, help_lines, hint_lines, move_lines
from machine.console.history import History, Moment
from machine.console.passages import LAYOUT, PROSE, Passage, lines_of, note
from machine.console.table import Bots, Table
from machine.play import turns
from machine.play.events import Reply
from machine.play.notation import PastLimit, Unclosed, split, write_move
from machine.play.scripted import is_a_strategy
from machine.session.log import Log, from_seed
from machine.session.match import Game, Match, document_of, log_of, referee_of, state_of

if TYPE_CHECKING:
    from machine.session.save.format import Saved

_Passages = Iterator[Passage]
_WITH_STATUS = ("undo", "load")


class _Declined(Exception):
    """One of the console's own commands cannot be done. Prints as the cause."""


class Console:
    """Answers lines, and neither reads nor prints.

    `bots` gives strategies by seat, counted from 0. `accepted` tells whether the last line was. With `scripted`,
    `script` gathers what a recording replays: the game's commands, the bots' among them, and each save loaded.
    Without `undo`, no move can be taken back, by `undo` or by `load`. `other_seats` is the strategy of every player
    but the first who has none in `bots`. `house_rules` are the names and paths with which `game` was loaded.
    """

    def __init__(
        self,
        game: Game,
        seed: int,
        bots: Mapping[int, str] | None = None,
        scripted: bool = False,
        undo: bool = True,
        other_seats: str | None = None,
        house_rules: Sequence[str] = (),
    ) -> None:
        self.game, self.referee = game, referee_of(game)
        state, self._opening = self.referee.start(seed)
        self.match = Match(game, state, from_seed(seed))
        self.closed, self.accepted = False, True
        self.script: list[str | Saved] = []
        self._scripted, self._may_undo, self._has_played = scripted, undo, False
        self._bots_given = {str(player + 1): strategy for player, strategy in sorted((bots or {}).items())}
        self.other_seats = self._other_seats_given = other_seats
        self._bots = self._bots_at(Table(self.referee, state, self._bots_given).after(state))
        self._house_rules = house_rules
        self._history = History()

    @property
    def table(self) -> Table:
        """The position, with its bots."""
        return Table(self.referee, state_of(self.match), self._bots)

    def welcome(self, hint: bool = False) -> list[str]:
        """The lines of `opening`."""
        return lines_of(self.opening(hint))

    def answer(self, line: str) -> list[str]:
        """The lines of `reply`."""
        return lines_of(self.reply(line))

    def opening(self, hint: bool = False) -> _Passages:
        """The welcome, with `hint` how to start, and all that happens unasked. Raises `RuleError`."""
        table = self.table
        yield table.say("welcome", self.game.name)
        if hint:
            yield note(*hint_lines(table, self.other_seats))
        yield from self._go_on(self._opening, seated_before=[])

    def reply(self, line: str) -> _Passages:
        """The answer to `line`. The game moves on as it is read, so read it to its end."""
        try:
            words = split(line)
        except PastLimit:
            words = []
        name = words[0].casefold() if words else ""
        if name not in _OWN or name not in console_words(self.referee.rules):
            yield from self._play(line, words)
            return
        self.accepted = True
        try:
            yield from _OWN[name](self, words[1:])
        except (_Declined, RuleError) as cause:
            self.accepted = False
            yield note(*str(cause).split("\n"))
            if name in _WITH_STATUS:
                yield self.table.status()

    def _play(self, line: str, words: list[str]) -> _Passages:
        before, log = self.table, log_of(self.match)
        if objection := before.objection(words):
            self.accepted = False
            yield objection + before.status()
            return
        state, reply = self.referee.send(before.state, line)
        self.accepted = reply.accepted
        # A bare command that only shows something is not what `undo` is meant for.
        if reply.accepted and (words[1:] or state != before.state):
            self._history.push(Moment(before, " ".join(words), len(self.script), log))
            self._has_played = True
        self._move_to(before.after(state), line if words else None, log.after(None, line) if reply.accepted else log)
        if reply.accepted:
            yield from self._go_on(reply, before.state.ids)
        else:
            yield from before.divide(reply)

    def _go_on(self, reply: Reply, seated_before: list[str]) -> _Passages:
        """An accepted reply, with the bots' moves ahead of its status."""
        table, ids = self.table, self.table.state.ids
        said, status = table.divide(reply, seated_before)
        yield said
        if table.bots and set(ids) - set(seated_before) and (absent := [one for one in table.bots if one not in ids]):
            yield note(f"There is no Player {' or '.join(absent)} at the table, so no bot plays there yet.")
        yield from self._let_bots_move(status)

    def _let_bots_move(self, status: Passage) -> _Passages:
        if self._bots:
            from machine.console.bots import Halted, bot_moves

            try:
                for move in bot_moves(self.table, status, log_of(self.match)):
                    self._move_to(move.table, move.line, log_of(self.match).after(None, move.line))
                    status = move.status
                    yield move.said
            except Halted as halted:
                yield halted.said
        yield status

    def _move_to(self, table: Table, cause: str | Saved | None, log: Log | None) -> None:
        self.match, self._bots = Match(self.game, table.state, log), self._bots_at(table)
        if self._scripted and cause:
            self.script.append(cause)

    def _bots_at(self, table: Table) -> Bots:
        """The table's bots. Those of `other_seats` come as their players are seated, and go with them."""
        if not self.other_seats:
            return table.bots
        ids = table.state.ids
        kept = {one: strategy for one, strategy in table.bots.items() if one in ids or one in self._bots_given}
        return kept | {one: self.other_seats for one in ids[1:] if one not in kept}

    def _exit(self, words: list[str]) -> _Passages:
        _no_arguments("exit", words)
        self.closed = True
        yield ()

    def _help(self, words: list[str]) -> _Passages:
        yield note(*help_lines(self.table, self._may_undo, self.other_seats))

    def _moves(self, words: list[str]) -> _Passages:
        _no_arguments("moves", words)
        yield note(*move_lines(self.table))

    def _table(self, words: list[str]) -> _Passages:
        from machine.console.overview import table_lines

        _no_arguments("table", words)
        yield note(*table_lines(self.table), kind=LAYOUT)

    def _rules(self, words: list[str]) -> _Passages:
        from machine.language.describe.rulebook import rulebook

        _no_arguments("rules", words)
        book = rulebook(referee_of(self.game).rules, document_of(self.game), self._house_rules)
        yield note(*book.lines(), kind=PROSE)

    def _hint(self, words: list[str]) -> _Passages:
        from machine.bots import search
        from machine.play.scripted import PLAYOUTS
        from machine.session.choosing import best_move

        _no_arguments("hint", words)
        if problem := search.lack():
            raise _Declined(problem)
        table, log = self.table, log_of(self.match)
        seed = rng.draw(table.state.bot_rng)[1]
        people = (player for player in turns.in_order_of_claim(table.state) if not table.is_bot(player))
        moves = (best_move(self.referee, log, table.state, player, PLAYOUTS, seed) for player in people)
        if (move := next(filter(None, moves), None)) is None:
            raise _Declined("You have no move to choose now. Type 'moves' to see what can be done.")
        yield note(f"Search would play: {write_move(self.referee.rules, table.state, move)}")

    def _why(self, words: list[str]) -> _Passages:
        from machine.play.why import explain

        if not words:
            raise _Declined("Usage: why COMMAND…")
        if words[0].casefold() in console_words(self.referee.rules):
            raise _Declined(
                f"{words[0]} is the console's command, and no rule bears on it. Ask about one of the game's."
            )
        table = self.table
        yield table.objection(words) or table.private_refusal(words) or note(*explain(self.referee, table.state, words))

    def _undo(self, words: list[str]) -> _Passages:
        _no_arguments("undo", words)
        if not self._may_undo:
            raise _Declined("There is no undo in this game: it was started with --no-undo.")
        if not (moment := self._history.pop()):
            raise _Declined("There is nothing to undo.")
        self._move_to(moment.table, None, moment.log)
        del self.script[moment.script_length :]
        yield note(f"Took back {moment.command}.") + moment.table.status()

    def _save(self, words: list[str]) -> _Passages:
        from machine.session.save.files import write_save
        from machine.session.save.format import Saved

        name = _file_name("save", words)
        write_save(name, Saved(self.game, state_of(self.match), dict(self._bots), log_of(self.match)))
        yield note(f"Saved to {name}.")

    def _load(self, words: list[str]) -> _Passages:
        from machine.session.save.files import read_save

        name = _file_name("load", words)
        if self._has_played and not self._may_undo:
            raise _Declined("With --no-undo, load works only before your first move, since it could take moves back.")
        saved = read_save(name)
        self.game, self.referee, self._history = saved.game, referee_of(saved.game), History()
        rules = self.referee.rules
        # The save's own bots come first, or loading it would show their hands.
        bots = saved.bots or {
            seat: strategy
            for seat, strategy in self._bots_given.items()
            if int(seat) <= rules.max_players and is_a_strategy(rules, strategy)
        }
        others = self._other_seats_given
        self.other_seats = others if others and not saved.bots and is_a_strategy(rules, others) else None
        self._move_to(Table(self.referee, saved.state, bots).after(saved.state), saved, saved.log)
        yield note(f"Loaded {rules.name} from {name}.", *bot_lines(self._bots))
        yield from self._let_bots_move(self.table.status())


_OWN: dict[str, Callable[[Console, list[str]], _Passages]] = {
    "exit": Console._exit,
    "help": Console._help,
    "moves": Console._moves,
    "table": Console._table,
    "rules": Console._rules,
    "hint": Console._hint,
    "why": Console._why,
    "undo": Console._undo,
    "save": Console._save,
    "load": Console._load,
}


def is_the_consoles(line: str) -> bool:
    """Whether `line` begins with one of the commands that every game has."""
    return any(word.casefold() in _OWN.keys() - YIELDING for word in line.split()[:1])


def _no_arguments(command: str, words: list[str]) -> None:
    if words:
        raise _Declined(f"Usage: {command}")


def _file_name(command: str, words: list[str]) -> str:
    if len(words) != 1 or not words[0].strip() or isinstance(words[0], Unclosed):
        advice = '  (put a FILE with spaces in quotes: "my game.json")' if words else ""
        raise _Declined(f"Usage: {command} FILE{advice}")
    return words[0]
