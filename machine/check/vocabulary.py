"""The built-in words of the language. The checker and the reference page both read them here."""

from typing import NamedTuple

from machine.base.types import Type
from machine.check.tree import Fold, Op, Verb

KEYWORDS = frozenset({"and", "or", "not", "in", "is", "if", "elif", "else", "for"})
CONSOLE_COMMANDS = ("exit", "help", "moves", "why", "undo", "save", "load")


class Builtin(NamedTuple):
    """An attribute or function."""

    usage: str
    about: str
    takes: tuple[Type, ...]
    gives: Type
    op: Op


class Folder(NamedTuple):
    """A function of a generator, whose items are of the type `takes` (any type, if `None`)."""

    usage: str
    about: str
    takes: Type | None
    fold: Fold


class Doing(NamedTuple):
    """An effect. One with no `verb` is a shorthand that the checker spells out."""

    usage: str
    about: str
    takes: tuple[Type, ...] = ()
    verb: Verb | None = None


NAMES = {
    "player": "The player whose turn it is. A per-player name on its own, as `hand`, is theirs.",
    "players": "All the players, in seat order. `players.min` and `players.max` are the file's bounds.",
    "ranks": "The thirteen ranks, ace first.",
    "suits": "The four suits: H, D, C, S.",
    "true": "A flag that is set.",
    "false": "A flag that is not.",
    "none": "No value: what a variable without a `start` holds at first.",
}

_CARD, _CARDS, _PLAYER, _NUMBER = (Type.CARD,), (Type.CARDS,), (Type.PLAYER,), (Type.NUMBER,)
ATTRIBUTES = {
    "rank": Builtin("card.rank", "Its rank. Ranks have no order: look one up in a table.", _CARD, Type.RANK, Op.RANK),
    "suit": Builtin("card.suit", "Its suit.", _CARD, Type.SUIT, Op.SUIT),
    "top": Builtin("pile.top", "The card that arrived last.", _CARDS, Type.CARD, Op.TOP),
    "bottom": Builtin("pile.bottom", "The card that arrived first.", _CARDS, Type.CARD, Op.BOTTOM),
    "next": Builtin("p.next", "The next player, in the direction of play.", _PLAYER, Type.PLAYER, Op.NEXT),
    "previous": Builtin("p.previous", "The player before.", _PLAYER, Type.PLAYER, Op.PREVIOUS),
    "seat": Builtin("p.seat", "Their seat number, from 1.", _PLAYER, Type.NUMBER, Op.SEAT),
    "id": Builtin("p.id", "How they are typed and shown: the seat, or what `join` gave.", _PLAYER, Type.TEXT, Op.ID),
}
FUNCTIONS = {
    "seat": Builtin("seat(n)", "The player in seat `n`.", _NUMBER, Type.PLAYER, Op.AT_SEAT),
    "numbers": Builtin(
        "numbers(a, b)", "The numbers from `a` to `b`, both included.", _NUMBER * 2, Type.NUMBERS, Op.NUMBERS
    ),
    "min": Builtin("min(a, b)", "The lesser number.", _NUMBER * 2, Type.NUMBER, Op.MIN),
    "max": Builtin("max(a, b)", "The greater number.", _NUMBER * 2, Type.NUMBER, Op.MAX),
}
FOLDS = {
    "len": Folder("len(list)", "How many items a pile, deck, list or generator has.", None, Fold.COUNT),
    "any": Folder("any(… for x in list)", "Whether it holds for one.", Type.FLAG, Fold.ANY),
    "all": Folder("all(… for x in list)", "Whether it holds for each.", Type.FLAG, Fold.ALL),
    "sum": Folder("sum(… for x in list)", "The total.", Type.NUMBER, Fold.SUM),
    "min": Folder("min(… for x in list)", "The least; a fault if there is none.", Type.NUMBER, Fold.MIN),
    "max": Folder("max(… for x in list)", "The greatest; a fault if there is none.", Type.NUMBER, Fold.MAX),
    "first": Folder("first(x for x in list if …)", "The first, or `none`.", None, Fold.FIRST),
}
CAN = ("can(command)", "Whether some form of the command would be accepted, were the phase right.")

_PILE = (Type.PILE,)
EFFECTS = {
    "say": Doing("say(message(…))", "Emits a message, then runs the reactions to it."),
    "move": Doing(
        "move(cards, to)",
        "Puts a card, a list of cards or a whole pile on top of `to`. "
        "Where it is not plain which pile they lie in, write `move(cards, from, to)`.",
    ),
    "bury": Doing("bury(cards, to)", "As `move`, but each card goes to the bottom."),
    "deal": Doing("deal(n, from, pile)", "Gives each player's `pile` `n` cards, one at a time, seat 1 first."),
    "shuffle": Doing("shuffle(pile)", "Puts the pile in random order.", _PILE, Verb.SHUFFLE),
    "fill": Doing("fill(pile, deck)", "Brings new cards into play, the first on top.", (*_PILE, *_CARDS), Verb.FILL),
    "clear": Doing("clear(pile)", "Takes the pile's cards out of play.", _PILE, Verb.CLEAR),
    "next_player": Doing("next_player()", "Short for `turn_to(player.next)`."),
    "turn_to": Doing("turn_to(p)", "Begins that player's turn, resetting what `lasts: turn`.", _PLAYER, Verb.TURN_TO),
    "reverse": Doing("reverse()", "Turns the direction of play round.", (), Verb.REVERSE),
    "new_hand": Doing("new_hand()", "Resets the direction, and what lasts a `hand` or `turn`.", (), Verb.NEW_HAND),
    "new_game": Doing(
        "new_game(n)", "Resets everything and seats `n` players, seat 1 to move.", _NUMBER, Verb.NEW_GAME
    ),
    "join": Doing(
        "join(id)", "Seats a fresh player, in place of any with that id, and turns to them.", (Type.TEXT,), Verb.JOIN
    ),
    "leave": Doing("leave(p)", "Takes the player and their cards out of play.", _PLAYER, Verb.LEAVE),
    "win": Doing("win(p)", "Makes the player a winner; there may be several.", _PLAYER, Verb.WIN),
}
STATEMENTS = {
    "name = value": "Sets a variable; `+=` and `-=` work too.",
    "let name = value": "Names a value for the rest of the list. Of a pile, that is the cards it has now.",
    "if test:": "Runs the effects under it. `elif test:` and `else:` may follow as the next items.",
    "for x in list if test:": "Runs them for each item; the `if` is optional.",
    "while test:": "Runs them as long as the test holds.",
    "repeat n:": "Runs them `n` times.",
}
