"""The `cardmachine` command. Each subcommand imports its work only when it runs, to keep start-up short."""

import gc
import io
import sys

import click

from machine.base.faults import RuleError
from machine.cli import editing, playing, simulating, specifying
from machine.cli.shared import drop_output


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cardmachine", prog_name="cardmachine")
def cardmachine() -> None:
    """Play, check, test and measure card games whose rules are YAML.

    Wherever a command takes RULES, that is a bundled game's name or the path of a rule file.
    """


for _command in (*playing.COMMANDS, *editing.COMMANDS, *specifying.COMMANDS, *simulating.COMMANDS):
    cardmachine.add_command(_command)


def main() -> None:
    """Run the command line, and turn every way that it can end into an exit status."""
    gc.freeze()  # the modules live to the end, and searching them for garbage is a tenth of a short run
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        cardmachine(prog_name="cardmachine")
    except RuleError as faults:
        click.echo(faults, err=True)
        sys.exit(2)
    except OSError as failure:
        click.echo(f"cardmachine: {failure}", err=True)
        drop_output()
        sys.exit(2)
