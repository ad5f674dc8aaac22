"""Solving on a Dask cluster, for work that outgrows one machine.

Each function takes the `client` of a cluster, or else uses the current one. Every worker needs
this package. A task searches on one thread, and the workers of a host share its tables.
"""

try:
    import distributed  # noqa: F401
except ImportError as error:
    raise ImportError("cubewright.dask needs Dask: pip install 'cubewright[dask]'") from error

from ._batch import prepare, solve_many
from ._file import Summary, solve_file
from ._optimal import solve_optimal

__all__ = ["Summary", "prepare", "solve_file", "solve_many", "solve_optimal"]

Summary.__module__ = __name__
