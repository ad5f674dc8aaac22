import copy
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import cubewright as cw

PICKLES = Path(__file__).parent / "fixtures"
PAINTED = str(cw.Cube("R U")).translate(str.maketrans("URFDLB", "YGRWBO"))
RED, BLUE = (200, 0, 0), (0, 0, 200)


def stripes():
    return np.array([[RED] * 3, [BLUE] * 3, [RED] * 3], np.uint8)


def test_algorithms_have_an_algebra():
    alg = cw.Alg("[R, U]")
    assert (list(alg), alg[-1], str(alg[1:3])) == (["R", "U", "R'", "U'"], "U'", "U R'")
    assert (alg.order(), alg.commutator(), "U" in alg) == (6, "[R, U]", True)
    assert cw.Cube(alg * 6).is_solved()
    assert -1 * alg == alg.inverse()
    assert str(("F" + alg + alg.inverse()).simplified()) == "F"
    assert (str(alg.mirrored()), str(alg.rotated("x"))) == ("L' U' L U", "R B R' B'")
    assert cw.Alg("2R2", 4).length("qtm") == 4
    assert cw.Alg("Rw", 4).resized(7) == cw.Alg("Rw", size=7) != cw.Alg("Rw", 4)
    assert cw.Alg(cw.Alg("Rw 2U", 5).written("sse"), 5, notation="sse") == cw.Alg("Rw 2U", 5)
    with pytest.raises(IndexError):
        alg[4]
    with pytest.raises(cw.UsageError, match="4x4x4"):
        alg + cw.Alg("R", 4)
    with pytest.raises(cw.LimitError):
        alg * 10**12


def test_cubes_are_values():
    cube = cw.Cube("R")
    assert cube.apply("U") == cw.Cube("R U") != cube
    assert cube.apply("U").scramble == cw.Alg("R U")
    assert {
        cube,
        cw.Cube(str(cube)),
        cw.Cube(cube.to_numpy()),
        cw.Cube(list(np.asarray(cube))),
    } == {cube}
    assert cw.Cube("x").is_solved()
    assert cw.Cube(5) == cw.Cube(size=5) == cw.Cube("", 5)
    assert cw.Cube(cw.Cube("M").to_numpy()) == cw.Cube("M")
    assert cw.Cube(size=2).net().split()[:2] == ["W", "W"]
    for value in (cube, cw.Cube("Rw", 4), cw.Alg("R U'"), cw.Alg("", 5)):
        assert eval(repr(value), vars(cw)) == value
    assert len(repr(cw.Cube(size=100))) < 400


def samples():
    with pytest.raises(cw.ImpossibleError) as caught:
        cw.Cube("F" + str(cw.Cube())[1:])
    return {
        "alg": cw.Alg("2-3Rw U x", 6),
        "scrambled": cw.Cube("R U", 4),
        "painted": cw.Cube(PAINTED).apply("x M"),
        "solution": cw.solve("R U", costs={"half": 2}),
        "drawing": cw.render(cw.Cube(size=1), format="png", width=16),
        "zone": cw.Zone("DF", moves="F D", metric="qtm"),
        "mosaic": cw.mosaic(stripes(), 1),
        "error": caught.value,
    }


def assert_whole(loaded):
    assert loaded["alg"] == cw.Alg("2-3Rw U x", 6)
    assert loaded["scrambled"].scramble == cw.Alg("R U", 4)
    assert loaded["painted"] == cw.Cube(PAINTED).apply("x M")
    assert cw.solve(loaded["painted"], target=PAINTED).length == 2
    assert (str(loaded["solution"]), loaded["solution"].cost) == ("U' R'", 2)
    assert loaded["drawing"].data.startswith(b"\x89PNG")
    assert (loaded["zone"].distance("F2"), loaded["zone"].metric) == (2, "qtm")
    assert loaded["mosaic"].tiles[0].face.replace(" ", "") == "RRRBBBRRR"
    assert type(loaded["error"]) is cw.ImpossibleError
    assert "[F]" in loaded["error"].report


def test_everything_pickles_and_copies():
    assert_whole(pickle.loads(pickle.dumps(samples())))
    assert_whole(copy.deepcopy(samples()))


def test_the_pickles_of_the_first_version_still_load():
    assert_whole(pickle.loads((PICKLES / "version1.pickle").read_bytes()))
    load, (version, *parts) = cw.Alg("R").__reduce__()
    with pytest.raises(cw.UsageError, match="later release"):
        load(version + 1, *parts)


