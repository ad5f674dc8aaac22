"""Deals a machine's GPUs out to its workers."""

from __future__ import annotations

import threading
from functools import cache
from itertools import count
from pathlib import Path

import locket

from .._devices import devices

_DEALING = threading.Lock()


@cache
def _seat(folder: Path) -> tuple[int, object]:
    """The least number that no other living worker has, and the lock that keeps it for this one."""
    for number in count():
        lock = locket.lock_file(folder / f"cubewright-gpu-{number}.lock", timeout=0)
        try:
            lock.acquire()
        except locket.LockError:
            continue
        break
    return number, lock


@cache
def _gpus() -> int:
    """How many GPUs there are of the most capable kind."""
    kinds = [device.kind for device in devices()[1:]]
    return kinds.count(kinds[0]) if kinds else 0


def own_device(device: str | None, folder: Path) -> str:
    """This worker's `device`: "auto" and "gpu" get a number. Workers with one folder take turns."""
    name = (device or "auto").strip().lower()
    with _DEALING:
        if name in ("auto", "gpu") and _gpus() > 1:
            return f"{name}:{_seat(folder)[0] % _gpus()}"
    return name
