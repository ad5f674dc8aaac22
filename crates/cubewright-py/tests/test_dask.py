"""A real cluster of processes on this machine."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from itertools import pairwise

import pytest
from dask import config
from distributed import Client, LocalCluster, WorkerPlugin

import cubewright as cw
from cubewright import dask

# The smallest optimal table, so that no test builds a large one.
SMALL = {"memory": "200MiB"}
HARD = cw.Cube.random(seed=1)


@pytest.fixture(scope="module")
def client():
    shape = {"n_workers": 2, "threads_per_worker": 1, "processes": True}
    with (
        # This long after a worker dies, a cluster closes its nanny for good if it has no worker
        # just then, as when a later test has killed the next one.
        config.set({"distributed.deploy.lost-worker-timeout": "1h"}),
        LocalCluster(host="127.0.0.1", dashboard_address="127.0.0.1:0", **shape) as cluster,
        Client(cluster) as own,
    ):
        yield own


@pytest.fixture(autouse=True)
def both_workers(client):
    client.wait_for_workers(2, timeout=60)


def busy(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executing_count).values())


def assert_goes_idle(client):
    deadline = time.monotonic() + 60
    while busy(client):
        assert time.monotonic() < deadline, "the workers are still searching"
        time.sleep(0.05)


def kill_a_worker(client):
    os.kill(min(client.run(os.getpid).values()), getattr(signal, "SIGKILL", signal.SIGTERM))


def write_cubes(path, count):
    cubes = [cw.Cube.random(seed=7, index=index) for index in range(count)]
    path.write_text("".join(f"{cube}\n" for cube in cubes))
    return cubes


def assert_solved(cubes, output):
    lines = output.read_text().splitlines()
    assert all(cube.apply(line).is_solved() for cube, line in zip(cubes, lines, strict=True))
    assert sorted(path.name for path in output.parent.iterdir()) == ["in.txt", "out.txt"]


@pytest.mark.parametrize("flags", [[], ["json"], ["explain", "link"]])
def test_a_file_gets_what_the_command_prints(tmp_path, flags):
    source, output = tmp_path / "in.txt", tmp_path / "out.txt"
    solved = str(cw.Cube())
    source.write_text(f"// mine\nR U\n\n{solved}\nR Q\nF{solved[1:]}\nF2 L\n", encoding="utf-16")
    summary = dask.solve_file(source, output, **dict.fromkeys(flags, True))
    assert (summary.cubes, summary.failed, summary.resumed) == (5, 2, 0)
    arguments = ["solve", "-i", source, *(f"--{flag}" for flag in flags)]
    printed = subprocess.run(
        [sys.executable, "-m", "cubewright", *arguments], capture_output=True, check=False
    )

    def read(text):
        lines = text.decode().splitlines()
        return [json.loads(line) | {"seconds": 0} for line in lines] if "json" in flags else lines

    assert read(output.read_bytes()) == read(printed.stdout)


def test_a_killed_worker_loses_and_doubles_nothing(client, tmp_path):
    cubes, before = write_cubes(tmp_path / "in.txt", 600), set(client.run(os.getpid).values())
    killed_at = []

    def kill_once(news):
        if news.value > 100 and not killed_at:
            killed_at.append(news.value)
            kill_a_worker(client)

    summary = dask.solve_file(
        tmp_path / "in.txt", tmp_path / "out.txt", time="5ms", progress=kill_once
    )
    assert (summary.cubes, summary.failed) == (600, 0)
    assert killed_at[0] < 500
    assert_solved(cubes, tmp_path / "out.txt")
    client.wait_for_workers(2, timeout=60)
    assert len(before - set(client.run(os.getpid).values())) == 1


def test_a_cube_that_kills_its_worker_costs_only_itself(client):
    cubes = ["R", "U", "F", "D", "L", "B"] * 5
    cubes[17] = "R U R2"

    def arm(dask_worker):
        from cubewright.dask import _worker

        solve_all = _worker.solve_all

        def deadly(cubes, *options):
            if "R U R2" in cubes:
                os._exit(9)
            return solve_all(cubes, *options)

        _worker.solve_all = deadly
        dask_worker.disarm = lambda: setattr(_worker, "solve_all", solve_all)

    class Mine(WorkerPlugin):
        def setup(self, worker):
            arm(worker)

        def teardown(self, worker):
            worker.disarm()

    client.register_plugin(Mine(), name="mine")
    try:
        results = list(dask.solve_many(cubes, return_exceptions=True))
    finally:
        client.wait_for_workers(2, timeout=60)
        client.unregister_worker_plugin("mine")
    error = results.pop(17)
    assert isinstance(error, cw.LimitError)
    assert "cube number 18 (R U R2) killed its worker" in str(error)
    assert [str(one) for one in results] == [f"{cube}'" for cube in cubes[:17] + cubes[18:]]


def test_a_killed_client_resumes_where_its_checkpoint_is(client, tmp_path):
    source, output = tmp_path / "in.txt", tmp_path / "out.txt"
    cubes = write_cubes(source, 1000)
    script = f"""
