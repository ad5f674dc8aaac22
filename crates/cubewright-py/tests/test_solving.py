import json
import subprocess
import sys
from datetime import timedelta

import pytest

import cubewright as cw
from cubewright import kociemba

SOLVED = "".join(face * 9 for face in "URFDLB")
SUNE = "R U R' U R U2 R'"


def command(*arguments, **more):
    return subprocess.run(
        [sys.executable, "-m", "cubewright", *arguments],
        capture_output=True,
        text=True,
        check=False,
        **more,
    )


@pytest.mark.parametrize("size", [1, 2, 3, 4, 9])
def test_a_random_cube_is_solved_in_every_form(size):
    cube = cw.Cube.random(size, seed=size)
    for given in (cube, str(cube), cube.to_numpy(), cube.to_numpy().reshape(6, size, size)):
        solution = cw.solve(given, size=size, metric="stm" if size > 3 else "htm", time=0.01)
        assert cube.apply(str(solution)).is_solved()
        assert (solution.size, solution.length) == (size, solution.alg.length(solution.metric))


def test_a_solved_cube_needs_no_moves_and_that_is_still_an_answer():
    solution = cw.solve(SOLVED)
    assert (str(solution), list(solution), solution.optimal, bool(solution)) == ("", [], True, True)


@pytest.mark.parametrize(
    ("cube", "options"),
    [
        ("R U2 F'", {"size": 2, "metric": "qtm"}),
        ("R U2 F' L", {"optimal": True, "to": "sse"}),
        ("R U2 F'", {"target": "R", "link": True}),
        (SUNE, {"moves": "R U"}),
        ("D2 F R' B U2", {"target": "cross"}),
        ("D2 F R' B", {"zone": "DF DR", "any_orientation": True}),
        ("R U", {"supercube": True, "optimal": True}),
        ("R U F2 D B'", {"method": "cfop", "cross": "green", "explain": True, "threads": 1}),
        ("R U", {"to": "colour", "scheme": "YGRWBO"}),
    ],
)
def test_options_mean_what_they_do_in_the_command(cube, options):
    flags = []
    for name, value in options.items():
        flags += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
    printed = json.loads(command("solve", "--json", cube, *flags).stdout)
    assert cw.solve(cube, **options).to_dict() | {"seconds": 0} == printed | {"seconds": 0}


def test_times_and_memory_may_be_numbers_or_text():
    cube = cw.Cube.random(seed=1)
    for time in (0.03, "30ms", timedelta(milliseconds=30)):
        assert cw.solve(cube, time=time).seconds >= 0.03
    for memory in (1024, "1KiB"):
        with pytest.raises(cw.LimitError, match="memory"):
            cw.solve(cube, memory=memory)


def test_a_method_gives_stages_and_costs_give_steps(root, tmp_path):
    cube = cw.Cube.random(seed=2)
    stages = cw.solve(cube, method="cfop").stages
    assert stages[0].name == "cross"
    assert cube.apply(" ".join(stage.moves for stage in stages)).is_solved()

    robot = cw.solve("R L2", costs={"half": 1.5, "together": True, "turns": {"U": False}})
    assert (robot.steps, robot.cost) == ((cw.Step("R' L2", (("R", -1), ("L", 2)), 1.5),), 1.5)
    saved = tmp_path / "costs.toml"
    saved.write_text((root / "examples/robot-costs.toml").read_text(), encoding="utf-16")
    assert cw.solve("R", costs=saved).cost == 60


def test_a_users_own_algorithm_is_used(tmp_path):
    long_way = "R U R' U R U2 R' F R U R' U' F' F U R U' R' F' L' U' L U' L' U2 L L' U2 L U L' U L"
    (tmp_path / "mine.txt").write_text("R U R' U' R' F R2 U' R' U' R U R' F'\n")
    options = {"method": "cfop", "cross": "bottom", "sheet": tmp_path / "mine.txt"}
    case = cw.Alg("R U R' U' R' F R2 U' R' U' R U R' F'")
    assert cw.solve(case.inverse(), **options).alg == case
    (tmp_path / "mine.txt").write_text(f"{long_way} R\n")
    with pytest.raises(cw.Error, match=r"mine\.txt"):
        cw.solve(case, **options)


