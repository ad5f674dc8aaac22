"""Measures the Python package: `python measure.py SUITE`. docs/benchmarks.md has the method."""

from __future__ import annotations

import argparse
import importlib
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import cubewright as cw
from cubewright import kociemba

T = TypeVar("T")

_EASY, _TASKS = 200_000, 300
"""How many solved cubes, and how many empty tasks, show what the client costs."""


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
    # That function takes no count of threads.
    if sys.platform == "linux":
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    cubes = [cw.Cube.random(seed=arguments.seed, index=k) for k in range(arguments.count or 1000)]
    states, peer = list(map(str, cubes)), importlib.import_module(arguments.peer)
    ways: dict[str, Callable[[list[str]], list[str]]] = {
        arguments.peer: lambda texts: list(map(peer.solve, texts)),
        "cubewright.kociemba": lambda texts: list(map(kociemba.solve, texts)),
        "solve": lambda texts: [str(cw.solve(text, threads=1)) for text in texts],
        "solve_many": lambda texts: list(map(str, cw.solve_many(texts, threads=1))),
    }
    rates: list[float] = []
    print("| | cubes a second | ratio | mean htm |\n|---|--:|--:|--:|")
    for name, way in ways.items():
        way(states[:1])
        answers, seconds = timed(partial(way, states))
        rates.append(len(cubes) / seconds)
        mean, ratio = check(cubes, answers), rates[-1] / rates[0]
        print(f"| `{name}` | {rates[-1]:.0f} | {ratio:.0f}× | {mean:.2f} |")


def batches(arguments: argparse.Namespace) -> None:
    """States a second through `cubewright.arrays`, on one thread."""
    import numpy as np

    from cubewright import arrays

    count, moves, cross = arguments.count or 1_000_000, arrays.Moves(), cw.Zone("cross")
    states, seconds = timed(lambda: arrays.random(count, seed=arguments.seed))
    actions = np.random.default_rng(arguments.seed).integers(len(moves), size=count)
    rates = {
        "arrays.random": count / seconds,
        "Moves.apply": count / timed(lambda: moves.apply(states, actions))[1],
        "Moves.expand": count * 18 / timed(lambda: moves.expand(states))[1],
        "Zone.distances": count / timed(lambda: cross.distances(states, threads=1))[1],
    }
    print("| | million states a second |\n|---|--:|")
    for name, rate in rates.items():
        print(f"| `{name}` | {rate / 1e6:.2f} |")


def cluster(arguments: argparse.Namespace) -> None:
    """One worker and then two, on a batch of optimal solves and on hard searches."""
    from distributed import Client

    from cubewright import dask

    # The first moves of a scramble make a cube that needs that many, or nearly.
    scrambles = [cw.scramble(seed=arguments.seed, index=k) for k in range(arguments.count or 200)]
    cubes = [cw.Cube(str(cw.Cube(moves[: arguments.depth]))) for moves in scrambles]
    hard = [cw.Cube.random(seed=arguments.seed, index=k) for k in range(arguments.hard)]
    cw.prepare(optimal=True)
    _, batch = timed(lambda: cw.solve_many(cubes, optimal=True, threads=1))
    proofs, search = timed(lambda: cw.solve_many(hard, optimal=True, threads=1))
    lengths = [proof.length for proof in proofs]
    alone = (batch, search)
    with tempfile.TemporaryDirectory() as folder:
        source, easy, output = (Path(folder, name) for name in ("cubes", "easy", "answers"))
        source.write_text("".join(f"{cube}\n" for cube in cubes))
        easy.write_text(f"{cw.Cube()}\n" * _EASY)
        times: dict[int, list[tuple[float, float]]] = {1: [], 2: []}
        for workers in [1, 2] * arguments.repeats:
            with Client(n_workers=workers, threads_per_worker=1, host="127.0.0.1") as client:
                dask.prepare(optimal=True)
                _, batch = timed(lambda: dask.solve_file(source, output, optimal=True))
                check(cubes, output.read_text().splitlines())
                proofs, search = timed(lambda: list(map(dask.solve_optimal, hard)))
                check(hard, list(map(str, proofs)))
                if [proof.length for proof in proofs] != lengths:
                    raise SystemExit("the cluster proves other lengths than one thread does")
                times[workers].append((batch, search))

                # The client and the scheduler are both in this process.
                started = time.process_time()
                dask.solve_file(easy, output)
                middle = time.process_time()
                for number in range(_TASKS):
                    client.submit(abs, number).result()
                cube, task = (middle - started) / _EASY, (time.process_time() - middle) / _TASKS
    print("| | without Dask | one worker | two | ratio in each pair |\n|---|--:|--:|--:|--:|")
    names = [f"`solve_file`: {len(cubes)} cubes", f"`solve_optimal`: {len(hard)} cubes in turn"]
    for column, name in enumerate(names):
        ones, twos = ([pair[column] for pair in times[workers]] for workers in (1, 2))
        cells = (f"{own:.1f} s" for own in (alone[column], *map(statistics.median, (ones, twos))))
        ratios = ", ".join(f"{one / two:.2f}×" for one, two in zip(ones, twos, strict=True))
        print(f"| {name} | {' | '.join(cells)} | {ratios} |")
    print(f"\nThe client takes {cube * 1e6:.0f} µs for a cube, and {task * 1e3:.1f} ms for a task.")


def main() -> None:
    suites = {"kociemba": against_peer, "arrays": batches, "cluster": cluster}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=suites)
    parser.add_argument("--peer", default="kociemba", help="the module to compare with")
    parser.add_argument("--count", type=int, help="how many cubes")
    parser.add_argument("--depth", type=int, default=16, help="the moves in a cluster's cubes")
    parser.add_argument("--hard", type=int, default=8, help="how many random cubes it proves")
    parser.add_argument("--repeats", type=int, default=3, help="how many pairs of clusters")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    suites[arguments.suite](arguments)


if __name__ == "__main__":
    main()
