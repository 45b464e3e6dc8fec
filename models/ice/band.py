"""A first model for a large maze: the arcs of several promising routes, which the solver may splice as it likes.

A band leaves routes out, so it proves no bound. But a route that meets the bound is optimal wherever it was found.
"""

import numpy as np

from treadlight.models.ice.blocks import PLAIN, Ice
from treadlight.models.ice.window import solve_on
from treadlight.models.network import Floats, Ints, Network
from treadlight.models.reduced import Modeller

_OTHER_ROUTES = 2


class Band:
    """`blame` grows with each route that breaks a block, and later routes keep off it if they can."""

    def __init__(self, ice: Ice, modeller: Modeller) -> None:
        self._ice = ice
        self._modeller = modeller
        self._arcs = np.empty((0, 3), np.intp)  # the cell at each end, and the length
        self.blame: Floats = 1 / ice.capacity.clip(1)
        self.blame[PLAIN] = 0

    def add_shortest_route(self, network: Network) -> Ints:
        """Gives its arcs. The tolls come to less than a step, so they only settle ties."""
        tolls = self.blame / (network.lengths.sum() + 1)
        route = network.cheapest_route(network.lengths * (1 + tolls[self._ice.block_of[network.cells]]))
        self._add(network, route)
        return route

    def raise_blame(self, blocks: Ints) -> None:
        self.blame[blocks] *= 2
        self.blame /= self.blame.max(initial=1)

    def add_other_routes(self, network: Network, route: Ints) -> None:
        """Each shares as few arcs as it can with those before it."""
        uses = np.zeros(len(network), np.intp)
        for _ in range(_OTHER_ROUTES):
            uses[route] += 1
            route = network.route_apart_from(uses, network.lengths)
            self._add(network, route)

    def solve(self, longest: int, may_give_up: bool) -> None:
        maze, attempt = self._ice.maze, self._modeller.attempt
        tails, heads, lengths = self._arcs.T
        network = Network(tails, heads, maze.start, maze.goal, lengths)
        distances = network.distances(lengths, attempt)
        solve_on(network, distances, self._ice, self._modeller, min(longest, attempt.value - 2), None, may_give_up)

    def _add(self, network: Network, route: Ints) -> None:
        self._modeller.attempt.poll()
        cells = np.insert(network.cells[route], 0, int(self._ice.maze.start))
        arcs = np.vstack([self._arcs, np.column_stack([cells[:-1], cells[1:], network.lengths[route]])])
        self._arcs = arcs[np.unique(arcs[:, 0] * len(self._ice.is_ice) + arcs[:, 1], return_index=True)[1]]
