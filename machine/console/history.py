"""The positions that `undo` goes back to."""

from dataclasses import replace
from typing import NamedTuple, TypeVar

from machine.console.table import Table
from machine.session.log import Log

_Entry = TypeVar("_Entry")


class Moment(NamedTuple):
    """The table before a person's `command`, how long the sitting's script then was, and the match's log."""

    table: Table
    command: str
    script_length: int
    log: Log


class History:
    """A stack of moments. States never change, so each shares with the last what its command left alone."""

    def __init__(self) -> None:
        self._moments: list[Moment] = []

    def push(self, moment: Moment) -> None:
        """Remember `moment`."""
        if self._moments:
            state, earlier = moment.table.state, self._moments[-1].table.state
            state = replace(
                state,
                ids=earlier.ids if earlier.ids == state.ids else state.ids,
                piles={name: _shared(owned, earlier.piles[name]) for name, owned in state.piles.items()},
                rows={name: _shared(owned, earlier.rows[name]) for name, owned in state.rows.items()},
                variables={name: _shared(owned, earlier.variables[name]) for name, owned in state.variables.items()},
            )
            moment = moment._replace(table=moment.table._replace(state=state))
        self._moments.append(moment)

    def pop(self) -> Moment | None:
        """The latest moment, which is then forgotten."""
        return self._moments.pop() if self._moments else None


def _shared(entries: list[_Entry], earlier: list[_Entry]) -> list[_Entry]:
    if entries == earlier:
        return earlier
    return [old if old == new else new for new, old in zip(entries, earlier, strict=False)] + entries[len(earlier) :]
