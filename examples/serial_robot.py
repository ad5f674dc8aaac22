#!/usr/bin/env python3
"""Solves a cube for a robot, and sends what it must do down a serial line.

    serial_robot.py --robot mindcuber "R U2 F' L D"          a dry run, which prints the commands
    serial_robot.py --robot mindcuber --port /dev/ttyACM0    the hub scans its cube, and solves it

A command is one line, and the hub echoes it once it is done. An action is its name, its amount
and, if it grips several, its layers: `turn -1` or `turn -1 2`. To `scan`, the hub answers instead
with one line of JSON: a list of [r, g, b], in the order in which it read them.

Without --robot, each face has a motor, and a command is such as `R1 L-1`: faces to turn at once,
each with its quarter turns clockwise.

--port needs pyserial. It has been tried on a simulated hub, and on no real one.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

Ask = Callable[[str], str]
"""Sends a line to the hub, and gives its answer."""


def run(program: str, arguments: list[str], given: str = "") -> str:
    """What the cubewright command prints."""
    call = [program, *arguments]
    done = subprocess.run(call, input=given, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.returncode)  # it has said why
    return done.stdout.strip()


def commands(program: str, cube: str, options: list[str]) -> list[str]:
    """One command for each action, or each step, of the cheapest solution."""
    found = json.loads(run(program, ["solve", "--json", *options, "--", cube]))
    if "actions" in found:
        keys = ("action", "amount", "layers")
        return [" ".join(str(own[key]) for key in keys if key in own) for own in found["actions"]]
    return [" ".join(f"{t['face']}{t['quarters']}" for t in own["turns"]) for own in found["steps"]]


def drive(arguments: argparse.Namespace, ask: Ask) -> None:
    """Scans the cube unless one is given, and has the hub solve it."""
    program, cube, robot = arguments.command, arguments.cube, arguments.robot
    options = ["--robot", robot] if robot else ["--costs", str(arguments.costs)]
    if arguments.depth:
        options += ["--depth", str(arguments.depth)]
    if cube is None:
        cube = run(program, ["scan", "--robot", robot, "--rgb", "-"], ask("scan"))
    for line in commands(program, cube, options):
        if (answer := ask(line)) != line:
            sys.exit(f"the robot answered {answer!r} to {line!r}")
        print(line)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("cube", nargs="?", help="a scramble, or a state, as the robot holds it")
    parser.add_argument("--robot", help="mindcuber, cubotino, grippers, or a robot's file")
    parser.add_argument("--depth", type=int, help="how many layers it can grip")
    parser.add_argument("--port", help="a serial port, or a pyserial URL")
    parser.add_argument("--baud", type=int, default=115200)
    parser.add_argument("--costs", type=Path, default=Path(__file__).with_name("robot-costs.toml"))
    parser.add_argument("--command", default="cubewright", help="the cubewright program")
    arguments = parser.parse_args()
    if arguments.cube is None and not (arguments.robot and arguments.port):
        parser.error("give a cube, or a --robot and a --port to scan one")
    if not arguments.port:
        drive(arguments, lambda line: line)
        return

    import serial  # type: ignore[import-untyped, unused-ignore]

    with serial.serial_for_url(arguments.port, arguments.baud) as hub:

        def ask(line: str) -> str:
            hub.timeout = seconds = 300 if line == "scan" else 10
            hub.write(f"{line}\n".encode())
            answer: str = hub.readline().decode(errors="replace")
            if not answer.endswith("\n"):
                sys.exit(f"the robot did not answer {line!r} within {seconds} s")
            return answer.strip()

        drive(arguments, ask)


if __name__ == "__main__":
    main()
