"""Feeds the scanner from a file or a pipe, in constant memory."""

import codecs
import io
import json
from collections.abc import Callable, Iterator

from treadlight.puzzles.errors import InputError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.scanner import Scanner

PIECE = 1 << 16

Note = Callable[[str], None]


def read_file(path: str, note: Note) -> Iterator[list[Grid]]:
    try:
        with open(path, "rb") as stream:
            yield from read_stream(stream, path, note)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def decoded(stream: io.BufferedIOBase) -> Iterator[str]:
    piece = stream.read(4)
    decoder = codecs.getincrementaldecoder(json.detect_encoding(piece))(errors="replace")
    while piece:
        yield decoder.decode(piece)
        piece = stream.read1(PIECE)
    yield decoder.decode(b"", final=True)


def read_stream(stream: io.BufferedIOBase, name: str, note: Note) -> Iterator[list[Grid]]:
    """Yield the grids that each piece completes. Those before a fault still come out."""
    scanner = Scanner()
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        for piece in decoded(stream):
            scanner.feed(line_ends.decode(piece))
            grids, scanner.grids = scanner.grids, []
            yield grids
            if scanner.ignored_from or (scanner.ended and stream.isatty()):  # someone who types need not close it
                break
        else:
            scanner.close()
    except InputError as error:
        yield scanner.grids
        raise InputError(f"{name}:{scanner.line}: {error}") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None
    yield scanner.grids
    if scanner.ignored_from:
        note(f"{name}:{scanner.ignored_from}: ignored from here on, because it follows the end marker")
