"""Moves as words of the array: the one being made, and those that the `simulation` block sends."""

from collections.abc import Iterator
from dataclasses import replace

from machine.base import limits
from machine.base.types import Type
from machine.check.rules import Argument, Command
from machine.native.code import Unsuitable
from machine.native.expressions import Writer
from machine.native.operands import Listed, Locals, Word
from machine.native.verbs import Verbs
from machine.play.notation import PastLimit, Unreadable, read_move, split
from machine.play.state import first_state

_HEADER = 2
"""A line of the script opens with its command's number, and whether it gives the optional arguments."""


class MoveWords:
    """A move's arguments lie one after another: a word each, or a list for several cards."""

    def __init__(self, writer: Writer) -> None:
        self._writer, self._code, self._rules = writer, writer.code, writer.rules
        self._numbers = {command: number for number, command in enumerate(self._rules.commands.values())}
        self.room = max(map(self.width, self._numbers), default=0)
        self.line_width = _HEADER + self.room
        self.at = writer.layout.reserve(self.room)
        """The address of the move being made."""

    def number(self, command: Command) -> int:
        """What stands for the command in the code."""
        return self._numbers[command]

    def width(self, command: Command) -> int:
        """How many words its arguments take."""
        return sum(1 + (argument.count or 0) for argument in command.arguments)

    def write(self, command: Command, scope: Locals, at: str) -> None:
        """Write code that stores those arguments at an address."""
        for argument, place in _places(command):
            value = scope[argument.name].code
            if argument.count:
                self._code.line(f"copy(s, {value}, {at} + {place}, {1 + argument.count})")
            else:
                self._code.line(f"s[{at} + {place}] = {value}")

    def read(self, command: Command) -> Locals:
        """The arguments of the move being made."""
        return {
            argument.name: Listed(str(self.at + place), argument.count)
            if argument.count
            else Word(self._code.variable(f"s[{self.at + place}]"))
            for argument, place in _places(command)
        }

    def fetch(self, command: Command, line: str, verbs: Verbs) -> None:
        """Write code that makes the line at that address the move being made."""
        code = self._code
        code.line(f"copy(s, {line} + {_HEADER}, {self.at}, {self.width(command)})")
        for argument, place in _places(command):
            word, given = f"s[{self.at + place}]", f"s[{line} + 1]" if argument.default else 1
            if argument.type is Type.PLAYER:
                with code.block(f"if {given}"):
                    code.line(f"{word} = {verbs.player_called(word)}")
                    code.need(f"{word} >= 0")
            if argument.default:
                with code.block(f"if {given} == 0"):
                    if argument.count:  # its default may be any number of cards, and there is room for `count`
                        code.need(0)
                    else:
                        code.line(f"{word} = {self._writer.word(argument.default, self.read(command))}")

    def encoded(self, line: str) -> list[int]:
        """A line of the script as words. A player stays an id, to be looked up when the line is sent."""
        command, layout = self._rules.commands[line.split()[0]], self._writer.layout
        try:
            words = split(line)[1:]
            move = read_move(self._rules, replace(first_state(self._rules, 0), ids=words), command, words)
        except (Unreadable, PastLimit):
            return [-1] * self.line_width
        row = [self.number(command), len(move.arguments) == len(command.arguments)]
        for argument, value in zip(command.arguments, move.arguments, strict=False):
            if argument.count:
                row += [argument.count, *value]
            elif argument.type is Type.PLAYER:
                row.append(layout.word(words[value], Type.TEXT))
            else:
                row.append(layout.word(value, argument.type))
        if any(abs(word) > limits.NUMBER for word in row):
            raise Unsuitable("a number under `simulation` is past the limit")
        return row + [0] * (self.line_width - len(row))


def _places(command: Command) -> Iterator[tuple[Argument, int]]:
    place = 0
    for argument in command.arguments:
        yield argument, place
        place += 1 + (argument.count or 0)
