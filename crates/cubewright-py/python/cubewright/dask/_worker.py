"""What runs on the workers."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, TypeVar

from distributed import Event, Reschedule, get_worker

from .._errors import CancelledError, Error
from .._given import CubeLike
from .._options import Progress
from .._solution import Solution
from .._solving import prepare as prepare_here
from .._solving import solve_all
from ._gpus import own_device

T = TypeVar("T")

_DEFAULT_MEMORY = 5 << 29
_SHARE_FOR_TABLES = 0.6
"""Dask counts a table as the worker's memory, and pauses a worker at 80% of its limit."""


class _Unwanted:
    """Set once nobody waits for this task, which Dask would let run to its end."""

    def __init__(self) -> None:
        worker = get_worker()
        self._task, self.was_set = worker.state.tasks.get(worker.get_current_task()), False

    def is_set(self) -> bool:
        self.was_set |= self._task is None or self._task.state == "cancelled"
        return self.was_set


def _run(options: Mapping[str, Any], work: Callable[[dict[str, Any]], T]) -> T:
    worker, unwanted = get_worker(), _Unwanted()

    def hear(news: Progress) -> None:
        if news.kind == "table" and news.value == news.total:
            worker.log_event("cubewright", {"built": news.name})

    own = {**options, "progress": hear, "cancel": unwanted}
    limit = worker.memory_manager.memory_limit
    if own.get("optimal") or own.get("share") or own.get("model"):
        device = own["device"] = own_device(own.get("device"), Path(worker.local_directory).parent)
        if limit and own.get("memory") is None and not device.startswith("gpu"):
            own["memory"] = min(_DEFAULT_MEMORY, int(limit * _SHARE_FOR_TABLES))
    try:
        result = work(own)
    except CancelledError:
        raise Reschedule from None
    if unwanted.was_set:
        # The scheduler may want the task again by now, and must not get half an answer.
        raise Reschedule
    return result


def solve(cube: CubeLike, options: Mapping[str, Any]) -> Solution | Error:
    """The result of one cube."""
    return _run(options, lambda own: solve_all([cube], own, goes_on=True, searchers=1))[0]


def solve_some(
    cubes: Sequence[CubeLike | Error],
    options: Mapping[str, Any],
    seconds: float,
    finish: Callable[[list[Solution | Error]], T],
) -> tuple[int, T]:
    """How many of the first cubes were begun in the time, and what `finish` makes of their results.

    A cube that is an error already stays so.
    """
    real = [cube for cube in cubes if not isinstance(cube, Error)]
    solved = _run(options, lambda own: solve_all(real, own, True, 1, seconds))[::-1]
    results: list[Solution | Error] = []
    for cube in takewhile(lambda cube: isinstance(cube, Error) or solved, cubes):
        results.append(cube if isinstance(cube, Error) else solved.pop())
    return len(results), finish(results)


def prepare(options: Mapping[str, Any]) -> None:
    """Builds or loads tables."""
    _run(options, lambda own: prepare_here(**own))


def once(name: str, work: Callable[[], T]) -> T | None:
    """The result of some work, or `None` if a worker has died at it already.

    Dask would do it again until four had died, and could not say which of their tasks was to blame.
    """
    begun = Event(name)
    try:
        if begun.is_set():
            return None
        begun.set()
        return work()
    finally:
        begun.clear()


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """The result of some work, and its seconds."""
    started = time.perf_counter()
    return work(), time.perf_counter() - started
