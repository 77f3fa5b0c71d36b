"""A player, as a client holds one."""


class Player:
    """Someone who can sit at a `GameEngine`, which keeps `points`, `bet` and `result` current."""

    def __init__(self, id: str, name: str, points: int) -> None:
        self.name = name
        self._id, self._points = id, points
        self._bet: int | None = None
        self._result: int | None = None

    @property
    def id(self) -> str:
        """What tells this player from the others at a table."""
        return self._id

    @property
    def points(self) -> int:
        """What they have. A bet is not taken from it until the round is settled."""
        return self._points

    @property
    def bet(self) -> int | None:
        """Their bet in this round, or `None`."""
        return self._bet

    @property
    def result(self) -> int | None:
        """The result of their last hand at this table, or `None`."""
        return self._result

    def __str__(self) -> str:
        return f"Player: id={self.id}, name={self.name}, points={self.points}"

    def __repr__(self) -> str:
        return f"Player({self.id!r}, {self.name!r}, {self.points!r})"
