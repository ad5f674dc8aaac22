import pickle

import numpy as np
import pytest

import cubewright as cw
from cubewright import arrays


@pytest.mark.parametrize(
    ("size", "metric"), [(1, "htm"), (2, "qtm"), (3, "htm"), (4, "stm"), (110, None)]
)
def test_batched_moves_agree_with_the_simulator(size, metric):
    moves = arrays.Moves(size, metric=metric, moves=None if metric else "R 7U")
    states = arrays.random(3000 // size**2 + 2, size, seed=1)
    cubes = [cw.Cube.random(size, seed=1, index=index) for index in range(len(states))]
    assert (arrays.from_cubes(cubes) == states).all()
    assert moves.expand(states).shape == (len(states), len(moves), 6 * size**2)
    if size > 1:
        actions = np.random.default_rng(1).integers(len(moves), size=len(states))
        after = [cube.apply(moves.names[k]) for cube, k in zip(cubes, actions, strict=True)]
        assert (moves.apply(states, actions) == arrays.from_cubes(after)).all()
        assert (
            moves.expand(states)[np.arange(len(states)), actions] == arrays.from_cubes(after)
        ).all()
    assert cw.Cube(arrays.apply(states, "R U")[1]) == cubes[1].apply("R U")


def test_the_order_of_the_moves_is_for_ever():
    assert " ".join(arrays.Moves().names) == "U U2 U' R R2 R' F F2 F' D D2 D' L L2 L' B B2 B'"
    assert " ".join(arrays.Moves(metric="qtm").names) == "U U' R R' F F' D D' L L' B B'"
    assert " ".join(arrays.Moves(2).names) == "U U2 U' R R2 R' F F2 F'"
    assert " ".join(arrays.Moves(4).names[18::3]) == "Uw Rw Fw"
    assert " ".join(arrays.Moves(metric="stm").names[18::3]) == "M E S"


def test_moves_broadcast_over_any_shape_and_labels():
    moves = pickle.loads(pickle.dumps(arrays.Moves()))
    labels = np.arange(54.0)
    assert (moves.apply(labels, np.arange(18)) == moves.permutations).all()
    grid = np.asfortranarray(arrays.random(6000, seed=2).reshape(2, 3000, 54))
    assert (moves.apply(grid, 3) == arrays.apply(grid, "R")).all()
    assert moves.apply(arrays.solved(0), []).shape == (0, 54)
    turned = np.stack([arrays.apply(arrays.solved(1)[0], alg) for alg in ("", "x", "R")])
    assert arrays.is_solved(turned).tolist() == [True, True, False]
    assert arrays.is_solved(turned[0])


def test_zone_distances_are_those_of_single_cubes():
    cross, states = cw.Zone("cross"), arrays.random(2500, seed=3)
    distances = cross.distances(states.reshape(50, 50, 54).astype(np.int64))
    assert distances.shape == (50, 50)
    assert distances.ravel().tolist() == [cross.distance(state) for state in states]
    assert cross.distances(states[:0]).shape == (0,)
    narrow = cw.Zone("DF", moves="R U").distances(arrays.from_cubes(["F", "R"]))
    assert narrow.tolist() == [-1, 0]


def test_an_array_of_cubes_is_solved():
    states = arrays.random(20, seed=4)
    for state, solution in zip(states, cw.solve_many(states), strict=True):
        assert arrays.is_solved(arrays.apply(state, solution))


def test_bad_arrays_are_refused():
    moves, cross, states = arrays.Moves(), cw.Zone("cross"), arrays.solved(3)
    for actions in ([0, 1, 18], [0, -1, 2], [0.0, 1.0, 2.0], [True, False, True]):
        with pytest.raises(cw.UsageError, match="0 to 17"):
            moves.apply(states, actions)
    for use in (moves.expand, cross.distances, arrays.is_solved):
        with pytest.raises(cw.StateError, match="shape"):
            use(states[:, 1:])
    with pytest.raises(cw.StateError, match="0 to 5"):
        cross.distances(states.astype(int) + 256)
    states[2, 0] = 1
    with pytest.raises(cw.ImpossibleError, match="cube 2"):
        cross.distances(states)
    with pytest.raises(cw.LimitError):
        arrays.Moves(100)
    with pytest.raises(cw.LimitError):
        arrays.random(1 << 60)
