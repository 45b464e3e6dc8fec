"""Bounds on a garden from weighted sums of the walkers.

If no walker tramples more than K roses, no weighted average of them exceeds K. So an arc whose cheapest
route averages more than K is on no route within K. Any weighting will do; good ones cut more.
"""

import math

import networkx as nx

from treadlight.models.clearings import ContractedGarden
from treadlight.models.graphs import OUTSIDE, WALKERS, Arc, both_ways, loads_on, paced
from treadlight.puzzles.attempt import Attempt

_RESOLUTION = 1000  # about what the weights add up to
_MOST_WEIGHTINGS = 20
_SMALLEST_RATE = 0.1
_WORK_PER_ARC = 20


class WeightedBounds:
    """Starts from equal weights, and records each bound that it proves in `attempt`."""

    def __init__(self, garden: ContractedGarden, attempt: Attempt) -> None:
        self._garden = garden
        self._attempt = attempt
        # For each arc, the weighted average that every route through it reaches.
        self._least = dict.fromkeys(both_ways(garden.graph, garden.source, OUTSIDE, attempt), 0.0)
        self._weights = [1] * len(WALKERS)
        self._weightings = 0
        self._rate = 1.0
        self._best_average = -1.0
        self._weigh()

    def arcs_within(self, limit: float) -> list[Arc]:
        return [arc for arc, least in paced(self._least.items(), self._attempt) if least <= limit]

    def cheapest_arcs(self) -> list[Arc]:
        """The arcs on the cheapest routes of the first weighting."""
        return self.arcs_within(self._best_average)

    def tighten(self) -> bool:
        """Try one more weighting, unless they have stopped helping."""
        if self._weightings == _MOST_WEIGHTINGS or self._rate < _SMALLEST_RATE:
            return False
        # Exponentiated gradient ascent: weight shifts to the walkers who trample most.
        mean = sum(self._loads) / len(WALKERS)
        spread = max(abs(load - mean) for load in self._loads) or 1
        shifted = [
            weight * math.exp(self._rate * (load - mean) / spread)
            for weight, load in zip(self._weights, self._loads, strict=True)
        ]
        self._weights = [math.ceil(_RESOLUTION * weight / sum(shifted)) for weight in shifted]
        self._weigh()
        return True

    def _weigh(self) -> None:
        garden, masks, total = self._garden, self._garden.masks, sum(self._weights)
        costs = [sum(self._weights[walker] for walker in WALKERS if mask >> walker & 1) for mask in range(16)]

        def cost_of_entering(_: int, head: int, __: object) -> int:
            self._attempt.spend(_WORK_PER_ARC)
            return costs[masks[head]]

        # Both tables include the node's own cost.
        before, behind = nx.dijkstra_predecessor_and_distance(garden.graph, garden.source, weight=cost_of_entering)
        ahead = nx.single_source_dijkstra_path_length(garden.graph, OUTSIDE, weight=cost_of_entering)
        self._least = {
            (tail, head): max(least, (behind[tail] + ahead[head]) / total)
            for (tail, head), least in paced(self._least.items(), self._attempt)
        }
        route = [OUTSIDE]
        while route[-1] != garden.source:
            route.append(before[route[-1]][0])
        self._loads = loads_on(route, masks)
        self._weightings += 1
        average = behind[OUTSIDE] / total
        self._attempt.prove(math.ceil(average))
        if average <= self._best_average:
            self._rate *= 0.6
        self._best_average = max(self._best_average, average)
