"""`--replay`: one simulated game as the commands that `play` would take."""

from collections.abc import Iterator

from machine.measure.simulate.python_engine import PythonEngine, SimulatedGame
from machine.measure.simulate.trial import Trial
from machine.session.session import Rejected


def commands(trial: Trial, seed: int) -> Iterator[str]:
    """The commands of the game with that seed, up to the first that fails. Raises `RuleError` for any other fault."""
    game, failed = SimulatedGame(PythonEngine(trial), seed), []
    try:
        game.play()
    except Rejected as rejected:
        failed.append(rejected.line)
    finally:
        yield from (entry.line for entry in game.session.log.entries)
    yield from failed
