"""A maze's blocks of ice, and how many steps each bears."""

from typing import Final, final

from mypy_extensions import i32, i64, mypyc_attr

from treadlight.puzzles.draft import ICE
from treadlight.puzzles.grid import IceMaze
from treadlight.puzzles.moves import offset
from treadlight.puzzles.vectors import filled

NO_BLOCK: Final = 0
_UNBREAKABLE: Final = (1 << 31) - 1


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Blocks:
    """Numbers each block from 1 when it is first asked about, so untouched ice costs nothing.

    `capacity` and `used` are indexed by that number. `used` is the caller's tally of steps.
    """

    def __init__(self, maze: IceMaze, melt_rule: dict[int, int] | None = None) -> None:
        self._melt_rule: Final = melt_rule  # a modeller's capacity for each size of block
        self._cells: Final = maze.cells
        self._stride: Final = maze.stride
        self._block_of: Final = filled(len(maze.cells), NO_BLOCK)
        self.count: i64 = 0  # numbered so far
        self.capacity: Final = filled(len(maze.cells) // 2, 0)  # a chequerboard has the most blocks
        self.capacity[NO_BLOCK] = _UNBREAKABLE
        self.used: Final = filled(len(maze.cells) // 2, 0)

    def at(self, cell: i64) -> i64:
        """The block that a cell belongs to, or `NO_BLOCK`."""
        block = i64(self._block_of[cell])
        # One test that is seldom true, since the processor could not foresee which cells are ice.
        if i64(self._cells[cell] == ICE) > block:
            return self._label(cell)
        return block

    def step_on(self, cell: i64) -> bool:
        """Tally a step on a cell, unless its block would break."""
        block = self.at(cell)
        used = self.used[block]
        if used >= self.capacity[block]:
            return False
        self.used[block] = used + 1
        return True

    def take_back(self, cell: i64) -> None:
        self.used[i64(self._block_of[cell])] -= 1

    def clear_tally(self) -> None:
        for block in range(self.count + 1):
            self.used[block] = 0

    def _label(self, first: i64) -> i64:
        """Flood the block. The stack of cells to visit is threaded through `block_of`, and ends at -1."""
        cells, stride = self._cells, self._stride
        block_of = self._block_of
        block = i32(self.count + 1)
        size: i64 = 0
        top = first
        block_of[first] = -1
        while top >= 0:
            cell = top
            top = i64(block_of[cell])
            block_of[cell] = block
            size += 1
            for direction in range(4):
                # No branch here: on random ice the processor would mispredict half of them.
                neighbour = cell + offset(direction, stride)
                joins = (i64(cells[neighbour]) ^ ICE | i64(block_of[neighbour])) == 0
                block_of[neighbour * i64(joins)] = i32(top)  # or else cell 0, which is off the grid
                top = neighbour if joins else top
        block_of[0] = NO_BLOCK
        self.capacity[i64(block)] = i32(size // 2 if self._melt_rule is None else i64(self._melt_rule[size]))
        self.count += 1
        return i64(block)
