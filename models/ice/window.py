"""A part of a maze's network, and the model on it."""

from collections.abc import Callable

import numpy as np

from treadlight.models.ice.blocks import Ice
from treadlight.models.ice.crossings import walk
from treadlight.models.network import Distances, Network
from treadlight.models.reduced import Modeller, ReducedModel
from treadlight.puzzles.attempt import NO_ROUTE


class Window:
    """A network that holds an optimal route, unless the optimum is `left_out` or more. Making one proves a bound."""

    def __init__(
        self, ice: Ice, network: Network, modeller: Modeller, left_out: int = NO_ROUTE, known: Distances | None = None
    ) -> None:
        self.ice = ice
        self.network = network
        self.modeller = modeller
        self.left_out = left_out
        modeller.attempt.poll()
        self._distances = known or network.distances(network.lengths, modeller.attempt)
        modeller.attempt.prove(self._capped(self._distances.ahead[network.source_rank]))

    def within(self, limit: int) -> Window:
        """The arcs on a route of at most `limit` steps. Each keeps its shortest route, so no distance changes."""
        through, behind, ahead = self._distances
        kept = through <= limit
        network = self.network.only(kept)
        left_out = int(through.min(where=~kept, initial=self.left_out))
        ranks = self.network.nodes.searchsorted(network.nodes)
        known = Distances(through[kept], behind[ranks], ahead[ranks])
        return Window(self.ice, network, self.modeller, left_out, known)

    def solve(self, may_give_up: bool = False) -> None:
        longest = self._capped(NO_ROUTE) - 2  # all routes share one parity
        solve_on(self.network, self._distances, self.ice, self.modeller, longest, self._capped, may_give_up)

    def _capped(self, bound: float) -> int:
        """A bound for this network holds for the maze as far as the routes that it leaves out, or the best so far."""
        return int(min(bound, self.left_out, int(self.modeller.attempt.value)))


def solve_on(
    network: Network,
    distances: Distances,
    ice: Ice,
    modeller: Modeller,
    longest: int,
    bound_from: Callable[[int], int] | None,
    may_give_up: bool,
) -> None:
    """Have the solver find the shortest route on a network that breaks no block, and takes at most `longest` steps."""
    model = ReducedModel(network, modeller.attempt, by_chain=len(network) > modeller.tuning.small_model)
    model.limit_melting(ice)
    # Each step away from the goal must be made up for, so length = shortest + 2 · retreats.
    ahead = distances.ahead
    shortest = int(ahead[network.source_rank])
    retreats = (network.lengths + ahead[network.head_ranks] - ahead[network.tail_ranks]).astype(np.intp) // 2
    model.minimise(retreats, (modeller.attempt.bound - shortest) // 2, (longest - shortest) // 2)
    length_from = bound_from and (lambda fewest: bound_from(shortest + 2 * fewest))
    modeller.solve(model, lambda flow: walk(ice, network, network.route_in(flow)), length_from, may_give_up)
