"""The code by which bots choose, which has to agree with `machine.play.bots` move for move."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from machine.base import limits
from machine.base.cards import CARDS
from machine.base.types import Type
from machine.check.rules import PLAYER, Command
from machine.check.tree import Cases, Constant, Expression, Local, Op, Operation
from machine.native.expressions import Writer
from machine.native.layout import BOT_STREAM, ID, PLAYERS, TURN
from machine.native.moves import Route, acceptance, forms, legal_cards, takes_one_card
from machine.native.operands import Bits, Locals, Word
from machine.native.primitives import NONE
from machine.native.script import MoveWords

_STRATEGY = "(strategy)"
_WORDS_FOR_TIES = 2 * limits.STEPS


class _Offer(NamedTuple):
    """A command's best moves: how many, their score, and a function that writes the arguments of the nth."""

    command: Command
    moves: str
    score: str
    take: Callable[[str], None]


class _Bot(NamedTuple):
    """The code for who is choosing, for whose turn it is, and for the chooser's strategy."""

    player: str
    turn: str
    strategy: str


class _Scales:
    """Weighs one command's moves. `best` is the best score so far, and `kept` is 0 again whenever that is beaten."""

    def __init__(self, writer: Writer, score: Expression, bot: _Bot) -> None:
        self._writer, self._score, self._bot = writer, score, bot
        self.constant = writer.facts.known(score, [{}])
        self.best = str(self.constant.values[0]) if self.constant else writer.code.variable(NONE)
        self.kept = writer.code.variable(0)

    @contextmanager
    def if_among_the_best(self, arguments: Locals) -> Iterator[None]:
        code, bot, best = self._writer.code, self._bot, self.best
        code.line(f"s[{TURN}] = {bot.player}")  # a bot weighs its moves as `player`
        points = self._writer.pinned(self._score, arguments | {_STRATEGY: Word(bot.strategy)})
        code.line(f"s[{TURN}] = {bot.turn}")
        if not self.constant:
            code.line(f"{self.kept} = 0 if {points} > {best} else {self.kept}")
            code.line(f"{best} = max({best}, {points})")
        with code.block(f"if {points} == {best}"):
            yield


