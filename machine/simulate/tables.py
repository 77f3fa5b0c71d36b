"""Reports as tables for people."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from machine.base.text import printable
from machine.simulate.report import Report

_COUNT, _WHOLE, _RATE, _PAYOFF, _OFTEN = ",.2f", ",.0f", ".2%", "+.4f", ",.3f"
_LENGTHS = {"mean": ("mean", _COUNT), "median": ("median", _WHOLE), "p95": ("95th percentile", _WHOLE)}
_UNWRAPPED = 200


def summary(report: Report, label: str) -> str:
    """What `simulate` found of the rules that `label` names."""
    console, moves = _console(), report["moves"]
    console.print(f"{label}: {_setting(report)}", soft_wrap=True)

    lengths = _table("Moves a game", "", "95% interval")
    for key, (name, form) in _LENGTHS.items():
        lengths.add_row(name, *_cells(moves[key], moves["ci95" if key == "mean" else f"{key}_ci95"], form))

    seats = _table("Seat", "", "95% interval")
    for seat in report["seats"]:
        name = printable(f"{seat['seat']} ({seat['bot']})")
        seats.add_row(f"{name} wins", *_cells(seat["win_rate"], seat["ci95"], _RATE))
        if any(other["draws"] for other in report["seats"]):
            seats.add_row(f"{name} draws", *_cells(seat["draw_rate"], seat["draw_ci95"], _RATE))
        seats.add_row(f"{name} payoff", *_cells(seat["payoff"]["mean"], seat["payoff"]["ci95"], _PAYOFF))

    endings = _table("Ending", "Games", "Share", "95% interval")
    ended = [(name, games, report["ending_rates"][name]) for name, games in report["endings"].items()]
    for name, games, share in (*ended, ("unfinished", report["unfinished"], report["unfinished_rate"])):
        endings.add_row(printable(name), f"{games:,}", *_cells(share["rate"], share["ci95"], _RATE))

    transitions = _table("Transition", "Times a game", "95% interval")
    for name, fired in report["transitions"].items():
        transitions.add_row(printable(name), *_cells(fired["mean"], fired["ci95"], _OFTEN))

    for table in (lengths, seats, endings, transitions):
        console.print("", table)
    return console.end_capture()


def comparison(report: Report, labels: Sequence[str]) -> str:
    """What `compare` found. `labels` name the two sides."""
    console = _console()
    for side, label in zip("AB", labels, strict=True):
        console.print(f"{side}: {label}", soft_wrap=True)
    console.print(f"Each: {_setting(report['a'])}", soft_wrap=True)
    verdicts = []
    for heading, rows in _changes(report["differences"]):
        table = _table(heading, "A", "B", "B - A", "95% interval", "Verdict")
        for name, change, form in rows:
            sides = (format(change[side], form) for side in "ab")
            difference = _cells(change["difference"], change["ci95"], "+" + form.lstrip("+"))
            table.add_row(
                printable(name), *sides, *difference, _verdict(change), style="" if change["within_chance"] else "bold"
            )
            verdicts.append(not change["within_chance"])
        console.print("", table)
    beyond = f"{sum(verdicts)} of {len(verdicts)} figures changed by more than chance explains."
    luck = "Where nothing has changed, about 1 in 20 still seems to."
    console.print("", f"{beyond} {luck}" if any(verdicts) else "Every difference is within chance.", sep="\n")
    return console.end_capture()


def _verdict(change: Report) -> str:
    low, high = change["ci95"]
    if change["within_chance"]:
        return "within chance" if low <= 0 <= high else "too few games"
    return "higher" if change["difference"] > 0 else "lower"


def _changes(changes: Report) -> Iterator[tuple[str, list[tuple[str, Report, str]]]]:
    yield "Moves a game", [(name, changes["moves"][key], form) for key, (name, form) in _LENGTHS.items()]
    measures = [("wins", "win_rate", _RATE), ("payoff", "payoff", _PAYOFF)]
    if any(seat["draw_rate"][side] for seat in changes["seats"] for side in "ab"):
        measures.insert(1, ("draws", "draw_rate", _RATE))
    seats = changes["seats"]
    yield "Seat", [(f"{seat['seat']} {name}", seat[key], form) for seat in seats for name, key, form in measures]
    endings = [*changes["endings"].items(), ("unfinished", changes["unfinished"])]
    yield "Ending", [(name, change, _RATE) for name, change in endings]
    yield "Times a game", [(name, change, _OFTEN) for name, change in changes["transitions"].items()]


def _setting(report: Report) -> str:
    games, players = report["games"], report["players"]
    counts = f"{games:,} game{'s' * (games != 1)}, {players} player{'s' * (players != 1)}"
    return f"{counts}, seed {report['seed']}, {report['engine']} engine"


def _console() -> Console:
    """One that gathers its text, leaves people's names for things alone, and wraps nothing in a file or pipe."""
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _UNWRAPPED
    console.begin_capture()
    return console


def _table(first: str, *others: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(first, overflow="fold")
    for heading in others:
        table.add_column(heading, justify="right", overflow="fold")
    return table


def _cells(value: float, interval: Sequence[float], form: str) -> tuple[str, str]:
    return format(value, form), " to ".join(format(end, form) for end in interval)
