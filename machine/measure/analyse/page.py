"""A report as one HTML page, which loads nothing and runs nothing."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from machine.measure.analyse import svg as charts
from machine.measure.analyse.phrases import Form, amount, counted, percent, signed, table_of
from machine.measure.analyse.svg import text
from machine.measure.simulate.formats import interval_text
from machine.measure.simulate.report import ReportData

_STYLE = """
:root { color-scheme: light dark; --ink: #1d2329; --soft: #59636e; --rule: #dde2e7; --paper: #fff; --tint: #f4f6f8;
  --main: #1f6f8b; --warn: #b4530a }
@media (prefers-color-scheme: dark) { :root { --ink: #e6eaee; --soft: #9ba6b1; --rule: #343c45; --paper: #15191d;
  --tint: #1e242a; --main: #62b6d4; --warn: #f0a35c } }
body { font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 46rem;
  margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { margin: 0; line-height: 1.2 }
h2 { margin: 2.5rem 0 .5rem; padding-top: 1rem; border-top: 1px solid var(--rule); font-size: 1.25rem }
.soft, small, th, summary { color: var(--soft) }
nav { display: grid; grid-template-columns: repeat(auto-fit, minmax(17rem, 1fr)); gap: .5rem }
nav a { padding: .5rem .8rem; background: var(--tint); border-left: 4px solid var(--main); color: inherit;
  text-decoration: none }
nav a.warn { border-color: var(--warn) }
nav a.unknown { border-color: var(--rule) }
nav small { display: block }
code, pre { font: .88em ui-monospace, monospace; background: var(--tint); border-radius: 3px }
code { padding: .1em .25em }
pre { padding: .6rem .8rem; white-space: pre-wrap }
.wide { overflow-x: auto; margin: 1rem 0 }
table { border-collapse: collapse; width: 100%; font-size: .88rem; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .5rem; border-bottom: 1px solid var(--rule); text-align: right; vertical-align: top;
  overflow-wrap: normal }
th:first-child, td:first-child { text-align: left; padding-left: 0 }
td small { display: block }
summary { cursor: pointer }
svg { display: block; width: 100%; min-width: 30rem; font-size: 12px; fill: var(--main) }
svg text { fill: var(--soft) }
.grid { stroke: var(--rule) }
.level { stroke: var(--soft); stroke-dasharray: 4 3 }
.span, polyline { stroke: var(--main); stroke-width: 2; fill: none }
.whisker { stroke: var(--ink); stroke-width: 1.5 }
rect { opacity: .7 }
polygon { opacity: .18 }
"""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_RESULTS: dict[str, tuple[str, Form]] = {
    "win_rate": ("Wins", percent),
    "shared_rate": ("Shared wins", percent),
    "draw_rate": ("Draws", percent),
    "payoff": ("Payoff", signed),
    "edge": ("Edge", signed),
    "win_edge": ("Edge in wins", percent),
}
_TONES = {"unfair": "warn", "some": "warn", "unknown": "unknown", "unproven": "unknown"}


def page(report: ReportData, label: str) -> str:
    """The page for a report that has its `findings` and `repeat`. `label` names the rules as the command did."""
    cards, sections = [], []
    for finding in report["findings"]:
        topic, headline = finding["topic"], _prose(finding["headline"])
        title, body = _SECTIONS[topic]
        tone = _TONES.get(finding["verdict"], "")
        cards.append(f'<a href="#{topic}" class="{tone}"><small>{title}</small>{headline}</a>')
        sections += [f'<h2 id="{topic}">{title}</h2>', f"<p><b>{headline}</b> {_prose(finding['detail'])}</p>"]
        sections += body(report)
    setting = f"{text(label)}, {counted(report['players'], 'player')}. A range beside a figure is its 95% interval."
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            f"<title>{text(report['rules'])}: analysis</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
            f"<h1>{text(report['rules'])}</h1>\n<p>{text(' '.join(report['about'].split()))}</p>",
            f'<p class="soft">{setting}</p>\n<nav>{"".join(cards)}</nav>',
            *(_aside(note) for note in report["notes"]),
            *sections,
            *_method(report),
            "</body>\n</html>\n",
        ]
    )


def _skill(report: ReportData) -> Iterator[str]:
    key, form, measure = _measure(report)
    for against in dict.fromkeys(rung["against"] for rung in report["ladder"]):
        rungs = [rung for rung in report["ladder"] if rung["against"] == against]
        if len(rungs) > 1:
            title = f"{measure}, when the opponents are {against}" if report["has_rivals"] else measure
            level = next((rung[key]["value"] for rung in rungs if rung["bot"] == against), None)
            yield charts.dots(title, [(rung["bot"], rung[key]) for rung in rungs], form, level)
    rows = [([_prose(table_of(rung, report)), f"{rung['games']:,}"], rung) for rung in report["ladder"]]
    yield _results(["Bot", "Games"], rows)
    payoff = "A payoff is in stakes." if report["betting"] else "For a payoff, each loser pays each winner 1."
    if not report["has_rivals"]:
        yield _aside("The edge is a bot's payoff less that of `random`.")
    else:
        yield _aside(f"{payoff} The edge is a bot's payoff less what one of its opponents would get in its place.")


def _fairness(report: ReportData) -> Iterator[str]:
    seats, (key, form, measure) = report["fairness"]["seats"], _measure(report)
    if len(seats) > 1:
        level = sum(seat[key]["value"] for seat in seats) / len(seats)
        title = f"{measure}, with {report['bot']} in every seat"
        yield charts.dots(title, [(f"Seat {seat['seat']}", seat[key]) for seat in seats], form, level)
    for table in (report["fairness"], *report["fairness"]["other_bots"]):
        rows = [([str(seat["seat"])], seat) for seat in table["seats"]]
        yield _folded(_prose(f"Each seat, with `{table['bot']}`"), _results(["Seat"], rows))


def _results(headings: Sequence[str], rows: Sequence[tuple[list[str], ReportData]]) -> str:
    """A table of seats or bots. Each row gives its first cells, and the figures for the rest."""
    keys = [key for key in _RESULTS if any(entry.get(key) for _, entry in rows)]
    if not any(entry["shared_rate"]["value"] for _, entry in rows):
        keys.remove("shared_rate")
    cells = [[*first, *(_cell(entry[key], _RESULTS[key][1]) for key in keys)] for first, entry in rows]
    return _table([*headings, *(_RESULTS[key][0] for key in keys)], cells)


def _length(report: ReportData) -> Iterator[str]:
    yield from _histogram("Share of games, by their number of moves", "Moves", report["length"]["histogram"])


def _choices(report: ReportData) -> Iterator[str]:
    if choices := report["choices"]:
        yield from _histogram("Share of turns, by their number of legal moves", "Legal moves", choices["histogram"])


def _lead(report: ReportData) -> Iterator[str]:
    if lead := report["lead"]:
        what = "The leader wins" if lead["method"] == "standing" else "The winner wins again"
        shares = {point["percent"]: point["chance"] for point in lead["points"]}
        yield charts.curve(f"{what}, by the share of the game's moves that are made", shares)
        rows = [[f"{point}%", _cell(share, percent)] for point, share in shares.items()]
        yield _folded("The figures", _table(["Moves made", what], rows))


def _rules(report: ReportData) -> Iterator[str]:
    def table(rules: Iterable[ReportData]) -> str:
        rows = [
            [f"{text(rule['name'])}<small>{text(rule['at'])}</small>", rule["kind"], _cell(rule["share"], percent)]
            for rule in rules
        ]
        return _table(["Rule", "Kind", f"Games of {text(report['bot'])} in which it fires"], rows)

    if never := [rule for rule in report["rules_fired"] if not rule["ever"] and not rule["table_command"]]:
        yield table(never)
        yield _aside("Such a rule may be dead, or may wait for an option, a number of players or a rare deal.")
    fired = [rule for rule in report["rules_fired"] if rule["ever"]]
    rarest = sorted(fired, key=lambda rule: rule["share"]["value"] if rule["share"] else 0)
    yield _folded("The rules that fired, the rarest first", table(rarest))


def _commands(report: ReportData) -> Iterator[str]:
    if commands := report["search_commands"]:
        rows = [[text(one["command"]), f"{one['offered']:,}", _cell(one["share"], percent)] for one in commands]
        yield _table(["Command", "Games with it as an alternative", "Of those, games in which it was chosen"], rows)


def _stuck(report: ReportData) -> Iterator[str]:
    for stage in report["stuck"]:
        title = f"{_prose(table_of(stage, report))}: {stage['count']:,} of {counted(stage['games'], 'game')}"
        rows = [[str(game["seed"]), text(", ".join(game["bots"]))] for game in stage["first"]]
        replay = f"<p>Replay the first with:</p><pre>{text(stage['replay'])}</pre>"
        yield _folded(title, _table(["Seed", "Bots"], rows) + replay, shown=stage is report["stuck"][0])


def _method(report: ReportData) -> Iterator[str]:
    yield "<h2>What was played</h2>"
    rows = [[_prose(table_of(one, report)), one["kind"], f"{one['games']:,}"] for one in report["stages"]]
    yield _table(["Bots", "How", "Games"], rows)
    yield _aside(
        "Up to 1 interval in 20 misses the truth. Those of edges and gaps are widened to hold all together. "
        "Bots are not people."
    )
    yield f"<p>The same figures again:</p><pre>{text(report['repeat'])}</pre>"


def _histogram(title: str, heading: str, bars: Sequence[ReportData]) -> Iterator[str]:
    def label(bar: ReportData) -> str:
        low, high = amount(bar["from"]), bar["to"]
        return f"{low}+" if high is None else low if high == bar["from"] else f"{low}–{amount(high)}"

    yield charts.columns(title, [(label(bar), bar["share"]) for bar in bars])
    yield _folded(
        "The figures", _table([heading, "Share"], [[label(bar), _cell(bar["share"], percent)] for bar in bars])
    )


def _measure(report: ReportData) -> tuple[str, Form, str]:
    """The figure by which seats and bots are drawn: its key, its form and its name."""
    return ("payoff", signed, "Stakes gained a game") if report["betting"] else ("win_rate", percent, "Games won")


def _prose(words: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", text(words))


def _aside(words: str) -> str:
    return f'<p class="soft">{_prose(words)}</p>'


def _cell(figure: ReportData | None, form: Form) -> str:
    return f"{form(figure['value'])}<small>{interval_text(figure, form)}</small>" if figure else ""


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Headings and cells are markup already."""
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "\n".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f'<div class="wide"><table>\n<tr>{head}</tr>\n{body}\n</table></div>'


def _folded(summary: str, markup: str, shown: bool = False) -> str:
    return f"<details{' open' * shown}><summary>{summary}</summary>{markup}</details>"


_SECTIONS: dict[str, tuple[str, Callable[[ReportData], Iterator[str]]]] = {
    "skill": ("Skill and luck", _skill),
    "fairness": ("Fairness", _fairness),
    "length": ("Length", _length),
    "choices": ("Real choices", _choices),
    "lead": ("How early the winner leads", _lead),
    "rules": ("Rules that never fire", _rules),
    "commands": ("Commands that search never chooses", _commands),
    "stuck": ("Stuck games", _stuck),
}
