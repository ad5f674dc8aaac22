"""Puzzles other than the cube."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from ._options import PuzzleLike, Resources, puzzle_source
from ._requests import records, run

if TYPE_CHECKING:
    from typing_extensions import Unpack


def apply(alg: str, *, puzzle: PuzzleLike, state: str | None = None) -> str:
    """The state of a puzzle after some moves, from solved or from `state`."""
    own = {"alg": alg, "state": state, "puzzle": puzzle_source(puzzle)}
    return str(records(run("apply", {}, Resources, **own))[0]["state"])


def counts(
    zone: str = "all",
    *,
    puzzle: PuzzleLike,
    moves: str | None = None,
    **options: Unpack[Resources],
) -> tuple[int, ...]:
    """How many states a puzzle, or a zone of it such as "edges", has at each distance from 0."""
    own = {"zone": zone, "moves": moves, "puzzle": puzzle_source(puzzle)}
    return tuple(
        cast("int", row["states"]) for row in records(run("zone table", options, Resources, **own))
    )
