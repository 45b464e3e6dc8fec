"""Counts the tables that come and go, such as graphs and estimates, against the memory limit."""

from typing import Final, final

from mypy_extensions import i64

from treadlight.puzzles.attempt import Attempt


@final
class Lease:
    """Claims bytes, and gives them back when it is freed."""

    def __init__(self, size: i64, attempt: Attempt) -> None:
        self._size: Final = size
        self._attempt: Final = attempt
        attempt.claim(size)

    def __del__(self) -> None:
        self._attempt.claim(-self._size)
