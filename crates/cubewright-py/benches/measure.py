"""Measures the Python package: `python measure.py SUITE`. docs/benchmarks.md has the method."""

from __future__ import annotations

import argparse
import importlib
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import cubewright as cw
from cubewright import kociemba

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[T, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def check(cubes: Sequence[cw.Cube], answers: Sequence[str]) -> float:
    """The mean length of some answers, which must all be right."""
    if not all(cube.apply(moves).is_solved() for cube, moves in zip(cubes, answers, strict=True)):
        raise SystemExit("an answer does not solve its cube")
    return statistics.mean(len(moves.split()) for moves in answers)


def against_peer(arguments: argparse.Namespace) -> None:
    """Cubes a second on one thread, beside a module with kociemba's `solve`."""
    cubes = [cw.Cube.random(seed=arguments.seed, index=k) for k in range(arguments.count or 1000)]
    states, peer = list(map(str, cubes)), importlib.import_module(arguments.peer)
    ways: dict[str, Callable[[list[str]], list[str]]] = {
        arguments.peer: lambda texts: list(map(peer.solve, texts)),
        "cubewright.kociemba": lambda texts: list(map(kociemba.solve, texts)),
        "solve": lambda texts: [str(cw.solve(text, threads=1)) for text in texts],
        "solve_many": lambda texts: list(map(str, cw.solve_many(texts, threads=1))),
    }
    rates: list[float] = []
    for name, way in ways.items():
        way(states[:1])
        answers, seconds = timed(partial(way, states))
        rates.append(len(cubes) / seconds)
        mean, ratio = check(cubes, answers), rates[-1] / rates[0]
        print(f"{name:20} {rates[-1]:8.1f} cubes/s {ratio:6.1f}× {mean:6.2f} moves")


def batches(arguments: argparse.Namespace) -> None:
    """States a second through `cubewright.arrays`, on one thread."""
    import numpy as np

    from cubewright import arrays

    count, moves, cross = arguments.count or 1_000_000, arrays.Moves(), cw.Zone("cross")
    states, seconds = timed(lambda: arrays.random(count, seed=arguments.seed))
    actions = np.random.default_rng(arguments.seed).integers(len(moves), size=count)
    print(f"random    {count / seconds:12,.0f} states/s")
    print(f"apply     {count / timed(lambda: moves.apply(states, actions))[1]:12,.0f} states/s")
    print(f"expand    {count * 18 / timed(lambda: moves.expand(states))[1]:12,.0f} states/s")
    print(
        f"distances {count / timed(lambda: cross.distances(states, threads=1))[1]:12,.0f} states/s"
    )


def cluster(arguments: argparse.Namespace) -> None:
    """One worker and then two, on a batch of optimal solves and on one hard search."""
    from distributed import Client

    from cubewright import dask

    # The first moves of a scramble make a cube that needs that many, or nearly.
    scrambles = [cw.scramble(seed=arguments.seed, index=k) for k in range(arguments.count or 200)]
    cubes = [cw.Cube(str(cw.Cube(moves[: arguments.depth]))) for moves in scrambles]
    hard = cw.Cube.random(seed=arguments.seed)
    cw.prepare(optimal=True)
    _, alone = timed(lambda: cw.solve_many(cubes, optimal=True, threads=1))
    print(f"without Dask: {len(cubes)} cubes in {alone:.1f} s")
    first: tuple[float, ...] = ()
    with tempfile.TemporaryDirectory() as folder:
        source, easy, output = (Path(folder, name) for name in ("cubes", "easy", "answers"))
        source.write_text("".join(f"{cube}\n" for cube in cubes))
        easy.write_text(f"{cw.Cube()}\n" * 200_000)
        for workers in (1, 2):
            with Client(n_workers=workers, threads_per_worker=1, host="127.0.0.1") as client:
                dask.prepare(optimal=True)
                _, batch = timed(lambda: dask.solve_file(source, output, optimal=True))
                mean = check(cubes, output.read_text().splitlines())
                solution, search = timed(lambda: dask.solve_optimal(hard))
                check([hard], [str(solution)])
                first = first or (batch, search)
                print(
                    f"{workers} workers: batch {batch:.1f} s, {first[0] / batch:.2f}×, mean {mean:.2f}"
                )
                print(
                    f"  {solution.length} moves proved in {search:.1f} s, {first[1] / search:.2f}×"
                )

                # The client and the scheduler are both in this process.
                started = time.process_time()
                dask.solve_file(easy, output)
                middle = time.process_time()
                for number in range(300):
                    client.submit(abs, number).result()
                each_cube, each_task = (
                    (middle - started) / 200_000,
                    (time.process_time() - middle) / 300,
                )
                print(
                    f"  client and scheduler: {each_cube * 1e6:.1f} µs a cube, {each_task * 1e3:.1f} ms a task"
                )


def main() -> None:
    suites = {"kociemba": against_peer, "arrays": batches, "cluster": cluster}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=suites)
    parser.add_argument("--peer", default="kociemba", help="the module to compare with")
    parser.add_argument("--count", type=int, help="how many cubes")
    parser.add_argument("--depth", type=int, default=16, help="the moves in a cluster's cubes")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    suites[arguments.suite](arguments)


if __name__ == "__main__":
    main()
