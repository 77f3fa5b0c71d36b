"""Figures in words."""

from collections.abc import Callable, Iterable
from math import floor, log10

from machine.measure.simulate.formats import interval_text
from machine.measure.simulate.report import ReportData

Form = Callable[[float], str]
Conclusion = tuple[str, str, str]
"""A verdict for programs, a headline, and the figures behind it."""
_MOST_NAMED = 8


def percent(share: float) -> str:
    """A share, with the decimals that keep a little from reading as 0, and nearly all as 100%."""
    if share in (0, 1):
        return f"{share:.0%}"
    return f"{share:.{_decimals(100 * min(abs(share), abs(1 - share)), 1)}%}"


def points(share: float) -> str:
    """A difference of shares, in points of percent."""
    return percent(share).removesuffix("%")


def signed(value: float) -> str:
    """A payoff."""
    return f"{value:+,.{_decimals(value, 3)}f}" if value else "0"


def amount(value: float) -> str:
    """A count, or a mean of counts."""
    return f"{value:,.{0 if value == int(value) else _decimals(value, 1)}f}"


def stated(figure: ReportData, form: Form) -> str:
    """A figure, and its interval in brackets."""
    return f"{form(figure['value'])} ({interval_text(figure, form)})"


def counted(count: int, noun: str) -> str:
    """As `1 game` or `2,000 games`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def table_of(stage: ReportData, report: ReportData) -> str:
    """Who played in one of a report's stages."""
    if report["players"] == 1:
        return f"`{stage['bot']}`"
    opposed = report["has_rivals"] and stage["bot"] != stage["against"]
    return f"`{stage['bot']}` " + (f"against `{stage['against']}`" if opposed else "in every seat")


def results_of(entry: ReportData, report: ReportData) -> str:
    """How one of a report's seats or bots fared: its stakes in a betting game, and otherwise its wins."""
    if report["betting"]:
        return f"nets {stated(entry['payoff'], signed)} stakes a game"
    shared = f", and shares a win with a rival in {stated(entry['shared_rate'], percent)}"
    return f"wins {stated(entry['win_rate'], percent)}{shared * bool(entry['shared_rate']['value'])}"


def names(named: Iterable[str]) -> str:
    """The first few names, quoted, and how many more there are."""
    quoted = [f"`{name}`" for name in named]
    more = len(quoted) - _MOST_NAMED
    return ", ".join(quoted[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _decimals(value: float, usual: int) -> int:
    return max(usual, min(12, -floor(log10(abs(value))))) if value else usual
