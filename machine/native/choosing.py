"""The code by which bots choose, which has to agree with `machine.play.bots` move for move."""

from collections.abc import Callable, Sequence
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
                    bot: Locals = {_STRATEGY: Word(f"s[{self.bots} + {seat}]")}
                    self._pick([self._offer(command, routes[command], player, turn, bot) for command in commands])

    def _pick(self, offers: list[_Offer]) -> None:
        code, stream = self._code, f"s[{BOT_STREAM}]"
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

    def _offer(self, command: Command, route: Route, player: str, turn: str, bot: Locals) -> _Offer:
        code, writer, score = self._code, self._writer, self._score(command)
        fixed: Locals = {} if command.by == PLAYER else {command.by: Word(player)}
        accepted = acceptance(command, route, [one for one in command.arguments if one.name not in fixed])
        count, kept = code.variable(0), code.variable(0)
        known = writer.facts.known(score, [{}])
        best = str(known.values[0]) if known else code.variable(NONE)
        width, at = self._move.width(command), self._move.at
        ties = writer.layout.reserve(_WORDS_FOR_TIES) if command.arguments and not takes_one_card(command) else 0

        def weigh(scope: Locals, keep: Callable[[], None]) -> None:
            """Keep a move that is as good as the best so far, and forget those that it beats."""
            code.line(f"s[{TURN}] = {player}")  # a bot weighs its moves as `player`
            points = writer.pinned(score, scope | bot)
            code.line(f"s[{TURN}] = {turn}")
            if not known:
                code.line(f"{kept} = 0 if {points} > {best} else {kept}")
                code.line(f"{best} = max({best}, {points})")
            with code.block(f"if {points} == {best}"):
                keep()

        def keep_row(scope: Locals) -> None:
            if command.arguments:
                code.need(f"{kept} < {_WORDS_FOR_TIES // width}")
                self._move.write(command, scope, code.variable(f"{ties} + {kept} * {width}"))
            code.line(f"{kept} += 1")

        with code.block(f"if {1 if fixed or player == turn else f'{player} == {turn}'}"):
            if takes_one_card(command):
                cards = legal_cards(writer, command, accepted)
                if known:
                    with code.repeated(f"count_bits({cards})", len(CARDS)):
                        code.cost(known.steps)
                    code.line(f"{kept} = {cards}")
                else:
                    with writer.lists.each(Bits(cards, frozenset()), 0, in_order=False) as card:
                        weigh({command.arguments[0].name: card}, partial(code.line, f"{kept} |= 1 << {card.code}"))
                code.line(f"{count} = count_bits({kept})")
                return _Offer(command, count, best, lambda nth: code.line(f"s[{at}] = nth_bit({kept}, {nth})"))
            with forms(writer, command.arguments, fixed) as scope, code.block(f"if {writer.word(accepted, scope)}"):
                weigh(scope, partial(keep_row, scope))
        return _Offer(command, kept, best, lambda nth: code.line(f"copy(s, {ties} + {nth} * {width}, {at}, {width})"))

    def _score(self, command: Command) -> Expression:
        """The score of a move by the strategy of whoever weighs it, as one expression."""
        at = command.at

        def number(value: int) -> Constant:
            return Constant(Type.NUMBER, at, "", value)

        *others, last = (self._writer.rules.strategies[name].get(command.name, number(0)) for name in self._strategies)
        bot = Local(Type.NUMBER, at, "", _STRATEGY)
        cases = tuple((Operation(Type.FLAG, at, "", Op.EQUAL, (bot, number(n))), one) for n, one in enumerate(others))
        return Cases(Type.NUMBER, at, "", cases, last) if cases else last
