"""Variants of one small game, and ways to spare the compiler."""

import pytest
from analyse.analyse_support import POINTS
from support import write

from machine.bots import search
from machine.measure.analyse import sharing
from machine.measure.simulate.simulator import Simulator


@pytest.fixture
def points(tmp_path):
    write(tmp_path, POINTS, "points.yaml")
    return lambda text="": write(tmp_path, f"extends: points.yaml\n{text}")


@pytest.fixture
def in_python(monkeypatch):
    """Counted games are played in Python. Both engines give the same figures."""
    monkeypatch.setattr(Simulator, "run", lambda self, *rest, run=Simulator.run: run(Simulator("python", 1), *rest))


@pytest.fixture
def no_search(in_python, monkeypatch):
    """As where the extra `fast` is not installed."""
    monkeypatch.setattr(search, "lack", lambda: "Get it with: pip")


@pytest.fixture
def study_at_most(monkeypatch):
    """Sets a limit on the games that a stage goes through move by move, which take most of the time."""
    studied = sharing.studied
    return lambda most: monkeypatch.setattr(
        sharing, "studied", lambda study, games, *rest: studied(study, min(games, most), *rest)
    )
