"""A table on disk: a file of JSON lines, to which each move is added before anyone is told of it.

The first line has the seats. Each game then has a line with its rules and seed, and one for each move after it.
"""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from machine.base.faults import Location, error
from machine.base.output import write_file, writing
from machine.session.loading import Ruleset

FORMAT = 1
SUFFIX = ".table"


class Seat(NamedTuple):
    """A person, whose link ends in `key`; or a bot with that strategy."""

    name: str
    bot: str = ""
    key: str = ""


class Sent(NamedTuple):
    """An accepted command. `player` counts from 0, and is `None` for one that set the game up."""

    player: int | None
    line: str


class Record(NamedTuple):
    """One game. `rules` is the merged file, so that it goes on whatever becomes of the files in `choice`.

    `version` counts every change to the table, undos too, so it never has the same value twice.
    """

    choice: Ruleset
    rules: str
    seed: int
    version: int
    moves: tuple[Sent, ...] = ()
    ended: bool = False


class Journal:
    """One table's file. Its methods raise `RuleError`, and then what was written before still holds."""

    def __init__(self, path: Path) -> None:
        self.path, self._size = path, 0

    def is_current(self) -> bool:
        """Whether nothing else, such as a second server, has written to the file."""
        try:
            return self.path.stat().st_size == self._size
        except OSError:
            return False

    def begin(self, seats: tuple[Seat, ...], games: list[Record]) -> None:
        """Write the file anew."""
        lines: list[dict[str, Any]] = [{"cardmachine": "table", "format": FORMAT, "seats": list(map(_fields, seats))}]
        for game in games:
            choice = {key: value for key, value in _fields(game.choice).items() if key != "decks"}
            first = game.version - len(game.moves) - game.ended
            lines.append({"game": choice, "rules": game.rules, "seed": game.seed, "version": first})
            lines += [*map(_fields, game.moves), *[{"end": True}] * game.ended]
        data = b"".join(map(_encoded, lines))
        write_file(self.path, data, self.path.name, private=True)  # it holds every link, and the deal
        self._size = len(data)

    def add(self, entry: dict[str, Any], sync: bool = True) -> None:
        """Add a move, `{"undo": moves that are left}` or `{"end": true}`. Without `sync`, a power cut may lose it."""
        data = _encoded(entry)
        with writing(self.path.name), self.path.open("r+b", buffering=0) as file:
            file.seek(self._size)
            try:
                if file.write(data) != len(data):
                    raise OSError("the disk is full")
                if sync:
                    os.fsync(file.fileno())
                self._size += len(data)
            finally:
                file.truncate(self._size)

    def read(self) -> tuple[tuple[Seat, ...], list[Record]]:
        """The seats and the games. A last line that was cut off was never confirmed, and is dropped."""
        at = Location(self.path.name)
        try:
            data = self.path.read_bytes()
            whole = data[: data.rfind(b"\n") + 1]
            heading, *entries = map(json.loads, whole.splitlines())
            if heading["format"] > FORMAT:
                raise error(at, f"this table has the newer format {heading['format']}", "Upgrade cardmachine.")
            seats, games = tuple(Seat(**seat) for seat in heading["seats"]), _games(entries)
            if not games:
                raise ValueError
            if whole != data:
                os.truncate(self.path, len(whole))
        except OSError as failure:
            raise error(at, f"cannot be read: {failure.strerror}") from None
        except (ValueError, LookupError, TypeError):
            raise error(at, "this table's file is damaged") from None
        self._size = len(whole)
        return seats, games


def _games(entries: list[dict[str, Any]]) -> list[Record]:
    starts = [place for place, entry in enumerate(entries) if "game" in entry]
    games = []
    for start, end in zip(starts, [*starts[1:], len(entries)], strict=True):
        head, moves, ended = entries[start], list[Sent](), False
        for entry in entries[start + 1 : end]:
            ended = "end" in entry
            if "undo" in entry:
                del moves[entry["undo"] :]
            elif not ended:
                moves.append(Sent(**entry))
        named = head["game"]
        choice = Ruleset(named["rules"], tuple(named["house_rules"]), tuple(map(tuple, named["settings"])))
        games.append(Record(choice, head["rules"], head["seed"], head["version"] + end - start - 1, (*moves,), ended))
    return games


def _fields(record: NamedTuple) -> dict[str, Any]:
    return record._asdict()


def _encoded(entry: dict[str, Any]) -> bytes:
    return json.dumps(entry).encode() + b"\n"
