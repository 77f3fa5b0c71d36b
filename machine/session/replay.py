"""A history played again, with each single card followed through it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from threading import get_ident

from machine.base import limits
from machine.base.faults import RuleError
from machine.base.types import Type, Value
from machine.language.check.rules import Rules, Store
from machine.language.check.tree import Act, Expression
from machine.play.evaluate import Evaluator
from machine.play.events import Event
from machine.play.legality import Move, sender
from machine.play.narrate import Narrator, Text
from machine.play.perform import Performer
from machine.play.referee import Outcome, Referee
from machine.play.run import Frame, Run
from machine.play.state import State, first_state
from machine.play.statechart import Statechart
from machine.play.statements import Statements
from machine.session.log import History, Orders, Sent

MARK = "\0"
"""In marked messages, this stands on both sides of the `id` of each card that is shown."""
_CARD_TYPES = (Type.CARD, Type.CARDS, Type.PILE)


class Card(int):
    """One piece of cardboard. To the rules it is its kind; `is` and `id` tell it from an equal one."""

    __slots__ = ()


@dataclass(slots=True)
class Step:
    """A command as it was replayed, or with no `line` the opening, and the `state` that it left.

    `sender` made `move`, choosing its cards from `offered`. Before each of the `orders`, as many events had been
    said as `said` has in that place. From the order numbered `clean_from` on, no earlier secret is left on the table.
    """

    state: State
    player: int | None = None
    line: str = ""
    events: tuple[Event, ...] = ()
    orders: list[tuple[int, ...]] = field(default_factory=list)
    said: list[int] = field(default_factory=list)
    sender: int | None = None
    move: Move | None = None
    offered: list[int] = field(default_factory=list)
    moved: list[int] = field(default_factory=list)
    clean_from: int | None = None
    cost: int = 0

    @property
    def sent(self) -> Sent:
        """What plays this step again."""
        return Sent(self.player, self.line, tuple(self.orders))


class Diverged(Exception):
    """The rules do not accept a history. Prints as the cause."""


class Replayer(Referee):
    """A referee that is told how the cards fall, and notes what becomes of them. It serves one thread."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._statements = _Following(rules)
        self.narrator = self._marker = _Marking(self.legality.evaluator)
        self.statechart = Statechart(
            rules, self.legality, Performer(self.legality.evaluator, self._marker, self._statements)
        )

    def steps(self, history: History) -> Iterator[Step]:
        """The opening, and then each command. Raises `Diverged`."""
        if history.start:
            step = Step(converted(replace(history.start, shuffle_rng=history.rng_state), Card))
        else:
            step = self.opening(history.opening, history.rng_state)
        yield step
        for number, sent in enumerate(history.commands, 1):
            if not (following := self.step(step.state, sent)):
                raise Diverged(f"the rules refuse its command {number:,}")
            yield (step := following)

    def opening(self, orders: Orders, rng_state: int, marked: bool = False) -> Step:
        """What happens before any command. Raises `Diverged`."""
        state = replace(first_state(self.rules, 0), shuffle_rng=rng_state)
        step = self._begin(Step(state), orders, marked)
        try:
            self.resume(state)
        except RuleError:
            raise Diverged("the rules fail before its first command") from None
        return step

    def step(self, state: State, sent: Sent, marked: bool = False) -> Step | None:
        """One command, if it is accepted. An order that is not of the cards in question is passed over."""
        step = self._begin(Step(state, sent.player, sent.line), sent.orders, marked)
        _, reply = self.send(state, sent.line) if sent.player is None else self.send_as(state, sent.player, sent.line)
        return step if reply.accepted else None

    def written_out(self, history: History) -> History:
        """`history` with the outcome of every `fill` and `shuffle`. Raises `Diverged`."""
        return history_of(list(self.steps(history)), from_the_first_phase=history.start is None)

    def play(self, state: State, move: Move) -> Outcome:
        """Make the move with the very cards that it names."""
        step, frame, run = self._statements.step, Frame(), Run(state)
        for argument, value in zip(self.rules.commands[move.command].arguments, move.arguments, strict=False):
            frame[argument.name] = value
            if argument.choices and argument.type in _CARD_TYPES:
                try:
                    offered = self.compiled(argument.choices)(run, dict(frame))
                except RuleError:
                    continue  # the command itself reports it, if it gets that far
                step.offered += offered
                if chosen := _picked(offered, value if argument.count else (value,)):
                    frame[argument.name] = tuple(chosen) if argument.count else chosen[0]
        step.move, step.sender = Move(move.command, tuple(frame.values())), sender(self.rules, state, move)
        return super().play(state, step.move)

    def _begin(self, step: Step, orders: Orders, marked: bool) -> Step:
        self._statements.step, self._statements.orders, self._marker.is_on = step, iter(orders), marked
        return step

    def _settled(self, run: Run) -> Outcome:
        step = self._statements.step
        step.state, reply = super()._settled(run)
        step.events, step.cost = reply.events, 2 * limits.STEPS - run.steps - run.steps_for_messages
        return step.state, reply


