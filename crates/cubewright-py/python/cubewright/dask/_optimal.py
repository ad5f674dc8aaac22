"""One hard search for a shortest solution, divided among a cluster by its first moves."""

from __future__ import annotations

import json
import time
from datetime import timedelta
from functools import partial
from math import inf, sqrt
from typing import TYPE_CHECKING

from distributed import Client

from .. import _native
from .._errors import CancelledError, Error, NotFoundError, UsageError
from .._given import CubeLike
from .._native import Cube
from .._options import Proof
from .._requests import check
from .._solution import Solution
from .._solving import only
from . import _worker
from ._tasks import TASK_COST, Plan, Tasks

if TYPE_CHECKING:
    from typing_extensions import Unpack

_FIRST_LOOK = 0.5
"""The seconds in which one worker finds a good solution, and rules out the short lengths."""
_GUESSING = 0.1
"""The part of a length's work that goes to the two-phase search, which may find a solution sooner."""
_SHARES_A_THREAD = 16
"""Enough that the last share to end keeps the cluster waiting for little of a length."""
_MOST_SHARES = 10_000
_GROWTH = {"htm": (1, 13), "obtm": (1, 13), "qtm": (2, 85)}
"""The step between the lengths that a cube can have, and how many times more each costs."""


def _seconds(time: float | timedelta | str | None) -> float:
    if isinstance(time, timedelta):
        return time.total_seconds()
    return _native.seconds(time) if isinstance(time, str) else inf if time is None else time


class _Search:
    """The best solution so far, and the length below which there is none."""

    def __init__(self, plan: Plan, cube: CubeLike) -> None:
        self._plan, self._cube, self._started = plan, cube, time.monotonic()
        self._seconds = _seconds(plan.options.pop("time", None))
        self._longest = plan.options.pop("max_length", None)

    def _is_stopped(self) -> bool:
        return self._plan.is_cancelled() or time.monotonic() - self._started > self._seconds

    def _submit(self, tasks: Tasks[Solution | Error], number: int, **more: object) -> None:
        tasks.submit(number, partial(_worker.solve, self._cube, {**self._plan.options, **more}))

    def _first_look(self) -> Solution:
        with Tasks[Solution | Error](self._plan.client) as tasks:
            self._submit(tasks, 0, optimal=True, time=min(_FIRST_LOOK, self._seconds))
            while not (ended := tasks.next()):
                if self._plan.is_cancelled():
                    raise CancelledError("interrupted before there was a solution")
        return only([ended[1]])

    def _try(self, length: int, expected: float) -> Solution | float | None:
        """A solution of this length; or the seconds it took to rule it out; or `None` if stopped."""
        threads = self._plan.threads()
        # Beyond this many, another share costs the scheduler more time than it saves the cluster.
        worthwhile = int(sqrt(expected / TASK_COST))
        count = max(2, min(worthwhile, _SHARES_A_THREAD * threads, _MOST_SHARES))
        done, spent = 0, 0.0
        with Tasks[Solution | Error](self._plan.client) as tasks:
            self._submit(tasks, 0, max_length=length, time=_GUESSING * expected, device=None)
            for part in range(1, count + 1):
                self._submit(tasks, part, share=(part, count), max_length=length)
            while done < count:
                if self._is_stopped():
                    return None
                if not (ended := tasks.next()):
                    continue
                part, result, seconds = ended
                # With no time to end it, a share fails in this way only when it has tried all.
                if type(result) is not NotFoundError:
                    return only([result])
                if part:
                    done, spent = done + 1, spent + seconds
                    self._plan.report("shares", done, count)
        return spent

    def run(self) -> Solution:
        best = self._first_look()
        step, growth = _GROWTH[best.metric]
        bound, expected = best.lower_bound or 0, _FIRST_LOOK * growth
        bound += (best.length - bound) % step
        longest = best.length if self._longest is None else self._longest
        self._plan.report("best", best.length)
        while bound < best.length and bound <= longest:
            self._plan.report("bound", bound)
            outcome = self._try(bound, expected)
            if outcome is None:
                break
            if isinstance(outcome, Solution):
                best = outcome
                self._plan.report("best", best.length)
            else:
                bound, expected = bound + step, outcome * growth
        if best.length > longest:
            none = f"no solution of at most {longest} {best.metric}"
            raise NotFoundError(f"there is {none}" if bound > longest else f"found {none} in time")
        proof = {"optimal": bound == best.length, "lower_bound": bound}
        record = {**best.to_dict(), **proof, "seconds": time.monotonic() - self._started}
        return Solution(best.alg, json.dumps(record))


def solve_optimal(
    cube: CubeLike,
    *,
    client: Client | None = None,
    target: CubeLike | None = None,
    **options: Unpack[Proof],
) -> Solution:
    """A shortest solution of a 3×3×3 in htm or qtm, proved by all the workers together.

    Each length is divided into shares, and the first solution at the first length that has one
    stops the rest. If `time` ends first, or `cancel` is set, it gives the best solution so far,
    with its `lower_bound`.
    """
    check(options, Proof)
    plan = Plan(client, {**options, "target": target})
    spelling = {key: plan.options.get(key) for key in ("size", "faces", "notation", "scheme")}
    start = Cube(cube, **spelling)
    if start.size != 3 or (options.get("metric") or "htm").lower() not in _GROWTH:
        raise UsageError("only a 3x3x3, in htm or qtm, can be searched in shares")
    return _Search(plan, start).run()
