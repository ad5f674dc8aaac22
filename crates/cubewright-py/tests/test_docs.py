"""The Python in the manual runs, and prints what the manual says."""

import doctest
import re
import shlex
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import Client

import cubewright
import cubewright.dask

ROOT = Path(__file__).resolve().parents[3]


def blocks(language):
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    found = {page.name: fence.findall(page.read_text(encoding="utf-8")) for page in pages}
    assert any(found.values())
    return [pytest.param(texts, id=name) for name, texts in found.items() if texts]


@pytest.mark.parametrize(
    "sessions", [*blocks("pycon"), pytest.param([cubewright.__doc__], id="help")]
)
def test_the_sessions_of_a_page(sessions, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest("\n".join(sessions), {}, "page", None, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert failed == 0 < tried


@pytest.mark.parametrize("scripts", blocks("python"))
def test_the_scripts_of_a_page(scripts, tmp_path):
    for script in scripts:
        (tmp_path / "script.py").write_text(script, encoding="utf-8")
        subprocess.run([sys.executable, "script.py"], cwd=tmp_path, timeout=300, check=True)


def test_the_commands_of_a_real_cluster(tmp_path):
    page = (ROOT / "docs/clusters.md").read_text(encoding="utf-8")
    head, machine = (
        shlex.split(line, comments=True) for line in re.findall(r"^dask .*", page, re.MULTILINE)
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    head += ["--port", str(port)]
    machine = [word.replace("head:8786", f"127.0.0.1:{port}") for word in machine]
    local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as running:
        for command in (head, machine):
            process = running.enter_context(
                subprocess.Popen([sys.executable, "-m", *command, *local], cwd=tmp_path)
            )
            running.callback(process.terminate)
        with Client(f"tcp://127.0.0.1:{port}", timeout=120) as client:
            assert list(map(str, cubewright.dask.solve_many(["R", "U2"], client=client))) == [
                "R'",
                "U2",
            ]


@pytest.mark.parametrize("page", ["python.md", "clusters.md"])
def test_no_other_block_escapes(page):
    fences = re.findall(
        r"^```(.*)\n(.*)", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.MULTILINE
    )
    assert all(
        label in ("python", "pycon") or first.startswith("dask ") for label, first in fences[::2]
    )


def test_the_benchmarks_run_on_a_few_cubes():
    page = (ROOT / "docs/benchmarks.md").read_text(encoding="utf-8")
    lines = re.findall(r"^python3 (crates/cubewright-py/[^|\n]*)", page, re.MULTILINE)
    assert lines
    for words in map(shlex.split, lines):
        # A cluster's would first build a table of gigabytes.
        small = (
            ["--help"] if "cluster" in words else ["--count", "5", "--peer", "cubewright.kociemba"]
        )
        subprocess.run([sys.executable, *words, *small], cwd=ROOT, timeout=300, check=True)
