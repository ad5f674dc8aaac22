"""The forms in which a cube or moves may be given."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from ._errors import StateError
from ._native import Alg, Cube
from ._solution import Solution

if TYPE_CHECKING:
    from numpy.typing import NDArray

Moves: TypeAlias = str | Alg | Solution
CubeLike: TypeAlias = "Moves | Cube | Sequence[int] | NDArray[Any]"


def plain(value: Any) -> Alg | bytes:
    """A solution's moves, or an array's stickers. The native module knows the other forms."""
    if isinstance(value, Solution):
        return value.alg
    shape = tuple(getattr(value, "shape", ()))
    if len(shape) == 3 and shape[0] == 6 and shape[1] == shape[2]:
        value = value.reshape(-1)
    numbers = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(numbers, list | tuple):
        raise TypeError(f"give text, a Cube, an Alg or an array, not {type(value).__name__}")
    try:
        return bytes(numbers)
    except (TypeError, ValueError):
        message = "an array must hold one cube: 6·N² whole numbers from 0 to 5"
        raise StateError(message) from None
