"""What could be typed next, from the legal moves: for Tab, and for "did you mean"."""

from collections import Counter
from contextlib import suppress

from machine.base.faults import RuleError
from machine.base.spelling import nearest
from machine.base.types import Type
from machine.console.help import console_words
from machine.console.table import Table
from machine.language.check.rules import TABLE
from machine.language.check.vocabulary import CONSOLE_COMMANDS
from machine.play.notation import PastLimit, quoted, split, write_move


def next_words(table: Table, typed: list[str], begun: str) -> list[str]:
    """The words that could follow the words `typed` and start as `begun` does."""
    words = typed[1:] if typed and typed[0].casefold() == "why" else typed
    found = _game_words(table, words) + ([] if typed else [*CONSOLE_COMMANDS, *console_words(table.referee.rules)])
    start = _folded(table, begun)
    if (words or begun) and not any(word.casefold().startswith(start) for word in found):
        found = _after_shorthand(table, words)
    return [quoted(word) for word in dict.fromkeys(found) if word.casefold().startswith(start)]


def playable_cards(table: Table) -> set[str]:
    """The cards that some legal move names, or may name."""
    rules = table.referee.rules
    cards: set[int] = set()
    with suppress(RuleError):
        for move in table.moves():
            for argument, value in zip(rules.commands[move.command].arguments, move.arguments, strict=False):
                if argument.count or argument.type is Type.CARD:
                    cards.update(value if argument.count else [value])
        cards.update(card for unlisted in table.unlisted() for card in unlisted.cards)
    return {rules.cards.names[card] for card in cards}


def suggestion(table: Table, words: list[str]) -> str | None:
    """What an unknown command was likely meant to be: a near name, or the move that was typed without its name."""
    commands, bare = table.referee.rules.commands, sorted(_folded(table, word) for word in words)
    for move in _legal(table):
        if commands[move[0]].by != TABLE and sorted(_folded(table, word) for word in move[1:]) == bare:
            return " ".join(map(quoted, move))
    names = [*commands, *console_words(table.referee.rules)]
    begun = [name for name in names if len(words[0]) > 1 and name.casefold().startswith(words[0].casefold())]
    return begun[0] if begun else nearest(words[0], names)


def _after_shorthand(table: Table, words: list[str]) -> list[str]:
    """What could follow `words` in a player's command whose name is cut short, or left out."""
    found = []
    for command in table.commands():
        if words and command.name.casefold().startswith(words[0].casefold()):
            found += _game_words(table, [command.name, *words[1:]])
        elif command.by != TABLE:
            found += _game_words(table, [command.name, *words])
    return found


def _game_words(table: Table, words: list[str]) -> list[str]:
    commands, typed = table.referee.rules.commands, [_folded(table, word) for word in words]
    found = []
    for move in _legal(table):
        arguments = commands[move[0]].arguments
        # Several cards may come in any order, though `moves` lists only one.
        if (
            arguments
            and arguments[-1].count
            and not arguments[-1].ordered
            and not any(one.count for one in arguments[:-1])
        ):
            found += _next_of_any(table, typed, move[: len(arguments)], move[len(arguments) :])
        elif [_folded(table, word) for word in move[: len(typed)]] == typed:
            found += move[len(typed) :][:1]
    with suppress(RuleError):
        for begun, cards in table.unlisted():
            head = split(write_move(table.referee.rules, table.state, begun))
            last, kinds = commands[begun.command].arguments[-1], table.referee.rules.cards
            if last.same and typed[len(head) :] and (first := kinds.read_card(typed[len(head)])) is not None:
                cards = [card for card in cards if last.same[card] == last.same[first]]
            if len(typed) < len(head) + (last.count or 0):
                found += _next_of_any(table, typed, head, [kinds.names[card] for card in cards])
    for command in table.commands():
        if command.open_ended and not typed:
            found.append(command.name)
        elif command.open_ended and typed == [command.name.casefold()] and command.arguments[0].type is Type.PLAYER:
            found += [one for one in table.state.ids if one not in table.bots]
    return found


def _next_of_any(table: Table, typed: list[str], head: list[str], cards: list[str]) -> list[str]:
    """What could follow in a move of the words `head`, and then some of `cards` in any order."""
    if [_folded(table, word) for word in head[: len(typed)]] != typed[: len(head)]:
        return []
    if len(typed) < len(head):
        return [head[len(typed)]]
    left = Counter(card.casefold() for card in cards)
    left.subtract(typed[len(head) :])
    return [card for card in cards if left[card.casefold()] > 0] if min(left.values(), default=0) >= 0 else []


def _legal(table: Table) -> list[list[str]]:
    """Each legal move, as words."""
    with suppress(RuleError, PastLimit):
        return [split(write_move(table.referee.rules, table.state, move)) for move in table.moves()]
    return []


def _folded(table: Table, word: str) -> str:
    cards = table.referee.rules.cards
    card = cards.read_card(word)
    return (word if card is None else cards.names[card]).casefold()
