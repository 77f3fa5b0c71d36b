"""Messages to events: placeholders are filled at the moment of saying."""

from collections.abc import Callable

from machine.base.text import printable
from machine.base.types import Type, plain, written
from machine.check.rules import Line
from machine.check.tree import Expression, Saying
from machine.play import prices
from machine.play.evaluate import Evaluator, cost
from machine.play.events import Event
from machine.play.run import Frame, Run

Text = Callable[[Run, Frame], str]
Narration = Callable[[Run, Frame], Event]


class Narrator:
    """Compiles the messages of one game."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator, self._messages = evaluator, evaluator.rules.messages
        self._narrations: dict[str, Narration] = {}
        self._sayings: dict[Saying, Narration] = {}

    def message(self, name: str) -> Narration:
        """A function from a frame of the message's arguments to its event."""
        if name not in self._narrations:
            self._narrations[name] = self._message(name)
        return self._narrations[name]

    def arguments(self, saying: Saying) -> Callable[[Run, Frame], Frame]:
        """A function that makes the frame of `saying`'s message."""
        return self._evaluator.frame(tuple(self._messages[saying.message].parameters), saying.arguments)

    def saying(self, saying: Saying) -> Narration:
        """A function from the frame in which `saying` stands to its event."""
        if saying not in self._sayings:
            event, inner = self.message(saying.message), self.arguments(saying)
            self._sayings[saying] = lambda run, frame: event(run, inner(run, frame))
        return self._sayings[saying]

    def _message(self, name: str) -> Narration:
        message = self._messages[name]
        text, others, steps = self._lines(message.text), self._lines(message.others), cost(message)
        to = self._evaluator.expression(message.to) if message.to else None

        def event(run: Run, frame: Frame) -> Event:
            run.spend(steps, message.at)
            fields = {"player": run.state.turn + 1 if run.state.ids else None}
            for field, kind in message.parameters.items():
                fields[field] = plain(frame[field], kind)
            audience = to(run, frame) + 1 if to else None
            return Event(name, fields, text(run, frame), audience, others(run, frame))

        return event

    def _lines(self, lines: tuple[Line, ...]) -> Callable[[Run, Frame], tuple[str, ...]]:
        compiled = [
            (
                self._evaluator.loop(line.loop, line.loop.source.at, cost(line)) if line.loop else None,
                self._evaluator.expression(line.when) if line.when else None,
                [part if isinstance(part, str) else self._placeholder(part) for part in line.parts],
                line.at,
            )
            for line in lines
        ]

        def render(run: Run, frame: Frame) -> tuple[str, ...]:
            found: list[str] = []
            for each, when, parts, at in compiled:
                for _ in each(run, frame) if each else (None,):
                    if when is None or when(run, frame):
                        text = "".join([part if isinstance(part, str) else part(run, frame) for part in parts])
                        if len(text) > prices.CHARACTERS_SAID:
                            run.spend(len(text) // prices.CHARACTERS_SAID, at)
                        found += text.split("\n")
            return tuple(found)

        return render

    def _placeholder(self, part: Expression | Saying) -> Text:
        if isinstance(part, Saying):
            event = self.saying(part)
            return lambda run, frame: "\n".join(event(run, frame).lines)
        value, kind = self._evaluator.expression(part), part.type
        if kind in (Type.CARD, Type.NUMBER):
            return lambda run, frame: written(value(run, frame), kind)

        def of_any_length(run: Run, frame: Frame) -> str:
            text = written(value(run, frame), kind, run.state.ids)
            run.spend(len(text) // prices.CHARACTERS_SAID, part.at)  # before a line of them is joined
            return printable(text)

        return of_any_length
