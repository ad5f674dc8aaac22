"""A file of cubes over a cluster, in a way that survives the client."""

from __future__ import annotations

import hashlib
import json as jsonlib
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from operator import index
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

import locket
from distributed import Client

from .._errors import Error, UsageError
from .._files import StrPath, listed, write
from .._native import Cube
from .._options import Solving
from .._solution import Solution
from ._batch import spread
from ._tasks import Plan

if TYPE_CHECKING:
    from typing_extensions import Unpack

_VERSION = 1
"""Of the checkpoint's format."""
_CHECKPOINT_SECONDS = 1.0
_RESOURCES = ("threads", "memory", "cache", "device")
"""The options that may change before a job resumes."""


@dataclass(frozen=True)
class Summary:
    """What `solve_file` did."""

    cubes: int
    failed: int
    """How many of them have an error for their answer."""
    resumed: int
    """How many of them an earlier run had done."""


def _text(result: Solution | Error, as_json: bool) -> str:
    """What the command prints for a cube."""
    if as_json:
        record = {"error": result.to_dict()} if isinstance(result, Error) else result.to_dict()
        return jsonlib.dumps(record, ensure_ascii=False, separators=(",", ":"))
    if isinstance(result, Error):
        return f"// error: {result}"
    parts = [result.explanation or str(result), result.link and f"// {result.link}"]
    return ("\n" if result.explanation else " ").join(filter(None, parts))


def _lines(as_json: bool, results: list[Solution | Error]) -> tuple[bytes, int, int]:
    """The text for some cubes, how many they are, and how many failed. It runs on a worker."""
    text = "".join(f"{_text(result, as_json)}\n" for result in results)
    return text.encode(), len(results), sum(isinstance(result, Error) for result in results)


def _job(source: StrPath, options: Mapping[str, Any], as_json: bool) -> dict[str, Any]:
    """All that the answers depend on, as a checkpoint holds it."""
    digest = hashlib.sha256()
    with open(source, "rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    terms = {key: value for key, value in options.items() if key not in _RESOURCES}
    if not isinstance(target := terms.get("target"), str | None):
        terms["target"] = Cube(target)
    asked = {
        key: str(value) for key, value in terms.items() if not (value is None or value is False)
    }
    return {"input": digest.hexdigest(), "options": {**asked, "json": as_json}}


class _Done(NamedTuple):
    """How much of the output there is. It changes in one step, so Ctrl-C cannot tear it."""

    cubes: int = 0
    failed: int = 0
    bytes: int = 0


class _Journal:
    """The answers so far, and a checkpoint of how many of them are safely on the disk."""

    def __init__(self, file: BinaryIO, checkpoint: Path, job: dict[str, Any]) -> None:
        self._file, self._checkpoint, self._job = file, checkpoint, job
        self.done = self._resume() if checkpoint.exists() else _Done()
        file.truncate(self.done.bytes)
        self.save()

    def _resume(self) -> _Done:
        way_out = f"delete {self._checkpoint} to start again"
        try:
            record = jsonlib.loads(self._checkpoint.read_bytes())
            if record["version"] > _VERSION:
                raise UsageError(f"a later release began this output: upgrade, or {way_out}")
            changed = [key for key in self._job if record[key] != self._job[key]]
            done = _Done(*(index(record[key]) for key in _Done._fields))
        except (jsonlib.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError):
            raise UsageError(f"the checkpoint is damaged: {way_out}") from None
        if changed and done.cubes:
            raise UsageError(f"this output was begun with other {changed[0]}: {way_out}")
        # Answers that are gone are worked out again.
        return done if self._file.seek(0, os.SEEK_END) >= done.bytes else _Done()

    def add(self, text: bytes, cubes: int, failed: int) -> None:
        self._file.write(text)
        done = self.done
        self.done = _Done(done.cubes + cubes, done.failed + failed, done.bytes + len(text))
        if time.monotonic() > self._saved + _CHECKPOINT_SECONDS:
            self.save()

    def save(self) -> None:
        self._file.flush()
        os.fsync(self._file.fileno())
        record = {"version": _VERSION, **self._job, **self.done._asdict()}
        write(self._checkpoint, jsonlib.dumps(record).encode())
        self._saved: float = time.monotonic()


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    try:
        lock = locket.lock_file(path, timeout=0)
        lock.acquire()
    except locket.LockError:
        raise UsageError(f"another run is writing this output, and holds {path}") from None
    try:
        yield
    finally:
        lock.release()


def solve_file(
    input: StrPath,
    output: StrPath,
    *,
    client: Client | None = None,
    json: bool = False,
    **options: Unpack[Solving],
) -> Summary:
    """Writes what `cubewright solve --input` would: an answer or an error for each cube, in order.

    The output appears when it is complete. Until then the answers are kept beside it, so that the
    same call resumes a run that was stopped in any way.
    """
    plan, final = Plan(client, options), Path(os.path.realpath(output))
    if not Path(input).is_file() and Path(input).exists():
        raise UsageError(f"{input} must be a plain file, so that it can be read again")
    if final == Path(os.path.realpath(input)) or (final.exists() and not final.is_file()):
        raise UsageError(f"{output} must be a plain file, and not the input")
    job = _job(input, plan.options, json)
    answers, checkpoint, lock = (
        Path(f"{final}.{end}") for end in ("partial", "checkpoint", "lock")
    )
    with _locked(lock):
        with answers.open("ab") as file:
            journal = _Journal(file, checkpoint, job)
            resumed = journal.done.cubes
            cubes = (text for _, text in islice(listed(input), resumed, None))
            try:
                with closing(spread(plan, cubes, partial(_lines, json))) as chunks:
                    for chunk in chunks:
                        journal.add(*chunk)
            finally:
                journal.save()
        answers.replace(final)
        checkpoint.unlink()
    lock.unlink(missing_ok=True)
    return Summary(journal.done.cubes, journal.done.failed, resumed)
