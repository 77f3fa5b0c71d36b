"""The ways in which a step fails."""

from collections.abc import Sequence

from machine.base.text import printable


class Failure(AssertionError):
    """A step that cannot be carried out, such as one that names something the rules lack."""

    def __init__(self, problem: str, hint: str = "") -> None:
        super().__init__(problem, hint)
        self.problem = [printable(line) for line in f"{problem} {hint}".strip().split("\n")]
        self.expected: list[str] = []
        self.actual: list[str] = []

    def lines(self) -> list[str]:
        """The problem, and what was expected beside what was found."""
        if not self.expected and not self.actual:
            return self.problem
        return self.problem + _side_by_side(self.expected or ["(nothing)"], self.actual or ["(nothing)"])

    def __str__(self) -> str:
        return "\n".join(self.lines())


class Mismatch(Failure):
    """The game did something other than what a step says."""

    def __init__(self, problem: str, expected: Sequence[str] = (), actual: Sequence[str] = ()) -> None:
        super().__init__(problem)
        self.expected, self.actual = list(map(printable, expected)), list(map(printable, actual))


def expect(what: str, expected: object, actual: object) -> None:
    """Raise a `Mismatch` unless the two are equal."""
    if expected != actual:
        raise Mismatch(f"{what} is not as expected.", [str(expected)], [str(actual)])


def expect_lines(what: str, expected: Sequence[str], actual: Sequence[str]) -> None:
    """Raise a `Mismatch` unless the two have the same lines."""
    if list(expected) != list(actual):
        raise Mismatch(f"{what} is not as expected.", expected, actual)


_ROWS, _WIDTH = 40, 400


def _side_by_side(expected: list[str], actual: list[str]) -> list[str]:
    """Two columns, with `!` on the rows that differ."""
    left, right = (
        [line if len(line) <= _WIDTH else line[:_WIDTH] + "…" for line in side[:_ROWS]]
        + ([f"({len(side) - _ROWS} more lines)"] if len(side) > _ROWS else [])
        for side in (expected, actual)
    )
    width, rows = max(len("expected"), *map(len, left)), max(len(left), len(right))
    pairs = zip(left + [""] * rows, right + [""] * rows, strict=False)
    table = [f"{' ' if one == other else '!'} {one:<{width}} | {other}".rstrip() for one, other in pairs][:rows]
    return [f"  {'expected':<{width}} | actual", *table]
