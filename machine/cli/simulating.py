"""`cardmachine simulate` and `cardmachine compare`."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from machine.base import limits
from machine.base.text import printable
from machine.cli.shared import Settings, rule_flags, show
from machine.loading import load_with_settings
from machine.play.match import Game, fresh_seed, referee_of

if TYPE_CHECKING:
    from machine.simulate.batches import Engine
    from machine.simulate.trial import Trial


class _Flags(NamedTuple):
    games: int
    players: int | None
    bots: str | None
    seed: int | None
    jobs: int | None
    engine: str | None
    max_moves: int
    as_json: bool
    plot: Path | None


class _Unusable(click.ClickException):
    exit_code = 2


def _install(extra: str) -> str:
    """With this very interpreter's pip, which finds the installed package and not another of its name."""
    return f"{shlex.quote(sys.executable)} -m pip install 'cardmachine[{extra}]'"


def _count(context: click.Context, parameter: click.Parameter, count: int | None) -> int | None:
    if count is not None and not 1 <= count <= limits.NUMBER:
        raise click.BadParameter(f"it must be at least 1 and at most 10^15, not {count}.")
    return count


def _plot_file(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    """Whatever would stop the plot is found now, not after a long run."""
    if path is None:
        return None
    try:
        from machine.simulate.plot import FORMATS
    except ImportError:
        raise _Unusable(f"--plot needs matplotlib. Get it with: {_install('plot')}") from None
    if path.suffix[1:].lower() not in FORMATS:
        raise click.BadParameter(f"the name must end in one of .{', .'.join(FORMATS)}.")
    if not path.parent.is_dir():
        raise click.BadParameter(f"there is no folder {printable(str(path.parent))}.")
    return path


def _simulation_flags(command: Callable[..., None]) -> Callable[..., None]:
    count: dict[str, Any] = {"type": int, "metavar": "N", "callback": _count}
    flags = (
        click.option("--games", default=10_000, show_default=True, help="How many games to play.", **count),
        click.option("--players", type=int, metavar="N", help="Default: as many as --bots names, or the fewest."),
        click.option("--bots", metavar="A,B…", help="A strategy for all seats, or one for each. Default: the game's."),
        click.option("--seed", type=int, metavar="N", help="Repeat a run: the same seed gives the same figures."),
        click.option("--jobs", help="How many cores to use. Default: all.", **count),
        click.option("--engine", type=click.Choice(["native", "python"]), help="Default: native, if it is installed."),
        click.option(
            "--max-moves",
            default=limits.BOT_MOVES,
            show_default=True,
            help="A game that needs more moves is unfinished.",
            **count,
        ),
        click.option("--json", "as_json", is_flag=True, help="Print JSON, not tables."),
        click.option(
            "--plot",
            type=click.Path(dir_okay=False, writable=True, path_type=Path),
            callback=_plot_file,
            help="Also draw lengths and seats, as .png, .svg or .pdf.",
        ),
    )
    for flag in reversed(flags):
        command = flag(command)
    return rule_flags(command)


@click.command()
@click.argument("rules")
@_simulation_flags
def simulate(rules: str, house_rules: tuple[str, ...], settings: Settings, **flags: Any) -> None:
    """Let bots play many games, and report on them.

    Every figure comes with its 95% interval. Ctrl-C reports on the games played so far.
    """
    _measure(
        [(_label(rules, house_rules, settings), load_with_settings(rules, house_rules, settings))], _Flags(**flags)
    )


@click.command()
@click.argument("rules")
@click.argument("rules_b", required=False)
@_simulation_flags
def compare(rules: str, rules_b: str | None, house_rules: tuple[str, ...], settings: Settings, **flags: Any) -> None:
    """Show what a change of rules does to the game.

    Plays RULES (A) and RULES_B (B) from the same seeds, and says which differences are more than chance.
    B defaults to A; --with and --set change B alone.
    """
    sides = ((rules, (), ()), (rules if rules_b is None else rules_b, house_rules, settings))
    _measure([(_label(*side), load_with_settings(*side)) for side in sides], _Flags(**flags))


def _label(rules: str, house_rules: Sequence[str], settings: Settings) -> str:
    changes = [f"--with {name}" for name in house_rules] + [f"--set {name}={value}" for name, value in settings]
    return printable(" ".join([rules, *changes]))


def _measure(sides: list[tuple[str, Game]], flags: _Flags) -> None:
    """Play one game's rules, or two, and print the report."""
    from machine.simulate import batches, progress, report
    from machine.simulate.playout import Stopped

    labels, trials = [label for label, _ in sides], _trials([game for _, game in sides], flags)
    try:
        with progress.watched(flags.games) as go_on:
            engines = _engines(trials, flags.engine)
            tallies = batches.run(engines, flags.games, flags.jobs or batches.cores(), go_on)
    except Stopped as fault:
        click.echo(fault, err=True)
        raise SystemExit(2) from None
    played, engine = tallies[0].games, engines[0].name
    if played < flags.games:
        click.echo(f"Interrupted after {played:,} of {flags.games:,} games.", err=True)
    if (replayed := sum(one.replayed for one in engines)) > played / 100:
        click.echo(f"The native engine left {replayed:,} games to Python, which is much slower.", err=True)
    if not played:
        return
    comparing = len(trials) == 2
    named = [f"{label} (bots: {printable(', '.join(one.bots))})" for label, one in zip(labels, trials, strict=True)]
    found = report.comparison(trials, tallies, engine) if comparing else report.summary(trials[0], tallies[0], engine)
    if flags.as_json:
        import json

        show(json.dumps(found | {"interrupted": played < flags.games}, indent=2))
    else:
        from machine.simulate import tables

        show(tables.comparison(found, named) if comparing else tables.summary(found, labels[0]))
    if flags.plot:
        from machine.simulate.plot import save_plot

        save_plot(flags.plot, named, tallies, trials[0].players)


def _trials(games: list[Game], flags: _Flags) -> list[Trial]:
    from machine.simulate.trial import BadTrial, Trial, seat_bots

    sides = [referee_of(game).rules for game in games]
    bots = [] if flags.bots is None else [name.strip() for name in flags.bots.split(",")]
    usual = len(bots) if len(bots) > 1 else max(rules.min_players for rules in sides)
    if not all(rules.min_players <= usual <= rules.max_players for rules in sides):
        usual = max(rules.min_players for rules in sides)  # so that it is the bots that are found not to fit
    players = usual if flags.players is None else flags.players
    seed = fresh_seed() if flags.seed is None else flags.seed
    try:
        return [Trial(rules, seat_bots(rules, players, bots), seed, flags.max_moves) for rules in sides]
    except BadTrial as problem:
        raise _Unusable(printable(str(problem))) from None


def _engines(trials: list[Trial], wanted: str | None) -> Sequence[Engine]:
    """The native engine for every trial, unless the other is wanted or it cannot be had."""
    from machine.simulate.playout import PythonEngine

    if wanted != "python":
        try:
            from machine.native.engine import NativeEngine, Unsuitable
        except ImportError:
            install = _install("fast")
            if wanted:
                raise _Unusable(f"The native engine needs numba. Get it with: {install}") from None
            click.echo(f"Playing in Python. For an engine that is thousands of times faster: {install}", err=True)
        else:
            try:
                return [NativeEngine(trial) for trial in trials]
            except Unsuitable as reason:
                click.echo(f"Playing in Python, which is much slower: {reason}.", err=True)
    return [PythonEngine(trial) for trial in trials]


COMMANDS = (simulate, compare)
