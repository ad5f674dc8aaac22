"""The serial example drives robots that are played by this test."""

import json
import os
import random
import subprocess
import sys
import sysconfig
import threading
from contextlib import suppress

import pytest

import cubewright as cw

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it needs a pseudo-terminal")

COLOURS = {
    "U": (235, 240, 230),
    "R": (170, 25, 30),
    "F": (25, 150, 60),
    "D": (225, 210, 40),
    "L": (240, 110, 25),
    "B": (20, 60, 170),
}


class Motors:
    """A motor on each face."""

    def __init__(self, size=3):
        self.cube, self.size = cw.Cube.random(size=size, seed=1), size

    def make(self, move, amount=1):
        self.cube = self.cube.apply(cw.Alg(move, size=self.size) * int(amount))

    def obey(self, line):
        for turn in line.split():
            self.make(turn[0], turn[1:])
        return line


class Mindcuber(Motors):
    def act(self, action, amount=1, layers=1):
        self.make(
            {"tilt": "x'", "spin": "y", "turn": "Dw" if layers == "2" else "D"}[action], amount
        )

    def top(self):
        return str(self.cube)[: self.size**2]

    def look(self):
        """The centre, and then a corner and an edge in turn, as the table goes round."""
        seen = self.top()[4] if self.size == 3 else ""
        for _ in range(4):
            seen += self.top()[0] + (self.top()[3] if self.size == 3 else "")
            self.make("y")
        return seen

    def scan(self):
        seen = self.look()
        for spin in (0, 0, -1, 1, 0):
            self.act("spin", spin)
            self.act("tilt")
            seen += self.look()
        return seen

    def obey(self, line):
        if line != "scan":
            self.act(*line.split())
            return line
        noise = random.Random(1)
        return json.dumps([[c + noise.randint(-8, 8) for c in COLOURS[k]] for k in self.scan()])


class Cubotino(Mindcuber):
    holder, is_closed = 0, False

    def act(self, action, amount=1):
        if action in ("spin", "turn"):
            assert self.is_closed == (action == "turn")
            self.holder += int(amount) if action == "turn" else -int(amount)
            assert abs(self.holder) <= 1
        self.is_closed = action in ("close", "turn")
        if action not in ("open", "close"):
            super().act(action, amount)

    def scan(self):
        seen = self.top()[::-1]
        for way in ("t", "t", "t", "-t+", "tt"):
            for step in way:
                self.act(*{"t": ["tilt"], "-": ["spin", -1], "+": ["spin", 1]}[step])
            seen += self.top()[::-1]
        return seen


@pytest.mark.parametrize(
    ("kind", "size", "scans"),
    [
        (Motors, 3, False),
        (Mindcuber, 3, True),
        (Mindcuber, 2, True),
        (Mindcuber, 4, False),
        (Cubotino, 3, True),
    ],
)
def test_what_reaches_the_robot_solves_its_cube(root, kind, size, scans):
    robot, (hub, port) = kind(size), os.openpty()

    def serve():
        with open(hub, "r+b", buffering=0) as wire, suppress(OSError):
            wire.writelines(f"{robot.obey(line.decode().strip())}\n".encode() for line in wire)

    threading.Thread(target=serve, daemon=True).start()
    command = os.path.join(sysconfig.get_path("scripts"), "cubewright")
    example = [sys.executable, root / "examples/serial_robot.py", "--command", command]
    example += [] if scans else [str(robot.cube)]
    example += [] if kind is Motors else ["--robot", kind.__name__.lower()]
    subprocess.run([*example, "--port", os.ttyname(port)], timeout=120, check=True)
    os.close(port)
    assert robot.cube.is_solved()


def test_a_robot_gives_actions_and_reads_its_own_scan(root):
    solution = cw.solve("D", robot="mindcuber")
    assert solution.actions == (cw.Action("turn", -1, 1.0, "D'"),)
    assert (solution.cost, solution.optimal) == (1, True)
    assert cw.solve("R", robot=root / "examples/four-grippers.toml").cost > 0
    robot = Mindcuber()
    scan = cw.scan(rgb=json.loads(robot.obey("scan")), robot="mindcuber")
    assert robot.cube.apply(cw.solve(scan.state, robot="mindcuber", time="10ms")).is_solved()
