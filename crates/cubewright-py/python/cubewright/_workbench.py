"""A cuber's daily work. Each result is a dict, or a list of them, as the command's JSON has it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

from ._files import StrPath, write
from ._native import Alg
from ._options import Resources, Timed, loaded, resolved
from ._requests import records, run
from ._solution import Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack

Moves = str | Alg | Solution


def _records(route: str, options: Timed | Resources, **own: Any) -> list[dict[str, Any]]:
    return records(run(route, options, Timed, **resolved(own)))


def effort(alg: Moves, *, hands: StrPath | None = None, **options: Unpack[Resources]) -> float:
    """How hard an algorithm is to turn, with "two" hands, "one", or a file's. Lower is easier."""
    return float(_records("alg effort", options, alg=str(alg), hands=hands)[0]["effort"])


def algs(
    set: StrPath,
    *,
    case: str | None = None,
    moves: str | None = None,
    per_case: int | None = None,
    max_length: int | None = None,
    hands: StrPath | None = None,
    sheet: StrPath | Sequence[StrPath] | None = None,
    output: StrPath | None = None,
    **options: Unpack[Timed],
) -> list[dict[str, Any]]:
    """The easiest algorithms for each case of a set such as "pll", or of a set's file.

    Each row has `case`, `algorithm`, `length`, `effort` and `setup`. With `sheet`, the rows are that
    file's, and a wrong one raises its error. `output` names a PDF to write of them.
    """
    asked = {"set": set, "case": case, "hands": hands}
    search = {"moves": moves, "per_case": per_case, "max_length": max_length}
    rows = _records("algs", options, **asked, **search, sheet=sheet)
    if output is not None:
        found = [("the rows", "\n".join(row["algorithm"] for row in rows))]
        spelling = {"scheme": options.get("scheme"), "notation": options.get("to")}
        keys = resolved({**asked, **spelling, "sheet": found, "to": options.get("to")})
        write(output, run("algs", {}, Timed, format="pdf", **keys).files[0])
    return rows


def analyse(scramble: Moves, solution: Moves, **options: Unpack[Timed]) -> dict[str, Any]:
    """The `method` and the `stages` of a solve, each with its `case` and the `shortest` way found.

    If it is not `solved`, it has the likely `slip`.
    """
    return _records("analyse", options, scramble=str(scramble), solution=str(solution))[0]


@overload
def fmc(
    scramble: Moves, *, after: str | None = None, **options: Unpack[Timed]
) -> dict[str, Any]: ...
@overload
def fmc(
    scramble: Moves,
    *,
    stage: str,
    after: str | None = None,
    limit: int | None = None,
    **options: Unpack[Timed],
) -> list[dict[str, Any]]: ...
def fmc(
    scramble: Moves,
    *,
    stage: str | None = None,
    after: str | None = None,
    limit: int | None = None,
    **options: Unpack[Timed],
) -> dict[str, Any] | list[dict[str, Any]]:
    """A short `solution`, and the `stages` by which a person could find it.

    With a `stage` of "eo", "dr", "htr" or "finish", it is a list of the shortest ways to its end.
    """
    rows = _records("fmc", options, scramble=str(scramble), stage=stage, after=after, limit=limit)
    return rows[0] if stage is None else rows


def insert(scramble: Moves, skeleton: Moves, **options: Unpack[Timed]) -> dict[str, Any]:
    """The `solution` that the best `insertions` make of a skeleton."""
    return _records("insert", options, scramble=str(scramble), skeleton=str(skeleton))[0]


def memo(
    scramble: Moves,
    *,
    buffers: str | None = None,
    letters: str | os.PathLike[str] | None = None,
    hold: str | None = None,
    **options: Unpack[Resources],
) -> dict[str, Any]:
    """The letters of a blindfold solve, and a `solution` that executes them.

    `letters` is a file of your own, in the order of Speffz's.
    """
    own = {"buffers": buffers, "letters": loaded(letters), "hold": hold}
    return _records("memo", options, scramble=str(scramble), **own)[0]
