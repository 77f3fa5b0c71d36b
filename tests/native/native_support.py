"""Ways to hold the two engines against each other."""

from array import array
from dataclasses import replace

from machine import load
from machine.base import limits
from machine.measure.simulate.native_engine import NativeEngine
from machine.measure.simulate.python_engine import PythonEngine, Stopped
from machine.measure.simulate.trial import Trial
from machine.native.build import Build
from machine.native.compiler import compiled
from machine.native.core import Blueprint
from machine.native.layout import COMMAND, MOVER
from machine.native.positions import position_words
from machine.native.uncompiled import uncompiled
from machine.play import turns
from machine.play.referee import Referee
from machine.play.run import Run
from machine.play.scripted import choose, moves_of
from machine.session.match import referee_of

ROOM = 3000


def trial_of(rules, bots, house_rules=(), options=None, seed=1, max_moves=400):
    return Trial(referee_of(load(rules, house_rules, options)).rules, tuple(bots.split(",")), seed, max_moves)


def assert_same_games(trial, games, compiler=compiled):
    """Both engines leave the same rows, and the native one does so unaided."""
    native, python = NativeEngine(trial, compiler), PythonEngine(trial)
    for game, row in enumerate(native.play(0, games).rows):
        assert dict(zip(trial.columns, row, strict=True)) == dict(zip(trial.columns, python.row(game), strict=True))
    assert not native.reasons
    return native


def assert_same_parts(trial, specialisation, compiler=uncompiled, game=0):
    """From each of the interpreter's positions, the native parts list, choose and make the same moves."""
    rules, referee, places = trial.rules, Referee(trial.rules, silent=True), {}

    def write(core):
        core.chooser.write_list_moves("random")
        places["given"], places["kept"] = (core.layout.reserve(core.position_size) for _ in range(2))
        places["moves"] = core.layout.reserve(ROOM * core.width)
        core.layout.contents[core.chooser.bots] = [strategies.index(bot) for bot in trial.bots]

    strategies, entries = tuple(dict.fromkeys(trial.bots)), ("choose", "list_moves", "apply", "save", "restore")
    build = Build(Blueprint(rules, trial.players, strategies), specialisation, write, entries, compiler)
    s, call, move_words = build.words, build.functions, build.program.core.moves

    def listed():
        width, at = 1 + move_words.room, places["moves"]
        count = call["list_moves"](s, at, 0, ROOM, -1)
        moves = [move_words.decoded(s[at + n * width :][:width]) for n in range(count)]
        if count > 2:  # only the last but one, asked for by a number that has to wrap round
            call["list_moves"](s, at, 2 * count - 2, 1, -1)
            assert [move_words.decoded(s[at + n * width :][:width]) for n in range(2)] == [moves[-2], moves[1]]
        return moves

    def expected(state):
        for player in () if rules.phases[state.phase].ending else turns.in_order_of_claim(state):
            commands = turns.commands_of(rules, replace(state, asked=()), player)
            if moves := moves_of(referee, Run(state, limits.LISTING_STEPS), player, commands, lambda move: 0):
                return moves
        return []

    state, _ = referee.start(trial.seed_of(game))
    for line, _ in trial.opening:
        state, _ = referee.send(state, line)
    words = position_words(rules, build.program.layout, state)
    s[places["given"] : places["given"] + len(words)] = words
    call["restore"](s, places["given"])
    for made in range(trial.max_moves):
        if made % 7 == 6:  # in between, the native position runs on by itself
            words = position_words(rules, build.program.layout, state)
            s[places["given"] : places["given"] + len(words)] = array("q", words)
            call["restore"](s, places["given"])
        assert listed() == expected(state), (made, state)
        if not (choice := choose(referee, state, dict(enumerate(trial.bots)))):
            assert not call["choose"](s)
            return made
        call["save"](s, places["kept"])
        for _ in range(2):  # the second time from the copy
            call["restore"](s, places["kept"])
            assert call["choose"](s)
            chosen = move_words.decoded([s[COMMAND], *s[move_words.at : move_words.at + move_words.room]])
            assert (s[MOVER], chosen) == (choice.player, choice.move), (made, state)
            call["apply"](s)
        state, _ = referee.play(choice.state, choice.move)
    return trial.max_moves


def outcome(engine, game):
    """A game's row, or the fault that stops it."""
    try:
        return engine.play(game, 1).rows[0]
    except Stopped as fault:
        return str(fault)
