"""The Python in the manual runs, and prints what the manual says."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import cubewright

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
