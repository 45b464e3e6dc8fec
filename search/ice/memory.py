"""ng-memory: the blocks whose counts a label keeps in each cell. Stepping to any other cell forgets the count.

At first a cell remembers only its own block, and only if that is small. A route that breaks a block
by forgetting it widens the block's neighbourhood: to all the cells within a radius of the block,
which doubles each time. So each is widened O(log cells) times at most.

Where a pattern repeats, the next route just breaks the next block, and there would be one search for every
block in the maze. So once a few searches have been lost in that way, all the small blocks are widened together.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.blocks import NO_BLOCK, Blocks
from treadlight.puzzles.grid import IceMaze
from treadlight.puzzles.moves import offset
from treadlight.puzzles.vectors import filled
from treadlight.search.ice.distances import FAR
from treadlight.search.ice.tuning import Tuning
from treadlight.search.ints import IntList

END: Final = 0  # its block is `NO_BLOCK`
_UNASKED: Final = -1
_FIRST_RADIUS: Final = 3  # less costs searches; more makes cells remember neighbouring blocks in vain


@final
class NgMemory:
    """A linked list of blocks for each cell, highest first: from `first(cell)`, by `after(entry)`, to `END`."""

    def __init__(self, maze: IceMaze, blocks: Blocks, distances: vec[i32], tuning: Tuning, attempt: Attempt) -> None:
        self._stride: Final = maze.stride
        self._blocks: Final = blocks
        self._distances: Final = distances
        self._tuning: Final = tuning
        self._attempt: Final = attempt
        self._first: Final = filled(len(maze.cells), _UNASKED)
        self._entries: Final = IntList(attempt)  # pairs: a block, and the next entry
        self._entries.fill(2, END)
        self._radius: Final = filled(blocks.count + 1, 0)  # by block
        self._common_radius: i32 = 0  # every small block has at least this
        self._work_lost: i64 = 0  # in searches whose route broke a block that had no more
        self._stamp: i32 = 1
        self._stamps: Final = filled(len(maze.cells), 0)
        self._queue: Final = IntList(attempt)

    def first(self, cell: i64) -> i64:
        if self._first[cell] == _UNASKED:
            block = self._blocks.at(cell)
            self._first[cell] = i32(self._new_entry(block, END) if self._is_small(block) else i64(END))
        return i64(self._first[cell])

    def block(self, entry: i64) -> i64:
        return self._entries.items[entry]

    def after(self, entry: i64) -> i64:
        return self._entries.items[entry + 1]

    def remember_breaks(self, route: IntList, search_work: i64) -> bool:
        """Whether the route breaks a block. Each one that it breaks is remembered more widely."""
        blocks = self._blocks
        broken = is_common = False
        for index in range(route.size):
            block = blocks.at(route.items[index])
            blocks.used[block] += 1
            if blocks.used[block] - 1 == blocks.capacity[block]:
                is_common |= self._is_small(block) and self._radius[block] == self._common_radius
                self._widen(route.items[index])
                broken = True
        for index in range(route.size):
            blocks.used[blocks.at(route.items[index])] = 0
        if is_common:
            self._work_lost += min(search_work, len(self._first))  # so that one long search is no pattern
            if self._work_lost >= self._tuning.patience * len(self._first):
                self._widen_small_blocks()
        return broken

    def _is_small(self, block: i64) -> bool:
        return i64(self._blocks.capacity[block]) <= self._tuning.small_capacity

    def _widen_small_blocks(self) -> None:
        for cell in range(len(self._first)):
            block = self._blocks.at(cell) if self._distances[cell] != FAR else i64(NO_BLOCK)
            if self._is_small(block) and self._radius[block] == self._common_radius:
                self._widen(cell)
        self._common_radius = max(_FIRST_RADIUS, 2 * self._common_radius)
        self._work_lost = 0

    def _widen(self, cell: i64) -> None:
        """Double the radius of this cell's block, and have every cell within that radius remember the block."""
        block, queue = self._blocks.at(cell), self._queue
        assert i64(self._radius[block]) < 2 * len(self._first), "a block that every cell remembers cannot be broken"
        self._radius[block] = max(_FIRST_RADIUS, 2 * self._radius[block])
        self._enqueue(cell)
        ring: i64 = 0
        while ring < queue.size:
            ring = self._add_ring(ring, block)
        ring = 0
        for _ in range(self._radius[block]):
            ring = self._add_ring(ring, NO_BLOCK)
        while queue.size:
            self._remember(queue.pop(), block)
        self._stamp += 1

    def _add_ring(self, start: i64, only_block: i64) -> i64:
        """Enqueue the neighbours of the cells from `start` on, and return where they begin."""
        end = self._queue.size
        for index in range(start, end):
            self._attempt.spend(1)
            for direction in range(4):
                neighbour = self._queue.items[index] + offset(direction, self._stride)
                if only_block == NO_BLOCK or self._blocks.at(neighbour) == only_block:
                    self._enqueue(neighbour)
        return end

    def _enqueue(self, cell: i64) -> None:
        if self._stamps[cell] != self._stamp and self._distances[cell] != FAR:
            self._stamps[cell] = self._stamp
            self._queue.push(cell)

    def _remember(self, cell: i64, block: i64) -> None:
        previous: i64 = END
        entry = self.first(cell)
        while self.block(entry) > block:
            self._attempt.spend(1)
            previous, entry = entry, self.after(entry)
        if self.block(entry) != block:
            added = self._new_entry(block, entry)
            if previous == END:
                self._first[cell] = i32(added)
            else:
                self._entries.items[previous + 1] = added

    def _new_entry(self, block: i64, after: i64) -> i64:
        self._entries.push(block)
        self._entries.push(after)
        return self._entries.size - 2
