#!/usr/bin/env python3
"""Solves a cube at a robot's costs, and sends the steps down a serial line.

    serial_robot.py "R U2 F' L D"                        a dry run, which prints the commands
    serial_robot.py "R U2 F' L D" --port /dev/ttyACM0    needs pyserial; loop:// tries it out

A command is a line such as `R1 L-1`: each face with its quarter turns clockwise. The robot turns
those faces at once, and echoes the line when they have stopped.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path


def commands(program: str, cube: str, costs: Path) -> list[str]:
    """One command for each step of the cheapest solution."""
    call = [program, "solve", "--json", "--costs", str(costs), "--", cube]
    done = subprocess.run(call, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.returncode)  # it has said why
    steps = json.loads(done.stdout)["steps"]
    return [" ".join(f"{t['face']}{t['quarters']}" for t in step["turns"]) for step in steps]


def drive(port: str, baud: int, lines: list[str]) -> None:
    """Sends each command, and waits until the robot has done it."""
    import serial  # type: ignore[import-untyped, unused-ignore]

    with serial.serial_for_url(port, baud, timeout=5) as robot:
        for line in lines:
            robot.write(f"{line}\n".encode())
            answer = robot.readline().decode(errors="replace").strip()
            if answer != line:
                sys.exit(f"the robot answered {answer!r} to {line!r}")
            print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cube", help="a scramble, or a state of 54 stickers")
    parser.add_argument("--port", help="a serial port, or a pyserial URL")
    parser.add_argument("--baud", type=int, default=115200)
    parser.add_argument("--costs", type=Path, default=Path(__file__).with_name("robot-costs.toml"))
    parser.add_argument("--command", default="cubewright", help="the cubewright program")
    arguments = parser.parse_args()
    lines = commands(arguments.command, arguments.cube, arguments.costs)
    if arguments.port:
        drive(arguments.port, arguments.baud, lines)
    else:
        print("\n".join(lines))


if __name__ == "__main__":
    main()
