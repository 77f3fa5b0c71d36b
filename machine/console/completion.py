"""What could be typed next, from the legal moves: for Tab, and for "did you mean"."""

from collections import Counter
from contextlib import suppress

from machine.base.cards import CARDS, read_card
from machine.base.faults import RuleError
from machine.base.spelling import nearest
from machine.base.types import Type
from machine.check.rules import TABLE
from machine.check.vocabulary import CONSOLE_COMMANDS
from machine.console.table import Table
from machine.play.notation import PastLimit, quoted, split, write_move


def next_words(table: Table, typed: list[str], begun: str) -> list[str]:
    """The words that could follow the words `typed` and start as `begun` does."""
    if typed and typed[0].casefold() == "why":
        found = _game_words(table, typed[1:])
    else:
        found = _game_words(table, typed) + ([] if typed else list(CONSOLE_COMMANDS))
    start = _folded(begun)
    return [quoted(word) for word in dict.fromkeys(found) if word.casefold().startswith(start)]


def playable_cards(table: Table) -> set[str]:
    """The cards that some legal move names."""
    commands = table.referee.rules.commands
    cards: set[int] = set()
    with suppress(RuleError):
        for move in table.moves():
            for argument, value in zip(commands[move.command].arguments, move.arguments, strict=False):
                if argument.count or argument.type is Type.CARD:
                    cards.update(value if argument.count else [value])
    return {CARDS[card] for card in cards}


def suggestion(table: Table, words: list[str]) -> str | None:
    """What an unknown command was likely meant to be: a near name, or the move that was typed without its name."""
    commands, bare = table.referee.rules.commands, sorted(map(_folded, words))
    for move in _legal(table):
        if commands[move[0]].by != TABLE and sorted(map(_folded, move[1:])) == bare:
            return " ".join(map(quoted, move))
    names = [*commands, *CONSOLE_COMMANDS]
    begun = [name for name in names if len(words[0]) > 1 and name.casefold().startswith(words[0].casefold())]
    return begun[0] if begun else nearest(words[0], names)


def _game_words(table: Table, typed: list[str]) -> list[str]:
    commands, folded = table.referee.rules.commands, list(map(_folded, typed))
    found = []
    for move in _legal(table):
        whole, arguments = list(map(_folded, move)), commands[move[0]].arguments
        # Several cards may come in any order, though `moves` lists only one.
        with_cards = Counter(whole[: 1 + (arguments[0].count or 0)] if arguments else ())
        if folded[:1] == whole[:1] and Counter(folded) < with_cards:
            found += [move[whole.index(card)] for card in with_cards - Counter(folded)]
        elif whole[: len(typed)] == folded:
            found += move[len(typed) :][:1]
    for command in table.commands():
        if command.open_ended and not typed:
            found.append(command.name)
        elif command.open_ended and folded == [command.name.casefold()] and command.arguments[0].type is Type.PLAYER:
            found += [one for one in table.state.ids if one not in table.bots]
    return found


def _legal(table: Table) -> list[list[str]]:
    """Each legal move, as words."""
    with suppress(RuleError, PastLimit):
        return [split(write_move(table.referee.rules, table.state, move)) for move in table.moves()]
    return []


def _folded(word: str) -> str:
    card = read_card(word)
    return (word if card is None else CARDS[card]).casefold()
