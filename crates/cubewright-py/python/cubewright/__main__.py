"""The `cubewright` command."""

import sys

from ._native import command


def main() -> int:
    """Runs the command with this process's arguments, and returns its exit status."""
    return command(["cubewright", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
