"""The serial example drives a robot that is played by this test."""

import os
import subprocess
import sys
import sysconfig
import threading
from contextlib import suppress

import pytest

import cubewright as cw


@pytest.mark.skipif(os.name != "posix", reason="it needs a pseudo-terminal")
def test_the_turns_that_reach_the_robot_solve_its_cube(root):
    cube, (robot, port), turns = cw.Cube.random(seed=1), os.openpty(), []

    def obey():
        with open(robot, "r+b", buffering=0) as wire, suppress(OSError):
            for line in wire:
                turns.extend(cw.Alg(turn[0]) * int(turn[1:]) for turn in line.decode().split())
                wire.write(line)

    threading.Thread(target=obey, daemon=True).start()
    command = os.path.join(sysconfig.get_path("scripts"), "cubewright")
    example = [sys.executable, root / "examples/serial_robot.py", str(cube), "--command", command]
    subprocess.run([*example, "--port", os.ttyname(port)], timeout=120, check=True)
    os.close(port)
    assert cube.apply(sum(turns, cw.Alg())).is_solved()
