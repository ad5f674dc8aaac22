"""Many cubes over a cluster, in order."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from distributed import Client

from .._errors import CancelledError, Error, at
from .._given import CubeLike
from .._options import Solving, Style
from .._solution import Solution
from .._solving import several
from . import _worker
from ._tasks import TASK_COST, Plan, Tasks

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")
Item = TypeVar("Item")

_TASK_SECONDS = 0.5
"""How long a task should take on a small cluster: long enough to hide Dask's own work."""
_MOST_CUBES = 2_000_000
"""How many cubes the running tasks may hold between them."""
_AHEAD = 100
"""How many tasks each thread may finish while an earlier one is still running."""


def spread(
    plan: Plan, items: Iterable[Item], work: Callable[[list[Item], Mapping[str, Any]], T]
) -> Generator[T]:
    """The results of `work` on chunks of the items, in order, in bounded memory."""
    source, waiting, counts = iter(items), dict[int, T](), dict[int, int]()
    sent, given, solved, chunk, counted = 0, 0, 0, 1, -float("inf")
    with Tasks[T](plan.client) as tasks:
        while not plan.is_cancelled():
            if time.monotonic() > counted + 1:
                threads, counted = plan.threads(), time.monotonic()
            while len(tasks) < 2 * threads + 1 and sent - given < _AHEAD * threads:
                if not (part := list(islice(source, chunk))):
                    break
                tasks.submit(sent, partial(work, part, plan.options))
                counts[sent], sent = len(part), sent + 1
            if not tasks:
                return
            if ended := tasks.next():
                number, waiting[ended[0]], seconds = ended
                count = counts.pop(number)
                # On a large cluster, tasks must not end faster than the scheduler can bear.
                wanted = max(_TASK_SECONDS, 2 * threads * TASK_COST)
                fitting = int(wanted * count / max(seconds, 1e-6))
                chunk = max(1, min(fitting, 2 * count, _MOST_CUBES // threads))
                solved += count
                plan.report("cubes", solved)
            while given in waiting:
                yield waiting.pop(given)
                given += 1
    raise CancelledError("interrupted")


@overload
def solve_many(
    cubes: Iterable[CubeLike],
    *,
    client: Client | None = ...,
    return_exceptions: Literal[False] = ...,
    **options: Unpack[Solving],
) -> Iterator[Solution]: ...
@overload
def solve_many(
    cubes: Iterable[CubeLike],
    *,
    client: Client | None = ...,
    return_exceptions: bool,
    **options: Unpack[Solving],
) -> Iterator[Solution | Error]: ...
def solve_many(
    cubes: Iterable[CubeLike],
    *,
    client: Client | None = None,
    return_exceptions: bool = False,
    **options: Unpack[Solving],
) -> Iterator[Solution | Error]:
    """As `cubewright.solve_many`, but it takes cubes and gives results as it goes, without end."""
    chunks = spread(Plan(client, options), several(cubes), _worker.solve)

    def results() -> Iterator[Solution | Error]:
        with closing(chunks):
            for index, result in enumerate(one for chunk in chunks for one in chunk):
                if isinstance(result, Error) and not return_exceptions:
                    raise at(f"cube {index}", result)
                yield result

    return results()


def prepare(*, client: Client | None = None, **options: Unpack[Style]) -> None:
    """Has every worker load the tables for these options. One on each host builds them."""
    plan = Plan(client, options)
    with Tasks[None](plan.client) as tasks:
        for number, worker in enumerate(plan.client.nthreads()):
            tasks.submit(number, partial(_worker.prepare, plan.options), worker)
        while tasks:
            if plan.is_cancelled():
                raise CancelledError("interrupted")
            tasks.next()
