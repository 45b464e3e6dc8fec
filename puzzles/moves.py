"""Directions, numbered clockwise from north, and the letters that spell them."""

from typing import Final

from librt.strings import StringWriter
from mypy_extensions import i64

from treadlight.puzzles.errors import RouteError
from treadlight.puzzles.ints import IntList

DIRECTION_NAMES: Final = ("north", "east", "south", "west")
_CODES: Final = b"NESW"
_DIRECTIONS: Final = bytes([max(0, _CODES.find(code)) for code in range(128)])


def offset(direction: i64, stride: i64) -> i64:
    """What one step adds to a cell's index."""
    # Arithmetic, because a route's turns would defeat the processor's branch prediction.
    distance = stride + (1 - stride) * (direction & 1)
    return distance * (((direction + 1) & 2) - 1)


def direction_of(letter: i64) -> i64:
    direction = i64(_DIRECTIONS[letter & 127])
    if letter != _CODES[direction]:
        raise RouteError(f"{chr(letter)!r} is not a move")
    return direction


def spell(route: IntList) -> str:
    """The moves along a list of neighbouring cells."""
    moves = StringWriter()
    for index in range(1, route.size):
        change = route.items[index] - route.items[index - 1]
        moves.append(_CODES[i64(change == 1) + 2 * i64(change > 1) + 3 * i64(change == -1)])
    return moves.getvalue()
