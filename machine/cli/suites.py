"""What `spec` and `grade` share: the flags that choose a suite, and ending cleanly."""

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any, TypeVar

import click

from machine.base.signals import treat_stops_as_ctrl_c

_Command = TypeVar("_Command", bound=Callable[..., Any])


class _Feature(click.Path):
    """A file or folder that exists, or `FILE:LINE`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        from machine.acceptance.spec.features import file_and_line

        place, line = file_and_line(Path(value))
        click.Path(exists=True, dir_okay=not line).convert(place if value else value, param, ctx)
        return Path(value)


def suite_flags(command: _Command) -> _Command:
    """Give a command the argument `FEATURE...` and the flag `--steps`."""
    features = click.argument("features", nargs=-1, metavar="[FEATURE]...", type=_Feature())
    steps = click.option(
        "--steps",
        multiple=True,
        metavar="FOLDER",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="Also load your own Python steps, which run with your rights. Repeatable.",
    )
    return features(steps(command))


def tags_for_a_program(features: Sequence[Path], tags: tuple[str, ...]) -> tuple[str, ...]:
    """`tags`, with generated games left out if any scenario is picked by `FILE:LINE`."""
    from machine.acceptance.spec.features import file_and_line

    return (*tags, "not @generated") if any(file_and_line(place)[1] for place in features) else tags


@contextmanager
def running_a_suite(steps: Sequence[Path]) -> Iterator[None]:
    """Load these steps, and keep what they print out of the report. Raises `RuleError`."""
    from machine.acceptance.spec.own_steps import load_steps

    treat_stops_as_ctrl_c()  # they would otherwise end us without ending the program under test
    gc.set_threshold(100_000)  # a hundred games stay loaded, and searching them often for garbage would double the time
    with redirect_stdout(sys.stderr):
        load_steps(steps)
        yield
