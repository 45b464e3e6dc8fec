"""Feeds the scanner from a file or a pipe, in constant memory."""

import codecs
import io
from collections.abc import Callable, Iterator

from treadlight.puzzles.errors import InputError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.scanner import Scanner

PIECE = 1 << 16

type Note = Callable[[str], None]


def read_file(path: str, note: Note) -> Iterator[list[Grid]]:
    try:
        with open(path, "rb") as stream:
            yield from read_stream(stream, path, note)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def decoded(stream: io.BufferedIOBase) -> Iterator[str]:
    piece = stream.read(4)
    decoder = codecs.getincrementaldecoder(_encoding_of(piece))(errors="replace")
    while piece:
        yield decoder.decode(piece)
        piece = stream.read1(PIECE)
    yield decoder.decode(b"", final=True)


def _encoding_of(start: bytes) -> str:
    if start.isascii() and 0 not in start:  # `json` would say so too, but to load it adds a fifth to a short run
        return "utf-8"
    import json

    return json.detect_encoding(start)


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
