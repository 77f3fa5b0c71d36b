"""What `help`, `moves` and the opening hint print, all of it from the rules."""

from machine.base.types import Type, written
from machine.check.rules import Rules
from machine.console.table import Bots, Table
from machine.play.notation import write_move

CONSOLE_USAGES = {
    "moves": "List what can be done now.",
    "hint": "Ask what the bot `search` would do in your seat.",
    "why COMMAND…": "Show which rules allow or refuse a command.",
    "undo": "Take back your last command.",
    "save FILE": "Write the game to a file.",
    "load FILE": "Go on with a saved game.",
    "help": "Show this.",
    "exit": "Leave.",
}


def console_usages(rules: Rules) -> dict[str, str]:
    """The console's commands in this game. A game's own `hint` wins."""
    has_a_hint = any(name.casefold() == "hint" for name in rules.commands)
    return {usage: about for usage, about in CONSOLE_USAGES.items() if usage != "hint" or not has_a_hint}


def console_words(rules: Rules) -> list[str]:
    """Their first words."""
    return [usage.split()[0] for usage in console_usages(rules)]


def help_lines(table: Table, undo: bool = True) -> list[str]:
    """The game's commands, the console's, and the options, house rules and bots in force."""
    from machine.describe.rulebook import option_values

    rules = table.referee.rules
    rows = {command.usage: command.about for command in rules.commands.values()} | console_usages(rules)
    if not undo:
        del rows["undo"]
    width = max(map(len, rows))
    return [
        f"{rules.name}: {rules.about}",
        *(f"  {usage:<{width}}  {' '.join(about.split())}".rstrip() for usage, about in rows.items()),
        "Options:" if rules.options else "Options: none",
        *(f"  {name}: {value}" for name, value in option_values(rules).items()),
        f"House rules: {', '.join(rules.house_rules) or 'none'}",
        *bot_lines(table.bots),
    ]


def bot_lines(bots: Bots) -> list[str]:
    """A line that lists the bots, if there are any."""
    players = ", ".join(f"Player {one} ({strategy})" for one, strategy in bots.items())
    return [f"Bots: {players}"] if bots else []


def move_lines(table: Table) -> list[str]:
    """The legal moves, and the usage of each open-ended command that the phase takes. Raises `RuleError`."""
    rules = table.referee.rules
    moves = [write_move(rules, table.state, move) for move in table.moves()]
    for begun, cards in table.unlisted():
        last = rules.commands[begun.command].arguments[-1]
        count = f"{last.fewest} to {last.count}" if last.varying else last.count
        offered = written(sorted(cards), Type.CARDS, rules.cards)
        moves.append(f"{write_move(rules, table.state, begun)} and {count} of {offered}")
    return moves + [command.usage for command in table.commands() if command.open_ended]


def hint_lines(table: Table) -> list[str]:
    """How to start. The game's own hint knows nothing of bots, so with them it comes from `simulation`."""
    rules, bots = table.referee.rules, table.bots
    own = [line for event in table.say("hint") for line in event.lines]
    if not bots:
        return own
    opening, seating = rules.simulation.opening, rules.simulation.each_seat[:1]
    if table.state.ids or not (opening or seating):
        return [*own, *bot_lines(bots)]
    seats = sorted(map(int, bots))
    players = max(rules.min_players, *seats)

    def spelled(templates: tuple[tuple[str, object], ...], seat: int = 0) -> str:
        lines = (text.replace("{players}", str(players)).replace("{seat}", str(seat)) for text, _ in templates)
        return ", then ".join(f"'{line}'" for line in lines)

    if not opening:
        return [*own, *bot_lines(bots), f"Seat a bot as you would a person: {spelled(seating, seats[0])}."]
    people = " and ".join(f"Player {seat}" for seat in range(1, players + 1) if seat not in seats)
    role = f"play as {people}" if people else "watch the bots play"
    return [*bot_lines(bots), f"Type {spelled(opening)} to {role}, or 'help' for all the commands."]
