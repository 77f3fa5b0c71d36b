"""Moves as words of the array. A move's arguments lie one after another: a word each, or a list for several cards."""

from collections.abc import Iterator, Sequence

from machine.base.types import Type, Value
from machine.language.check.rules import Argument, Command, Rules
from machine.native.layout import Layout
from machine.native.operands import Listed, Locals, Word
from machine.native.scope import CodeScope
from machine.play.legality import Move


class MoveWords:
    """The move being made has its command's number in the register `COMMAND`, and its arguments at `at`."""

    def __init__(self, rules: Rules, layout: Layout) -> None:
        self._layout, self._commands, self._by_name = layout, list(rules.commands.values()), rules.commands
        self.numbers = {command: number for number, command in enumerate(self._commands)}
        self.room = max(map(width, self._commands), default=0)
        self.at = layout.reserve(self.room)

    def read(self, scope: CodeScope, command: Command) -> Locals:
        """The arguments of the move being made."""
        return {
            argument.name: Listed(str(self.at + place), argument.count)
            if argument.count
            else Word(scope.code.variable(f"s[{self.at + place}]"))
            for argument, place in places(command)
        }

    def encoded(self, move: Move) -> list[int]:
        """A move's command and then its arguments, in `1 + room` words."""
        command = self._by_name[move.command]
        words = [0] * self.room
        for (argument, place), value in zip(places(command), move.arguments, strict=False):
            given = [len(value), *value] if argument.count else [self._layout.word(value, argument.type)]
            words[place : place + len(given)] = given
        return [self.numbers[command], *words]

    def decoded(self, words: Sequence[int]) -> Move:
        """The move that `encoded` gives those words for. It has no text in it, since bots send none."""
        command, values = self._commands[words[0]], list[Value]()
        for argument, place in places(command):
            word = words[1 + place]
            if argument.count:
                values.append(tuple(words[2 + place : 2 + place + word]))
            elif argument.type is Type.DECK:
                values.append(self._layout.decks[word])
            else:
                values.append(bool(word) if argument.type is Type.FLAG else word)
        return Move(command.name, tuple(values))


def width(command: Command) -> int:
    """How many words a command's arguments take."""
    return sum(1 + (argument.count or 0) for argument in command.arguments)


def places(command: Command) -> Iterator[tuple[Argument, int]]:
    """Each argument, with how far in it lies."""
    place = 0
    for argument in command.arguments:
        yield argument, place
        place += 1 + (argument.count or 0)


def store(scope: CodeScope, command: Command, at: str) -> None:
    """Write code that stores the arguments that `scope` has at an address."""
    for argument, place in places(command):
        value = scope.locals[argument.name].code
        if argument.count:
            scope.code.line(f"copy(s, {value}, {at} + {place}, 1 + s[{value}])")
        else:
            scope.code.line(f"s[{at} + {place}] = {value}")