def test_a_start_and_a_target_are_never_renamed_apart():
    colours = str.maketrans("URFDLB", "YGRWBO")
    start, target = cw.Cube("F R"), cw.Cube("x U M")
    painted = [cw.Cube(str(cube).translate(colours)) for cube in (start, target)]
    reached = start.apply(cw.solve(painted[0], target=painted[1]))
    holdings = [
        f"{top} {turn}"
        for top in ("", "x", "x2", "x'", "z", "z'")
        for turn in ("", "y", "y2", "y'")
    ]
    assert target in [reached.apply(holding) for holding in holdings]


@pytest.mark.parametrize(
    ("cube", "options", "error", "words"),
    [
        ("R Q", {}, cw.NotationError, "`Q` at column 3"),
        ("R \ud800", {}, cw.NotationError, "column 3"),
        (SOLVED[:-1], {}, cw.StateError, "53"),
        (SOLVED[:7] + "F" + SOLVED[8:19] + "U" + SOLVED[20:], {}, cw.ImpossibleError, "flip"),
        ([0] * 53, {}, cw.StateError, "53"),
        ([0] * 53 + [6], {}, cw.StateError, "index 53"),
        ([0.5] * 54, {}, cw.StateError, "whole numbers"),
        ("R", {"size": 5000}, cw.LimitError, "4096"),
        ("R", {"size": -1}, cw.UsageError, "size"),
        (cw.Cube(size=4), {"size": 3}, cw.UsageError, "4x4x4"),
        ("R", {"target": cw.Cube(size=4)}, cw.UsageError, "4x4x4"),
        ("R", {"metric": "xtm"}, cw.UsageError, "xtm"),
        ("R", {"time": -1}, cw.UsageError, "time"),
        ("R", {"time": float("nan")}, cw.UsageError, "time"),
        ("R", {"threads": 0}, cw.UsageError, "threads"),
        ("R", {"share": (0, 2)}, cw.UsageError, "share"),
        ("R", {"cross": "white"}, cw.UsageError, "method"),
        ("R", {"moves": "R Q"}, cw.NotationError, "in moves"),
        ("F", {"moves": "R U"}, cw.ImpossibleError, "moves"),
        ("R U F", {"max_length": 2}, cw.NotFoundError, "at most 2"),
        ("MR TU", {}, cw.NotationError, 'give notation="sse"'),
        ("R", {"zone": "DF", "target": "U"}, cw.UsageError, "^zone cannot be used with target"),
        ("R", {"random": True}, TypeError, "random"),
        ("R", {"optimum": True}, TypeError, "optimum"),
        ("R", {"max_length": "two"}, TypeError, "max_length"),
        (None, {}, TypeError, "NoneType"),
        (7, {}, TypeError, "int"),
        ("R", {"costs": "missing.toml"}, FileNotFoundError, "missing.toml"),
    ],
)
def test_bad_input_names_its_cause(cube, options, error, words):
    with pytest.raises(error, match=words) as caught:
        cw.solve(cube, **options)
    assert type(caught.value) is error
    assert isinstance(caught.value, ValueError) == issubclass(error, cw.Error)


def test_an_impossible_cube_comes_with_its_repairs():
    with pytest.raises(cw.ImpossibleError) as caught:
        cw.Cube("F" + SOLVED[1:])
    assert caught.value.diagnosis["repairs"][0]["state"] == SOLVED
    assert "[F]" in caught.value.report
    assert (
        caught.value.to_dict()
        == json.loads(command("solve", "--json", "F" + SOLVED[1:]).stdout)["error"]
    )


def test_a_doubtful_reading_warns_at_the_users_line():
    for read in (cw.solve, cw.Cube, cw.search):
        with pytest.warns(cw.ReadingWarning, match="filled in") as heard:
            read("?" + SOLVED[1:])
        assert [one.filename for one in heard] == [__file__]


def test_many_cubes_come_back_in_order():
    cubes = [cw.Cube.random(2 + index % 2, seed=3, index=index) for index in range(200)]
    solutions = cw.solve_many(iter(cubes))
    assert all(cube.apply(moves).is_solved() for cube, moves in zip(cubes, solutions, strict=True))
    assert cw.solve_many([]) == []
    with pytest.raises(TypeError, match="several"):
        cw.solve_many("R U")


