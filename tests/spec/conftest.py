from textwrap import dedent, indent

import pytest

from machine.acceptance.spec.suite import Request, run_suite


@pytest.fixture
def feature(tmp_path):
    """Writes a feature file as given."""

    def write(text, name="my.feature"):
        path = tmp_path / name
        path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def scenario(feature):
    """Writes a feature of one scenario, whose steps begin on line 3."""
    return lambda steps: feature("Feature: Mine\n  Scenario: One\n" + indent(dedent(steps).lstrip("\n"), "    "))


@pytest.fixture
def result_of(scenario):
    """Runs one scenario."""

    def run(steps, **request):
        report = run_suite(Request([scenario(steps)], **request))
        assert not report.faults
        (result,) = report.results
        return result

    return run
