"""One seat's record of a match. It is all that a sample, a search or a hint is given, so they can know no more."""

from dataclasses import dataclass, field
from typing import NamedTuple

from machine.play.events import Mention
from machine.play.legality import Move
from machine.play.observation import Observation
from machine.play.state import State

MOST_STEPS = 2048
"""A record that would be longer begins at an observation, that many steps back."""


@dataclass(frozen=True)
class Experience:
    """What a seat learnt from one command, which the player `sender` sent in `turn`'s turn.

    `move` is known if it was the seat's own or the table's. `moves` are the seat's legal ones afterwards, of the
    commands that are `telling`.
    """

    sender: int | None
    turn: int
    move: Move | None
    lines: tuple[str, ...]
    mentions: tuple[Mention, ...]
    observation: Observation
    moves: tuple[Move, ...] = ()
    line: str = field(default="", compare=False)
    """`move` as it was typed."""
    encoded: dict[object, bytes] = field(default_factory=dict, compare=False, repr=False)
    """A cache of its words, for each compiled program."""


class Record(NamedTuple):
    """What the player with the id `player_id` has observed since the last point that no secret outlasted.

    `start` is a position that everyone knows but for the order of each hidden pile, which is sorted here. The first
    step has no command: play goes on from there until it waits. With no `start`, that step's observation is all that is
    known.
    """

    player_id: str
    start: State | None
    steps: tuple[Experience, ...]
