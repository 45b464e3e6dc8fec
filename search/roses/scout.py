"""Removes the arcs that no route needs from the rims of clearings.

A route that leaves a clearing next reaches another, the sink being one. That stretch can be swapped
for any other between the same two that is no worse for any walker, in either direction. So a label
search from the clearing, which stops at the others, finds every arc of its rim that a route needs.
Between two hedges that leaves a handful out of thousands.
"""

from mypy_extensions import i64

from treadlight.search.roses.graph import UNSEEN, Graph
from treadlight.search.roses.labelling import EXHAUSTED, LabelSearch
from treadlight.search.roses.sweep import Estimate
from treadlight.search.roses.tuning import SCOUTING_WORK
from treadlight.search.roses.weighting import Weighting


def scout(graph: Graph, search: LabelSearch, budget: i64, long_rim: i64) -> None:
    """Gives up on a clearing, and leaves it as it was, where the roses beyond its rim are too deep."""
    blank = Estimate(Weighting(1, 1, 1, 1), graph)  # no estimate may cut, as a stretch may be walked either way
    for node in range(graph.size()):
        if not graph.masks[node] and graph.in_play[node] == UNSEEN:
            rim = graph.degree(node)
            if rim > long_rim and search.run(graph, [blank], node, budget, SCOUTING_WORK * rim, False) == EXHAUSTED:
                _keep_only(graph, node, search.labels.first_steps(graph))


def _keep_only(graph: Graph, clearing: i64, neighbours: set[int]) -> None:
    for index in range(graph.degree(clearing) - 1, -1, -1):
        neighbour = graph.neighbour(clearing, index)
        if neighbour not in neighbours:
            graph.remove_arc(clearing, neighbour)
            graph.remove_arc(neighbour, clearing)