class Chooser:
    """Writes code that sets the local `command` and the move's words, if a bot has a move."""

    def __init__(self, writer: Writer, move: MoveWords, strategies: Sequence[str]) -> None:
        self._writer, self._code, self._move, self._strategies = writer, writer.code, move, strategies
        self.bots = writer.layout.reserve(writer.rules.max_players)
        """The address of each seat's strategy, as its place in `strategies`."""
        self._first_ids = writer.layout.reserve(writer.rules.max_players)

    def note_seats(self) -> None:
        """Write what has to be done once the game is set up."""
        code, writer = self._code, self._writer
        code.need(f"{writer.seats} == s[{PLAYERS}]")
        if writer.facts.seats_shift:
            with code.block(f"for {(seat := code.name())} in range({writer.seats})"):
                code.line(f"s[{self._first_ids} + {seat}] = s[{writer.layout.of_player(seat, ID)}]")

    def seat_of(self, player: str) -> str:
        """The seat in which a player began the game, or -1."""
        if not self._writer.facts.seats_shift:
            return self._code.variable(f"{player} if {player} < s[{PLAYERS}] else -1")
        name = f"s[{self._writer.layout.of_player(player, ID)}]"
        return self._code.variable(f"find(s, {self._first_ids}, 1, s[{PLAYERS}], {name})")

    def choose(self, routes: dict[Command, Route]) -> None:
        """Write the choice in a phase where players have those commands."""
        code, seats = self._code, self._writer.seats
        turn = code.variable(f"s[{TURN}]")
        with code.block(f"if {1 if code.seated else seats}"):
            code.seated = True
            if all(command.by == PLAYER for command in routes):
                self._choose_for(turn, turn, routes)
                return
            with code.block(f"for {(other := code.name())} in range(-1, {seats})"):
                with code.block(f"if {other} != {turn}"), code.repeated():
                    self._choose_for(code.variable(f"{turn} if {other} < 0 else {other}"), turn, routes)
                with code.block("if command >= 0"):
                    code.line("break")

    def _choose_for(self, player: str, turn: str, routes: dict[Command, Route]) -> None:
        code, seat = self._code, self.seat_of(player)
        for open_ended in (False, True):
            if commands := [command for command in routes if command.open_ended == open_ended]:
                with code.block(f"if ({seat} >= 0) & (command < 0)"):
                    bot = _Bot(player, turn, f"s[{self.bots} + {seat}]")
                    self._pick([self._offer(command, routes[command], bot) for command in commands])

    def _pick(self, offers: list[_Offer]) -> None:
        code, stream = self._code, f"s[{BOT_STREAM}]"
        offers = [offer._replace(moves=code.variable(offer.moves)) for offer in offers]
        if len({offer.score for offer in offers}) > 1:
            best = code.variable(NONE)
            for offer in offers:
                code.line(f"{best} = max({best}, {offer.score} if {offer.moves} else {NONE})")
            for offer in offers:
                code.line(f"{offer.moves} = {offer.moves} if {offer.score} == {best} else 0")
        total = code.variable(0)
        for offer in offers:
            code.line(f"{total} += {offer.moves}")
        with code.block(f"if {total}"):
            place = code.variable(f"below({stream}, {total})")
            code.line(f"{stream} = ahead({stream}, 1)")

            def passes(offer: _Offer) -> str:
                code.line(f"{place} -= {offer.moves}")
                return f"{place} < 0" if offer is not offers[-1] else "1"

            def take(offer: _Offer) -> None:
                code.line(f"command = {self._move.number(offer.command)}")
                offer.take(f"({place} + {offer.moves})")

            code.first_of([(partial(passes, offer), partial(take, offer)) for offer in offers])

    def _offer(self, command: Command, route: Route, bot: _Bot) -> _Offer:
        code, fixed = self._code, {} if command.by == PLAYER else {command.by: Word(bot.player)}
        accepted = acceptance(command, route, [one for one in command.arguments if one.name not in fixed])
        scales = _Scales(self._writer, self._score(command), bot)
        with code.block(f"if {1 if fixed else f'{bot.player} == {bot.turn}'}"):
            if takes_one_card(command):
                return self._best_cards(command, accepted, scales)
            return self._best_rows(command, accepted, scales, dict(fixed))

    def _best_cards(self, command: Command, accepted: Expression, scales: _Scales) -> _Offer:
        """The best moves are kept as a mask."""
        code, kept, cards = self._code, scales.kept, legal_cards(self._writer, command, accepted)
        if scales.constant:
            with code.repeated(f"count_bits({cards})", len(CARDS)):
                code.cost(scales.constant.steps)
            code.line(f"{kept} = {cards}")
        else:
            with (
                self._writer.lists.each(Bits(cards, frozenset()), 0, in_order=False) as card,
                scales.if_among_the_best({command.arguments[0].name: card}),
            ):
                code.line(f"{kept} |= 1 << {card.code}")

        def take(nth: str) -> None:
            code.line(f"s[{self._move.at}] = nth_bit({kept}, {nth})")

        return _Offer(command, f"count_bits({kept})", scales.best, take)

    def _best_rows(self, command: Command, accepted: Expression, scales: _Scales, fixed: Locals) -> _Offer:
        """The best moves are kept as rows of words, and counted."""
        code, writer, kept, width = self._code, self._writer, scales.kept, self._move.width(command)
        rows = writer.layout.reserve(_WORDS_FOR_TIES if width else 0)
        with (
            forms(writer, command, fixed) as scope,
            code.block(f"if {writer.word(accepted, scope)}"),
            scales.if_among_the_best(scope),
        ):
            if width:
                code.need(f"{kept} < {_WORDS_FOR_TIES // width}")
                self._move.write(command, scope, code.variable(f"{rows} + {kept} * {width}"))
            code.line(f"{kept} += 1")

        def take(nth: str) -> None:
            code.line(f"copy(s, {rows} + {nth} * {width}, {self._move.at}, {width})")

        return _Offer(command, kept, scales.best, take)

    def _score(self, command: Command) -> Expression:
        """The score of a move by the strategy of whoever weighs it, as one expression."""
        at = command.at

        def number(value: int) -> Constant:
            return Constant(Type.NUMBER, at, "", value)

        *others, last = (self._writer.rules.strategies[name].get(command.name, number(0)) for name in self._strategies)
        bot = Local(Type.NUMBER, at, "", _STRATEGY)
        cases = tuple((Operation(Type.FLAG, at, "", Op.EQUAL, (bot, number(n))), one) for n, one in enumerate(others))
        return Cases(Type.NUMBER, at, "", cases, last) if cases else last
