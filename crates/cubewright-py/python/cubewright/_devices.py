"""The processor and the GPUs."""

from __future__ import annotations

from dataclasses import astuple, dataclass
from typing import Any

from ._options import Running
from ._requests import records, run
from ._stored import reduced


@dataclass(frozen=True)
class Device:
    """Somewhere to search.

    `device` is what the option of that name takes. `kind` is "processor", or for a GPU "discrete",
    "integrated" or "software". `backend` is "vulkan", "metal" or "dx12".
    """

    device: str
    kind: str
    name: str
    backend: str | None

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("Device", astuple(self))


def devices() -> list[Device]:
    """The processor, and then the GPUs, the most capable first."""
    rows = records(run("devices", {}, Running))
    return [Device(row["device"], row["kind"], row["name"], row["backend"]) for row in rows]
