"""What each built-in effect does to the state."""

from collections.abc import Callable, Sequence

from machine.base import limits
from machine.base.cards import CARDS
from machine.base.faults import error
from machine.check.rules import Rules, Store
from machine.check.tree import Act, Verb
from machine.play import luck, prices, state
from machine.play.run import Observer, Run


class Verbs:
    """One method a `Verb`, of the same name; each takes the run, the effect, and its operands' values."""

    def __init__(self, rules: Rules, observer: Observer | None) -> None:
        self._rules, self._observer = rules, observer
        self._stores = len(rules.piles) + len(rules.variables)
        self._for_a_turn = state.lasting(rules, ("turn",))
        self._for_a_hand = state.lasting(rules, ("turn", "hand"))

    def of(self, verb: Verb) -> Callable[..., None]:
        """The method for `verb`."""
        method: Callable[..., None] = getattr(self, verb)
        return method

    def move(self, run: Run, act: Act, card: int, source: list[int], target: list[int]) -> None:
        if card not in source:
            problem = f"`{act.operands[1].text}` does not hold {CARDS[card]}, so it cannot be moved"
            raise error(act.at, problem, "Has the card moved, or the turn passed, in an effect before this one?")
        source.remove(card)
        target.append(card)

    def move_top(self, run: Run, act: Act, source: list[int], target: list[int]) -> None:
        if not source:
            raise error(act.at, f"`{act.operands[0].text}` is empty, so it has no top card")
        target.append(source.pop())

    def move_all(self, run: Run, act: Act, source: list[int], target: list[int]) -> None:
        cards = source[:]
        source.clear()
        target += cards

    def sink(self, run: Run, act: Act, pile: list[int]) -> None:
        pile.insert(0, pile.pop())

    def shuffle(self, run: Run, act: Act, pile: list[int]) -> None:
        run.spend(len(pile) // prices.CARDS_SHUFFLED, act.at)
        run.state.shuffle_stream = luck.shuffle(pile, run.state.shuffle_stream)

    def fill(self, run: Run, act: Act, pile: list[int], cards: Sequence[int]) -> None:
        if run.state.cards_in_play() + len(cards) > limits.CARDS:
            raise error(act.at, f"this would put more than the limit of {limits.CARDS:,} cards in play")
        pile += cards[::-1]

    def clear(self, run: Run, act: Act, pile: list[int]) -> None:
        pile.clear()

    def turn_to(self, run: Run, act: Act, player: int) -> None:
        run.state.turn = player
        self._reset(run, self._for_a_turn)

    def reverse(self, run: Run, act: Act) -> None:
        run.state.direction *= -1

    def new_game(self, run: Run, act: Act, players: int) -> None:
        fewest, most = self._rules.min_players, self._rules.max_players
        if not fewest <= players <= most:
            raise error(act.at, f"this seats {players}, but `players` allows from {fewest} to {most}")
        run.spend(players * (1 + prices.for_stores(self._stores)), act.at)
        state.new_game(self._rules, run.state, players)

    def new_hand(self, run: Run, act: Act) -> None:
        run.state.direction = 1
        self._reset(run, self._for_a_hand)

    def join(self, run: Run, act: Act, player_id: str) -> None:
        if player_id not in run.state.ids and len(run.state.ids) >= self._rules.max_players:
            raise error(act.at, f"this seats more than the {self._rules.max_players} that `players` allows")
        run.steps -= prices.for_stores(self._stores)
        state.join(self._rules, run.state, player_id)
        self._reset(run, self._for_a_turn)

    def leave(self, run: Run, act: Act, player: int) -> None:
        run.steps -= prices.for_stores(self._stores)
        if self._observer:
            self._observer.leaving(run.state, player)
        ends_turn = player == run.state.turn
        state.leave(self._rules, run.state, player)
        if ends_turn:
            self._reset(run, self._for_a_turn)

    def win(self, run: Run, act: Act, player: int) -> None:
        if player not in run.state.winners:
            run.state.winners.append(player)

    def _reset(self, run: Run, stores: dict[str, Store]) -> None:
        if stores:
            run.steps -= prices.for_stores(len(stores), len(run.state.ids))
            state.reset(run.state, stores)
