"""Reading a real cube."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING, Any, TypedDict

from ._drawing import ImageLike, image_source
from ._files import StrPath, read_text
from ._options import resolved
from ._requests import records, run
from ._stored import reduced

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Scanning(TypedDict, total=False):
    size: int | None
    faces: str | None
    robot: StrPath | None


@dataclass(frozen=True)
class Scan:
    """A cube that `scan` has read."""

    size: int
    state: str
    """Its letters of URFDLB, for `solve`."""
    colours: str
    """The same in its own colours, such as W for white."""
    doubtful: tuple[int, ...]
    """The stickers to check, as positions in the state."""

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("Scan", astuple(self))


def scan(
    photos: Sequence[ImageLike] = (),
    *,
    rgb: StrPath | Sequence[Sequence[float]] | Mapping[Any, Sequence[float]] | None = None,
    **options: Unpack[Scanning],
) -> Scan:
    """The cube in six photographs, or in a robot's colour readings.

    `rgb` is a file, a list or an array of red, green and blue, or a dict of them by sticker number.
    """
    file = None
    if isinstance(rgb, str | os.PathLike):
        file = (os.fspath(rgb), read_text(rgb))
    elif rgb is not None:
        file = ("rgb", json.dumps(rgb, default=lambda array: array.tolist()))
    images = [image_source(photo) for photo in photos] or None
    [own] = records(run("scan", resolved(options), Scanning, photos=images, rgb=file))
    return Scan(own["size"], own["state"], own["colours"], tuple(own["doubtful"]))
