"""Reading and writing files, as the command does."""

from __future__ import annotations

import codecs
import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO, TypeAlias

from ._errors import Error, NotationError, at
from ._native import Listing

StrPath: TypeAlias = str | os.PathLike[str]


def _open(path: StrPath) -> TextIO:
    """Opens UTF-8, or UTF-16 with a byte-order mark. Bad bytes become lone surrogates."""
    file = open(path, "rb")  # noqa: SIM115
    start = file.peek(4096)
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return io.TextIOWrapper(file, "utf-16", "replace")
    if 0 in start:
        file.close()
        raise NotationError(f"{path} has zero bytes, so it is not text: save it as UTF-8")
    return io.TextIOWrapper(file, "utf-8-sig", "surrogateescape")


def read_text(path: StrPath) -> str:
    """The whole text of a file."""
    with _open(path) as file:
        text = file.read()
    try:
        text.encode()
    except UnicodeEncodeError as error:
        line = text.count("\n", 0, error.start) + 1
        raise NotationError(f"line {line} of {path} is not UTF-8: save it as UTF-8") from None
    return text


def listed(path: StrPath) -> Iterator[tuple[int, str | Error]]:
    """The line of each cube of a file, with its text or the reason why it has none."""
    listing = Listing()
    with _open(path) as file:
        for line in file:
            yield from listing.push(line)
    yield from listing.push(None)


def read_cubes(path: StrPath) -> Iterator[str]:
    """The text of each cube of a file, as `cubewright solve --input` finds them.

    It passes over comments, titles and headers, and knows lists, tables, exports and nets.
    """
    for line, text in listed(path):
        if isinstance(text, Error):
            raise at(f"line {line}", text)
        yield text


def write(path: StrPath, data: bytes) -> None:
    """Writes a file, which appears only when it is complete."""
    final = Path(os.path.realpath(path))
    spare = final.with_name(f".{final.name}.{os.urandom(6).hex()}")
    try:
        with spare.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        spare.replace(final)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        spare.unlink(missing_ok=True)


def extension(path: StrPath) -> str:
    """The end of a file's name, in lower case and without its dot."""
    return Path(path).suffix[1:].lower()