def test_a_bad_cube_among_many_is_raised_with_its_index_or_returned():
    cubes = ["R"] * 50 + ["Q", "U", "R9w"]
    with pytest.raises(cw.NotationError, match=r"^cube 50: `Q`"):
        cw.solve_many(cubes)
    results = cw.solve_many(cubes, return_exceptions=True)
    assert [isinstance(one, cw.Error) for one in results[49:]] == [False, True, False, True]


def test_a_search_lists_algorithms_shortest_first():
    assert [str(one) for one in cw.search(SUNE, moves="R U")] == ["R U2 R' U' R U' R'"]
    found = cw.search(SUNE, moves="R U", all=True, max_length=15)
    assert len(set(found)) == len(found) > 3
    assert [one.length for one in found] == sorted(one.length for one in found)
    assert all(cw.Cube(SUNE).apply(one).is_solved() for one in found)
    assert len(cw.search(SUNE, moves="R U", all=True, limit=3)) == 3
    with pytest.raises(cw.NotFoundError) as caught:
        cw.search(SUNE, moves="R U", all=True, max_length=60, time=0.3)
    assert caught.value.found[0] == found[0]


def test_a_cycle_does_exactly_what_was_asked():
    assert cw.cycle("(A F K)", size=7, orbit=5).alg.cycles() == "5:(A F K)"
    with pytest.raises(cw.ImpossibleError, match="parity"):
        cw.cycle("(UF UB)")


def test_a_seed_gives_the_commands_scrambles():
    printed = command("scramble", "--size", "5", "--seed", "9", "--count", "2").stdout
    assert printed.splitlines() == [str(cw.scramble(5, seed=9, index=k)) for k in range(2)]
    assert cw.Cube(cw.scramble(seed=9)) == cw.Cube.random(seed=9)
    assert cw.scramble(5) != cw.scramble(5)


def test_the_command_comes_with_the_package():
    piped = command("solve", input="R U\nQ\n")
    assert (piped.returncode, piped.stdout.splitlines()[0]) == (2, "U' R'")
    assert command("--version").stdout == f"cubewright {cw.__version__}\n"


def test_a_files_cubes_are_found_as_the_command_finds_them(tmp_path):
    path = tmp_path / "cubes.txt"
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        path.write_text("// mine\r\n1. R U’\r\n\r\n2. F2\r\n", encoding=encoding, newline="")
        assert [str(one) for one in cw.solve_many(cw.read_cubes(path))] == ["U R'", "F2"]
    path.write_bytes(b"R\nU \xff\n")
    with pytest.raises(cw.NotationError, match="line 2"):
        list(cw.read_cubes(path))


FACE_TURNS = {face + amount for face in "URFDLB" for amount in ("", "'", "2")}


def test_kociemba_gives_few_face_turns():
    for index in range(300):
        cube = cw.Cube.random(seed=4, index=index).apply(["", "x", "M"][index % 3])
        pattern = cw.Cube.random(seed=5, index=index).apply(["", "x", "M"][index % 3])
        turns = kociemba.solve(str(cube))
        assert set(turns.split(" ")) <= FACE_TURNS
        assert len(turns.split()) <= 20
        assert cube.apply(turns).is_solved()
        turns = kociemba.solve(str(cube), str(pattern))
        assert set(turns.split(" ")) <= FACE_TURNS
        assert cube.apply(turns) == pattern


def test_kociemba_keeps_to_its_depth_and_refuses_what_is_no_state():
    assert kociemba.solve(SOLVED) == ""
    state = str(cw.Cube("R U F"))
    assert kociemba.solve(state, state) == ""
    assert kociemba.solve(cubestring=state, patternstring=None, max_depth=3) == "F' U' R'"
    for arguments in [
        (state, None, 2),
        (state, None, -1),
        ("R U",),
        ("",),
        (state, "U" * 54),
        (str(cw.Cube(size=2)),),
    ]:
        with pytest.raises(ValueError, match=r"\w"):
            kociemba.solve(*arguments)


def test_a_hint_is_logged_once(caplog):
    cw.solve_many(["Rw U"] * 2, size=4, optimal=True)
    assert len([record for record in caplog.records if record.name == "cubewright"]) == 1
