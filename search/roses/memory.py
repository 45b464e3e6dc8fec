"""Counts the tables that come and go, graphs and estimates, against the memory limit.

The allocator may keep what one frees for the next, and not give it to a growing list. So what is
claimed is the most that was ever in use at once.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from treadlight.puzzles.attempt import Attempt


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Reserve:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt: Final = attempt
        self.free: i64 = 0  # bytes claimed, and not in use

    def make_room(self, size: i64) -> None:
        """This is all that a table needs if it is freed before the next lease."""
        self.attempt.claim(max(0, size - self.free))
        self.free = max(self.free, size)


@final
@mypyc_attr(acyclic=True)
class Lease:
    """Takes bytes from a reserve, and gives them back when the object that holds it is freed."""

    def __init__(self, size: i64, reserve: Reserve) -> None:
        self._size: Final = size
        self._reserve: Final = reserve
        reserve.make_room(size)
        reserve.free -= size

    def __del__(self) -> None:
        self._reserve.free += self._size
