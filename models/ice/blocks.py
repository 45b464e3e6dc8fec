"""The blocks of ice and what each bears, worked out here so that the search and the replay can be wrong alone."""

import numpy as np

from treadlight.models.cells import kinds, regions, steps_between
from treadlight.models.network import Ints, Mask, Network, route_network
from treadlight.puzzles.draft import ICE, MOUNTAIN, OFF_GRID
from treadlight.puzzles.grid import IceMaze

PLAIN = 0  # the block of every cell that is not ice; it bears any number of steps
_UNBOUNDED = 1 << 40


class Ice:
    """`block_of` is indexed by cell; `size`, `capacity` and `first_cell` by block."""

    def __init__(self, maze: IceMaze) -> None:
        self.maze = maze
        letters = kinds(maze)
        self.is_open: Mask = (letters != MOUNTAIN) & (letters != OFF_GRID)
        self.is_ice: Mask = letters == ICE
        labels = (regions(self.is_ice, maze.stride) + 1) * self.is_ice
        sizes = np.bincount(labels)
        self.size = sizes[sizes > 0]
        self.block_of: Ints = ((sizes > 0).cumsum() - 1)[labels]
        self.capacity = self.size // 2
        self.capacity[PLAIN] = _UNBOUNDED
        self.first_cell = np.full(len(self.size), len(letters))
        np.minimum.at(self.first_cell, self.block_of, np.arange(len(letters)))

    def bears_a_step(self) -> Mask:
        """The cells that a route can enter: a lone cell of ice is as good as a mountain."""
        return self.is_open & (self.capacity[self.block_of] > 0)

    def network(self, cells: Mask) -> Network:
        return route_network(*steps_between(cells, cells, self.maze.stride), self.maze.start, self.maze.goal)
