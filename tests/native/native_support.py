"""Ways to hold the two engines against each other."""

from machine import load
from machine.base.types import Type
from machine.native import primitives, runtime
from machine.native.engine import NativeEngine
from machine.play.match import referee_of
from machine.simulate.playout import PythonEngine, Stopped
from machine.simulate.trial import Trial


def uncompiled(source):
    """The generated source as plain Python: quick to make, and every index and integer is checked."""
    names = vars(runtime) | vars(primitives)
    exec(source, names)

    def run(words):
        try:
            names["play"](memoryview(words))
        except primitives.Doubt:
            return False
        return True

    return run


def trial_of(rules, bots, house_rules=(), options=None, seed=1, max_moves=400):
    return Trial(referee_of(load(rules, house_rules, options)).rules, tuple(bots.split(",")), seed, max_moves)


def as_words(rules, move):
    """A move as the native engine logs it."""
    words = [list(rules.commands).index(move.command)]
    for argument, value in zip(rules.commands[move.command].arguments, move.arguments, strict=True):
        if argument.count:
            words += [len(value), *value]
        else:
            words.append(sorted(rules.decks).index(value) if argument.type is Type.DECK else int(value))
    return words


def assert_same_games(trial, games, **how):
    """Both engines make the same moves and leave the same row, and the native one does so unaided."""
    native, python = NativeEngine(trial, **how), PythonEngine(trial)
    for game, row in enumerate(native.play(0, games).rows.tolist()):
        moves = []
        expected = python.row(game, moves)
        made = [as_words(trial.rules, move) for move in moves]
        logged = native.logged(game, len(made))
        assert [entry[: len(move)] for entry, move in zip(logged, made, strict=True)] == made
        assert dict(zip(trial.columns, row, strict=True)) == dict(zip(trial.columns, expected, strict=True))
    assert native.replayed == 0
    return native


def outcome(engine, game):
    """A game's row, or the fault that stops it."""
    try:
        return [int(number) for number in engine.play(game, 1).rows[0]]
    except Stopped as fault:
        return str(fault)
