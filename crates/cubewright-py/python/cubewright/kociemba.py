"""A stand-in for the `kociemba` package: `from cubewright import kociemba`."""

from __future__ import annotations

from ._native import Cube
from ._solving import only, solve_all

__all__ = ["solve"]

_GODS_NUMBER = 20


def solve(cubestring: str, patternstring: str | None = None, max_depth: int = 24) -> str:
    """The face turns that solve a 3×3×3, or take it to a pattern, with spaces between them.

    Both are 54 stickers in URFDLB order. The answer has at most `max_depth` turns, and nearly
    always at most 20. It raises a `ValueError` that says why, if the cube is impossible or if no
    answer that short is found within 10 seconds.
    """
    if not isinstance(cubestring, str):
        raise TypeError(f"cubestring is text, not {type(cubestring).__name__}")
    cube = Cube.from_state(cubestring, 3)
    target = None if patternstring is None else Cube.from_state(patternstring, 3)

    def within(max_length: int | None) -> list[str]:
        options = {"target": target, "max_length": max_length, "metric": "htm"}
        return str(only(solve_all([cube], options, searchers=1))).split()

    # A maximum length stops at the first answer within it, which a loose one would make long.
    turns = within(None if max_depth >= _GODS_NUMBER else max_depth)
    return " ".join(turns if len(turns) <= max_depth else within(max_depth))
