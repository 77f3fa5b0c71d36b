"""Saves on disk."""

from machine.base.faults import Location, error
from machine.base.files import path_of, read_text, text_of
from machine.base.output import Kind, Output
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
