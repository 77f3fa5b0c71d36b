"""What `help` and `moves` print, all of it from the rules."""

from machine.check.rules import Rules
from machine.play.match import Match

_CONSOLE = {
    "moves": "List what can be done now.",
    "why COMMAND…": "Show which rules allow or refuse a command.",
    "help": "Show this.",
    "exit": "Leave.",
}


def help_lines(rules: Rules) -> list[str]:
    """The game's commands, and then the console's."""
    rows = {command.usage: command.about for command in rules.commands.values()} | _CONSOLE
    width = max(map(len, rows))
    return [f"{rules.name}: {rules.about}", *(f"  {usage:<{width}}  {about}".rstrip() for usage, about in rows.items())]


def move_lines(rules: Rules, match: Match) -> list[str]:
    """The legal moves, and the usage of each open-ended command that the phase takes."""
    open_ended = [one for name, one in rules.commands.items() if one.open_ended and match.phase in rules.routes[name]]
    return match.moves() + [command.usage for command in open_ended]
