"""Hypothesis is seeded and quick unless `make fuzz` picks the long profile, and no test uses the user's cache."""

import gc

import pytest
from hypothesis import HealthCheck, settings
from support import needs_native

_RELAXED = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **_RELAXED)
settings.register_profile("long", max_examples=3000, derandomize=False, print_blob=True, **_RELAXED)
settings.load_profile("quick")
gc.set_threshold(100_000)  # hundreds of games stay loaded, and each full search for garbage takes a second


def pytest_collection_modifyitems(items):
    """The tests of the first release are marked from here, since their file is never rewritten."""
    for item in items:
        if item.name.startswith("test_the_native_engine_plays_them_too"):
            item.add_marker(needs_native)
    for test in ("test_bots_play_the_same_games[", "test_a_house_rule_and_its_copy_", "test_every_name_is_still_"):
        for number, item in enumerate(item for item in items if item.name.startswith(test)):
            if number % 4 or "simulate hearts" in item.name:
                item.add_marker(pytest.mark.sweep)


@pytest.fixture(autouse=True, scope="session")
def scratch_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARDMACHINE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
