"""One sitting at the console: the commands that every game has, around the game's own."""

from collections.abc import Callable

from machine.base.faults import RuleError
from machine.base.text import printable
from machine.console.help import help_lines, move_lines
from machine.play.match import Game, Match, referee_of, state_of
from machine.play.notation import PastLimit, split
from machine.play.why import explain


class Session:
    """Answers lines, and neither reads nor prints."""

    def __init__(self, game: Game, seed: int) -> None:
        self.game, self.referee = game, referee_of(game)
        state, self._opening = self.referee.start(seed)
        self.match = Match(game, state)
        self.closed = False
        self.accepted = True

    def welcome(self, hint: bool = False) -> list[str]:
        """The opening lines, with `hint` those for a person at a terminal. Raises `RuleError`."""
        state = state_of(self.match)
        lines = list(self.referee.say(state, "welcome", self.game.name).lines)
        if hint:
            lines += self.referee.say(state, "hint").lines
        return lines + self._opening.lines

    def answer(self, line: str) -> list[str]:
        """The lines that answer `line`."""
        try:
            words = split(line)
        except PastLimit:
            words = []
        own: dict[str, Callable[[list[str]], list[str]]] = {
            "exit": self._exit,
            "help": self._help,
            "moves": self._moves,
            "why": self._why,
        }
        if not words or words[0].casefold() not in own:
            reply = self.match.send(line)
            self.accepted = reply.accepted
            return reply.lines
        self.accepted = True
        try:
            return [printable(line) for line in own[words[0].casefold()](words[1:])]
        except RuleError as fault:
            return str(fault).split("\n")

    def _exit(self, words: list[str]) -> list[str]:
        self.closed = not words
        return ["Usage: exit"] if words else []

    def _help(self, words: list[str]) -> list[str]:
        return help_lines(self.referee.rules)

    def _moves(self, words: list[str]) -> list[str]:
        return ["Usage: moves"] if words else move_lines(self.referee.rules, self.match)

    def _why(self, words: list[str]) -> list[str]:
        return explain(self.referee, state_of(self.match), words) if words else ["Usage: why COMMAND…"]
