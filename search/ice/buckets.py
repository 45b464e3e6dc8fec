"""A bucket queue: a priority queue for small whole keys. Among equal keys, the newest item comes first."""

from typing import Final, final

from mypy_extensions import i64

from treadlight.puzzles.attempt import Attempt
from treadlight.search.ints import IntList

_END: Final = -1


@final
class BucketQueue:
    def __init__(self, attempt: Attempt) -> None:
        self._heads: Final = IntList(attempt)  # by key: its first node
        self._nodes: Final = IntList(attempt)  # pairs: an item, and the next node
        self._free: i64 = _END
        self._lowest: i64 = 0
        self.size: i64 = 0

    def clear(self) -> None:
        self._heads.size = self._nodes.size = self._lowest = self.size = 0
        self._free = _END

    def push(self, key: i64, item: i64) -> None:
        while key >= self._heads.size:
            self._heads.push(_END)
        node = self._free
        if node == _END:
            node = self._nodes.size
            self._nodes.room_for(2)[node + 1] = _END
            self._nodes.size = node + 2
        nodes = self._nodes.items
        self._free = nodes[node + 1]
        nodes[node] = item
        nodes[node + 1] = self._heads.items[key]
        self._heads.items[key] = node
        self._lowest = min(self._lowest, key)
        self.size += 1

    def lowest_key(self) -> i64:
        while self._heads.items[self._lowest] == _END:
            self._lowest += 1
        return self._lowest

    def pop(self) -> i64:
        key = self.lowest_key()
        node = self._heads.items[key]
        nodes = self._nodes.items
        self._heads.items[key] = nodes[node + 1]
        nodes[node + 1] = self._free
        self._free = node
        self.size -= 1
        return nodes[node]
