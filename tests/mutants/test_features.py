"""`make mutants`: the bundled features cover every rule file wholly, and kill its mutants."""

import pytest

from machine.acceptance.spec.mutation import reasons_in
from machine.acceptance.spec.suite import Request, run_suite
from machine.base import bundled

FEATURES = bundled.folder("features")


def survivors_of(request):
    """The changes that no scenario notices, each of which has to have its reason."""
    report = run_suite(request._replace(coverage=True, mutate=True))
    mutation = report.mutation
    print(f"Killed {mutation.killed} of {mutation.mutants}.")
    assert [f"{gap.at}: {gap.what}: {gap.missing}" for gap in report.coverage.gaps] == []
    assert [f"{survivor.at}: {survivor.change}" for survivor in mutation.unexplained] == []
    assert report.passed and mutation.killed >= 0.9 * mutation.mutants > 0
    return {survivor.change for survivor in mutation.survivors}


@pytest.mark.parametrize("game", bundled.games())
def test_a_game(game):
    assert survivors_of(Request([FEATURES / game])) == reasons_in([FEATURES / game]).keys()


@pytest.mark.parametrize("part", bundled.parts())
def test_a_part(part):
    assert survivors_of(Request(only=[part])) <= reasons_in([FEATURES / "parts"]).keys()


def test_the_house_rules():
    assert survivors_of(Request(only=list(bundled.house_rules()))) == reasons_in([FEATURES / "house-rules"]).keys()
