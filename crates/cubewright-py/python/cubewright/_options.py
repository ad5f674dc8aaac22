"""The keyword options of the package's functions, and their way to the native module."""

from __future__ import annotations

import base64
import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any, Protocol, TypeAlias, TypedDict

from ._files import StrPath, read_text
from ._given import CubeLike

PuzzleLike: TypeAlias = StrPath | Mapping[str, Any]
"""A puzzle's name, its .json or .tws file, or what such a JSON file holds."""


@dataclass(frozen=True)
class Progress:
    """News from a running job.

    | `kind`            | `value`                                                      |
    |-------------------|--------------------------------------------------------------|
    | `table`           | steps of `total` in building the table `name`                |
    | `cubes`, `orbits` | how many of `total` are solved                               |
    | `shares`          | how many of `total` a cluster has searched at this length    |
    | `learning`        | the milliseconds of `total` that a network has been trained  |
    | `best`            | the length of a solution shorter than any before             |
    | `bound`           | the length being tried, now that nothing shorter is possible |

    Later releases may add kinds.
    """

    kind: str
    value: int
    total: int | None = None
    name: str | None = None


class Event(Protocol):
    """A switch, such as a `threading.Event`."""

    def is_set(self) -> bool: ...


class Spelling(TypedDict, total=False):
    size: int | None
    faces: str | None
    notation: str | None
    to: str | None
    scheme: str | None


class Running(TypedDict, total=False):
    threads: int | None
    progress: Callable[[Progress], object] | None
    cancel: Event | None


class Resources(Spelling, Running, total=False):
    metric: str | None
    memory: int | str | None
    cache: StrPath | None


class Timed(Resources, total=False):
    time: float | timedelta | str | None


class Budget(Timed, total=False):
    puzzle: PuzzleLike | None
    max_length: int | None


class Ranked(Budget, total=False):
    rank: str | None
    hands: StrPath | None


class Goal(Ranked, total=False):
    target: CubeLike | StrPath | None
    zone: StrPath | None
    any_orientation: bool
    supercube: bool
    moves: str | None


class Proof(Budget, total=False):
    device: str | None


class Style(Proof, total=False):
    optimal: bool
    method: StrPath | None
    cross: str | None
    sheet: StrPath | Sequence[StrPath] | None
    costs: StrPath | Mapping[str, Any] | None
    robot: StrPath | None
    depth: int | None


class Solving(Goal, Style, total=False):
    share: tuple[int, int] | None
    model: StrPath | bytes | None
    beam: int | None
    explain: bool
    link: bool


def is_file(value: object) -> bool:
    """Whether a value names a file, where it could also be a name of Cubewright's."""
    is_toml = isinstance(value, str) and value.lower().endswith(".toml")
    return is_toml or isinstance(value, os.PathLike)


def loaded(value: Any) -> Any:
    """A file's name and text, for its name. Anything else, such as that pair, stays as it is."""
    return (os.fspath(value), read_text(value)) if isinstance(value, str | os.PathLike) else value


def puzzle_source(puzzle: Any) -> Any:
    """A puzzle's name, or its file's name and text. No name has a dot."""
    if isinstance(puzzle, Mapping):
        return "the puzzle", json.dumps(puzzle, default=lambda array: array.tolist())
    return puzzle if isinstance(puzzle, str) and "." not in puzzle else loaded(puzzle)


def _toml(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        name = prefix + json.dumps(key)
        if isinstance(value, Mapping):
            yield from _toml(value, f"{name}.")
        else:
            yield f"{name} = {json.dumps(value)}"


def resolved(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options with their files read, so that any machine can use them."""
    out = dict(options)
    if "puzzle" in out:
        out["puzzle"] = puzzle_source(out["puzzle"])
    if is_file(out.get("target")) and out.get("zone") is None:
        out["zone"] = out.pop("target")
    for name in ("zone", "method", "robot", "set", "hands"):
        if is_file(out.get(name)):
            out[name] = loaded(out[name])
    if isinstance(costs := out.get("costs"), Mapping):
        out["costs"] = ("the costs", "\n".join(_toml({"version": 1, **costs})))
    elif costs is not None:
        out["costs"] = loaded(costs)
    if isinstance(model := out.get("model"), bytes):
        out["model"] = {"base64": base64.b64encode(model).decode()}
    elif isinstance(model, str | os.PathLike):
        text = base64.b64encode(Path(model).read_bytes()).decode()
        out["model"] = {"name": os.fspath(model), "base64": text}
    if (sheet := out.get("sheet")) is not None:
        several = [sheet] if isinstance(sheet, str | os.PathLike) else sheet
        out["sheet"] = [loaded(one) for one in several]
    return out
