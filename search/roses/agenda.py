"""The order in which labels are tried. It decides the search's speed, never its answer.

Depth-first finds a route soonest where there are many. Widest margin first seldom expands a label
that a later one beats, so it exhausts a budget soonest.
"""

from typing import Final, final

from mypy_extensions import i64

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.ints import IntList

_LABEL_BITS: Final = 32
_SORTED_SIBLINGS: Final = 4


@final
class Agenda:
    """A stack, or a binary heap, of `margin << _LABEL_BITS | label`."""

    def __init__(self, depth_first: bool, attempt: Attempt) -> None:
        self._entries: Final = IntList(attempt)
        self._depth_first: Final = depth_first
        self._first_sibling: i64 = 0

    def clear(self) -> None:
        self._entries.size = 0
        self._first_sibling = 0

    def is_empty(self) -> bool:
        return self._entries.size == 0

    def add(self, label: i64, margin: i64) -> None:
        entry = margin << _LABEL_BITS | label
        at = self._entries.size
        self._entries.push(entry)
        entries = self._entries.items
        if self._depth_first:  # among one label's children, the widest margin goes on top
            lowest = max(self._first_sibling, at - _SORTED_SIBLINGS)
            while at > lowest and entries[at - 1] > entry:
                entries[at] = entries[at - 1]
                at -= 1
        else:
            while at and entries[(at - 1) >> 1] < entry:
                entries[at] = entries[(at - 1) >> 1]
                at = (at - 1) >> 1
        entries[at] = entry

    def take(self) -> i64:
        entry = self._entries.pop()
        self._first_sibling = self._entries.size
        if not self._depth_first and self._entries.size:
            entry = self._replace_top(entry)
        return entry & (1 << _LABEL_BITS) - 1

    def _replace_top(self, entry: i64) -> i64:
        entries = self._entries.items
        size = self._entries.size
        top = entries[0]
        at: i64 = 0
        while 2 * at + 1 < size:
            child = 2 * at + 1
            child += i64(child + 1 < size and entries[child + 1] > entries[child])
            if entries[child] < entry:
                break
            entries[at] = entries[child]
            at = child
        entries[at] = entry
        return top
