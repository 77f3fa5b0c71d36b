"""Hypothesis is seeded and quick by default; `make fuzz` picks the long profile."""

from hypothesis import HealthCheck, settings

_RELAXED = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **_RELAXED)
settings.register_profile("long", max_examples=3000, derandomize=False, print_blob=True, **_RELAXED)
settings.load_profile("quick")