import json, os, distributed, cubewright.dask
def die(news):
    if json.load(open({str(output)!r} + ".checkpoint"))["cubes"]:
        os._exit(9)
client = distributed.Client({client.scheduler.address!r})
cubewright.dask.solve_file({str(source)!r}, {str(output)!r}, time="5ms", progress=die)
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=120, check=False).returncode == 9
    assert not output.exists()
    partial = tmp_path / "out.txt.partial"
    kept = json.loads((tmp_path / "out.txt.checkpoint").read_text())
    begun = partial.read_bytes()[: kept["bytes"]]
    with partial.open("ab") as file:
        file.write(b"R U\nF2 a torn li")

    with pytest.raises(cw.UsageError, match="other options"):
        dask.solve_file(source, output, time="6ms")
    heard = []
    summary = dask.solve_file(source, output, time="5ms", progress=heard.append)
    assert 0 < summary.resumed == kept["cubes"] == 1000 - heard[-1].value
    assert output.read_bytes().startswith(begun)
    assert_solved(cubes, output)


def test_a_checkpoint_of_the_first_version_resumes_only_its_own_input(tmp_path):
    source, output = tmp_path / "in.txt", tmp_path / "out.txt"
    (tmp_path / "out.txt.partial").write_bytes(b"kept\n")
    checkpoint = (
        '{"version": 1, "input": "711d267f290cb14891b99a187770098b29de22d35e69acdcee9e080dab71a13d",'
        ' "options": {"metric": "qtm", "json": false}, "cubes": 1, "failed": 0, "bytes": 5}'
    )
    for text, given, words in [
        (checkpoint, b"R\nF\n", "other input"),
        (checkpoint[:-9], b"R\nU\n", "damaged"),
        (checkpoint.replace('"version": 1', '"version": 2'), b"R\nU\n", "later release"),
    ]:
        source.write_bytes(given)
        (tmp_path / "out.txt.checkpoint").write_text(text)
        with pytest.raises(cw.UsageError, match=words):
            dask.solve_file(source, output, metric="qtm")
    (tmp_path / "out.txt.checkpoint").write_text(checkpoint)
    assert dask.solve_file(source, output, metric="qtm").resumed == 1
    assert output.read_text() == "kept\nU'\n"


def test_two_runs_cannot_write_one_output(tmp_path):
    cubes, refusals = write_cubes(tmp_path / "in.txt", 3), []

    def again(_):
        with pytest.raises(cw.UsageError, match="another run") as caught:
            dask.solve_file(tmp_path / "in.txt", tmp_path / "out.txt")
        refusals.append(caught.value)

    dask.solve_file(tmp_path / "in.txt", tmp_path / "out.txt", progress=again)
    assert refusals
    assert_solved(cubes, tmp_path / "out.txt")
    with pytest.raises(cw.UsageError, match="not the input"):
        dask.solve_file(tmp_path / "in.txt", tmp_path / "in.txt")


