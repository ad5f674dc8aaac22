"""Other threads run, and Ctrl-C is heard, while a job works."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from functools import partial

import pytest

import cubewright as cw

LONG = 3600


def test_another_thread_runs_during_a_solve_and_can_end_it():
    cube, started, stop = cw.Cube.random(seed=1), threading.Event(), threading.Event()

    def end_it():
        started.wait()
        sum(range(1_000_000))
        stop.set()

    threading.Thread(target=end_it, daemon=True).start()
    solution = cw.solve(cube, time=LONG, cancel=stop, progress=lambda _: started.set())
    assert cube.apply(solution).is_solved()
    assert not solution.optimal
    with pytest.raises(cw.CancelledError):
        cw.solve(cube, cancel=stop)


def test_progress_comes_on_the_callers_thread(tmp_path):
    heard = []

    def hear(news):
        heard.append((threading.current_thread(), news))

    cw.solve_many([cw.Cube.random(2, seed=1)] * 3, cache=tmp_path, progress=hear)
    assert {thread for thread, _ in heard} == {threading.current_thread()}
    assert cw.Progress("cubes", 3, 3) in [news for _, news in heard]
    built = {news.name for _, news in heard if news.kind == "table" and news.value == news.total}
    assert built == {path.stem for path in tmp_path.glob("*.table")} != set()


def test_an_exception_in_a_callback_ends_the_job():
    with pytest.raises(ZeroDivisionError):
        cw.solve(cw.Cube.random(seed=1), time=LONG, progress=lambda _: 1 / 0)


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@pytest.mark.parametrize(
    "call",
    [
        "cw.solve(cube, time=3600)",
        "cw.solve_many([cube] * 1000, time=3600)",
        "cw.solve(cube, optimal=True, memory='200MiB', metric='qtm')",
        "cw.search(cube, moves='R U F D L', memory='50MiB')",
        "cw.Cube('(2R 3U)99999999', 1000)",
        "cw.kociemba.solve(str(cube), max_depth=15)",
    ],
)
def test_ctrl_c_raises_at_once_and_leaves_the_package_working(call):
    script = f"""
import os, signal, threading
import cubewright as cw
signal.signal(signal.SIGINT, signal.default_int_handler)
cube = cw.Cube.random(seed=1)
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {call}
except KeyboardInterrupt:
    print(cw.solve("R U", size=2))
"""
    ran = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, timeout=60, check=True
    )
    assert ran.stdout.split() == [b"U'", b"R'"]


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_makes_the_command_print_its_best():
    cube = cw.Cube.random(seed=1)
    arguments = [sys.executable, "-m", "cubewright", "solve", "--time", "1h", "--threads", "1"]
    with subprocess.Popen(
        arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as run:
        run.stdin.write(f"R\n{cube}\n")
        run.stdin.close()
        assert run.stdout.readline() == "R'\n"
        threading.Timer(0.5, run.send_signal, [signal.SIGINT]).start()
        assert cube.apply(run.stdout.readline()).is_solved()
    assert run.returncode == 130


@pytest.mark.parametrize("start", ["spawn", *(["fork"] if sys.platform == "linux" else [])])
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_other_processes_solve_after_this_one_has(start):
    cubes = [cw.Cube.random(size, seed=1) for size in (2, 3, 11)]
    solve = partial(cw.solve, time=0.01)
    assert all(cube.apply(solve(cube)).is_solved() for cube in cubes)
    with multiprocessing.get_context(start).Pool(2) as pool:
        solutions = pool.map_async(solve, cubes).get(timeout=120)
    assert all(cube.apply(moves).is_solved() for cube, moves in zip(cubes, solutions, strict=True))
