"""The figures that a sweep's tables and plot follow from point to point."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from machine.measure.simulate.formats import COUNT, PAYOFF, RATE, Form, bot_names, measure_form, same_text
from machine.measure.simulate.report import ReportData
from machine.measure.simulate.sweep import PointResult


class Reading(NamedTuple):
    """A figure at one point. `interval` is `None` if the games do not bound it, or if they were all the `same`."""

    value: float
    interval: tuple[float, float] | None
    same: str
    """As `the same in all 200 games`, or empty."""


class Panel(NamedTuple):
    """Figures of one kind. Each series has a reading for some of the points, by their places in the sweep."""

    title: str
    form: Form
    series: dict[str, dict[int, Reading]]


def panels_of(results: Sequence[PointResult]) -> list[Panel]:
    """Lengths, wins and measures; and shared wins, draws and unfinished games if there are any."""
    panels: dict[str, Panel] = {}
    for place, result in enumerate(results):
        if result.outcome:
            betting = result.point.trial.rules.simulation.gain is not None
            for title, form, name, reading in _readings(result.outcome.summary(), betting):
                panels.setdefault(title, Panel(title, form, {})).series.setdefault(name, {})[place] = reading
    return [
        panel
        for title, panel in panels.items()
        if title not in ("Shared wins", "Shared wins in every seat", "Draws", "Unfinished")
        or any(reading.value for series in panel.series.values() for reading in series.values())
    ]


def _readings(report: ReportData, betting: bool) -> Iterator[tuple[str, Form, str, Reading]]:
    yield "Moves a game", COUNT, "mean", _reading(report["moves"])
    for seat in report["seats"]:
        name = f"seat {seat['seat']}"
        yield "Wins", RATE, name, _reading(seat, "win_rate")
        yield "Shared wins", RATE, name, _reading(seat, "shared_rate", "shared_")
        if betting or seat["seat"] == 1:  # otherwise a draw is everybody's
            yield "Draws", RATE, name if betting else "games", _reading(seat, "draw_rate", "draw_")
        if betting:
            yield "Payoff", PAYOFF, name, _reading(seat["payoff"])
    for name, bot in bot_names(report) if report["rotate"] else ():
        yield "Wins in every seat", RATE, name, _reading(bot, "win_rate")
        yield "Shared wins in every seat", RATE, name, _reading(bot, "shared_rate", "shared_")
        if betting:
            yield "Payoff in every seat", PAYOFF, name, _reading(bot["payoff"])
    for name, measure in report["measures"].items():
        if measure["games"]:
            yield f"Measure: {name}", measure_form(measure), "mean", _reading(measure)
    yield "Unfinished", RATE, "games", _reading(report["unfinished_rate"], "rate")


def _reading(figure: ReportData, value: str = "mean", prefix: str = "") -> Reading:
    (low, high), same = figure[f"{prefix}ci95"], same_text(figure, prefix)
    return Reading(figure[value], None if same or f"{prefix}unbounded" in figure else (low, high), same)
