"""How a report's figures and names are written for people."""

from collections.abc import Callable
from typing import NamedTuple

from machine.measure.simulate.report import ReportData


class Form(NamedTuple):
    """How a kind of figure is written."""

    decimals: int
    percent: bool = False
    signed: bool = False


COUNT, WHOLE, OFTEN = Form(2), Form(0), Form(3)
RATE, PAYOFF = Form(2, percent=True), Form(4, signed=True)
_MOST_DECIMALS = 20


def bot_names(report: ReportData) -> list[tuple[str, ReportData]]:
    """Each bot's name and figures. After rotation, bots of a name are shown once unless they differ, as by partner."""
    bots, shown = report["bots"], []
    for place, bot in enumerate(bots):
        if bot not in bots[:place]:
            alone = all(other == bot for other in bots if other["bot"] == bot["bot"])
            shown.append((bot["bot"] if alone else f"{bot['bot']} #{place + 1}", bot))
    return shown


def measure_form(measure: ReportData) -> Form:
    """A measure that is true or false reads as a rate."""
    return RATE if measure["counts"].keys() & {"false", "true"} else COUNT


def cells(found: ReportData, form: Form, key: str = "mean", prefix: str = "") -> tuple[str, str]:
    """The figure that a report has under `key`, and its interval, whose keys have that `prefix`."""
    return number(found[key], form), interval_text(found, lambda end: number(end, form), prefix)


def interval_text(found: ReportData, write: Callable[[float], str], prefix: str = "") -> str:
    """A figure's interval in words. One that never varied is given none."""
    if same := same_text(found, prefix):
        return same
    (low, high), unbounded = map(write, found[f"{prefix}ci95"]), found.get(f"{prefix}unbounded", ())
    if "high" in unbounded:
        return "no bounds" if "low" in unbounded else f"{low} or more"
    return f"{high} or less" if unbounded else f"{low} to {high}"


def same_text(found: ReportData, prefix: str = "") -> str:
    """As `the same in all 200 games`, or nothing if the figure varied."""
    return "".join(f"the same in all {count:,} {of}" for of, count in found.get(f"{prefix}same_in", {}).items())


def number(value: float, form: Form) -> str:
    """The figure, with more decimals if it needs them: a little must not read as 0, nor nearly all as 100%."""
    decimals = form.decimals
    shown = value * 100 if form.percent else value
    gap = min(abs(shown), 100 - abs(shown)) if form.percent else abs(shown)
    while gap and round(gap, decimals) == 0 and decimals < _MOST_DECIMALS:
        decimals += 1
    return f"{shown + 0.0:{'+' * form.signed},.{decimals}f}{'%' * form.percent}"
