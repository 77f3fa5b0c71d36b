"""Saves on disk."""

import os

from machine.base.faults import Location, error
from machine.base.files import path_of, read_text, text_of
from machine.base.output import Kind, Output
from machine.session.match import Match, game_of, log_of, state_of
from machine.session.save.format import SAVE_BYTES, Saved, decode, encode, is_save

_SAVE = Kind("save", lambda data: is_save(text_of(data)))


def write_save(name: str, saved: Saved) -> None:
    """Write the file called `name`, or raise `RuleError` and leave it as it was."""
    text = encode(saved)
    if len(text) > SAVE_BYTES:
        raise error(Location(name), f"the save would be larger than the limit of {SAVE_BYTES // 2**20} MB")
    decode(text, name)  # better refused now than found unusable when the game is gone
    Output(name, _SAVE).write(text)


def read_save(name: str) -> Saved:
    """The game in the file called `name`, which a later save may replace. Raises `RuleError`."""
    return decode(read_text(path_of(name), name, SAVE_BYTES, replaceable=True), name)


def save_match(match: Match, path: str | os.PathLike[str]) -> None:
    """The work of `Match.save`."""
    write_save(os.fspath(path), Saved(game_of(match), state_of(match), {}, log_of(match)))


def restore(path: str | os.PathLike[str]) -> Match:
    """The match that `Match.save` or the console's `save` wrote, without any bots. It needs no rule file.

    Raises `RuleError` if the file cannot be read, or is not a whole save.
    """
    saved = read_save(os.fspath(path))
    return Match(saved.game, saved.state, saved.log)
