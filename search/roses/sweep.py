"""Dijkstra's algorithm over the nodes in play, under one weighting.

Costs sit on nodes, so a node's distance is final when it is first touched, and small integer costs
let a ring of buckets be the queue (Dial's algorithm). A sweep costs O(arcs + greatest distance).
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from treadlight.puzzles.vectors import filled
from treadlight.search.ints import IntList, Lease
from treadlight.search.roses.graph import UNSEEN, Graph
from treadlight.search.roses.weighting import Weighting

_NO_NODE: Final = -1
_FARTHEST: Final = UNSEEN // 2  # far over any budget, so a route beyond it counts as none


@final
class Estimate:
    """For each node, at least what the rest of a route from there costs under a weighting."""

    def __init__(self, weighting: Weighting, graph: Graph) -> None:
        self._lease: Final = Lease(4 * graph.size(), graph.attempt)
        self.weighting: Final = weighting
        self.costs: Final = filled(16, 0)  # of a node, by its mask
        for mask in range(16):
            self.costs[mask] = i32(weighting.cost(mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3))
        self.distances: Final = graph.in_play[:]
        self.horizon: i64 = 0  # where the sweep stopped: whatever it had not reached costs as much or more

    def ahead(self, node: i64) -> i64:
        return min(i64(self.distances[node]), self.horizon)


def sweep(graph: Graph, weighting: Weighting, horizon: i64) -> tuple[Estimate, IntList]:
    """Sweep from the sink to the source, and on to `horizon`. Also gives the cheapest route, or else an empty one."""
    estimate, route = Estimate(weighting, graph), IntList()
    came_from = _dijkstra(graph, estimate, estimate.distances, horizon, False)
    if estimate.distances[graph.source] != UNSEEN:
        route.push(graph.source)
        while route.last() != graph.sink:
            route.push(i64(came_from[route.last()]))
    return estimate, route


def shave(graph: Graph, estimate: Estimate, budget: i64) -> None:
    """Drop each node whose cheapest route averages over `budget`, as its worst walker tramples more still.

    Also, where the way out is free, take it: from a node whose estimate is 0, keep only the steps that stay on a free
    way out. Any other way on is no better for any walker. The estimate must be of the graph as it stands.
    """
    weighting = estimate.weighting
    # An estimate of 0 must mean a way out with no rose on it, and not one whose roses weigh nothing, or were not swept.
    assert weighting.lightest() >= 1, "every walker must have some weight"
    assert estimate.horizon > 0, "the sweep must have gone beyond the free nodes"
    assert budget * weighting.total < _FARTHEST, "a route within budget must not pass for none"
    in_play = graph.in_play
    _dijkstra(graph, estimate, in_play, budget * weighting.total, True)
    for node in range(len(in_play)):
        in_play[node] = i32(UNSEEN + i64(in_play[node] >= UNSEEN))


def _dijkstra(graph: Graph, estimate: Estimate, distances: vec[i32], limit: i64, is_shaving: bool) -> vec[i32]:
    """Fill in `distances`, from the source if shaving and otherwise from the sink. Returns each node's parent.

    A node's entry leaves out its own cost, while its place in the queue includes that.
    """
    attempt = graph.attempt
    attempt.spend(graph.size() // 16)  # for the passes over whole tables
    Lease(8 * graph.size(), attempt)  # only tests for room: these tables go before any other is made
    next_in_bucket, came_from = filled(graph.size(), _NO_NODE), filled(graph.size(), _NO_NODE)
    costs = estimate.costs
    last_bucket: i64 = (1 << int(estimate.weighting.total).bit_length()) - 1
    buckets = filled(last_bucket + 1, _NO_NODE)
    arcs, list_of, masks, source = graph.arcs, graph.list_of, graph.masks, graph.source
    start = source if is_shaving else graph.sink
    distances[start] = 0
    buckets[0] = i32(start)
    reached: i64 = 1
    expanded: i64 = 0
    arcs_followed: i64 = 0
    distance: i64 = 0
    while expanded < reached and (distance <= limit or (distances[source] == UNSEEN and distance < _FARTHEST)):
        while buckets[distance & last_bucket] == _NO_NODE:
            distance += 1
        node = i64(buckets[distance & last_bucket])
        buckets[distance & last_bucket] = next_in_bucket[node]
        expanded += 1
        attempt.spend(1)
        most = distance if is_shaving and not estimate.ahead(node) else limit  # see `shave`
        first = i64(list_of[node]) + 1
        for arc in range(first, first + i64(arcs[first - 1])):
            neighbour = node + i64(arcs[arc])
            if distances[neighbour] == UNSEEN:
                beyond = distance + i64(costs[i64(masks[neighbour])])
                if not is_shaving or beyond + estimate.ahead(neighbour) <= most:
                    distances[neighbour] = i32(distance)
                    came_from[neighbour] = i32(node)
                    next_in_bucket[neighbour] = buckets[beyond & last_bucket]
                    buckets[beyond & last_bucket] = i32(neighbour)
                    reached += 1
        arcs_followed += 1 + i64(arcs[first - 1])
    if is_shaving:
        graph.nodes_in_play, graph.arcs_in_play = reached, arcs_followed
    else:
        estimate.horizon = distance
    return came_from
