"""Directed graphs on a grid's cell numbers, kept as arrays so that SciPy can search a million nodes."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


class Distances(NamedTuple):
    """Costs of routes from source to sink. Infinity means that there is none."""

    shortest: float
    through: Floats  # for each arc, the cheapest route that takes it
    ahead: Floats  # by rank, the cheapest way from each node to the sink


class Network:
    """Arcs from `tails` to `heads`, sorted by tail.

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
        self.nodes = np.bincount(ends).nonzero()[0]
        rank = np.empty(self.nodes[-1] + 1, np.intp)
        rank[self.nodes] = np.arange(len(self.nodes))
        self.tail_ranks, self.head_ranks = rank[tails], rank[heads]
        self.source_rank, self.sink_rank = int(rank[source]), int(rank[sink])

    def __len__(self) -> int:
        return len(self.tails)

    def only(self, kept: Mask) -> "Network":
        arcs = kept.nonzero()[0]
        cells = None if self.cells is self.heads else self.cells[arcs]
        return Network(self.tails[arcs], self.heads[arcs], self.source, self.sink, self.lengths[arcs], cells)

    def distances(self, costs: Ints | Floats) -> Distances:
        """Dijkstra's algorithm from both ends."""
        count = len(self.nodes)
        found = csgraph.dijkstra(self._priced(costs), indices=[self.source_rank, count + self.sink_rank], min_only=True)
        behind, ahead = found[:count], found[count:]
        through = behind[self.tail_ranks] + costs + ahead[self.head_ranks]
        return Distances(float(ahead[self.source_rank]), through, ahead)

    def cheapest_route(self, costs: Ints | Floats) -> Ints:
        """The arcs of one cheapest route, in order. There must be a route."""
        graph = self._priced(costs)
        before = csgraph.dijkstra(graph, indices=[self.source_rank], return_predecessors=True, min_only=True)[1]
        ranks = [self.sink_rank]
        while ranks[-1] != self.source_rank:
            ranks.append(int(before[ranks[-1]]))
        place = np.full(len(self.nodes), -1)
        place[ranks] = np.arange(len(ranks))
        arcs: Ints = ((place[self.head_ranks] >= 0) & (before[self.head_ranks] == self.tail_ranks)).nonzero()[0]
        return arcs[np.argsort(-place[self.head_ranks[arcs]])]

    def route_in(self, flow: Ints) -> list[int]:
        """The arcs from source to sink in a unit of flow, in order. Cycles only cost, so they are left out."""
        taken = flow[: len(self)].nonzero()[0]
        exits: dict[int, list[int]] = {}
        for arc, tail in zip(taken.tolist(), self.tails[taken].tolist(), strict=True):
            exits.setdefault(tail, []).append(arc)
        node, last_exit = self.source, {}
        while node != self.sink:
            last_exit[node] = arc = exits[node].pop()
            node = self.heads.item(arc)
        route = [last_exit[self.source]]
        while (node := self.heads.item(route[-1])) != self.sink:
            route.append(last_exit[node])
        return route

    def _priced(self, costs: Ints | Floats) -> "csr_array[np.float64]":
        graph, by_head = self._with_reverse
        graph.data[: len(self)], graph.data[len(self) :] = costs, costs[by_head]
        return graph

    @cached_property
    def _with_reverse(self) -> "tuple[csr_array[np.float64], Ints]":
        """The network beside a reversed copy, since on a small grid a call to SciPy costs more than its search."""
        by_head, count = self.head_ranks.argsort(kind="stable"), len(self.nodes)
        tails = np.concatenate([self.tail_ranks, self.head_ranks[by_head] + count])
        heads = np.concatenate([self.head_ranks, self.tail_ranks[by_head] + count])
        return adjacency(tails, heads, 2 * count), by_head


def adjacency(tails: Ints, heads: Ints, size: int) -> "csr_array[np.float64]":
    """SciPy's form of arcs that are sorted by tail, each of cost 1."""
    starts = np.zeros(size + 1, np.int32)
    np.bincount(tails, minlength=size).cumsum(out=starts[1:])
    return csr_array((np.ones(len(tails)), heads.astype(np.int32), starts), shape=(size, size))


def route_network(tails: Ints, heads: Ints, source: int, sink: int, lengths: Ints | None = None) -> Network:
    """The network of those arcs that a simple route could use."""
    kept = (tails != sink) & (heads != source)
    return Network(tails[kept], heads[kept], source, sink, None if lengths is None else lengths[kept])


def distinct(numbers: Ints) -> Ints:
    """Sorted, and each once. `np.unique` hashes, which takes many times as long on nearly sorted numbers."""
    numbers = np.sort(numbers, kind="stable")
    is_first = np.ones(len(numbers), np.bool_)
    is_first[1:] = numbers[1:] != numbers[:-1]
    return numbers[is_first]
