"""A match that one seat cannot tell from the real one: a random walk among the worlds that fit what it has seen.

Each change is as likely to be tried as its reverse, so the walk favours no world that fits over another.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from machine.base import limits, rng
from machine.base.faults import RuleError
from machine.base.types import Type, Value, spellings
from machine.language.check.rules import Command, Rules, Store
from machine.play import turns
from machine.play.legality import Move, sender
from machine.play.run import Run
from machine.play.state import State
from machine.session.log import History
from machine.session.replay import Step, converted, history_of, replayer_of
from machine.session.world import CHOICE, Fork, Renaming, World

ROUNDS = 8
"""Each gives every unseen card and every secret choice a chance to change."""
WORK = 15_000
"""After this many commands have been replayed there is one more round, which is cut short at twice as many."""
_REROUTINGS, _TRIES = 12, 12
_AMOUNTS = range(101)
"""What is tried for a secret number that has no list of choices, beside the amounts that bots give."""


def sample(rules: Rules, history: History, state: State, player: int, seed: int) -> tuple[State, History]:
    """Another position, with the history that leads to it, in place of `state` and its `history`."""
    world, random = World(replayer_of(rules), history, state, player), Random(seed & rng.MASK)
    shuffles, bots = rng.generators(random.getrandbits(64))
    _Walk(world, random).go()
    state = replace(converted(world.steps[-1].state, int), shuffle_rng=shuffles, bot_rng=bots)
    history = history_of(world.steps, from_the_first_phase=not world.is_laid_out)
    start = history.start and replace(history.start, shuffle_rng=shuffles, bot_rng=bots)
    return state, history._replace(start=start, rng_state=shuffles)


class _Walk:
    def __init__(self, world: World, random: Random) -> None:
        self._world, self._random, self._rules = world, random, world.replayer.rules

    def go(self) -> None:
        world, state = self._world, self._world.steps[-1].state
        has_secrets = (
            any(size for _, _, size in world.sight.hidden_piles(state))
            or world.sight.hidden_variables(state)
            or any(phase.seen_as for phase in self._rules.phases.values())
        )
        if not has_secrets:
            return
        if world.is_laid_out and world.first == 0:
            self._forget_variables()
        secret = [number for number in world.span if self._is_secret(number)]
        # Only a second copy of a card, or another choice, can change which card the seat saw when.
        kinds = [card for fork in world.forks() for card in {id(card): card for card in fork.cards}.items()]
        may_differ = secret or len(dict(kinds)) > len({card for _, card in kinds})
        world.note_sightings()
        can_reroute = True
        for _ in range(ROUNDS):
            is_last = world.work > WORK
            can_reroute = can_reroute and self._reroute()
            self._choose_again(secret)
            if may_differ and (can_reroute or secret):
                world.note_sightings()
            if (self._deal_again() and not can_reroute and not secret) or is_last:
                return

    def _deal_again(self) -> bool:
        """Mix, at each fork, the cards not seen since. Says whether one fair draw settled them all."""
        forks = [(fork, cards) for fork in self._world.forks() if len(set(cards := self._unseen(fork))) > 1]
        if not forks or self._world.rename([(fork, self._mixed(cards)) for fork, cards in forks]):
            return True
        for fork, cards in reversed(forks):  # a change leaves the earlier forks as they are
            self._mix(fork, self._random.sample(cards, len(cards)))
        return False

    def _unseen(self, fork: Fork) -> list[int]:
        """The cards that may change places at `fork`."""
        cards = {id(card): card for card in fork.cards if self._world.is_unseen(card, fork.time)}
        move = self._world.steps[fork.step].move
        if fork.order == CHOICE and move and not any(id(card) in cards for card in _values(move)):
            return []
        return list(cards.values())

    def _mix(self, fork: Fork, cards: list[int]) -> None:
        """Mix these cards, or if that would be noticed, each half of them."""
        if len(set(cards)) < 2 or self._world.work > 2 * WORK:
            return
        if len(cards) == 2:
            # Always to swap would undo, on the next meeting, what this one did.
            if self._random.random() < 0.9:
                self._world.rename([(fork, _swap(*cards))])
        elif not self._world.rename([(fork, self._mixed(cards))]):
            half = (len(cards) + 2) // 4 * 2
            self._mix(fork, cards[:half])
            self._mix(fork, cards[half:])

    def _mixed(self, cards: Sequence[int]) -> Renaming:
        return dict(zip(map(id, cards), self._random.sample(cards, len(cards)), strict=True))

    def _reroute(self) -> bool:
        """Let two cards that met in a hidden pile have come there each by the other's way, though seen later.

        So a card that was played may have been dealt, and not drawn. Says whether there were any to try.
        """
        world, random, tried = self._world, self._random, 0
        forks = [(fork, set(map(id, fork.cards))) for fork in world.forks()]
        has_choices = any(fork.order == CHOICE and self._unseen(fork) for fork, _ in forks)
        for _ in range(10 * _REROUTINGS):
            number = random.choice(world.span[-random.choice((20, 100, len(world.span))) :])
            piles = [
                (place, pile[:size])
                for place, (store, pile, size) in enumerate(world.sight.hidden_piles(world.steps[number].state))
                if size > 1 and (store.seen_by != "nobody" or has_choices)
            ]
            if not piles:
                continue
            place, cards = random.choice(piles)
            pair = random.sample(cards, 2)
            both = set(map(id, pair))
            shared = [fork for fork, ids in forks if both <= ids and self._may_reroute(fork, pair, number, place)]
            if shared and pair[0] != pair[1]:
                if world.rename([(random.choice(shared), _swap(*pair))], until=number):
                    forks = [(fork, set(map(id, fork.cards))) for fork in world.forks()]
                if (tried := tried + 1) == _REROUTINGS:
                    break
        return tried > 0

    def _may_reroute(self, fork: Fork, pair: list[int], number: int, place: int) -> bool:
        """Whether it could matter to swap from `fork` on two cards that are in one hidden pile after step `number`."""
        world, step = self._world, self._world.steps[fork.step]
        if fork.step > number or not all(world.is_unseen(card, fork.time, number) for card in pair):
            return False
        if all(world.is_unseen(card, fork.time) for card in pair):
            return False  # they are dealt again anyway
        if fork.order == CHOICE:
            return step.move is not None and sum(value is card for value in _values(step.move) for card in pair) == 1
        then = [pile for _, pile, _ in world.sight.hidden_piles(step.state)][place : place + 1]
        return not any(set(map(id, pair)) <= set(map(id, pile)) for pile in then)

    def _is_secret(self, number: int) -> bool:
        """Whether another seat might have sent some other command there, unnoticed at the time."""
        world, step = self._world, self._world.steps[number]
        if not world.is_anothers(step) or step.clean_from is not None:
            return False
        for moves in self._choices(number):
            others = [move for move in moves if move != step.move]
            for move in self._random.sample(others, min(len(others), _TRIES)):
                sent = step.sent._replace(line=world.line_of(number, move))
                if world.unnoticed(number, sent, world.steps[number - 1].state):
                    return True
        return False

    def _choose_again(self, secret: list[int]) -> None:
        """Draw these commands again: one at a time, and together, since what was seen may tie them to each other."""
        world = self._world

        def lines(number: int) -> list[str]:
            found = [world.line_of(number, move) for moves in self._choices(number) for move in moves]
            move = world.steps[number].move
            found = list(dict.fromkeys([*found, *([world.line_of(number, move)] if move else [])]))
            return self._random.sample(found, len(found))

        for place, number in enumerate(secret):
            if world.work > 2 * WORK:
                return
            for line in lines(number)[: 10 * _TRIES]:
                if world.change({number: world.steps[number].sent._replace(line=line)}):
                    break
            together = {other: lines(other) for other in secret[place : place + 2]}
            for _ in range(_TRIES if len(together) > 1 else 0):
                drawn = {other: self._random.choice(found) for other, found in together.items()}
                if world.change({other: world.steps[other].sent._replace(line=line) for other, line in drawn.items()}):
                    break

    def _choices(self, number: int) -> list[list[Move]]:
        """By command, what the sender of a step could have sent, but for other cards to move: those are forks."""
        step = self._world.steps[number]
        assert step.sender is not None
        state = self._world.steps[number - 1].state
        state = state if step.player is None else turns.as_played_by(self._rules, state, step.player)
        commands = turns.commands_of(self._rules, state, step.sender)
        return [self._moves(state, step.sender, one) for one in commands if not _only_moves_cards(step, one)]

    def _moves(self, state: State, player: int, command: Command) -> list[Move]:
        legality, run = self._world.replayer.legality, Run(state, limits.LISTING_STEPS)
        arguments = command.arguments
        try:
            is_listed = all(one.bots or not one.open_ended for one in arguments)
            moves = legality.forms(command, arguments, run, player)[0] if is_listed else []
            if len(arguments) == 1 and arguments[0].open_ended and arguments[0].type is Type.NUMBER:
                amounts = (Move(command.name, (amount,)) for amount in _AMOUNTS)
                moves += [move for move in amounts if move not in moves and legality.allows(move, run)]
        except RuleError:
            return []
        return [move for move in moves if sender(self._rules, state, move) == player]

    def _forget_variables(self) -> None:
        """Nothing tells how the hidden variables of a starting position came by their values, so they get others."""
        world, state = self._world, self._world.steps[0].state
        for name, entry in world.sight.hidden_variables(state):
            if state.variables[name][entry] is not None:
                values = _values_of(self._rules, self._rules.variables[name], len(state.ids))
                for value in self._random.sample(values, len(values)):
                    if world.change_start(name, entry, value):
                        break


def _swap(one: int, other: int) -> Renaming:
    return {id(one): other, id(other): one}


def _values(move: Move) -> list[Value]:
    return [item for value in move.arguments for item in (value if isinstance(value, tuple) else (value,))]


def _only_moves_cards(step: Step, command: Command) -> bool:
    """Whether `step` was that command, and each of its arguments a card that it moved."""
    if step.move is None or step.move.command != command.name:
        return False
    return all(any(value is card for card in step.moved) for value in _values(step.move))


def _values_of(rules: Rules, store: Store, players: int) -> Sequence[Value]:
    """What a variable might hold. Where its type allows no list of that, it is taken to be as it began."""
    if store.type is Type.FLAG:
        return [False, True]
    return range(players if store.type is Type.PLAYER else len(spellings(store.type, rules.cards))) or [store.start]
