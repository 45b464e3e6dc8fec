"""The cells that the decomposition works on. If the maze has a route, they hold a shortest one.

They are those with a distance, less dead ends and needless corners. Open ground thus wears away to a few lines.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.blocks import NO_BLOCK, Blocks
from treadlight.puzzles.grid import IceMaze
from treadlight.puzzles.moves import offset
from treadlight.search.ice.distances import FAR
from treadlight.search.ints import IntList


@final
class Skeleton:
    def __init__(self, maze: IceMaze, blocks: Blocks, to_goal: vec[i32], attempt: Attempt) -> None:
        self.maze: Final = maze
        self.blocks: Final = blocks
        self._held: Final = vec[u8](bytes(len(maze.cells)))
        self.cells: Final = IntList(attempt)
        self.cells_on: Final = IntList(attempt)  # by block
        self.cells_on.fill(blocks.count + 1, 0)
        for cell in range(len(to_goal)):
            attempt.spend(1)
            if to_goal[cell] != FAR:
                self._set(cell, 1)
                self.cells.push(cell)
        self._wear_away(attempt)
        for cell in range(len(to_goal)):
            attempt.spend(1)
            # Regions join only along edges, so a counted block in two pieces would never be added up.
            if not self.holds(cell) and self.is_counted(cell):
                self._set(cell, 1)
            if self.holds(cell):
                self.cells.push(cell)

    def holds(self, cell: i64) -> bool:
        return self._held[cell] == 1

    def is_counted(self, cell: i64) -> bool:
        """Whether the cell's block could break: the skeleton holds more of its cells than it bears steps."""
        block = self.blocks.at(cell)
        return block < self.cells_on.size and self.cells_on.items[block] > i64(self.blocks.capacity[block])

    def _set(self, cell: i64, is_held: i64) -> None:
        self._held[cell] = u8(is_held)
        self.cells_on.items[self.blocks.at(cell)] += 2 * is_held - 1

    def _wear_away(self, attempt: Attempt) -> None:
        """Uses up `cells`, as the stack of those to look at."""
        while self.cells.size:
            attempt.spend(1)
            cell = self.cells.pop()
            if self.holds(cell) and cell not in (self.maze.start, self.maze.goal) and self._is_needless(cell):
                self._set(cell, 0)
                for direction in range(4):
                    self.cells.push(cell + offset(direction, self.maze.stride))

    def _is_needless(self, cell: i64) -> bool:
        """A dead end; or a corner, if a route can take the opposite corner of its square and use no more ice."""
        ways: i64 = 0
        opposite = cell
        for direction in range(4):
            if self.holds(cell + offset(direction, self.maze.stride)):
                ways += 1
                opposite += offset(direction, self.maze.stride)
        if ways == 2 and opposite != cell and self.holds(opposite):
            return self.blocks.at(opposite) in (NO_BLOCK, self.blocks.at(cell))
        return ways < 2
