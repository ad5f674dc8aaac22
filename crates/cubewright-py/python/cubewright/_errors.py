"""Exceptions and warnings."""

from __future__ import annotations

import json
import sys
import warnings
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._solution import Solution


class Error(ValueError):
    """Any failure of Cubewright's own. `kind` names it as the command's JSON does."""

    kind = "io"

    def to_dict(self) -> dict[str, Any]:
        """The error as the command's JSON has it."""
        return {"kind": self.kind, "message": str(self)}


class NotationError(Error):
    """Text that is not an algorithm on this cube."""

    kind = "notation"


class StateError(Error):
    """Stickers that are not those of a cube.

    If they could be read, `diagnosis` has their `faults` and possible `repairs`, and `report` tells
    all of that over several lines, with the faults marked on a net.
    """

    kind = "state"
    diagnosis: dict[str, Any] | None = None
    report: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | ({"diagnosis": self.diagnosis} if self.diagnosis else {})


class ImpossibleError(StateError):
    """A cube that no moves can solve, or a goal that none can reach."""

    kind = "impossible"


class LimitError(Error):
    """Input beyond a fixed limit, or a budget too small to start with."""

    kind = "limit"


class UsageError(Error):
    """Options that contradict each other, or name something unknown."""

    kind = "usage"


class NotFoundError(Error):
    """No answer within the limits. `found` is what a search had listed until then."""

    kind = "not_found"
    found: Sequence[Solution] = ()


class CancelledError(NotFoundError):
    """The `cancel` event was set before there was an answer."""

    kind = "interrupted"


class InternalError(Error):
    """A bug in Cubewright, such as a solution that failed its replay."""

    kind = "internal"


class ReadingWarning(UserWarning):
    """Some text was read, but part of it was filled in or passed over, or may mean otherwise."""


_CLASSES: dict[str, type[Error]] = {
    own.kind: own for base in Error.__subclasses__() for own in [base, *base.__subclasses__()]
}


def from_json(text: str, report: str | None) -> Error:
    """The exception for an error of the library."""
    record = json.loads(text)
    error = _CLASSES.get(record["kind"], Error)(record["message"])
    if isinstance(error, StateError):
        error.diagnosis, error.report = record.get("diagnosis"), report
    return error


def at(place: str, error: Error) -> Error:
    """The same error, saying where among many cubes it is."""
    error.args = (f"{place}: {error}",)
    return error


def warn(notice: str) -> None:
    """Warns at the line of the user's that led here."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(notice, ReadingWarning, stacklevel=level)


@lru_cache
def log(notice: str) -> None:
    """Logs news from a job, once, so that a batch does not repeat itself."""
    import logging

    logging.getLogger("cubewright").warning("%s", notice)
