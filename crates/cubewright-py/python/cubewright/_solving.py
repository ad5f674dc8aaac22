"""Solving, searching, scrambling and cycling."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING, Any, Literal, overload

from ._errors import Error, NotFoundError, at
from ._files import StrPath
from ._given import CubeLike
from ._native import Alg
from ._options import (
    Goal,
    PuzzleLike,
    Resources,
    Running,
    Solving,
    Style,
    Timed,
    resolved,
)
from ._requests import attempt, check, records, run
from ._solution import Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve_all(
    cubes: Sequence[CubeLike],
    options: Mapping[str, Any],
    goes_on: bool = False,
    searchers: int | None = None,
    seconds: float = inf,
) -> list[Solution | Error]:
    """A result for each cube that is begun within `seconds`, to the first failure unless `goes_on`."""
    check(options, Solving)
    results = attempt("solve", resolved(options), (cubes, goes_on, searchers, seconds))
    if results.error:
        raise results.error
    return [one if isinstance(one, Error) else Solution(*one) for one in results.answers]


def only(results: Sequence[Solution | Error]) -> Solution:
    """The solution of a lone cube."""
    if isinstance(results[0], Error):
        raise results[0]
    return results[0]


def several(cubes: Iterable[CubeLike]) -> Iterable[CubeLike]:
    """The cubes, unless they are one cube, whose letters or moves would each be taken for one."""
    if isinstance(cubes, str | Alg | Solution):
        raise TypeError("give several cubes, in a list or an array; `solve` takes one")
    return cubes


def solve(cube: CubeLike, **options: Unpack[Solving]) -> Solution:
    """Solves a scramble, a state, a `Cube` or an array of stickers, of any size.

    The options are those of `cubewright solve`:

    - `size`, `faces`, `notation` (the command's `--from`), `to`, `scheme`: how text is spelled.
    - `puzzle`: another puzzle, such as "megaminx": a name, a .json or .tws file, or a dict.
    - `metric`: htm, qtm, stm, sstm, ssqtm, obtm or etm; on the Square-1, slices or wca.
    - `time`: keep shortening for this long: seconds, a `timedelta`, or text such as "10ms".
    - `max_length`: stop at the first solution this short, or raise `NotFoundError`.
    - `optimal`: prove that none is shorter. `share=(k, n)` does only part k, from 1, of that.
    - `model`, `beam`: solve by a network from `learn`, and fix the width of its beam.
    - `device`: where a proof or a model runs: "auto", "cpu", "gpu", or another that `devices` lists.
    - `target`, `zone`, `any_orientation`, `supercube`: where to end instead of solved.
    - `moves`: use only these, such as "R U F".
    - `method`, `cross`, `sheet`: solve as a person would, in `stages`.
    - `rank`, `hands`: with "effort", a method takes the moves that are easiest to turn.
    - `costs`: a robot's costs, as a file or a dict; gives `steps`.
    - `robot`, `depth`: "mindcuber", "cubotino", "grippers" or a robot's file; gives `actions`.
    - `explain`, `link`: fill in the solution's `explanation` and `link`.
    - `threads`, `memory`, `cache`: what it may use, and the folder for tables.
    - `progress`: called on this thread with each `Progress`.
    - `cancel`: a `threading.Event`. Once it is set, the best solution so far is returned.
    """
    return only(solve_all([cube], options))


@overload
def solve_many(
    cubes: Iterable[CubeLike],
    *,
    return_exceptions: Literal[False] = ...,
    **options: Unpack[Solving],
) -> list[Solution]: ...
@overload
def solve_many(
    cubes: Iterable[CubeLike], *, return_exceptions: bool, **options: Unpack[Solving]
) -> list[Solution | Error]: ...
def solve_many(
    cubes: Iterable[CubeLike], *, return_exceptions: bool = False, **options: Unpack[Solving]
) -> list[Solution] | list[Solution | Error]:
    """Solves many cubes on all threads, with the options of `solve`. The results are in order.

    The first cube that fails raises its error, with its index. With `return_exceptions`, its error
    takes its place in the list, and the rest still run.
    """
    results = solve_all(list(several(cubes)), options, return_exceptions)
    if results and isinstance(results[-1], Error) and not return_exceptions:
        raise at(f"cube {len(results) - 1}", results[-1])
    return results


def search(
    cube: CubeLike, *, all: bool = False, limit: int | None = None, **options: Unpack[Goal]
) -> list[Solution]:
    """Every shortest algorithm from a cube to a target, each once.

    With `all` it goes on to longer ones, up to `max_length` or until it has `limit` of them. If
    there are none, or `time` ends before the list does, it raises `NotFoundError`, whose `found`
    is the list so far.
    """
    check(options, Goal)
    results = attempt("search", resolved({"cube": cube, "all": all, "limit": limit, **options}))
    found, error = [Solution(*answer) for answer in results.answers], results.error
    if isinstance(error, NotFoundError):
        error.found = found
    if error is not None:
        raise error
    return found


def prepare(**options: Unpack[Style]) -> None:
    """Builds or loads the tables for these options now, so that the first solve does not wait."""
    run("prepare", resolved(options), Solving)


@overload
def scramble(
    size: int = ...,
    *,
    set: StrPath | None = ...,
    case: str | None = ...,
    seed: int | None = ...,
    index: int = ...,
    **options: Unpack[Running],
) -> Alg: ...
@overload
def scramble(
    *, event: str, seed: int | None = ..., index: int = ..., **options: Unpack[Running]
) -> Alg | str: ...
@overload
def scramble(
    *, puzzle: PuzzleLike, seed: int | None = ..., index: int = ..., **options: Unpack[Running]
) -> str: ...
def scramble(
    size: int = 3,
    *,
    puzzle: PuzzleLike | None = None,
    set: StrPath | None = None,
    case: str | None = None,
    event: str | None = None,
    seed: int | None = None,
    index: int = 0,
    **options: Unpack[Running],
) -> Alg | str:
    """A scramble: on sizes 2 to 4 it reaches a uniformly random state, and above it is random turns.

    A seed names a series of them, and `index` is the place in that series. That of another
    `puzzle` is text, and follows the WCA's rules. `set` gives a random case of a set such as "pll",
    or of those in `case`. `event` is one of the WCA's codes, such as "333fm".
    """
    own = resolved({"puzzle": puzzle, "set": set, "case": case, "event": event})
    own["size"] = size if puzzle is None and set is None and event is None else None
    results = run("scramble", options, Resources, **own, seed=seed, index=index)
    moves = results.answers[0][0]
    return moves if isinstance(moves, Alg) else str(records(results)[0]["scramble"])


def cycle(
    cycles: str,
    *,
    orbit: int | str | None = None,
    names: str | None = None,
    by_colour: bool = False,
    **options: Unpack[Timed],
) -> Solution:
    """One algorithm that moves exactly these pieces, such as "(UFR UBR FDL)" or "5:(A F K)".

    `orbit` is the orbit that the names are in, and `names` how they are spelled, such as "speffz".
    With `by_colour`, centres need only end on the right face.
    """
    own = {"cycles": cycles, "orbit": orbit, "names": names, "by_colour": by_colour}
    results = run("cycle", options, Timed, **own)
    record = records(results)[0]
    record |= {"solution": record.pop("algorithm"), "optimal": record["length"] == 0}
    return Solution(results.answers[0][0], json.dumps(record))
