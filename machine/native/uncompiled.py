"""Generated source run as plain Python. It gives the same results as machine code, slowly, with no llvmlite."""

from collections.abc import Callable, Sequence
from typing import Any

from machine.native import primitives, runtime, runtime_choices

Function = Callable[..., int]
"""Takes arrays of 64-bit integers, and integers. Raises `FellBack`."""

Compiler = Callable[[str, Sequence[str]], dict[str, Function]]


def uncompiled(source: str, entries: Sequence[str]) -> dict[str, Function]:
    """Those functions of a generated source."""
    names: dict[str, Any] = (
        vars(runtime) | vars(runtime_choices) | vars(primitives) | {"copy": _copy, "copy_apart": _copy}
    )
    exec(source, names)
    return {name: names[name] for name in entries}


def _copy(s: Any, source: int, target: int, count: int) -> None:
    s[target : target + max(count, 0)] = s[source : source + max(count, 0)]
