"""A part of a maze's network, and the model on it."""

import numpy as np

from treadlight.models.ice.blocks import Ice
from treadlight.models.ice.crossings import walk
from treadlight.models.network import Ints, Network
from treadlight.models.reduced import Modeller, ReducedModel
from treadlight.puzzles.attempt import NO_ROUTE


class Window:
    """A network that holds an optimal route, unless the optimum is `left_out` or more. Making one proves a bound."""

    def __init__(self, ice: Ice, network: Network, modeller: Modeller, left_out: int = NO_ROUTE) -> None:
        self.ice = ice
        self.network = network
        self.modeller = modeller
        self.left_out = left_out
        modeller.attempt.poll()
        self._through, self._ahead = network.distances(network.lengths)
        modeller.attempt.prove(self._capped(self._ahead[network.source_rank]))

    def within(self, limit: int) -> Window:
        """The arcs on a route of at most `limit` steps."""
        kept = self._through <= limit
        left_out = int(self._through.min(where=~kept, initial=self.left_out))
        return Window(self.ice, self.network.only(kept), self.modeller, left_out)

    def is_settled(self) -> bool:
        """Whether the bound has passed all that this network could add."""
        return bool(self.modeller.attempt.bound >= self._capped(NO_ROUTE))

    def solve(self, may_give_up: bool = False) -> None:
        network, ahead = self.network, self._ahead
        model = ReducedModel(network, self.modeller.attempt)
        model.limit_melting(self.ice)
        # Each step away from the goal must be made up for, so length = shortest + 2 · retreats.
        shortest, longest = int(ahead[network.source_rank]), self._capped(NO_ROUTE) - 2
        retreats = (network.lengths + ahead[network.head_ranks] - ahead[network.tail_ranks]).astype(np.intp) // 2
        model.minimise(retreats, at_most=(longest - shortest) // 2)
        self.modeller.solve(model, self._walk, lambda fewest: self._capped(shortest + 2 * fewest), may_give_up)

    def _walk(self, arcs: Ints) -> tuple[str, int]:
        flow = self.network.only(arcs)
        return walk(self.ice, flow, flow.cheapest_route(flow.lengths))

    def _capped(self, bound: float) -> int:
        """A bound for this network holds for the maze as far as the routes that it leaves out, or the best so far."""
        return int(min(bound, self.left_out, int(self.modeller.attempt.value)))
