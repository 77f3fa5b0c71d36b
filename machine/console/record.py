"""A sitting as a feature file, in the steps of `docs/steps.md`."""

import os
import re
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from machine.base import bundled
from machine.base.output import Kind, Output, starts_like
from machine.base.text import printable
from machine.console.console import Console
from machine.console.passages import lines_of
from machine.play.events import FAULT, LIMIT
from machine.play.notation import Unclosed, quoted, split
from machine.session.loading import Ruleset
from machine.session.match import Game, Match, state_of
from machine.session.save.format import Saved, encode
from machine.session.transcript import Exchange, write_transcript

_MARK = "# Recorded by cardmachine play --record, which may overwrite this file while this line is here."
_RECORDING = Kind("recording", starts_like(re.escape(_MARK)))


class Recording:
    """A file that is known to be writable, and the rules and seed with which its game begins."""

    def __init__(self, name: str, game: Game, seed: int, choice: Ruleset) -> None:
        self._output = Output(name, _RECORDING)
        self._output.reserve()
        self._game, self._seed = game, seed
        self._steps = choosing_steps(choice, partial(_seen_from, Path(os.path.realpath(self._output.path)).parent))

    @contextmanager
    def of(self, session: Console) -> Iterator[None]:
        """Write the session's script when the block ends, however it does. Raises `RuleError`."""
        # `kill` and a closed window act as Ctrl-C, unless something like `nohup` has turned them off.
        names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
        stops = [getattr(signal, name) for name in names if hasattr(signal, name)]
        for stop in stops:
            if signal.getsignal(stop) is not signal.SIG_IGN:
                signal.signal(stop, signal.default_int_handler)
        try:
            yield
        finally:
            for stop in stops:  # a second Ctrl-C must not lose the game
                signal.signal(stop, signal.SIG_IGN)
            self._write(session.script)

    def _write(self, script: Iterable[str | Saved]) -> None:
        """A scenario for the sitting's start, and one for each save that it loaded."""
        # The script is played again with no bots, so that every line is one that the steps will see.
        session = Console(self._game, self._seed)
        if self._steps:
            scenarios = [_Scenario(session, [*self._steps, f"the seed {self._seed}"], session.welcome())]
        else:
            scenarios = [_from_save(Saved(self._game, state_of(session.match), {}))]
        for entry in script:
            if isinstance(entry, Saved):
                scenarios.append(_from_save(entry))
            else:
                scenarios[-1].play(entry)
        lines = [_MARK, printable(f"Feature: A game of {self._game.name}")]
        for number, scenario in enumerate(scenarios):
            title = f"On from save {number}" if number else "As it was played"
            lines += ["", f"  Scenario: {title}", *scenario.lines()]
        self._output.write_or_keep("".join(f"{line.rstrip()}\n" for line in lines))


class _Scenario:
    def __init__(self, session: Console, given: list[str], opening: list[str]) -> None:
        self._session, self._given, self._opening = session, given, opening
        self._exchanges: list[Exchange] = []

    def play(self, line: str) -> None:
        command = printable(" ".join(word if isinstance(word, Unclosed) else quoted(word) for word in split(line)))
        reply = list(self._session.reply(command))
        # These changed nothing, and a fault's words hold a path that depends on the current folder.
        if not any(event.name in (FAULT, LIMIT) for passage in reply for event in passage):
            self._exchanges.append((command, lines_of(reply)))

    def lines(self) -> Iterator[str]:
        for number, step in enumerate(self._given):
            yield from f"    {'And' if number else 'Given'} {step}".split("\n")
        transcript = write_transcript(self._opening, [*self._exchanges, ("exit", [])])
        yield from f"    Then {with_text('the game goes like this', transcript)}".split("\n")


def _from_save(saved: Saved) -> _Scenario:
    session = Console(saved.game, 0)
    session.match = Match(saved.game, saved.state, saved.log)
    return _Scenario(session, [with_text("the saved game", encode(saved._replace(bots={}, log=None)).splitlines())], [])


def with_text(step: str, lines: list[str]) -> str:
    """A step with its doc string."""
    return "\n      ".join([f"{step}:", '"""', *lines, '"""'])


def choosing_steps(choice: Ruleset, spell: Callable[[str], str]) -> list[str]:
    """The steps that choose the rules, or none if no step could hold a path or value. `spell` names each file."""
    game = choice.rules if choice.rules in bundled.games() else spell(choice.rules)
    house_rules = [name if name in bundled.house_rules() else spell(name) for name in choice.house_rules]
    steps = [
        f'the game "{game}"',
        *(f'the house rule "{name}"' for name in house_rules),
        *(f'the option "{option}" is {value.strip()}' for option, value in choice.settings),
    ]
    quotes = any(quote in name for name in (game, *house_rules) for quote in '"“”')
    return [] if quotes or not all(map(str.isprintable, steps)) else steps


def _seen_from(folder: Path, name: str) -> str:
    """Rules as a feature in `folder` names them. A link stays a link, since what it extends is found beside it."""
    if not os.path.exists(name):
        return name
    path = Path(os.path.realpath(Path(name).parent), Path(name).name)
    relative = Path(os.path.relpath(path, folder) if path.anchor == folder.anchor else path)
    could_be_bundled = len(relative.parts) == 1 and not relative.suffix
    return f"./{relative}" if could_be_bundled else relative.as_posix()
