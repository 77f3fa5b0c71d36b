"""The faults of `other_eights.py`, and ways to run it and our own console in this process."""

import itertools
from collections import Counter

from spec.other_eights import Eights, converse

from machine.acceptance.spec.program import Outcome, Program
from machine.acceptance.spec.results import Verdict
from machine.base.faults import RuleError
from machine.console import console

# Each fault, and the requirements that it breaks by their own words.
FAULTS = {
    "nobody-wins": "01 34",
    "wins-with-one": "01",
    "first-only": "01",
    "winner-is-first": "01 34",
    "winner-is-next": "01 34",
    "doubled-card": "02",
    "doubled-in-default": "02 21",
    "one-plays": "04",
    "five-play": "04",
    "three-most": "04",
    "count-text": "04",
    "six-cards": "05",
    "eight-cards": "05",
    "five-for-four": "05",
    "stock-shuffled": "06",
    "stock-loses-last": "06 13",  # from outside, it is a refill one card early
    "starter-stays": "06",
    "starter-first": "07",
    "starter-from-bottom": "07",
    "no-rank-match": "08",
    "no-ten-on-ten": "08",
    "no-suit-match": "09",
    "no-tens": "09",
    "no-wild": "10",
    "no-wild-to-win": "10",
    "anything-on-eight": "11",
    "eight-keeps-old-suit": "11",
    "asks-for-suit": "11",
    "draw-ends-turn": "12",
    "miss-ends-turn": "12",
    "plays-drawn-card": "12 33",
    "refills-early": "13",
    "refills-half": "13",
    "no-reshuffle": "13",
    "one-reshuffle": "13",
    "reshuffle-loses-top": "13",
    "reshuffle-copies-top": "13",
    "reshuffle-loses-one": "13",
    "reshuffle-keeps-discards": "13",
    "reshuffle-in-order": "13",
    "reshuffle-reverses": "13",
    "no-start-with-1": "14",
    "no-start-with-3": "15",
    "no-play-card": "17",
    "no-draw-card": "18",
    "no-exit": "19 36",
    "no-exit-in-game": "19 36",
    "dealt-text": "20",
    "second-starts": "20",
    "counts-from-zero": "20",
    "default-unshuffled": "21",
    "default-test-deck": "21",
    "ignores-deck": "22",
    "never-shuffles": "23",
    "shuffle-reverses": "23",
    "always-shuffles": "24",
    "deals-from-bottom": "24",
    "deals-in-blocks": "25",
    "deals-backwards": "25",
    "sorts-hand": "25",
    "shows-first-hand": "25",
    "takes-from-others": "26",
    "takes-from-stock": "26",
    "takes-from-discards": "26",
    "not-held-text": "27",
    "no-card-text": "27",
    "reads-reversed": "27",
    "crashes-on-no-card": "27",
    "anything-on-ten": "28",
    "last-card-unchecked": "28",
    "anything-fits": "28",
    "colours-match": "28",
    **{f"wild-{rank}": "28" for rank in ("A", "2", "3", "4", "5", "6", "7", "9", "10", "J", "Q", "K")},
    "misfit-text": "29",
    "misfit-no-status": "29",
    "refusal-passes-turn": "29",
    "refusal-loses-card": "29",
    "played-text": "30",
    "card-stays": "30",
    "card-goes-under": "30",
    "turn-stays": "31",
    **{f"skips-after-{rank}": "31" for rank in ("A", "2", "7", "8", "J", "Q", "K")},
    "two-take-turns": "32",
    "fourth-left-out": "32",
    "turns-backwards": "32",
    "drawn-text": "33",
    "drawn-goes-first": "33",
    "draws-from-bottom": "33",
    "win-says-played": "34",
    "win-has-status": "34",
    "no-second-game": "35",
    "quits-after-win": "35",
    "inherits-turn": "35",
    "inherits-hands": "35",
    "inherits-discards": "35",
    "used-deck": "35",
    "says-goodbye": "36",
    "exit-status": "36",
    "prompts": "37",
    "echoes": "37",
    "debugs": "37",
    "debugs-after": "37",
    "seed=1": "21 23",
    "welcome-text": "37",
    "short-form-quiet": "38",
    "must-play": "39",
    "unknown-text": "40",
    "unknown-whole-line": "40",
    "unknown-no-status": "40",
    "unknown-passes-turn": "40",
}


class Imported(Program):
    """The other program without a process of its own, which would make a hundred faults too slow.

    Each run shuffles differently, and the same way for the same `seed`.
    """

    def __init__(self, switches, kind=Eights, seed=0):
        super().__init__([*switches])
        self._switches, self._kind, self._seed, self._runs = list(switches), kind, seed, Counter()

    def _run(self, commands):
        lines, script = [], tuple(commands)
        self._runs[script] += 1
        switches = [*self._switches, f"seed={self._seed} {self._runs[script]} {script}"]
        try:
            return Outcome(lines, converse(switches, commands, lines.extend, self._kind), [])
        except (ValueError, IndexError, EOFError) as crash:
            return Outcome(lines, 1, [repr(crash)])


class Console(Program):
    """Our own console on `game`, in this process, with another seed for each run."""

    def __init__(self, game, first_seed=0):
        super().__init__([])
        self._game, self._seeds = game, itertools.count(first_seed)

    def _run(self, commands):
        try:
            session = console.Console(self._game, next(self._seeds))
        except RuleError as fault:  # a mutant's
            return Outcome([], 2, [str(fault)])
        lines = session.welcome()
        for line in commands:
            lines += [] if session.closed else session.answer(line)
        return Outcome([line.rstrip() for line in lines], 0, [])


def having(verdict, judgement):
    return {one.name.removeprefix("CE-") for one in judgement.standings if one.verdict is verdict}


def failed(judgement):
    return having(Verdict.FAILED, judgement)