def test_cubes_without_end_come_back_in_order(client):
    def cubes():
        for index in range(1 << 60):
            yield cw.Cube.random(seed=8, index=index)

    results = dask.solve_many(cubes(), client=client)
    for _, cube, solution in zip(range(500), cubes(), results, strict=False):
        assert cube.apply(solution).is_solved()
    with pytest.raises(cw.NotationError, match=r"^cube 1:"):
        list(dask.solve_many(["R", "Q"]))
    assert [type(one) for one in dask.solve_many(["Q", "R"], return_exceptions=True)] == [
        cw.NotationError,
        cw.Solution,
    ]
    with pytest.raises(TypeError, match="optimum"):
        dask.solve_many(["R"], optimum=True)


def test_slow_cubes_after_quick_ones_are_divided_again(tmp_path):
    slow, heard = [cw.Cube.random(seed=9, index=index) for index in range(12)], []
    lines = [b"R"] * 3000 + [part for cube in slow for part in (str(cube).encode(), b"\xff")]
    (tmp_path / "in.txt").write_bytes(b"\n".join(lines))
    dask.solve_file(tmp_path / "in.txt", tmp_path / "out.txt", time=0.4, progress=heard.append)
    answers = (tmp_path / "out.txt").read_text().splitlines()
    assert answers[:3000] == ["R'"] * 3000
    pairs = zip(slow, answers[3000::2], answers[3001::2], strict=True)
    assert all(cube.apply(moves).is_solved() and "UTF-8" in error for cube, moves, error in pairs)
    # No task has time to begin a third slow cube.
    assert len(heard) > 6
    assert all(later.value - earlier.value <= 5 for earlier, later in pairwise(heard[-3:]))


def test_a_cancelled_batch_stops_its_workers(client):
    stop = threading.Event()

    def stop_once_busy():
        while busy(client) < 2:
            time.sleep(0.05)
        stop.set()

    threading.Thread(target=stop_once_busy, daemon=True).start()
    with pytest.raises(cw.CancelledError):
        list(dask.solve_many([HARD] * 9, time=3600, cancel=stop))
    assert_goes_idle(client)


def test_each_table_is_built_once_on_a_host(client, tmp_path):
    already = len(client.get_events("cubewright"))
    dask.prepare(cache=tmp_path)
    list(dask.solve_many([HARD] * 20, cache=tmp_path))
    tables, deadline = (
        Counter(path.stem for path in tmp_path.glob("*.table")),
        time.monotonic() + 60,
    )
    while len(events := client.get_events("cubewright")[already:]) < len(tables):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert Counter(event["built"] for _, event in events) == tables != Counter()


def test_a_hard_search_is_proved_in_shares_though_a_worker_dies(client, shortest, monkeypatch):
    # Without these, a fast machine would need few shares, or none.
    monkeypatch.setattr("cubewright.dask._optimal._FIRST_LOOK", 0.01)
    monkeypatch.setattr("cubewright.dask._optimal.TASK_COST", 1e-6)
    cube, heard = cw.Cube(shortest[16][0]), []

    def hear(news):
        if news.kind == "shares" and all(one.kind != "shares" for one in heard):
            kill_a_worker(client)
        heard.append(news)

    solution = dask.solve_optimal(cube, progress=hear, **SMALL)
    assert (solution.length, solution.optimal, solution.lower_bound) == (16, True, 16)
    assert cube.apply(solution).is_solved()
    assert any(news.kind == "shares" for news in heard)
    assert_goes_idle(client)


def test_a_search_that_is_stopped_gives_its_best_and_frees_the_workers(client):
    solution = dask.solve_optimal(HARD, metric="qtm", time=3, **SMALL)
    assert HARD.apply(solution).is_solved()
    assert not solution.optimal
    assert 10 < solution.lower_bound < solution.length
    assert_goes_idle(client)


def test_a_search_keeps_to_its_options():
    assert str(dask.solve_optimal("R U F", target="R")) == "F' U'"
    with pytest.raises(cw.NotFoundError, match="there is no solution of at most 13"):
        dask.solve_optimal(HARD, max_length=13, **SMALL)
    for options in ({"size": 4}, {"metric": "stm"}):
        with pytest.raises(cw.UsageError, match="3x3x3"):
            dask.solve_optimal("R", **options)
