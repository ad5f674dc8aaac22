"""What a solve gives back."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from ._errors import UsageError
from ._native import Alg
from ._stored import reduced


@dataclass(frozen=True)
class Stage:
    """One stage of a solve by a method."""

    name: str
    moves: str
    length: int
    case: str | None
    """The usual name of its case, such as T-perm."""
    about: str
    pieces: tuple[str, ...]
    """The pieces that it solves, by their colours."""


@dataclass(frozen=True)
class Step:
    """What a robot does at one time."""

    moves: str
    turns: tuple[tuple[str, int], ...]
    """One face or two opposite ones, each with its quarter turns clockwise: 1, 2 or -1."""
    cost: float


@dataclass(frozen=True)
class Action:
    """One thing that a `robot` does."""

    action: str
    amount: int
    cost: float
    moves: str
    """Its effect on the cube, as the robot sees it. That may be nothing."""
    layers: int = 1
    """How many layers it grips."""


class Solution:
    """Moves that have been replayed and found to reach the target.

    `str` gives the moves, and iterating gives each as text. Solutions are equal if their moves are.
    Only the package's functions make one.
    """

    def __init__(self, _alg: Alg | None, _json: str, /) -> None:
        self._alg, self._json = _alg, _json

    @cached_property
    def _record(self) -> dict[str, Any]:
        return self.to_dict()

    @property
    def alg(self) -> Alg:
        """The moves, on a cube. Those of another puzzle are only text."""
        if self._alg is None:
            raise UsageError("only a cube's solution has an alg and a size: use str(solution)")
        return self._alg

    @property
    def puzzle(self) -> str | None:
        """The name of the puzzle, unless it is a cube or is from a file."""
        return cast("str | None", self._record.get("puzzle"))

    @cached_property
    def _moves(self) -> Alg | tuple[str, ...]:
        # A Square-1's pair of turns has a space within it.
        return tuple(re.findall(r"\(.*?\)|\S+", str(self))) if self._alg is None else self._alg

    @property
    def size(self) -> int:
        """The N of the N×N×N cube."""
        return self.alg.size

    @property
    def length(self) -> int:
        """The length in `metric`."""
        return int(self._record["length"])

    @property
    def metric(self) -> str:
        """The metric that the search minimised."""
        return str(self._record["metric"])

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no solution is shorter or, for a `robot`, cheaper."""
        return bool(self._record["optimal"])

    @property
    def lower_bound(self) -> int | None:
        """A length below which there is no solution, if a shortest one was asked for."""
        return cast("int | None", self._record.get("lower_bound"))

    @property
    def device(self) -> str:
        """Where it was searched for: "cpu", or the GPU that took part, such as "gpu"."""
        return str(self._record.get("device", "cpu"))

    @property
    def seconds(self) -> float:
        """How long the search took."""
        return float(self._record["seconds"])

    @property
    def stages(self) -> tuple[Stage, ...]:
        """The stages of a `method`, without those that were solved already."""
        return tuple(
            Stage(s["name"], s["moves"], s["length"], s["case"], s["about"], tuple(s["pieces"]))
            for s in self._record.get("stages", ())
        )

    @property
    def steps(self) -> tuple[Step, ...]:
        """What a robot with `costs` does, one step after another."""
        return tuple(
            Step(s["moves"], tuple((t["face"], t["quarters"]) for t in s["turns"]), s["cost"])
            for s in self._record.get("steps", ())
        )

    @property
    def actions(self) -> tuple[Action, ...]:
        """What a `robot` does, one action after another."""
        return tuple(Action(**own) for own in self._record.get("actions", ()))

    @property
    def cost(self) -> float | None:
        """What those steps or actions cost."""
        return cast("float | None", self._record.get("cost"))

    @property
    def explanation(self) -> str | None:
        """With `explain`, a line for each stage, step or action, with a comment."""
        return cast("str | None", self._record.get("explanation"))

    @property
    def link(self) -> str | None:
        """With `link`, an address that plays the solution in Twizzle."""
        return cast("str | None", self._record.get("link"))

    @property
    def differing(self) -> int:
        """For a picture, how many stickers had to differ, since no cube could show it."""
        return int(self._record.get("differing", 0))

    def to_dict(self) -> dict[str, Any]:
        """The solution as the command's JSON has it."""
        return cast("dict[str, Any]", json.loads(self._json))

    def __str__(self) -> str:
        return str(self._record["solution"])

    def __repr__(self) -> str:
        text = str(self)
        shown = text if len(text) <= 300 else f"{text[:300]}..."
        proved = ", optimal" if self.optimal else ""
        return f'<Solution "{shown}": {self.length} {self.metric}{proved}>'

    def __iter__(self) -> Iterator[str]:
        return iter(self._moves)

    def __len__(self) -> int:
        return len(self._moves)

    def __bool__(self) -> bool:
        # No moves at all are a solution too.
        return True

    def __eq__(self, other: object) -> bool:
        return self._moves == other._moves if isinstance(other, Solution) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._moves)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("Solution", (self._alg, self._json))
