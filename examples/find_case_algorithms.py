#!/usr/bin/env python3
"""Finds an algorithm for each case of F2L, OLL and PLL with `cubewright search`.

    find_case_algorithms.py crates/cubewright/src/methods/cases.tsv > new.tsv

It reads each case's set, name and pattern, and prints the table again with the algorithm that
turns best in the hands. It takes some minutes.
"""

import argparse
import itertools
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

# Each piece's faces, and where its stickers are in a state.
CORNERS = {
    "URF": (8, 9, 20), "UFL": (6, 18, 38), "ULB": (0, 36, 47), "UBR": (2, 45, 11),
    "DFR": (29, 26, 15),
}  # fmt: skip
EDGES = {"UR": (5, 10), "UF": (7, 19), "UL": (3, 37), "UB": (1, 46), "FR": (23, 12)}
SOLVED = "".join(face * 9 for face in "URFDLB")

# For each set: its goal as a zone file, and the moves to try, each with the greatest length.
SEARCHES = {
    "f2l": ('pieces = "layer(Dw) centres"', {"R U F": 9, "R U": 11, "F U": 11}),
    "oll": (
        'pieces = "layer(Dw) orientation(layer(U)) centres"',
        {"R U F": 13, "L U F": 12, "R U D": 11, "R U F Rw": 11, "L U F Lw": 10},
    ),
    "pll": ('pieces = "all"\nmodulo = "U"', {"R U F": 15, "R U D": 15, "R U L": 14, "R U F D": 12}),
}
EFFORT = {"R": 1.0, "U": 1.0, "Rw": 1.2, "L": 1.2, "Lw": 1.4, "F": 1.4, "D": 1.4, "B": 2.5}


def effort(moves: list[str]) -> float:
    """How hard the moves are for two hands: R and U are easiest, and regrips cost extra."""
    layers = [move.rstrip("2'") for move in moves]
    halves = sum(0.9 if move[0] == "F" else 0.15 for move in moves if move.endswith("2"))
    same_axis = sum(a[0] == b[0] for a, b in itertools.pairwise(layers))
    return sum(EFFORT[layer] for layer in layers) + halves + same_axis + 0.4 * len(set(layers))


def effort_of_pair(moves: list[str]) -> float:
    """The same, where the cube may be turned first so that F becomes L."""
    turned = [move.translate(str.maketrans("FR", "LF")) for move in moves]
    return min(effort(moves), effort(turned))


def name_of(place: str) -> str:
    """The usual spelling of a piece's faces."""
    return next(name for name in CORNERS | EDGES if set(name) == set(place))


def placings(pieces: list[str], given: dict[str, str]) -> Iterator[dict[str, str]]:
    """The ways to put the pieces that a pattern leaves out in the places that it leaves free."""
    mine = {home: given[home] for home in pieces if home in given}
    homes = [home for home in pieces if home not in mine]
    # One piece takes up the twist or the flip that the laws of the cube ask for.
    twist = -sum(name_of(place).index(place[0]) for place in mine.values()) % len(pieces[0])
    free = [place for place in pieces if place not in map(name_of, mine.values())]
    for first, *rest in itertools.permutations(free):
        yield mine | dict(zip(homes, (first[twist:] + first[:twist], *rest), strict=True))


def is_odd(placing: dict[str, str]) -> bool:
    """Whether an odd number of swaps makes it."""
    places = [name_of(placing[home]) for home in sorted(placing)]
    return sum(a > b for a, b in itertools.combinations(places, 2)) % 2 == 1


def state_of(pattern: str) -> str:
    """A cube that shows a pattern."""
    given = {word.split(">")[0]: word.split(">")[1] for word in pattern.split()}
    both = itertools.product(placings(list(CORNERS), given), placings(list(EDGES), given))
    legal = next(corners | edges for corners, edges in both if is_odd(corners) == is_odd(edges))
    state = list(SOLVED)
    for home, place in legal.items():
        for colour, face in zip(home, place, strict=True):
            state[(CORNERS | EDGES)[name_of(place)][name_of(place).index(face)]] = colour
    return "".join(state)


def run(command: str, *arguments: str) -> str:
    """What the command prints, or nothing if it fails."""
    call = [command, *arguments]
    done = subprocess.run(call, input="", capture_output=True, text=True, check=False)
    return done.stdout.strip() if done.returncode == 0 else ""


def best_algorithm(command: str, kind: str, pattern: str, folder: Path) -> str:
    """The easiest algorithm for a case, from any turn of the last layer."""
    goal, searches = SEARCHES[kind]
    (folder / "goal.toml").write_text(goal)
    found: list[list[str]] = []
    for turn in ("", "U", "U2", "U'"):
        start = run(command, "apply", turn, "--state", state_of(pattern))
        for moves, longest in searches.items():
            limits = ("--all", "--limit", "40", "--max-length", str(longest))
            target = ("--target", str(folder / "goal.toml"), "--moves", moves)
            lines = run(command, "search", start, *target, *limits).splitlines()
            found += [line.split() for line in lines if not line.startswith("U")]
    measure = effort_of_pair if kind == "f2l" else effort
    return " ".join(min(found, key=lambda moves: (round(measure(moves), 2), moves)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--command", default="cubewright", help="the cubewright program")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for line in arguments.table.read_text().splitlines():
            kind, *cells = line.split("\t")
            if kind in SEARCHES:
                algorithm = best_algorithm(arguments.command, kind, cells[1], Path(folder))
                line = "\t".join([kind, *cells[:2], algorithm])
            print(line, flush=True)


if __name__ == "__main__":
    main()
