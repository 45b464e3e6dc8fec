"""Directions, numbered clockwise from north, and the letters that spell them."""

from typing import Final

from mypy_extensions import i64

from treadlight.puzzles.errors import RouteError

DIRECTION_NAMES: Final = ("north", "east", "south", "west")
MOVE_LETTERS: Final = b"NESW"
_DIRECTIONS: Final = bytes([max(0, MOVE_LETTERS.find(code)) for code in range(128)])


def offset(direction: i64, stride: i64) -> i64:
    """What one step adds to a cell's index."""
    # Arithmetic, because a route's turns would defeat the processor's branch prediction.
    distance = stride + (1 - stride) * (direction & 1)
    return distance * (((direction + 1) & 2) - 1)


def direction_of(letter: i64) -> i64:
    direction = i64(_DIRECTIONS[letter & 127])
    if letter != MOVE_LETTERS[direction]:
        raise RouteError(f"{chr(letter)!r} is not a move")
    return direction
