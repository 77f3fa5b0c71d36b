"""A game's `layout`, typed: how the browser and the terminal show it. No rule of play depends on it."""

from typing import NamedTuple

from machine.language.check.tree import Expression

HIDDEN = "hidden"


class PileHint(NamedTuple):
    """How a pile or a row of them is shown. What is left empty is worked out from the pile itself."""

    style: str = ""
    label: str | None = None
    over: str = ""
    width: Expression | None = None


class SuitHint(NamedTuple):
    """How a suit is drawn."""

    colour: str = ""
    shape: str = ""


class Layout(NamedTuple):
    """The hints that are sound. `variables` gives labels or `HIDDEN`, and `table` and `seats` values by label."""

    sort: Expression | None
    suits: dict[int, SuitHint]
    ranks: dict[int, str]
    piles: dict[str, PileHint]
    variables: dict[str, str]
    table: dict[str, Expression]
    seats: dict[str, Expression]
    prompts: dict[str, tuple[str | Expression, ...]]
    each_seat: tuple[str, ...] | None


NO_HINTS = Layout(None, {}, {}, {}, {}, {}, {}, {}, None)
