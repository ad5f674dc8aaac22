import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]

# The tables that `cargo test` has built serve here too, and the user's cache is left alone.
os.environ.setdefault("CUBEWRIGHT_CACHE", str(ROOT / "target" / "tmp"))


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shortest():
    """Scrambles by their proved distance in htm."""
    lines = (ROOT / "crates/cubewright/tests/fixtures/optimal3.tsv").read_text().splitlines()
    header, *rows = (line.split("\t") for line in lines if not line.startswith("#"))
    cubes = {}
    for row in rows:
        row = dict(zip(header, row, strict=True))
        cubes.setdefault(int(row["optimal_htm"]), []).append(row["scramble"])
    return cubes
