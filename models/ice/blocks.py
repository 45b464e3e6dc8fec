"""The blocks of ice and what each bears, worked out here so that the search and the replay can be wrong alone."""

from functools import cached_property

import numpy as np
from scipy import ndimage

from treadlight.models.cells import regions
from treadlight.models.network import Ints, Mask
from treadlight.puzzles.draft import ICE, MOUNTAIN, OFF_GRID
from treadlight.puzzles.grid import IceMaze

PLAIN = 0  # the block of every cell that is not ice; it bears any number of steps
_UNBOUNDED = 1 << 40


class Ice:
    """`size`, `last_cell` and `capacity` are indexed by block, and the other arrays by cell."""

    def __init__(self, maze: IceMaze) -> None:
        self.maze = maze
        letters = np.frombuffer(maze.cells, np.uint8)
        self.is_ice: Mask = letters == ICE
        self.block_of = regions(self.is_ice, maze.stride)
        self.size = np.bincount(self.block_of)
        self.last_cell = np.zeros(len(self.size), np.intp)
        self.last_cell[self.block_of] = np.arange(len(letters))
        self.capacity = self.size // 2
        self.capacity[PLAIN] = _UNBOUNDED
        # A lone cell of ice is as good as a mountain.
        self.bears_a_step: Mask = (letters != MOUNTAIN) & (letters != OFF_GRID) & (self.capacity[self.block_of] > 0)
        self.is_plain: Mask = self.bears_a_step & ~self.is_ice

    def breaks(self, cells: Ints, lengths: Ints) -> Mask:
        """Which blocks break, if so many steps are taken on the block of each of these cells."""
        return np.bincount(self.block_of[cells], lengths, len(self.capacity)) > self.capacity

    @cached_property
    def extents(self) -> list[tuple[slice, slice]]:
        """The rows and columns that each block spans."""
        return [np.s_[:, :], *ndimage.find_objects(self.block_of.reshape(-1, self.maze.stride))]
