"""The subcommands for people who edit rules."""

import sys
from pathlib import Path

import click

from machine.base.faults import RuleError
from machine.base.text import printable
from machine.cli.shared import Settings, rule_flags
from machine.loading import load_with_settings
from machine.merge.layers import merged_yaml
from machine.play.match import document_of, referee_of


@click.command("list")
def list_() -> None:
    """List the bundled games and house rules."""
    from machine.describe.catalogue import catalogue

    click.echo("\n".join(catalogue()))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--from", "rules", default="crazy-eights", show_default=True, metavar="RULES", help="The game to vary.")
@rule_flags
def new(file: Path, rules: str, house_rules: tuple[str, ...], settings: Settings) -> None:
    """Write a commented variant to start from. It never overwrites."""
    from machine.describe.starter import starter

    game = load_with_settings(rules, house_rules, settings)
    text = starter(file, game, rules, house_rules, [option for option, _ in settings])
    try:
        with file.open("x", encoding="utf-8", errors="backslashreplace") as written:
            written.write(text)
    except FileExistsError:
        raise click.BadParameter(f"{printable(str(file))} exists already. Choose another name.") from None
    click.echo(printable(f"Wrote {file}. Edit it, then run `cardmachine check` on it."))


@click.command()
@click.argument("rules")
@rule_flags
def check(rules: str, house_rules: tuple[str, ...], settings: Settings) -> None:
    """Report every fault in the rules, each at its file and line.

    The status is 1 if there is an error, and 0 if there are only warnings.
    """
    try:
        game = load_with_settings(rules, house_rules, settings)
        game.new_match(seed=0)
    except RuleError as failure:
        errors = [fault for fault in failure.faults if not fault.warning]
        if not any(fault.at.line for fault in errors):
            raise  # nothing could be read, so nothing was checked
        click.echo(f"{failure}\n{_count(sum(1 for fault in errors if fault.at.line), 'fault')} found.")
        sys.exit(1)
    warnings = referee_of(game).rules.warnings
    for warning in warnings:
        click.echo(warning)
    click.echo(printable(f"{rules} is valid") + (f", with {_count(len(warnings), 'warning')}." if warnings else "."))


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


@click.command()
@click.argument("rules")
@rule_flags
def show(rules: str, house_rules: tuple[str, ...], settings: Settings) -> None:
    """Print the merged rules as one rule file."""
    click.echo(merged_yaml(document_of(load_with_settings(rules, house_rules, settings))), nl=False)


@click.command()
@click.argument("rules")
@rule_flags
@click.option("--format", "notation", type=click.Choice(["mermaid", "dot"]), default="mermaid", show_default=True)
def diagram(rules: str, house_rules: tuple[str, ...], settings: Settings, notation: str) -> None:
    """Draw the phases, transitions and guards."""
    from machine.describe.diagram import dot, mermaid

    draw = mermaid if notation == "mermaid" else dot
    click.echo(draw(referee_of(load_with_settings(rules, house_rules, settings)).rules), nl=False)


@click.command("schema")
def schema_() -> None:
    """Print a JSON Schema of rule files, for editors."""
    import json

    from machine.describe.schema import schema

    click.echo(json.dumps(schema(), indent=2))


COMMANDS = (list_, new, check, show, diagram, schema_)
