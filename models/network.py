"""Directed graphs on a grid's cell numbers, kept as arrays so that SciPy can search a million nodes."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array

from treadlight.puzzles.attempt import Attempt

type Ints = NDArray[np.intp]
type Floats = NDArray[np.float64]
type Mask = NDArray[np.bool_]


class Distances(NamedTuple):
    """Infinity means that there is no way."""

    through: Floats  # by arc, the cost of the cheapest route that takes it
    behind: Floats  # by a node's rank, the cost of the cheapest way there from the source
    ahead: Floats  # and of the cheapest way on to the sink


class Network:
    """Arcs from `tails` to `heads`. To be searched, they must be sorted by tail.

    An arc stands for `lengths` steps, by default one. It ends on the cell `cells`, by default its head.
    """

    def __init__(
        self, tails: Ints, heads: Ints, source: int, sink: int, lengths: Ints | None = None, cells: Ints | None = None
    ) -> None:
        self.tails = tails
        self.heads = heads
        self.source = source
        self.sink = sink
        self.lengths = np.ones(len(tails), np.intp) if lengths is None else lengths
        self.cells = heads if cells is None else cells
        # A node's rank is its place in `nodes`, so that the cost of a search follows the arcs, not the grid.
        ends = np.concatenate([[source, sink], tails, heads])
        is_node = np.zeros(ends.max() + 1, np.bool_)
        is_node[ends] = True
        self.nodes, rank = is_node.nonzero()[0], np.empty(len(is_node), np.intp)
        rank[self.nodes] = np.arange(len(self.nodes))
        self.tail_ranks, self.head_ranks = rank[tails], rank[heads]
        self.source_rank, self.sink_rank = int(rank[source]), int(rank[sink])

    def __len__(self) -> int:
        return len(self.tails)

    def only(self, kept: Mask | Ints) -> Network:
        arcs = kept.nonzero()[0] if kept.dtype == np.bool_ else kept
        return Network(self.tails[arcs], self.heads[arcs], self.source, self.sink, self.lengths[arcs], self.cells[arcs])

    def distances(self, costs: Ints | Floats, attempt: Attempt) -> Distances:
        graph = adjacency(self.tail_ranks, self.head_ranks, costs, len(self.nodes))
        attempt.spend(len(self))
        behind = csgraph.dijkstra(graph, indices=[self.source_rank], min_only=True)
        attempt.spend(len(self))
        ahead = csgraph.dijkstra(graph.T, indices=[self.sink_rank], min_only=True)
        attempt.spend(len(self))
        return Distances(behind[self.tail_ranks] + costs + ahead[self.head_ranks], behind, ahead)

    def cheapest_route(self, costs: Ints | Floats) -> Ints:
        """The arcs of one cheapest route, in order, or none if there is no route."""
        graph = adjacency(self.tail_ranks, self.head_ranks, costs, len(self.nodes))
        before = csgraph.dijkstra(graph, indices=[self.source_rank], return_predecessors=True, min_only=True)[1]
        ranks = [self.sink_rank]
        while (rank := before.item(ranks[-1])) >= 0:
            ranks.append(rank)
        place = np.full(len(self.nodes), -1)
        place[ranks] = np.arange(len(ranks))
        arcs: Ints = ((place[self.head_ranks] >= 0) & (before[self.head_ranks] == self.tail_ranks)).nonzero()[0]
        order: Ints = np.argsort(-place[self.head_ranks[arcs]])
        return arcs[order]

    def route_in(self, flow: Ints) -> Ints:
        """Follows the arcs of a unit flow from source to sink. A cycle that lies apart from that way is left out."""
        leaving = defaultdict(list)
        for tail, arc in zip(self.tails[flow].tolist(), flow.tolist(), strict=True):
            leaving[tail].append(arc)
        route, node = [], self.source
        while node != self.sink:
            route.append(leaving[node].pop())
            node = self.heads.item(route[-1])
        return np.array(route, np.intp)

    def route_apart_from(self, uses: Ints | Mask, costs: Ints) -> Ints:
        """The cheapest of the routes whose arcs have been used least. It is a new one, unless there is no other."""
        return self.cheapest_route(uses + costs / (costs.sum() + 1))


def adjacency(tails: Ints, heads: Ints, costs: Ints | Floats, size: int) -> csr_array:
    """SciPy's form of arcs that are sorted by tail."""
    starts = np.zeros(size + 1, np.int32)
    np.bincount(tails, minlength=size).cumsum(out=starts[1:])
    return csr_array((costs.astype(np.float64), heads.astype(np.int32), starts), shape=(size, size))
