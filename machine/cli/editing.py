"""The subcommands for people who edit rules."""

import sys

import click

from machine.base.faults import RuleError
from machine.cli.shared import Settings, rule_flags
from machine.loading import load_with_settings
from machine.merge.layers import merged_yaml
from machine.play.match import document_of, referee_of


@click.command()
@click.argument("rules")
@rule_flags
def check(rules: str, house_rules: tuple[str, ...], settings: Settings) -> None:
    """Report every fault in the rules."""
    try:
        game = load_with_settings(rules, house_rules, settings)
    except RuleError as faults:
        click.echo(faults)
        sys.exit(1)
    for warning in referee_of(game).rules.warnings:
        click.echo(warning)


@click.command()
@click.argument("rules")
@rule_flags
def show(rules: str, house_rules: tuple[str, ...], settings: Settings) -> None:
    """Print the merged rules as one rule file."""
    click.echo(merged_yaml(document_of(load_with_settings(rules, house_rules, settings))), nl=False)


COMMANDS = (check, show)
