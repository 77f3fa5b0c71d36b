"""Messages as code. Nobody reads them here, but a placeholder that fails stops the game, and takes steps."""

from machine.base import limits
from machine.base.types import ITEM_OF, SPELLINGS, Type
from machine.check.rules import Line
from machine.check.tree import Expression, Saying
from machine.native.expressions import Writer
from machine.native.facts import Facts
from machine.native.folds import each
from machine.native.operands import Locals, Operand
from machine.play import prices
from machine.play.evaluate import cost

_CARD_CHARACTERS = len("10D ")


def rehearse(writer: Writer, saying: Saying, scope: Locals) -> None:
    """Write whatever could fail in saying it."""
    with writer.code.for_its_faults():
        rehearse_message(writer, saying.message, writer.arguments(saying.arguments, scope))


def rehearse_message(writer: Writer, name: str, arguments: list[Operand]) -> None:
    """As `rehearse`, with the arguments at hand."""
    message = writer.rules.messages[name]

    def write(parameters: list[Operand]) -> None:
        scope = dict(zip(message.parameters, parameters, strict=True))
        writer.code.cost(cost(message))
        if message.to:
            _placeholder(writer, message.to, scope)
        for line in (*message.text, *message.others):
            with writer.code.for_its_faults():
                if line.loop:
                    items = writer.operand(line.loop.source, scope)
                    with each(writer, line.loop, items, scope, cost(line), in_order=False) as inside:
                        _line(writer, line, inside)
                else:
                    _line(writer, line, scope)

    writer.code.call(message, arguments, write)


def _line(writer: Writer, line: Line, scope: Locals) -> None:
    with writer.code.block(f"if {writer.word(line.when, scope) if line.when else 1}"):
        writer.code.cost(1 + 2 * sum(_characters(writer.facts, part) for part in line.parts) // prices.CHARACTERS_SAID)
        for part in line.parts:
            if isinstance(part, Saying):
                with writer.code.repeated("2", 2, at_once=True):  # its text counts there, and again here
                    rehearse(writer, part, scope)
            elif not isinstance(part, str):
                _placeholder(writer, part, scope)


def _placeholder(writer: Writer, part: Expression, scope: Locals) -> None:
    with writer.code.for_its_faults():
        writer.operand(part, scope)


def _characters(facts: Facts, part: str | Expression | Saying) -> int:
    """How long a part of a line can be, unless it is another message."""
    if isinstance(part, str | Saying):
        return len(part) if isinstance(part, str) else 0
    one = _CARD_CHARACTERS if ITEM_OF.get(part.type, part.type) in SPELLINGS else facts.longest_text + 1
    usual = {Type.PILE: facts.most_cards, Type.PLAYERS: facts.rules.max_players}
    return one * usual.get(part.type, limits.CARDS) if part.type in ITEM_OF else one
