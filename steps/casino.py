"""Steps for a client of `machine.casino`, the Python face of Casino 21."""

import io
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from itertools import pairwise
from typing import Any

from machine import Refused, RuleError
from machine.acceptance.spec.failures import Failure, Mismatch, expect, expect_lines
from machine.acceptance.spec.fixture import Context, fixture_of, lines_of
from machine.acceptance.spec.values import cards_in
from machine.acceptance.spec.wording import action, given, then
from machine.casino import GameEngine, GameEngineCallback, LoggingCallback, Player, PlayingCard
from machine.session.match import referee_of

LONGEST_PAUSE = 1000


class Listener(GameEngineCallback):
    """Writes down each call: its name, and its arguments."""

    def __init__(self, engine: GameEngine) -> None:
        self.heard: list[str] = []
        self.cards: list[PlayingCard] = []
        self.card_times: list[float] = []
        self.table_at_the_end: list[str] = []
        self._engine = engine
        for name in vars(GameEngineCallback):
            if not name.startswith("_"):
                setattr(self, name, partial(self._hear, name))

    def _hear(self, name: str, *arguments: Any) -> None:
        *data, engine = arguments
        words = [name]
        for item in data:
            if isinstance(item, PlayingCard):
                self.cards.append(item)
                self.card_times.append(time.perf_counter())
                words.append(f"{item.value} of {item.suit}")
            else:
                words.append(item.name if isinstance(item, Player) else str(item))
        self.heard.append(", ".join(words + ["another engine"] * (engine is not self._engine)))
        self.table_at_the_end = list(map(str, engine.get_all_players()))


class Client(logging.Handler):
    """What a scenario's client holds, and all that is printed or logged while it calls the engine."""

    def __init__(self, engine: GameEngine) -> None:
        super().__init__()
        self.engine = engine
        self.players: dict[str, Player] = {}
        self.listeners: dict[str, Listener] = {}
        self.answer: Any = None
        self.log: list[str] = []
        self.printed = io.StringIO()

    def emit(self, record: logging.LogRecord) -> None:
        """Keep a log record as its level and message."""
        self.log.append(f"{record.levelname} {record.getMessage()}")

    @contextmanager
    def calling(self) -> Iterator[GameEngine]:
        """The engine, with its output caught. A refusal becomes the answer."""
        logger = logging.getLogger("machine")
        level, propagate = logger.level, logger.propagate
        logger.addHandler(self)
        logger.setLevel(logging.DEBUG)
        logger.propagate, self.answer = False, None
        try:
            with redirect_stdout(self.printed), redirect_stderr(self.printed):
                yield self.engine
        except Refused as refusal:
            self.answer = f"Refused: {refusal}"
        finally:
            logger.removeHandler(self)
            logger.setLevel(level)
            logger.propagate = propagate

    def player(self, player_id: str) -> Player:
        """The last player made with that id, or one who never sat down."""
        return self.players.setdefault(player_id, Player(player_id, "A stranger", 0))

    def listener(self, name: str) -> Listener:
        """The callback of that name, made when first named."""
        return self.listeners.setdefault(name, Listener(self.engine))


def client_of(context: Context) -> Client:
    """The scenario's client. Fails the step if there is no engine yet."""
    if not hasattr(context, "client"):
        raise Failure("There is no engine yet.", "Begin with: Given an engine")
    client: Client = context.client
    return client


@given("an engine")
def make_engine(context: Context) -> None:
    make_stacked_engine(context, "")


@given("an engine that deals {cards}")
def make_stacked_engine(context: Context, cards: str) -> None:
    fixture = fixture_of(context)
    if not fixture.inside:
        raise Failure("A separate program has no engine to call.")
    kinds = referee_of(fixture.game).rules.cards
    try:
        context.client = Client(
            GameEngine(fixture.game, fixture.seed, [kinds.names[card] for card in cards_in(cards, kinds)])
        )
    except RuleError as fault:
        raise Failure(str(fault)) from None


@action("the client adds {player:Player}, {name:Text}, with {points:Number} points")
def add_player(context: Context, player: str, name: str, points: int) -> None:
    client = client_of(context)
    client.players[player] = Player(player, name, points)
    with client.calling() as engine:
        engine.add_player(client.players[player])


@action("the client renames {player:Player} to {name:Text}")
def rename_player(context: Context, player: str, name: str) -> None:
    client_of(context).player(player).name = name


@action("the client removes {player:Player}")
def remove_player(context: Context, player: str) -> None:
    with (client := client_of(context)).calling() as engine:
        client.answer = engine.remove_player(client.player(player))


@action("the client looks up {player:Player}")
def look_up(context: Context, player: str) -> None:
    with (client := client_of(context)).calling() as engine:
        client.answer = engine.get_player(player)


@action("the client lists the players")
def list_players(context: Context) -> None:
    with (client := client_of(context)).calling() as engine:
        client.answer = engine.get_all_players()


@action("the client empties that list")
def empty_list(context: Context) -> None:
    _answered_list(context).clear()


@action("the client bets {amount:Number} for {player:Player}")
def place_bet(context: Context, amount: int, player: str) -> None:
    with (client := client_of(context)).calling() as engine:
        client.answer = engine.place_bet(client.player(player), amount)


