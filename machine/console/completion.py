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
    cards: set[int] = set()
    with suppress(RuleError):
        for move in table.moves():
            for argument, value in zip(
                table.referee.rules.commands[move.command].arguments, move.arguments, strict=False
            ):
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
        spelled = {_folded(word): word for word in move}
        whole = list(map(_folded, move))
        if typed and any(argument.count for argument in commands[move[0]].arguments[:1]):
            # Several cards may come in any order, though `moves` lists only one.
            cards = Counter(whole[: 1 + (commands[move[0]].arguments[0].count or 0)])
            if whole[0] == folded[0] and Counter(folded) < cards:
                found += [spelled[word] for word in cards - Counter(folded)]
                continue
        if whole[: len(typed)] == folded:
            found += move[len(typed) :][:1]
    for command in table.commands():
        if command.open_ended and not typed:
            found.append(command.name)
        elif command.open_ended and folded == [command.name.casefold()] and command.arguments[0].type is Type.PLAYER:
            found += [one for player, one in enumerate(table.state.ids) if player not in table.bots]
    return found


def _legal(table: Table) -> list[list[str]]:
    """Each legal move, as words."""
    with suppress(RuleError, PastLimit):
        return [split(write_move(table.referee.rules, table.state, move)) for move in table.moves()]
    return []


def _folded(word: str) -> str:
    card = read_card(word)
    return (word if card is None else CARDS[card]).casefold()
