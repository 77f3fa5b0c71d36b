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
from machine.session.log import Log, LogEntry, from_seed, logged

FORMAT = 1
SUFFIX = ".table"


class Seat(NamedTuple):
    """A person, whose link ends in `key`; or a bot with that strategy."""

    name: str
    bot: str = ""
    key: str = ""


class StoredGame(NamedTuple):
    """One game. `rules` is the merged file, so that it goes on whatever becomes of the files in `ruleset`.

    `version` counts every change to the table, undos too, so it never has the same value twice. In `log`, a
    command that set the game up has no player.
    """

    ruleset: Ruleset
    rules: str
    seed: int
    version: int
    log: Log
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

    def begin(self, seats: tuple[Seat, ...], games: list[StoredGame]) -> None:
        """Write the file anew."""
        lines: list[dict[str, Any]] = [
            {"cardmachine": "table", "format": FORMAT, "seats": [seat._asdict() for seat in seats]}
        ]
        for game in games:
            ruleset = {key: value for key, value in game.ruleset._asdict().items() if key != "decks"}
            first = game.version - game.log.length - game.ended
            lines.append({"game": ruleset, "rules": game.rules, "seed": game.seed, "version": first})
            lines += [*map(move_data, game.log.entries), *[{"end": True}] * game.ended]
        data = b"".join(map(_encoded, lines))
        write_file(self.path, data, self.path.name, private=True)  # it holds every link, and the deal
        self._size = len(data)

    def add(self, entry: dict[str, Any], sync: bool = True) -> None:
        """Add `move_data`, `{"undo": moves left}` or `{"end": true}`. Without `sync`, a power cut may lose it."""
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

    def read(self) -> tuple[tuple[Seat, ...], list[StoredGame]]:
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


def move_data(entry: LogEntry) -> dict[str, Any]:
    """A move as the file holds it. It needs no orders, since the shuffles follow from the seed."""
    return {"player": entry.player, "line": entry.line}


def _games(entries: list[dict[str, Any]]) -> list[StoredGame]:
    starts = [place for place, entry in enumerate(entries) if "game" in entry]
    games = []
    for start, end in zip(starts, [*starts[1:], len(entries)], strict=True):
        head, moves, ended = entries[start], list[LogEntry](), False
        for entry in entries[start + 1 : end]:
            ended = "end" in entry
            if "undo" in entry:
                del moves[entry["undo"] :]
            elif not ended:
                moves.append(LogEntry(entry["player"], entry["line"]))
        named = head["game"]
        ruleset = Ruleset(named["rules"], tuple(named["house_rules"]), tuple(map(tuple, named["settings"])))
        log = logged(from_seed(head["seed"]).origin, moves)
        games.append(StoredGame(ruleset, head["rules"], head["seed"], head["version"] + end - start - 1, log, ended))
    return games


def _encoded(entry: dict[str, Any]) -> bytes:
    return json.dumps(entry).encode() + b"\n"
