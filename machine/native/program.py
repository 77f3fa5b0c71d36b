"""A trial as one program: the function `play`, which plays whole games as `machine.simulate.playout` does."""

from collections.abc import Sequence
from typing import NamedTuple

from machine.base import limits
from machine.check.rules import TABLE
from machine.native.choosing import Chooser
from machine.native.code import STEPS_LEFT, Unsuitable
from machine.native.effects import Effects
from machine.native.expressions import Writer
from machine.native.facts import Facts
from machine.native.flow import Flow
from machine.native.layout import (
    BOT_STREAM,
    FIRST_STREAM,
    GAME,
    GAMES,
    LINES,
    LOG,
    LOG_ROOM,
    MAX_MOVES,
    OPENINGS,
    PLAYERS,
    ROWS,
    SCRIPT,
    SHUFFLE_STREAM,
    TURN,
    WIDTH,
    WON,
    Form,
    Layout,
    quickest_forms,
)
from machine.native.moves import acceptance, steps_to_try
from machine.native.script import MoveWords
from machine.simulate.trial import CLOSED, ENDING, MOVES, OF_A_SEAT, UNFINISHED, WIN, Column, Trial

_MOST_WORDS = 2**25


class Program(NamedTuple):
    """Source, and the array that it starts from: `size` words, all zero but for `contents`.

    The source depends only on the rules and on which strategies play; the rest of the trial is in the array.
    """

    source: str
    size: int
    contents: dict[int, Sequence[int]]
    forms: dict[str, Form]
    move_width: int


def generate(trial: Trial) -> Program:
    """The program for a trial, with each pile in the quickest form that serves. Raises `Unsuitable`."""
    facts = Facts(trial.rules)
    forms = quickest_forms(facts)
    while True:
        layout = Layout(facts, forms)
        program = _Generator(trial, Writer(facts, layout)).program()
        if program.size > _MOST_WORDS:
            raise Unsuitable("the rules are too large to compile")
        if layout.needed == forms:
            return program
        forms = layout.needed