def replayer_of(rules: Rules) -> Replayer:
    """This thread's replayer of those rules."""
    return _replayer(rules, get_ident())


@lru_cache(maxsize=8)
def _replayer(rules: Rules, thread: int) -> Replayer:
    return Replayer(rules)


def history_of(steps: Sequence[Step], from_the_first_phase: bool) -> History:
    """The history that begins with the first of `steps`, or else at the position that it left."""

    def orders(step: Step) -> Orders:
        return tuple(tuple(map(int, order)) for order in step.orders)

    commands = tuple(Sent(step.player, step.line, orders(step)) for step in steps[1:])
    if from_the_first_phase:
        return History(None, steps[-1].state.shuffle_rng, orders(steps[0]), commands)
    return History(converted(steps[0].state, int), steps[-1].state.shuffle_rng, (), commands)


def is_same_position(one: State, other: State) -> bool:
    """Whether they differ at most in the luck to come."""
    return replace(one, shuffle_rng=other.shuffle_rng, bot_rng=other.bot_rng) == other


def converted(state: State, kind: Callable[[int], int]) -> State:
    """A copy whose piles hold cards of that class, and whose variables hold plain values."""

    def plain(value: Value) -> Value:
        return tuple(map(plain, value)) if isinstance(value, tuple) else int(value) if type(value) is Card else value

    state = state.copy()
    for piles in (*state.piles.values(), *(row for owned in state.rows.values() for row in owned)):
        for pile in piles:
            pile[:] = map(kind, pile)
    state.variables = {name: list(map(plain, values)) for name, values in state.variables.items()}
    return state


def piles_in(state: State, store: Store, name: str, entry: int) -> list[list[int]]:
    """One owner's pile, or the piles of their row."""
    return state.rows[name][entry] if store.type is Type.ROW else [state.piles[name][entry]]


def _picked(cards: Iterable[int], kinds: Iterable[int]) -> list[int] | None:
    """A different one of `cards` for each of `kinds`, if there are enough."""
    left = list(cards)
    try:
        return [left.pop(left.index(kind)) for kind in kinds]
    except ValueError:
        return None


class _Following(Statements):
    """The effects, with each card kept itself, and with `orders` in place of luck."""

    step: Step
    orders: Iterator[tuple[int, ...]]

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, None)
        brief = rules.lasting["turn"] | rules.lasting["hand"]
        self._lasting_secrets = {
            name: store for name, store in rules.stores.items() if store.seen_by != "everyone" and name not in brief
        }

    def move(self, run: Run, act: Act, card: int, source: list[int], target: list[int]) -> None:
        card = source[source.index(card)] if card in source else card
        super().move(run, act, card, source, target)
        self.step.moved.append(card)

    def fill(self, run: Run, act: Act, pile: list[int], cards: Sequence[int]) -> None:
        size, kinds, order = len(pile), cards[::-1], next(self.orders, ())
        super().fill(run, act, pile, cards)
        if sorted(order) == sorted(kinds):
            pile[size:] = [card if type(card) is Card else Card(card) for card in order]
        else:
            pile[size:] = map(Card, kinds)
        self._note(run, pile[size:])

    def shuffle(self, run: Run, act: Act, pile: list[int]) -> None:
        order = next(self.orders, None)
        if order is None or sorted(order) != sorted(pile):
            super().shuffle(run, act, pile)
        else:
            pile[:] = order if set(map(id, order)) == set(map(id, pile)) else _picked(pile, order) or ()
        self._note(run, pile)

    def new_game(self, run: Run, act: Act, players: int) -> None:
        super().new_game(run, act, players)
        self.step.clean_from = len(self.step.orders)

    def new_hand(self, run: Run, act: Act) -> None:
        super().new_hand(run, act)
        secrets = self._lasting_secrets.items()
        if all(store.type is Type.PILE and not any(run.state.piles[name]) for name, store in secrets):
            self.step.clean_from = len(self.step.orders)

    def _note(self, run: Run, cards: list[int]) -> None:
        self.step.orders.append(tuple(cards))
        self.step.said.append(len(run.events))


class _Marking(Narrator):
    """While it `is_on`, messages tell which cards they show, in place of their names."""

    def __init__(self, evaluator: Evaluator) -> None:
        super().__init__(evaluator)
        self.is_on = False

    def _value(self, part: Expression) -> Text:
        text = super()._value(part)
        if part.type not in _CARD_TYPES:
            return text
        value = self._evaluator.expression(part)

        def marked(run: Run, frame: Frame) -> str:
            if not self.is_on:
                return text(run, frame)
            shown = value(run, frame)
            return "".join(f"{MARK}{id(card)}{MARK}" for card in ([shown] if part.type is Type.CARD else shown))

        return marked
