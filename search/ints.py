"""Unboxed integer storage for compiled loops, counted against the memory limit."""

from typing import Final, final

from librt.strings import StringWriter
from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.moves import MOVE_LETTERS

_FIRST_ROOM: Final = 32  # small enough for Python's own fast allocator
_ALWAYS_RETURNED: Final = 32 << 20  # glibc may keep a smaller block that is freed, so it stays counted


@final
class Lease:
    """For a table that comes and goes: claims its bytes, and gives them back when its holder is freed."""

    def __init__(self, size: i64, attempt: Attempt) -> None:
        self._size: Final = size
        self._attempt: Final = attempt
        attempt.claim(size)

    def __del__(self) -> None:
        self._attempt.claim(-self._size)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class IntList:
    """A growing list whose push and pop compile inline. Its growth counts against `attempt`'s memory."""

    def __init__(self, attempt: Attempt | None = None) -> None:
        if attempt is not None:
            attempt.claim(8 * _FIRST_ROOM)
        self.items = vec[i64]([0] * _FIRST_ROOM)
        self.size: i64 = 0
        self._attempt: Final = attempt

    def push(self, item: i64) -> None:
        size = self.size
        if size == len(self.items):
            self._grow()
        self.items[size] = item
        self.size = size + 1

    def room_for(self, more: i64) -> vec[i64]:
        """The items, with space beyond `size` for the caller to fill."""
        while self.size + more > len(self.items):
            self._grow()
        return self.items

    def pop(self) -> i64:
        self.size -= 1
        return self.items[self.size]

    def last(self) -> i64:
        return self.items[self.size - 1]

    def fill(self, size: i64, item: i64) -> None:
        """Become `size` copies of `item`."""
        self.size = 0
        items = self.room_for(size)
        for index in range(size):
            items[index] = item
        self.size = size

    def reverse(self) -> None:
        for index in range(self.size // 2):
            mirror = self.size - 1 - index
            self.items[index], self.items[mirror] = self.items[mirror], self.items[index]

    def _grow(self) -> None:
        attempt, room = self._attempt, len(self.items)
        if attempt is not None:
            attempt.claim(16 * room)
        larger = vec[i64]([0] * (2 * room))
        for index in range(self.size):
            larger[index] = self.items[index]
        self.items = larger
        if attempt is not None and 8 * room >= _ALWAYS_RETURNED:
            attempt.claim(-8 * room)


def spell(route: IntList) -> str:
    """The moves along a list of neighbouring cells."""
    moves = StringWriter()
    for index in range(1, route.size):
        change = route.items[index] - route.items[index - 1]
        moves.append(MOVE_LETTERS[i64(change == 1) + 2 * i64(change > 1) + 3 * i64(change == -1)])
    return moves.getvalue()
