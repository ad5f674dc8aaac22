#!/usr/bin/env python3
"""`BENCHMARK | .ci/figures.py NAME` puts the benchmark's tables in docs/benchmarks.md, under that name."""

import os
import platform
import re
import sys
from pathlib import Path

PAGE = Path(__file__).resolve().parent.parent / "docs/benchmarks.md"


def processor() -> str:
    facts = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", facts.read_text() if facts.exists() else "")
    return re.sub(r"\((R|TM)\)| Processor| CPU", "", named[1]) if named else platform.machine()


def main() -> None:
    [name] = sys.argv[1:] or sys.exit(__doc__)
    page = PAGE.read_text(encoding="utf-8")
    place = re.search(rf"<!-- figures: {re.escape(name)} -->\n(.*?)<!-- end -->", page, re.DOTALL)
    if not place:
        sys.exit(f"{PAGE.name} has no figures named {name}")
    tables = ""
    for line in sys.stdin:
        print(line, end="", flush=True)
        tables += line
    if "|" not in tables:
        sys.exit("the benchmark printed no table")
    figures = f"{tables.strip()}\n\n<sub>{os.cpu_count()} cores of {processor()}</sub>\n\n"
    draft = PAGE.with_suffix(".partial")
    draft.write_text(page[: place.start(1)] + figures + page[place.end(1) :], encoding="utf-8")
    draft.replace(PAGE)


if __name__ == "__main__":
    main()
