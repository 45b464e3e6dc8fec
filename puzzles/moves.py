"""Directions, numbered clockwise from north, and the letters that spell them."""

from typing import Final

from librt.strings import StringWriter
from mypy_extensions import i64

from treadlight.puzzles.errors import BackendError
from treadlight.puzzles.ints import IntList

LETTERS: Final = "NESW"


def offset(direction: i64, stride: i64) -> i64:
    """What one step adds to a cell's index."""
    distance: i64 = 1 if direction & 1 else stride
    return distance if (direction + 1) & 2 else -distance


def direction_of(letter: i64) -> i64:
    for direction in range(4):
        if ord(LETTERS[direction]) == letter:
            return direction
    raise BackendError(f"{chr(letter)!r} is not a move")


def spell(route: IntList) -> str:
    """The moves along a list of neighbouring cells."""
    moves = StringWriter()
    for index in range(1, route.size):
        change = route.items[index] - route.items[index - 1]
        if change > 0:
            moves.append(ord("E") if change == 1 else ord("S"))
        else:
            moves.append(ord("W") if change == -1 else ord("N"))
    return moves.getvalue()
