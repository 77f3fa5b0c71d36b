"""What the text of the rules proves, and so where the generated code may take a short cut."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from machine.base import limits
from machine.base.faults import RuleError
from machine.base.types import Type, Value
from machine.check.rules import Rules, Transition
from machine.check.tree import (
    Act,
    Call,
    Can,
    Cases,
    Constant,
    Expression,
    Fold,
    Gather,
    Local,
    Lookup,
    Op,
    Operation,
    Pile,
    Variable,
    Verb,
    children,
    walk,
)
from machine.play.legality import Legality
from machine.play.run import Frame, Run
from machine.play.state import first_state

STATE = "(state)"
_READ_THE_STATE = (Op.PLAYER, Op.PLAYERS, Op.AT_SEAT, Op.ID, Op.NEXT, Op.PREVIOUS)


class Known(NamedTuple):
    """An expression's value in each of some frames, and the most steps that one of them took."""

    values: tuple[Value, ...]
    steps: int


class Facts:
    """Answers questions about one game's rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._evaluator, self._state = Legality(rules, None).evaluator, first_state(rules, 0)
        self._acts = [
            node
            for node in walk((*rules.transitions, *rules.reactions, *rules.actions.values()))
            if isinstance(node, Act)
        ]
        self.reads, self.largest = cache(self._reads), cache(self._largest)

    def known(self, node: Expression, frames: list[Frame]) -> Known | None:
        """What the interpreter makes of `node`, if it reads nothing but those frames and never fails."""
        if not self.reads(node) <= frames[0].keys():
            return None
        compiled, runs = self._evaluator.expression(node), [Run(self._state) for _ in frames]
        try:
            values = tuple(compiled(run, frame) for run, frame in zip(runs, frames, strict=True))
        except RuleError:
            return None
        return Known(values, max(limits.STEPS - run.steps for run in runs))

    @cached_property
    def only_decks(self) -> list[tuple[int, ...]] | None:
        """The decks that can come into play, if each is proved to come only to a bare table."""
        alone = [act for transition in self.rules.transitions for act in self._fills_of_a_bare_table(transition)]
        decks: list[tuple[int, ...]] = [()]
        for act in self._acts:
            if act.verb is not Verb.FILL:
                continue
            cards = act.operands[1]
            if act not in alone:
                return None
            if known := self.known(cards, [{}]):
                decks.append(tuple(known.values[0]))
            elif isinstance(cards, Operation) and cards.op is Op.CARDS_OF:
                decks += self.rules.decks.values()
            else:
                return None
        return decks

    @cached_property
    def most_cards(self) -> int:
        """The most that one pile can hold."""
        return max(map(len, self.only_decks)) if self.only_decks else limits.CARDS

    @property
    def distinct_cards(self) -> bool:
        """Whether no two equal cards can ever be in play."""
        return self.only_decks is not None and all(len(set(deck)) == len(deck) for deck in self.only_decks)

    @cached_property
    def shuffled(self) -> set[str]:
        """The piles that a `shuffle` names."""
        piles = (act.operands[0] for act in self._acts if act.verb is Verb.SHUFFLE)
        return {pile.name for pile in piles if isinstance(pile, Pile)}

    @cached_property
    def seats_shift(self) -> bool:
        """Whether a player can be anywhere but in the seat that their id names."""
        return any(act.verb in (Verb.JOIN, Verb.LEAVE) for act in self._acts)

    @cached_property
    def maybe_empty(self) -> set[str]:
        """The phases in which nobody may be seated."""
        phases, size = {self.rules.first_phase}, 0
        while size < len(phases):
            size = len(phases)
            for transition in self.rules.transitions:
                verbs = [verb for verb in _verbs(transition) if verb in (Verb.NEW_GAME, Verb.JOIN, Verb.LEAVE)]
                for source in transition.sources:
                    if verbs[-1:] == [Verb.LEAVE] or (not verbs and source in phases):
                        phases.add(transition.target or source)
        return phases

    @cached_property
    def longest_text(self) -> int:
        """The most characters in an id or any other text value."""
        rules, block = self.rules, self.rules.simulation
        values = [one.value for one in rules.settings.values()]
        values += [entry for table in values if isinstance(table, dict) for entry in table.values()]
        values += [store.start for store in rules.variables.values()]
        values += [line for line, _ in (*block.opening, *block.each_seat, *block.closing)]
        return max(len(value) for value in (*values, *rules.decks, str(-limits.NUMBER)) if isinstance(value, str))

    def _fills_of_a_bare_table(self, transition: Transition) -> Iterator[Act]:
        """Any fill that is not among these spoils the proof, so nothing deeper in the effects needs a look."""
        hand_clears_all = all(pile.lasts != "game" for pile in self.rules.piles.values())
        bare = False
        for act in transition.effects:
            if isinstance(act, Act):
                if act.verb is Verb.FILL and bare:
                    yield act
                clears = act.verb is Verb.NEW_GAME or (act.verb is Verb.NEW_HAND and hand_clears_all)
                bare = clears or (bare and act.verb is not Verb.FILL)

    def _reads(self, node: object) -> frozenset[str]:
        """The locals from outside that `node` uses, and `STATE` if it reads the position."""
        names = frozenset[str]().union(*map(self.reads, children(node)))
        match node:
            case Local(name=name):
                return frozenset({name})
            case Gather(loop=loop):
                return names - {loop.name} | self.reads(loop.source)
            case Call(name=name):
                return names | self.reads(self.rules.definitions[name].body) & {STATE}
            case Pile() | Variable() | Can():
                return names | {STATE}
            case Operation(op=op) if op in _READ_THE_STATE:
                return names | {STATE}
        return names

    def _largest(self, node: Expression) -> int:
        """How far from zero a number can be before it is checked against the limit."""

        def checked(part: Expression) -> int:
            return min(self.largest(part), limits.NUMBER)

        match node:
            case Constant(type=Type.NUMBER, value=value):
                return abs(int(value))
            case Lookup(table=table):
                return max(map(abs, table.values()), default=0)
            case Call(name=name):
                return checked(self.rules.definitions[name].body)
            case Cases(cases=cases, otherwise=otherwise):
                return max(checked(otherwise), *(checked(value) for _, value in cases))
            case Gather(fold=Fold.COUNT) | Operation(op=Op.LEN | Op.SEAT):
                return limits.CARDS
            case Gather(fold=Fold.SUM, item=item):
                return limits.CARDS * checked(item)
            case Operation(op=Op.ADD | Op.SUBTRACT, operands=(left, right)):
                return checked(left) + checked(right)
            case Operation(op=Op.MULTIPLY, operands=(left, right)):
                return checked(left) * checked(right)
        return limits.NUMBER


def _verbs(transition: Transition) -> list[Verb]:
    return [effect.verb for effect in transition.effects if isinstance(effect, Act)]
