"""The columns `OFFERED` and `CHOSEN`, in a game that compiled code plays."""

from machine.bots.seats import SearchingSeats
from machine.measure.simulate.trial import CHOSEN, OFFERED, Column, Trial
from machine.native.compiled import Compiled, Words
from machine.native.core import Core

_LISTED_AT_ONCE = 256


class Offers(Compiled):
    """Notes which commands search chooses among, in the game's row, which is at the address `row`."""

    def __init__(self, core: Core, trial: Trial, seats: SearchingSeats, row: int) -> None:
        super().__init__(core.layout)
        self.core, self.seats, self.row = core, seats, Words(row)
        # By a command's number, the places of its columns. The table's commands have none, and are never listed.
        self.offered, self.chosen = (
            self.table(trial.columns.get(Column(measure, name), 0) for name in core.rules.commands)
            for measure in (OFFERED, CHOSEN)
        )
        self.move, self.listed = self.words(core.width), self.words(_LISTED_AT_ONCE * core.width)

    def decide(self) -> None:
        """As `SearchingSeats.decide`."""
        core, player, decisions = self.core, self.core.mover, self.seats.decisions
        self.seats.decide()
        if self.seats.decisions == decisions:
            return
        core.write_down(self.move)
        first, count = 0, 1
        while first < count:
            count = core.list_moves(self.listed, first, _LISTED_AT_ONCE, player)
            for number in range(min(count - first, _LISTED_AT_ONCE)):
                command = self.listed[number * core.width]
                if command != self.move[0]:
                    self.row[self.offered[command]] = 1
                    self.row[self.offered[self.move[0]]] = 1
                    self.row[self.chosen[self.move[0]]] = 1
            first += _LISTED_AT_ONCE
        core.take_up(self.move)
