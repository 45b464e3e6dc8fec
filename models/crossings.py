"""Distances in a maze that know one thing about melting: no single crossing outlasts its block.

A small block's inner edges give way to one arc for each slide that it can bear. That is still a
relaxation, as a second crossing finds the block whole again, but it rules out far more arcs than
distances that ignore the ice.
"""

import networkx as nx

from treadlight.models import engine
from treadlight.models.graphs import WORK_PER_ARC, DiGraph, Graph, Ice, grid_graph, paced
from treadlight.puzzles.attempt import Attempt

_LARGEST_CAPACITY = 16  # a block's slides grow as the square of its size
_BYTES_PER_ARC = 300


class Crossings:
    """On small blocks, node `-cell` is the cell as first stepped on, and `cell` is where a slide ends."""

    def __init__(self, graph: Graph, ice: Ice, stride: int, attempt: Attempt) -> None:
        self._attempt = attempt
        bears = {cell: ice.capacity[block] for cell, block in ice.block_of.items() if cell in graph}
        small = grid_graph([cell for cell in bears if bears[cell] <= _LARGEST_CAPACITY], stride, attempt)
        self._slides = DiGraph()
        for tail, heads in paced(graph.adjacency(), attempt):
            arcs = [(tail, head, 1) for head in heads if head not in small]
            if tail in small:
                reach = nx.single_source_shortest_path_length(small, tail, cutoff=bears[tail] - 1)
                arcs += [(-tail, end, steps) for end, steps in reach.items()]
                attempt.spend(WORK_PER_ARC * len(arcs))
            else:
                arcs += [(tail, -head, 1) for head in heads if head in small]
            engine.claim(_BYTES_PER_ARC * len(arcs), attempt)
            self._slides.add_weighted_edges_from(arcs)

    def distances(self, origin: int) -> dict[int, int]:
        """Steps between a plain cell and every cell that can be reached, which are the same either way."""

        def steps(_: int, __: int, arc: dict[str, int]) -> int:
            self._attempt.spend(WORK_PER_ARC)
            return arc["weight"]

        found = nx.single_source_dijkstra_path_length(self._slides, origin, weight=steps)
        return {node: int(distance) for node, distance in found.items() if node > 0}
