"""Charts as inline SVG. Each draws a report's figures with their intervals, and takes its colours from the page."""

from collections.abc import Sequence
from html import escape
from math import ceil, floor, log10

from machine.base.text import printable
from machine.measure.analyse.phrases import Form, percent, stated
from machine.measure.simulate.report import ReportData

Series = Sequence[tuple[str, ReportData]]
"""Figures, each with its label."""

_WIDTH, _HEIGHT, _ROW = 680, 220, 28
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 28, 12, 44
_LONGEST_LABEL, _LETTER = 24, 7.5


def text(words: str) -> str:
    """Anyone's words as markup that only shows them."""
    return escape(printable(words))


def dots(title: str, series: Series, form: Form, level: float | None = None) -> str:
    """A row for each figure: a dot on a line that is its interval. `level` is marked to compare them with."""
    labels = [label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…" for label, _ in series]
    left, bottom = 24 + _LETTER * max(map(len, labels)), _TOP + _ROW * len(series)
    values = [end for _, figure in series for end in _ends(figure)] + ([] if level is None else [level])
    if form is percent:  # from 0, so that a slight gap looks slight
        values.append(0)
    ticks = _ticks(min(values), max(values))

    def x(value: float) -> float:
        share = (value - ticks[0]) / (ticks[-1] - ticks[0])
        return left + (_WIDTH - _RIGHT - left) * min(1, max(0, share))

    parts = []
    for tick in ticks:
        parts += [_line("grid", x(tick), _TOP, x(tick), bottom), _label(x(tick), bottom + 16, _tick(tick, form))]
    if level is not None:
        parts.append(_line("level", x(level), _TOP, x(level), bottom))
    for row, (label, figure) in enumerate(series):
        y, (low, high) = _TOP + _ROW * (row + 0.5), _span(figure)
        marks = _line("span", x(low), y, x(high), y) + _dot(x(figure["value"]), y)
        parts += [_label(left - 12, y + 4, labels[row], "end"), _tip(label, figure, form, marks)]
    return _svg(title, parts, bottom + _BOTTOM)


def columns(title: str, series: Series) -> str:
    """A bar for each share, with a whisker for its interval."""
    ticks = _ticks(0, max(figure["ci95"][1] for _, figure in series))
    step = (_WIDTH - _LEFT - _RIGHT) / len(series)
    parts, width = _grid(ticks), min(0.84 * step, 64)
    every = ceil(_LETTER * (3 + max(len(label) for label, _ in series)) / step)  # so that labels do not touch
    for place, (label, figure) in enumerate(series):
        x, top = _LEFT + step * (place + 0.5), _y(figure["value"], ticks)
        low, high = (_y(end, ticks) for end in _span(figure))
        bar = f'<rect x="{x - width / 2:.1f}" y="{top:.1f}" width="{width:.1f}" height="{_y(0, ticks) - top:.1f}"/>'
        parts.append(_tip(label, figure, percent, bar + _line("whisker", x, low, x, high)))
        if place % every == 0:
            parts.append(_label(x, _HEIGHT - _BOTTOM + 16, label))
    return _svg(title, parts, _HEIGHT)


def curve(title: str, shares: dict[int, ReportData]) -> str:
    """Shares at points from 0 to 100%, in a band that is their intervals."""
    ticks = [0, 0.25, 0.5, 0.75, 1]

    def x(point: int) -> float:
        return _LEFT + (_WIDTH - _LEFT - _RIGHT) * point / 100

    def path(values: Sequence[float]) -> list[str]:
        return [f"{x(point):.1f},{_y(value, ticks):.1f}" for point, value in zip(shares, values, strict=True)]

    lows, highs = (path([figure["ci95"][end] for figure in shares.values()]) for end in (0, 1))
    parts = [
        *_grid(ticks),
        f'<polygon points="{" ".join(highs + lows[::-1])}"/>',
        f'<polyline points="{" ".join(path([figure["value"] for figure in shares.values()]))}"/>',
        *(_tip(f"{at}%", one, percent, _dot(x(at), _y(one["value"], ticks))) for at, one in shares.items()),
        *(_label(x(point), _HEIGHT - _BOTTOM + 16, f"{point}%") for point in range(0, 101, 20)),
    ]
    return _svg(title, parts, _HEIGHT)


def _span(figure: ReportData) -> list[float]:
    """The ends of a figure's line, which has no length if the figure never varied."""
    return [figure["value"]] * 2 if "same_in" in figure else list(figure["ci95"])


def _ends(figure: ReportData) -> list[float]:
    """What the axis has to hold. An interval with no bound runs off its end."""
    ends = zip(("low", "high"), _span(figure), strict=True)
    return [figure["value"], *(end for name, end in ends if name not in figure.get("unbounded", ()))]


def _ticks(least: float, most: float) -> list[float]:
    """A few round numbers that span the range."""
    most = most if most > least else least + 1
    power = 10.0 ** floor(log10((most - least) / 5))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor * 5 >= most - least)
    return [round(step * count, 12) for count in range(floor(least / step), ceil(most / step) + 1)]


def _tick(value: float, form: Form) -> str:
    return f"{100 * value:g}%" if form is percent else f"{value:+g}" if value else "0"


def _y(value: float, ticks: Sequence[float]) -> float:
    return _HEIGHT - _BOTTOM - (_HEIGHT - _BOTTOM - _TOP) * value / ticks[-1]


def _grid(ticks: Sequence[float]) -> list[str]:
    heights = [(_y(tick, ticks), _tick(tick, percent)) for tick in ticks]
    return [_line("grid", _LEFT, y, _WIDTH - _RIGHT, y) + _label(_LEFT - 8, y + 4, name, "end") for y, name in heights]


def _line(kind: str, x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<line class="{kind}" x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"/>'


def _dot(x: float, y: float) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4.5"/>'


def _label(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{text(words)}</text>'


def _tip(label: str, figure: ReportData, form: Form, marks: str) -> str:
    return f"<g><title>{text(label)}: {stated(figure, form)}</title>{marks}</g>"


def _svg(title: str, parts: Sequence[str], height: float) -> str:
    drawn = "".join(parts) + _label(_WIDTH / 2, height - 6, title)
    svg = f'<svg viewBox="0 0 {_WIDTH} {height}" role="img" aria-label="{text(title)}">{drawn}</svg>'
    return f'<div class="wide">{svg}</div>'
