"""Messages to events: placeholders are filled as the message is said."""

from collections.abc import Callable

from machine.base.text import printable
from machine.base.types import FACES, ITEM_OF, LIST_OF, Type, Value, plain, written
from machine.language.check.rules import Line
from machine.language.check.tree import Expression, MessageCall
from machine.play import costs
from machine.play.evaluate import Evaluator
from machine.play.events import Event, Mention
from machine.play.run import Frame, OutOfSteps, Run
from machine.play.wording import Filled, Wording, as_read_by, by_seat, length, mentions_for, private

_Placeholder = Callable[[Run, Frame], str]
_Renderer = Callable[[Run, Frame], Wording]
Narration = Callable[[Run, Frame], tuple[Event, ...]]
"""Gives one event, unless a public message holds private ones for several seats: then it gives one for each."""

_MENTIONED = (*FACES, *map(LIST_OF.get, FACES), Type.PLAYER, Type.NUMBER, Type.NUMBERS, Type.TEXT)

_Filler = Callable[[Run, Frame], tuple[int | None, Wording, Wording]]
"""Gives a message's audience, its text, and what the others read."""


def with_message_steps(narration: Narration) -> Narration:
    """`narration`, with its steps counted against the separate limit for messages."""

    def narrate(run: Run, frame: Frame) -> tuple[Event, ...]:
        steps, run.steps = run.steps, run.steps_for_messages
        try:
            return narration(run, frame)
        except OutOfSteps:
            if run.silent:
                return ()
            raise
        finally:
            run.steps, run.steps_for_messages = steps, run.steps

    return narrate


class Narrator:
    """Compiles the messages of one game."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator, self._messages = evaluator, evaluator.rules.messages
        self._fillers: dict[str, _Filler] = {}
        self._narrations: dict[str, Narration] = {}
        self._message_calls: dict[MessageCall, Narration] = {}

    def message(self, name: str) -> Narration:
        """A function from a frame of the message's arguments to its events."""
        if name not in self._narrations:
            self._narrations[name] = self._message(name)
        return self._narrations[name]

    def arguments(self, message_call: MessageCall) -> Callable[[Run, Frame], Frame]:
        """A function that makes the frame of `message_call`'s message."""
        return self._evaluator.frame(tuple(self._messages[message_call.message].parameters), message_call.arguments)

    def message_call(self, message_call: MessageCall) -> Narration:
        """A function from the frame in which `message_call` stands to its events."""
        if message_call not in self._message_calls:
            events, inner = self.message(message_call.message), self.arguments(message_call)
            self._message_calls[message_call] = with_message_steps(lambda run, frame: events(run, inner(run, frame)))
        return self._message_calls[message_call]

    def _message(self, name: str) -> Narration:
        filled, parameters, cards = self._filler(name), self._messages[name].parameters, self._evaluator.rules.cards

        def events(run: Run, frame: Frame) -> tuple[Event, ...]:
            audience, text, others = filled(run, frame)
            if run.silent:
                return ()
            turn = {"player": run.state.turn + 1 if run.state.ids else None}
            fields = turn | {field: plain(frame[field], kind, cards) for field, kind in parameters.items()}
            if audience is not None:
                return (_event(name, fields, run, audience, text, others),)
            stretches = list(by_seat(text))
            # With several readers, an argument may be the secret of any of them.
            return tuple(
                _event(name, fields if len(stretches) == 1 else dict(turn), run, seat, stretch, stretch)
                for seat, stretch in stretches
            )

        return events

    def _filler(self, name: str) -> _Filler:
        if name not in self._fillers:
            message = self._messages[name]
            text, others, steps = self._lines(message.text), self._lines(message.others), costs.of_a_use(message)
            to = self._evaluator.expression(message.to) if message.to else None

            def filled(run: Run, frame: Frame) -> tuple[int | None, Wording, Wording]:
                run.charge(steps, message.at)
                return to(run, frame) + 1 if to else None, text(run, frame), others(run, frame)

            self._fillers[name] = filled
        return self._fillers[name]

    def _lines(self, lines: tuple[Line, ...]) -> _Renderer:
        compiled = [
            (
                self._evaluator.loop(line.loop, line.loop.source.at, costs.of_a_use(line)) if line.loop else None,
                self._evaluator.expression(line.when) if line.when else None,
                self._line(line),
            )
            for line in lines
        ]

        def render(run: Run, frame: Frame) -> Wording:
            found: Wording = []
            for each, when, words in compiled:
                for _ in each(run, frame) if each else (None,):
                    if when is None or when(run, frame):
                        found += words(run, frame)
            return found

        return render

    def _line(self, line: Line) -> _Renderer:
        parts = [
            part
            if isinstance(part, str)
            else self._nested(part)
            if isinstance(part, MessageCall)
            else self._value(part)
            for part in line.parts
        ]

        def words(run: Run, frame: Frame) -> Wording:
            found: Wording = [[]]
            for part in parts:
                filled = part if isinstance(part, str) else part(run, frame)
                if isinstance(filled, str):
                    found[-1].append(filled)
                elif filled:
                    found[-1] += filled[0]
                    found += filled[1:]
            if run.silent:
                return []
            if (characters := length(found)) > costs.CHARACTERS_SAID:
                run.charge(characters // costs.CHARACTERS_SAID, line.at)
            return found

        return words

    def _nested(self, message_call: MessageCall) -> _Renderer:
        filled, inner = self._filler(message_call.message), self.arguments(message_call)

        def words(run: Run, frame: Frame) -> Wording:
            seat, text, others = filled(run, inner(run, frame))
            if seat is None:
                return text
            return [[private(seat, text, others)]]

        return words

    def _value(self, part: Expression) -> _Placeholder:
        value, kind, cards = self._evaluator.expression(part), part.type, self._evaluator.rules.cards
        mentioned = Type.CARDS if kind is Type.PILE else kind if kind in _MENTIONED else None

        def text(run: Run, frame: Frame) -> str:
            shown = value(run, frame)
            if run.silent or kind is Type.EMPTY:
                return ""
            words = written(shown, kind, cards, run.state.ids)
            if kind not in (Type.CARD, Type.NUMBER):
                run.charge(len(words) // costs.CHARACTERS_SAID, part.at)  # before a line of them is joined
                words = printable(words)
            if mentioned is None or shown is None:
                return words
            filled = Filled(words)
            filled.mention = Mention(mentioned, tuple(shown) if mentioned in ITEM_OF else shown)
            return filled

        return text


def _event(name: str, fields: dict[str, Value], run: Run, seat: int | None, text: Wording, others: Wording) -> Event:
    if seat is None:
        return Event(name, fields, as_read_by(text, None), mentions=mentions_for(text, None))
    lines = as_read_by(text, seat), seat, as_read_by(others, None)
    return Event(name, fields, *lines, run.state.ids[seat - 1], mentions_for(text, seat), mentions_for(others, None))
