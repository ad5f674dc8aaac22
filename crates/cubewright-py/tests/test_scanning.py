import pickle

import numpy as np
import pytest

import cubewright

SCRAMBLE = "R U2 F' L D B2 R' U"
COLOURS = [
    (230, 230, 225),
    (190, 30, 40),
    (20, 160, 80),
    (240, 220, 30),
    (250, 110, 20),
    (0, 0, 190),
]


def test_readings_come_as_a_list_an_array_a_dict_or_a_file(tmp_path):
    state = str(cubewright.Cube(SCRAMBLE))
    rgb = [COLOURS["URFDLB".index(letter)] for letter in state]
    (tmp_path / "scan.txt").write_text(str(rgb), encoding="utf-16")
    for given in (rgb, np.array(rgb), dict(enumerate(rgb, 1)), tmp_path / "scan.txt"):
        scan = cubewright.scan(rgb=given)
        assert (scan.size, scan.state, scan.doubtful) == (3, state, ())
    assert pickle.loads(pickle.dumps(scan)) == scan


def test_photographs_give_the_cube_or_the_fault():
    turns = ["x'", "y", "", "x", "y'", "y2"]
    faces = [
        cubewright.render(f"{SCRAMBLE} {turn}", view="face", format="png", width=120).data
        for turn in turns
    ]
    assert cubewright.scan(faces).state == str(cubewright.Cube(SCRAMBLE))
    with pytest.raises(cubewright.StateError, match="photograph 6 shows no cube"):
        cubewright.scan([*faces[:5], np.zeros((50, 50), np.uint8)])