class _Generator:
    def __init__(self, trial: Trial, writer: Writer) -> None:
        self._trial, self._rules, self._writer, self._code = trial, trial.rules, writer, writer.code
        self._strategies = [name for name in trial.rules.strategies if name in trial.bots]
        self._move, self._effects = MoveWords(writer), Effects(writer)
        self._flow = Flow(writer, self._effects, trial.columns)
        self._chooser = Chooser(writer, self._move, self._strategies)
        lines = (line for line, _ in (*trial.opening, *trial.closing))
        self._scripted = list(dict.fromkeys(trial.rules.commands[line.split()[0]] for line in lines))

    def program(self) -> Program:
        trial, layout = self._trial, self._writer.layout
        self._play()
        script = [word for line, _ in (*trial.opening, *trial.closing) for word in self._move.encoded(line)]
        settings = {
            SCRIPT: layout.table(script),
            OPENINGS: len(trial.opening),
            LINES: len(trial.opening) + len(trial.closing),
            PLAYERS: trial.players,
            MAX_MOVES: trial.max_moves,
            WIDTH: len(trial.columns),
        }
        contents = layout.contents | {address: [value] for address, value in settings.items()}
        contents[self._chooser.bots] = [self._strategies.index(bot) for bot in trial.bots]
        return Program(self._code.source(), layout.size, contents, layout.forms, 1 + self._move.room)

    def _play(self) -> None:
        code = self._code
        with code.block(f"for game in range(s[{GAME}], s[{GAMES}])"):
            code.line(f"s[{GAME}] = game")
            code.line(f"row = s[{ROWS}] + game * s[{WIDTH}]")
            code.line(f"seed = drawn(ahead(s[{FIRST_STREAM}], game))")
            code.line(f"s[{SHUFFLE_STREAM}] = drawn(seed)")
            code.line(f"s[{BOT_STREAM}] = drawn(ahead(seed, 1))")
            self._effects.verbs.begin("0")
            code.line(f"phase = {self._flow.numbers[self._rules.first_phase]}")
            code.line("moves = 0")
            code.line("line = -1")  # before the script's first line, play only settles
            code.line("cut_short = 0")
            code.line(f"closed = {int(bool(self._trial.closing))}")
            with code.block("while 1"):
                code.line(f"{STEPS_LEFT} = {limits.STEPS}")
                with code.repeated():
                    self._one_command()
            self._results()

    def _one_command(self) -> None:
        code = self._code
        code.line("command = -1")
        with code.block(f"if line == s[{OPENINGS}]"):
            self._bot_move()
        with code.block("if command < 0"):
            with code.block(f"if line == s[{LINES}]"):
                code.line("break")
            with code.block("if line >= 0"):
                self._scripted_move()
            code.line("line += 1")
        for command in self._rules.commands.values():
            if command.by != TABLE or command in self._scripted:
                with code.block(f"if command == {self._move.number(command)}"):
                    self._flow.fire(command, self._move.read(command))
        self._flow.settle()

    def _bot_move(self) -> None:
        code, rules, move = self._code, self._rules, self._move
        with code.block("if moves == 0"):
            self._chooser.note_seats()
        theirs = [command for command in rules.commands.values() if command.by != TABLE]
        routes = {
            name: tuple((one, rules.routes[one.name][name]) for one in theirs if name in rules.routes[one.name])
            for name, phase in rules.phases.items()
            if not phase.ending
        }
        for offered in self._flow.by_phase({name: offered for name, offered in routes.items() if offered}):
            self._chooser.choose(dict(offered))
        with code.block("if command >= 0"):
            with code.block(f"if moves == s[{MAX_MOVES}]"):
                code.line("cut_short = 1")
                code.line("break")
            with code.block(f"if moves < s[{LOG_ROOM}]"):
                entry = code.variable(f"s[{LOG}] + moves * {1 + move.room}")
                code.line(f"s[{entry}] = command")
                code.line(f"copy(s, {move.at}, {entry} + 1, {move.room})")
            code.line("moves += 1")

    def _scripted_move(self) -> None:
        code, move = self._code, self._move
        at = code.variable(f"s[{SCRIPT}] + line * {move.line_width}")
        code.need(f"s[{at}] >= 0")
        for command in self._scripted:
            with code.block(f"if s[{at}] == {move.number(command)}"):
                for route in self._flow.by_phase(self._rules.routes[command.name]):
                    move.fetch(command, at, self._effects.verbs)
                    code.cost(steps_to_try(self._writer, command))
                    code.need(self._writer.word(acceptance(command, route), move.read(command)))
                    code.line(f"command = {move.number(command)}")
        with code.block("if command < 0"):  # the phase does not take it
            code.need(f"line >= s[{OPENINGS}]")
            code.line("closed = 0")
            code.line("break")

    def _results(self) -> None:
        code, columns, numbers = self._code, self._trial.columns, self._flow.numbers
        unfinished = columns[UNFINISHED]
        endings = [columns[Column(ENDING, name)] if self._rules.phases[name].ending else unfinished for name in numbers]
        code.line(f"ending = s[{self._writer.layout.table(endings)} + phase]")
        if self._trial.closing:
            code.line(f"ending = {columns[Column(ENDING, CLOSED)]} if closed & (ending == {unfinished}) else ending")
        code.line(f"ending = {unfinished} if cut_short else ending")
        code.line(f"s[row + {columns[MOVES]}] = moves")
        code.line("s[row + ending] = 1")
        with code.block(f"if ending != {unfinished}"):
            self._payoffs()

    def _payoffs(self) -> None:
        code, writer, gain = self._code, self._writer, self._rules.simulation.gain
        win, draw, payoff = (f"s[seat_row + {place}]" for place in range(len(OF_A_SEAT)))
        seat_row = f"seat_row = row + {self._trial.columns[Column(WIN, 0)]} + {{}} * {len(OF_A_SEAT)}"
        code.line("winners = 0")
        with code.block(f"for player in range({writer.seats})"):
            seat = self._chooser.seat_of("player")
            with code.block(f"if {seat} >= 0"):
                code.line(seat_row.format(seat))
                if gain:
                    code.line(f"s[{TURN}] = player")
                    code.line(f"{STEPS_LEFT} = {limits.STEPS}")
                    code.seated = True
                    with code.repeated():
                        code.line(f"{payoff} = {writer.word(gain, {})}")
                else:
                    code.line(f"{win} = s[{writer.layout.of_player('player', WON)}]")
                    code.line(f"winners += {win}")
        with code.block(f"for seat in range(s[{PLAYERS}])"):
            code.line(seat_row.format("seat"))
            code.line(f"{win} = {payoff} > 0" if gain else f"{payoff} = s[{PLAYERS}] * {win} - winners")
            code.line(f"{draw} = {payoff if gain else 'winners'} == 0")
