"""Games steered into the corners that ordinary play missed: each clause deciding alone, in each special situation."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from random import Random

from machine.acceptance.judge.candidates import Candidate, Goal, candidates, situations_after
from machine.acceptance.judge.hidden import HiddenDealer
from machine.acceptance.judge.model import Model, Trace, Turn

Case = tuple[str, Trace]
"""A command with arguments, and the clauses that decide it."""
Corner = tuple[Case, Goal]

_ATTEMPTS, _MOST_MOVES, _CANDIDATES = 12, 60, 12_000
"""How often one corner is tried for, for how many moves, and how many commands are weighed in all."""
_BACK = 12
"""An attempt sets out from at most this many moves before the situation."""


class Corners:
    """Which cases have been tried in which situations, in games on a known deal."""

    def __init__(self, model: Model, games: Iterable[Sequence[Turn]], random: Random) -> None:
        self._model, self._random, self._candidates_left = model, random, _CANDIDATES
        self.met: set[Corner] = set()
        self._cases: dict[Case, Counter[object]] = {}
        """How often each argument has brought about each case."""
        self._ways: dict[Goal, list[Sequence[Turn]]] = {}
        """For each situation, the games up to where it arose."""
        for turns in games:
            self._note(turns)

    @property
    def missed(self) -> list[Corner]:
        """The corners that no game has come to. Some are impossible, such as an eight that is only wild on an eight."""
        return [(case, where) for where in self._ways for case in self._cases if (case, where) not in self.met]

    def games(self) -> Iterator[list[Turn]]:
        """A game for each missed corner that can be reached within the budget, which is shared out in rounds."""
        for _ in range(_ATTEMPTS):
            for corner in self.missed:
                if corner not in self.met and self._candidates_left > 0 and (turns := self._towards(corner)):
                    self._note(turns)
                    yield turns

    def _note(self, turns: Sequence[Turn]) -> None:
        for last, turn in pairwise(turns):
            if turn.is_blind or not self._model.is_on(last.state):
                continue
            situations = situations_after(self._model, last)
            for situation in situations if last.accepted else ():
                self._ways.setdefault(situation, []).append(turns[: turn.number])
            move = turn.move
            if move and move.arguments and turn.trace and self._model.is_decided_alone(last.state, move, turn.trace):
                self._cases.setdefault(case := (move.command, turn.trace), Counter())[move.arguments] += 1
                self.met.update((case, situation) for situation in situations)

    def _towards(self, corner: Corner) -> list[Turn]:
        """Go back into a game that came to the situation, and play on, keeping back the cards that suit the case."""
        (case, situation), model, random, dealer = corner, self._model, self._random, HiddenDealer()
        way = random.choice(self._ways[situation])
        moves = [turn.number for turn in way if turn.accepted and model.is_on(turn.state)]
        turns = list(way[: 1 + random.choice(moves[-random.choice((1, _BACK)) :])])
        for _ in range(_MOST_MOVES):
            last = turns[-1]
            options = candidates(model, last.state, random)
            self._candidates_left -= len(options)
            for candidate in options if situation in situations_after(model, last) else ():
                if (candidate.move.command, candidate.trace) == case and self._is_alone(last, candidate):
                    turn = model.answer(last, candidate.line, dealer)
                    return [] if turn.outside else [*turns, turn]
            ranked = sorted((one for one in options if one.accepted), key=lambda one: self._cost(one, case))
            replies = (model.answer(last, one.line, dealer) for one in ranked)
            going_on = next((one for one in replies if not one.outside and model.is_on(one.state)), None)
            if going_on is None or going_on.shuffles or len(turns) > len(way) + 2 * _BACK:
                return []
            turns.append(going_on)
        return []

    def _is_alone(self, last: Turn, candidate: Candidate) -> bool:
        return self._model.is_decided_alone(last.state, candidate.move, candidate.trace)

    def _cost(self, candidate: Candidate, case: Case) -> tuple[bool, float]:
        """A sort key: a card that often brings about the case is played last, and then any move without a card."""
        counts = self._cases[case]
        share = counts[candidate.move.arguments] / counts.total()
        return share * len(self._model.rules.cards.ranks) > 1, (not candidate.move.arguments) + self._random.random()