def test_any_moves_survive_a_pickle():
    dice = random.Random(1)
    for size in range(1, 9):
        spans = [sorted(dice.choices(range(1, size + 1), k=2)) for _ in range(60)]
        turns = [f"{a}-{b}{dice.choice('URFDLB')}w{dice.choice('123')}" for a, b in spans]
        alg = cw.Alg(" ".join(turns), size)
        assert pickle.loads(pickle.dumps(alg)) == alg
        cube = cw.Cube(cw.Cube(alg).to_numpy())
        assert pickle.loads(pickle.dumps(cube)) == cube


def test_cubes_and_drawings_show_themselves_in_jupyter():
    assert ElementTree.fromstring(cw.Cube("R")._repr_svg_()).tag.endswith("svg")
    assert cw.Cube("R")._repr_svg_() != cw.Cube("U")._repr_svg_()
    assert len(cw.Cube.random(200, seed=1)._repr_svg_()) < 1 << 20
    for kind, media in [("svg", "image/svg+xml"), ("png", "image/png"), ("gif", "image/gif")]:
        assert list(cw.render("R", format=kind)._repr_mimebundle_(include=None)) == [media]


def test_a_drawing_is_saved_in_the_format_of_its_name(tmp_path):
    cw.render("R U", tmp_path / "cube.PNG", view="both", arrows=True, width=300)
    with Image.open(tmp_path / "cube.PNG") as image:
        assert (image.format, image.width) == ("PNG", 300)
    for name, options in [("cube.jpg", {}), ("cube.svg", {"format": "png"})]:
        with pytest.raises(cw.UsageError):
            cw.render("R", tmp_path / name, **options)
    assert [path.name for path in tmp_path.iterdir()] == ["cube.PNG"]


def test_each_option_changes_the_drawing():
    changes = {
        "then": "F",
        "case": True,
        "view": "3d",
        "sheet": "steps",
        "labels": "speffz",
        "texture": "numbered",
        "images": {"F": stripes()},
        "mask": "oll",
        "arrows": True,
        "follow": "UFR",
        "palette": "colour-blind",
        "scheme": "YGRWBO",
    }
    drawings = {cw.render("R U", **{name: value}) for name, value in changes.items()}
    assert len(drawings | {cw.render("R U")}) == len(changes) + 1


def front(solution):
    area = solution.size**2
    return str(cw.Cube(solution))[2 * area : 3 * area]


def test_an_image_in_any_form_is_shown(tmp_path):
    Image.fromarray(stripes()).save(tmp_path / "stripes.png")
    path = tmp_path / "stripes.png"
    for image in (stripes(), Image.fromarray(stripes()), path, str(path), path.read_bytes()):
        assert front(cw.picture(image)) == "RRRBBBRRR"
    assert front(cw.picture({"F": np.full((2, 2), 255, np.uint8)}, dither=True)) == "U" * 9
    assert front(cw.picture(face="R R R  B B B  R R R")) == "RRRBBBRRR"
    assert set(front(cw.picture(text="HI", size=9, ink="red", time=0.01))) == {"R", "U"}
    for given in ({}, {"text": "A", "face": "W"}, {"image": np.zeros((3, 3))}, {"image": b"junk"}):
        with pytest.raises(cw.Error):
            cw.picture(**given)


def test_patterns_and_mosaics(tmp_path):
    assert "checkerboard" in cw.patterns(3)
    assert len(cw.patterns(2)) < len(cw.patterns())
    assert cw.solve(cw.pattern("checkerboard"), target="M2 E2 S2").length == 0
    wall = cw.mosaic(np.concatenate([stripes()] * 2), 1)
    assert (wall.cubes, [(tile.row, tile.column) for tile in wall.tiles]) == (
        (1, 2),
        [(1, 1), (2, 1)],
    )
    assert str(cw.Cube(wall.tiles[1].solution))[18:27] == "RRRBBBRRR"
    for name, start in [("plan.pdf", b"%PDF"), ("plan.csv", b"row,"), ("wall.png", b"\x89PNG")]:
        wall.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)


def test_a_zone_measures_and_solves():
    cross = cw.Zone("cross")
    assert (sum(cross.counts), len(cross.counts) - 1, "cross" in cw.zones()) == (190_080, 8, True)
    assert (cross.distance("F R"), str(cross.solve("F R"))) == (2, "R' F'")
    assert [move for move, left in cross.neighbours("F R").items() if left == 1] == ["R'"]
    assert cw.Zone("DF", moves="R U").distance("F") is None
    with pytest.raises(cw.UsageError, match="4x4x4"):
        cross.distance(cw.Cube(size=4))
