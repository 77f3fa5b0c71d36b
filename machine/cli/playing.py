"""`cardmachine play`."""

import click

from machine.cli.shared import Settings, drop_output, rule_flags
from machine.console.pipe import converse
from machine.console.session import Session
from machine.loading import load_with_settings
from machine.play.match import fresh_seed


@click.command()
@click.argument("rules", default="crazy-eights")
@rule_flags
@click.option("--seed", type=int, help="Repeat a game: the same seed and commands give the same cards.")
def play(rules: str, house_rules: tuple[str, ...], settings: Settings, seed: int | None) -> None:
    """Play at the console. RULES defaults to crazy-eights."""
    try:
        game = load_with_settings(rules, house_rules, settings)
        converse(Session(game, fresh_seed() if seed is None else seed))
    except KeyboardInterrupt:
        pass
    except BrokenPipeError:
        drop_output()


COMMANDS = (play,)
