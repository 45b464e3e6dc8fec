"""Bounds on a garden from weighted sums of the walkers.

If no walker tramples more than K roses, no weighted average of them exceeds K. So an arc whose cheapest
route averages more than K is on no route within K. Any weighting will do; good ones cut more.
"""

import math
from collections.abc import Callable
from random import Random

import networkx as nx

from treadlight.models.clearings import ContractedGarden
from treadlight.models.graphs import OUTSIDE, WALKERS, WORK_PER_ARC, Arc, both_ways, directed, loads_on, paced
from treadlight.puzzles.attempt import Attempt

_RESOLUTION = 1000  # about what the weights add up to
_MOST_WEIGHTINGS = 20
_SMALLEST_RATE = 0.1
_PATIENCE = 25  # weightings in a row that cut less than a worthwhile share
_WORTHWHILE = 0.01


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
        cost = _entry_costs(self._weights, masks, self._attempt)
        # Both tables include the node's own cost.
        before, behind = nx.dijkstra_predecessor_and_distance(garden.graph, garden.source, weight=cost)
        ahead = nx.single_source_dijkstra_path_length(garden.graph, OUTSIDE, weight=cost)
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


def shaved(arcs: list[Arc], limit: int, garden: ContractedGarden, attempt: Attempt) -> list[Arc]:
    """Cut arcs under many lopsided weightings, each time measuring on the arcs that are left.

    The LP can blend a route that overloads one walker with a route that overloads another. Each of
    those routes fails under a weighting of its own, which the best overall weighting never shows.
    """
    rng = Random(0)
    graph = directed(arcs, attempt)
    graph.add_nodes_from([garden.source, OUTSIDE])
    idle = 0
    while arcs and idle < _PATIENCE:
        weights = [int(_RESOLUTION * rng.random() ** 3) for _ in WALKERS]
        cost, most = _entry_costs(weights, garden.masks, attempt), limit * sum(weights)
        behind = nx.single_source_dijkstra_path_length(graph, garden.source, most, cost)
        ahead = nx.single_source_dijkstra_path_length(graph.reverse(copy=False), OUTSIDE, most, cost)
        cut = {(tail, head) for tail, head in arcs if behind.get(tail, math.inf) + ahead.get(head, math.inf) > most}
        idle = 0 if len(cut) > _WORTHWHILE * len(arcs) else idle + 1
        graph.remove_edges_from(cut)
        arcs = [arc for arc in paced(arcs, attempt) if arc not in cut]
    return arcs


def _entry_costs(weights: list[int], masks: dict[int, int], attempt: Attempt) -> Callable[[int, int, object], int]:
    costs = [sum(weights[walker] for walker in WALKERS if mask >> walker & 1) for mask in range(16)]

    def cost_of_entering(_: int, head: int, __: object) -> int:
        attempt.spend(WORK_PER_ARC)
        return costs[masks[head]]

    return cost_of_entering
