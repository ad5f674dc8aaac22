"""Training a network to solve a puzzle."""

from __future__ import annotations

import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._files import StrPath, write
from ._options import Event, PuzzleLike, Timed, resolved
from ._requests import check, records, run
from ._stored import reduced

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Learning(Timed, total=False):
    puzzle: PuzzleLike | None
    moves: str | None
    model: StrPath | bytes | None
    width: int | None
    device: str | None
    seed: int | None


@dataclass(frozen=True)
class Checkpoint:
    """How far training had got. `seconds` and `samples` count from the model's first training.

    `loss` is the error of its distances, in moves. A beam of width `beam` was `tried` on a few random
    states, and `solved` so many of them in a mean `length`.
    """

    seconds: float
    samples: int
    loss: float
    beam: int
    tried: int
    solved: int
    length: float | None
    device: str

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("Checkpoint", astuple(self))


class _Stop:
    """Set by the caller's switch, or by Ctrl-C."""

    def __init__(self, cancel: Event | None) -> None:
        self._cancel, self._is_interrupted = cancel, False

    def is_set(self) -> bool:
        return self._is_interrupted or (self._cancel is not None and self._cancel.is_set())

    @contextmanager
    def deferring(self) -> Iterator[None]:
        """Holds back the `KeyboardInterrupt` of a Ctrl-C until the end of the block."""
        is_main = threading.current_thread() is threading.main_thread()
        if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
            yield
            return
        signal.signal(signal.SIGINT, lambda *_: setattr(self, "_is_interrupted", True))
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            if self._is_interrupted:
                raise KeyboardInterrupt


def learn(
    output: StrPath, *, curve: StrPath | None = None, **options: Unpack[Learning]
) -> list[Checkpoint]:
    """Trains a network for `time`, and writes it to `output`, for the `model` of `solve`.

    It learns a cube of some `size`, or any `puzzle`. Give `model` to go on training one, and `curve`
    for an SVG file of its progress. If `cancel` is set, or on Ctrl-C, the best so far is written.
    """
    check(options, Learning)
    paths = {"safetensors": output} | ({"svg": curve} if curve else {})
    for path in paths.values():
        # A folder that cannot be written to is better found now than after an hour.
        tempfile.TemporaryFile(dir=Path(path).resolve().parent).close()
    stop = _Stop(options.get("cancel"))
    with stop.deferring():
        results = run("learn", resolved(options), Learning, cancel=stop, format=list(paths))
        for path, data in zip(paths.values(), results.files, strict=True):
            write(path, data)
    return [Checkpoint(*(row[own.name] for own in fields(Checkpoint))) for row in records(results)]
