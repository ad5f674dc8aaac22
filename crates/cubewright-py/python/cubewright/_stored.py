"""The stored form of pickles. Old pickles name `load`, so it must stay here and read them all."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

VERSION = 1


def reduced(kind: str, parts: tuple[Any, ...]) -> tuple[Callable[..., Any], tuple[Any, ...]]:
    """What `__reduce__` returns for an object that `load` can make from these parts."""
    return load, (VERSION, kind, *parts)


def load(version: int, kind: str, *parts: Any) -> Any:
    """The object that a pickle holds."""
    import cubewright

    if version > VERSION:
        raise cubewright.UsageError(f"this {kind} was pickled by a later release of Cubewright")
    if kind == "Alg":
        return cubewright.Alg(*parts, notation="sign")
    if kind == "Cube":
        state, scramble, symbols = parts
        cube = cubewright.Cube(scramble) if state is None else cubewright.Cube.from_state(state)
        return cubewright.Cube._restored(cube, symbols)
    if kind == "Zone":
        zone, options = parts
        return cubewright.Zone(zone, **options)
    return getattr(cubewright, kind)(*parts)
