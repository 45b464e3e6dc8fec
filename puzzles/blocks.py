"""A maze's blocks of ice, and how many steps each bears."""

from typing import Final, final

from mypy_extensions import i32, i64

from treadlight.puzzles.draft import ICE
from treadlight.puzzles.grid import IceMaze
from treadlight.puzzles.ints import IntList, filled

NO_BLOCK: Final = 0


@final
class Blocks:
    """Numbers each block from 1 when it is first asked about, so untouched ice costs nothing.

    `capacity` and `used` are indexed by that number. `used` is the caller's tally of steps.
    """

    def __init__(self, maze: IceMaze) -> None:
        self._cells: Final = maze.cells
        self._stride: Final = maze.stride
        self._block_of: Final = filled(len(maze.cells), NO_BLOCK)
        self._frontier: Final = IntList()
        self.capacity: Final = IntList()
        self.used: Final = IntList()
        self.capacity.push(0)
        self.used.push(0)

    def at(self, cell: i64) -> i64:
        """The block that a cell belongs to, or `NO_BLOCK`."""
        if self._cells[cell] != ICE:
            return NO_BLOCK
        block = i64(self._block_of[cell])
        return block if block != NO_BLOCK else self._label(cell)

    def step_on(self, cell: i64) -> bool:
        """Tally a step on a cell, unless its block would break."""
        block = self.at(cell)
        if block == NO_BLOCK:
            return True
        if self.used.items[block] >= self.capacity.items[block]:
            return False
        self.used.items[block] += 1
        return True

    def take_back(self, cell: i64) -> None:
        block = self.at(cell)
        if block != NO_BLOCK:
            self.used.items[block] -= 1

    def _label(self, first: i64) -> i64:
        block = self.capacity.size
        size: i64 = 0
        self._join(first, block)
        while self._frontier.size:
            cell = self._frontier.pop()
            size += 1
            self._join(cell - self._stride, block)
            self._join(cell + 1, block)
            self._join(cell + self._stride, block)
            self._join(cell - 1, block)
        self.capacity.push(size // 2)
        self.used.push(0)
        return block

    def _join(self, cell: i64, block: i64) -> None:
        if self._cells[cell] == ICE and self._block_of[cell] == NO_BLOCK:
            self._block_of[cell] = i32(block)
            self._frontier.push(cell)
