"""Solves cubes of any size, and other twisty puzzles, quickly and in few moves.

>>> import cubewright
>>> print(cubewright.solve("R U2 F' L D"))
D' L' F U2 R'

`cubewright.kociemba` stands in for the package of that name. `cubewright.arrays` needs NumPy, and
`cubewright.dask` needs Dask.
"""

import importlib
from typing import TYPE_CHECKING

from ._devices import Device, devices
from ._drawing import Drawing, render
from ._errors import (
    CancelledError,
    Error,
    ImpossibleError,
    InternalError,
    LimitError,
    NotationError,
    NotFoundError,
    ReadingWarning,
    StateError,
    UsageError,
)
from ._files import read_cubes
from ._learning import Checkpoint, learn
from ._native import VERSION as __version__
from ._native import Alg, Cube
from ._options import Progress
from ._painting import Mosaic, Tile, mosaic, pattern, patterns, picture
from ._puzzle import apply, counts
from ._scanning import Scan, scan
from ._solution import Action, Solution, Stage, Step
from ._solving import cycle, prepare, scramble, search, solve, solve_many
from ._workbench import algs, analyse, effort, fmc, insert, memo
from ._zone import Zone, zones

__all__ = [
    "Action",
    "Alg",
    "CancelledError",
    "Checkpoint",
    "Cube",
    "Device",
    "Drawing",
    "Error",
    "ImpossibleError",
    "InternalError",
    "LimitError",
    "Mosaic",
    "NotFoundError",
    "NotationError",
    "Progress",
    "ReadingWarning",
    "Scan",
    "Solution",
    "Stage",
    "StateError",
    "Step",
    "Tile",
    "UsageError",
    "Zone",
    "__version__",
    "algs",
    "analyse",
    "apply",
    "counts",
    "cycle",
    "devices",
    "effort",
    "fmc",
    "insert",
    "learn",
    "memo",
    "mosaic",
    "pattern",
    "patterns",
    "picture",
    "prepare",
    "read_cubes",
    "render",
    "scan",
    "scramble",
    "search",
    "solve",
    "solve_many",
    "zones",
]

# Tracebacks and pickles name a class by its module, and only this one is for ever.
for _name in __all__:
    if isinstance(_class := globals()[_name], type) and _class.__module__ != __name__:
        _class.__module__ = __name__

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The modules, which are imported on first use since two of them are slow to import."""
        if name in ("arrays", "dask", "kociemba"):
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
