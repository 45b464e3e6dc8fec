"""Who meets a rose where. Places are the north-facing walker's, and a mask has a bit for each walker."""

import numpy as np

from treadlight.models.network import Ints, Mask
from treadlight.puzzles.draft import ROSE
from treadlight.puzzles.grid import Grid

OUTSIDE = 0  # the node where a garden's routes end; no cell has this number
WALKERS = 4
TRAMPLES: Ints = np.arange(16)[:, None] >> np.arange(WALKERS) & 1  # by mask and walker


def as_square(by_cell: Ints | Mask, garden: Grid) -> Ints | Mask:
    """A view by row and column of an array that is indexed by cell."""
    return by_cell.reshape(-1, garden.stride)[1:-1, :-1]


def walker_masks(garden: Grid) -> Ints:
    masks = np.zeros(len(garden.cells), np.intp)
    is_rose = as_square(np.frombuffer(garden.cells, np.uint8) == ROSE, garden)
    as_square(masks, garden)[:] = sum(np.rot90(is_rose, walker) << walker for walker in range(WALKERS))
    return masks


def loads_on(cells: Ints, masks: Ints) -> Ints:
    """Each walker's roses on some cells."""
    loads: Ints = TRAMPLES[masks[cells]].sum(axis=0)
    return loads
