"""The garden's network, reduced by symmetry and by contracting the clearings."""

import numpy as np

from treadlight.models.cells import moves_along, regions, steps_between
from treadlight.models.network import Ints, Mask, Network
from treadlight.models.roses.walkers import OUTSIDE, as_square, walker_masks
from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.grid import Grid


class ContractedGarden:
    """`network` leads from the plinth to `OUTSIDE`, and `masks` says who meets a rose at each node."""

    def __init__(self, garden: Grid, attempt: Attempt) -> None:
        self.grid = garden
        self.masks = walker_masks(garden)
        size = len(self.masks)

        # Turning a route only permutes the walkers, so some optimal route first meets the north edge.
        self._inner = inner = np.zeros(size, np.bool_)
        as_square(inner, garden)[:-1, 1:-1] = True
        inner[garden.start] = True

        # A clearing, where no walker meets a rose, is free to cross, so one of its cells can stand for it.
        labels = regions(inner & (self.masks == 0), garden.stride)
        member = np.empty(size, np.intp)
        member[labels] = np.arange(size)
        self._node_of = np.where(labels, member[labels], np.arange(size))

        attempt.spend(size)
        tails, heads = (self._node_of[cells] for cells in self._steps(inner))
        source = int(self._node_of[garden.start])
        arcs = (tails * size + heads)[(tails != heads) & (heads != source)]
        distinct, _ = np.unique(arcs, return_counts=True)  # without counts it hashes, which takes many times as long
        attempt.spend(size)
        self.network = Network(distinct // size, distinct % size, source, OUTSIDE)

    def _steps(self, cells: Mask) -> tuple[Ints, Ints]:
        """The steps among some cells, except that from the north edge the one step is out."""
        stride = self.grid.stride
        exits = cells[: 2 * stride].nonzero()[0]
        origins = cells.copy()
        origins[exits] = False
        tails, heads = steps_between(origins, cells, stride)
        return np.concatenate([exits, tails]), np.concatenate([np.full_like(exits, OUTSIDE), heads])

    def moves(self, nodes: Ints) -> str:
        """Spell a route through some of these nodes, crossing each clearing by a shortest way."""
        is_on_route = np.zeros(len(self.masks), np.bool_)
        is_on_route[nodes] = is_on_route[self.network.source] = True
        corridor = Network(*self._steps(is_on_route[self._node_of] & self._inner), self.grid.start, OUTSIDE)
        cells = corridor.tails[corridor.cheapest_route(corridor.lengths)]
        return moves_along(cells, self.grid.stride) + "N"