@action("the client deals to {player:Player}")
def deal_player(context: Context, player: str) -> None:
    deal_player_slowly(context, player, 0)


@action("the client deals to {player:Player}, pausing {pause:Number} ms")
def deal_player_slowly(context: Context, player: str, pause: int) -> None:
    with (client := client_of(context)).calling() as engine:
        engine.deal_player(client.player(player), delay_ms=_checked(pause))


@action("the client deals to the house")
def deal_house(context: Context) -> None:
    deal_house_slowly(context, 0)


@action("the client deals to the house, pausing {pause:Number} ms")
def deal_house_slowly(context: Context, pause: int) -> None:
    with client_of(context).calling() as engine:
        engine.deal_house(delay_ms=_checked(pause))


@action("the client asks for a shuffled deck")
def ask_for_deck(context: Context) -> None:
    with (client := client_of(context)).calling() as engine:
        client.answer = engine.get_shuffled_deck()


@action("the client adds the callback {name:Name}")
def add_callback(context: Context, name: str) -> None:
    with (client := client_of(context)).calling() as engine:
        engine.add_callback(client.listener(name))


@action("the client adds the logging callback")
def add_logging(context: Context) -> None:
    with client_of(context).calling() as engine:
        engine.add_callback(LoggingCallback())


@action("the client removes the callback {name:Name}")
def remove_callback(context: Context, name: str) -> None:
    with (client := client_of(context)).calling() as engine:
        client.answer = engine.remove_callback(client.listener(name))


@then("the engine answers {answer:Text}")
def answers(context: Context, answer: str) -> None:
    expect("The answer", answer, str(client_of(context).answer))


@then("the engine answers:")
def answers_list(context: Context) -> None:
    expect_lines("The answer", lines_of(context), list(map(str, _answered_list(context))))


@then("the engine answers with {count:Number} different cards, in no order")
def answers_deck(context: Context, count: int) -> None:
    cards = _answered_list(context)
    expect("The number of cards, and of different ones,", (count, count), (len(cards), len(set(cards))))
    if sum(one.suit != other.suit for one, other in pairwise(cards)) < count // 4:
        raise Mismatch("The cards are still in their suits.", ["a shuffled deck"], list(map(str, cards)))


@then("the client sees {player:Player} as {description:Text}")
def sees_player(context: Context, player: str, description: str) -> None:
    held = client_of(context).player(player)
    expect("The player", description, f"{held.name}, points {held.points}, bet {held.bet}, result {held.result}")


@then("the callback {name:Name} has heard:")
def has_heard(context: Context, name: str) -> None:
    expect_lines("What the callback heard", lines_of(context), _listener(context, name).heard)


@then("the callback {name:Name} has heard nothing")
def has_heard_nothing(context: Context, name: str) -> None:
    expect_lines("What the callback heard", [], _listener(context, name).heard)


@then("the callback {name:Name} last saw these players:")
def last_saw(context: Context, name: str) -> None:
    expect_lines("What the callback saw", lines_of(context), _listener(context, name).table_at_the_end)


@then("the callback {name:Name} got its cards at least {pause:Number} ms apart")
def cards_apart(context: Context, name: str, pause: int) -> None:
    times = _listener(context, name).card_times
    if (shortest := 1000 * min((late - early for early, late in pairwise(times)), default=0)) < pause:
        raise Mismatch("The pause is too short.", [f"{pause} ms"], [f"{shortest:.1f} ms"])


@then("the callback {name:Name} first got a card that prints as {text:Text}")
def card_prints(context: Context, name: str, text: str) -> None:
    expect("The card", text, str(_first_card(context, name)))


@then("the callback {name:Name} first got a card equal to the {value:Name} of {suit:Name}")
def card_equals(context: Context, name: str, value: str, suit: str) -> None:
    card = _first_card(context, name)
    if card != PlayingCard(suit, value, -1) or card in (PlayingCard("", value, -1), PlayingCard(suit, "", -1)):
        raise Mismatch("The card does not go by its suit and value.", [f"{value} of {suit}"], [str(card)])


@then("the log reads:")
def log_reads(context: Context) -> None:
    expect_lines("The log", lines_of(context), client_of(context).log)


@then("the engine has printed and logged nothing")
def silent(context: Context) -> None:
    client = client_of(context)
    expect_lines("The output", [], client.log + client.printed.getvalue().splitlines())


def _checked(pause: int) -> int:
    if not 0 <= pause <= LONGEST_PAUSE:
        raise Failure(f"A scenario can pause from 0 to {LONGEST_PAUSE} ms.")
    return pause


def _listener(context: Context, name: str) -> Listener:
    listeners = client_of(context).listeners
    if name not in listeners:
        raise Failure(f"The client never added a callback `{name}`.")
    return listeners[name]


def _first_card(context: Context, name: str) -> PlayingCard | None:
    return next(iter(_listener(context, name).cards), None)


def _answered_list(context: Context) -> list[Any]:
    if not isinstance(answer := client_of(context).answer, list):
        raise Mismatch("The engine did not answer with a list.", ["a list"], [str(answer)])
    return answer
