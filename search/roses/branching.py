"""Branching: shares out a graph's routes between two graphs, each of which has a higher Lagrangian bound.

The bound is low where it blends routes that lie far apart and overload different walkers. A fork parts them:

1. Choose a *level*. The nodes whose estimate is above it are *inside*. The source is inside, and the sink is not.
2. So every route steps out of the inside for a first time. The node that it steps to is its *gate*.
3. Choose two gates as *poles*. One branch allows the gates that are nearer the first pole, and the other the rest.

Each route has just one gate, so it is in just one branch, whichever nodes are inside and whichever are poles.

After its gate a route may go anywhere, even back inside or through the other branch's gates. So a branch has
two layers. *Before* is a copy of the inside, and holds the source. *After* is a copy of the whole graph, and holds
the sink. Only the arcs to the allowed gates join them. Any walk in a branch is a walk in the old graph, at the
same cost, so a branch invents no route.
"""

import math
from itertools import combinations
from typing import Final, final

from mypy_extensions import i64

from treadlight.search.ints import IntList
from treadlight.search.roses.graph import UNSEEN, Graph
from treadlight.search.roses.sweep import Estimate


@final
class Fork:
    def __init__(self, graph: Graph, estimate: Estimate, stride: i64, also_inside: i64) -> None:
        self._graph: Final = graph
        self._estimate: Final = estimate
        self._stride: Final = stride
        self._also_inside: Final = also_inside
        self._level: i64 = 0
        self._poles: tuple[i64, i64] = graph.sink, graph.sink
        self._merit = 0.0

    def place_between(self, routes: list[IntList]) -> bool:
        """Choose the level that best parts two of these routes, with their gates as poles. False if none part."""
        for one, other in combinations([route for route in routes if route.size], 2):
            self._try_levels(one, other)
        return self._merit > 0

    def branch(self, side: bool) -> Graph:
        """A node keeps its number in the layer after the gate. In the layer before, the old graph's size is added."""
        old = self._graph
        assert self._is_inside(old.source), "a route must begin inside, to have a gate"
        assert not self._is_inside(old.sink), "and end outside"
        before = old.size()
        new = Graph(2 * before, 2 * old.arcs_in_play, False, old.attempt)
        for node in range(before):
            old.attempt.spend(1)
            if old.in_play[node] == UNSEEN:
                self._copy(node, node, side, new)
                if self._is_inside(node):
                    self._copy(node, node + before, side, new)
        new.source = old.source + before
        new.sink = old.sink
        return new

    def _try_levels(self, one: IntList, other: IntList) -> None:
        """Lower the level along two routes. It is good if their gates are far apart, and they parted long before.

        To take one route's gate and then follow the other, a walker must cut across or go back, and both are then dear.
        """
        estimate = self._estimate
        parted = estimate.ahead(self._graph.source)
        level = parted - 1
        along_one: i64 = 0
        along_other: i64 = 0
        while level >= 0:
            while estimate.ahead(one.items[along_one]) > level:
                along_one += 1
            while estimate.ahead(other.items[along_other]) > level:
                along_other += 1
            gate, other_gate = one.items[along_one], other.items[along_other]
            if gate == other_gate:
                parted = estimate.ahead(gate)
            merit = self._distance(gate, other_gate) * float(parted - level)
            if merit > self._merit:
                self._merit, self._level, self._poles = merit, level, (gate, other_gate)
            level = max(estimate.ahead(gate), estimate.ahead(other_gate)) - 1

    def _copy(self, node: i64, copy: i64, side: bool, new: Graph) -> None:
        """Arcs run both ways, so a gate also has those that lead back to the layer before."""
        old = self._graph
        is_after = copy == node
        new.add_node(copy, old, node)
        new.start_arcs(copy)
        for index in range(old.degree(node)):
            neighbour = old.neighbour(node, index)
            if old.in_play[neighbour] != UNSEEN:
                continue
            if self._is_inside(neighbour) and (not is_after or self._is_allowed_gate(node, side)):
                new.add_arc(copy, neighbour + old.size())  # to the layer before
            if is_after or self._is_allowed_gate(neighbour, side):
                new.add_arc(copy, neighbour)  # to the layer after

    def _is_inside(self, node: i64) -> bool:
        return self._estimate.ahead(node) > self._level or i64(self._graph.masks[node]) & self._also_inside != 0

    def _is_allowed_gate(self, node: i64, side: bool) -> bool:
        """Asked only of a node next to the inside."""
        one, other = self._poles
        return not self._is_inside(node) and (self._distance(node, one) <= self._distance(node, other)) == side

    def _distance(self, node: i64, other: i64) -> float:
        """As the crow flies."""
        cell, other_cell = self._graph.cell(node), self._graph.cell(other)
        down = cell // self._stride - other_cell // self._stride
        across = cell % self._stride - other_cell % self._stride
        return math.sqrt(float(down * down + across * across))
