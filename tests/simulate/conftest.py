"""Variants of one small game, and a simulator for each engine."""

from itertools import count

import pytest
from simulate.simulate_support import TURN_UP
from support import needs_native, write

from machine.measure.simulate.simulator import Simulator


@pytest.fixture
def turn_up(tmp_path):
    """Writes a variant of `TURN_UP`, whose own text starts on line 2."""
    write(tmp_path, TURN_UP, "turn-up.yaml")
    numbers = count()
    return lambda text="": write(tmp_path, f"extends: turn-up.yaml\n{text}", f"{next(numbers)}.yaml")


@pytest.fixture(params=["python", pytest.param("native", marks=needs_native)])
def simulator(request):
    return Simulator(request.param, jobs=1)
