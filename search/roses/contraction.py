"""Copies what is left in play into a smaller graph, with each clearing contracted to one node.

A clearing is a connected set of nodes where no walker meets a rose. Moving inside one is free, so
contracting it changes no route's cost. Nodes are numbered breadth-first, which keeps sweeps in cache.
"""

from typing import Final, final

from mypy_extensions import i32, i64

from treadlight.puzzles.vectors import filled
from treadlight.search.ints import Lease
from treadlight.search.roses.graph import DROPPED, UNSEEN, Graph
from treadlight.search.roses.sweep import Estimate


@final
class Contraction:
    """The old graph must have just been shaved, so that its sink is within reach. The new source is node 0."""

    def __init__(self, old: Graph) -> None:
        self._old: Final = old
        self._lease: Final = Lease(4 * old.size() + 12 * old.nodes_in_play, old.attempt)
        self._number: Final = old.in_play[:]  # the new node of each old one
        self._members: Final = filled(old.nodes_in_play, 0)  # old nodes, in the order of their new ones
        self._members_found: i64 = 0
        self._last_neighbour: Final = filled(old.nodes_in_play, -1)  # so that no arc is made twice
        self._new: Final = Graph(old.nodes_in_play, old.arcs_in_play, False, old.attempt)

    def run(self) -> Graph:
        new = self._new
        self._add_node(self._old.source)
        member: i64 = 0
        while member < self._members_found:
            self._copy_arcs(i64(self._members[member]))
            member += 1
        new.in_play = new.in_play[: new.nodes_in_play]  # clearings make the nodes fewer than foreseen
        new.sink = i64(self._number[self._old.sink])
        return new

    def carried(self, old: Estimate) -> Estimate:
        """The same estimate, for the new graph."""
        self._old.attempt.spend(self._members_found // 4)
        new = Estimate(old.weighting, self._new)
        new.horizon = old.horizon
        for member in range(self._members_found):
            original = i64(self._members[member])
            new.distances[i64(self._number[original])] = old.distances[original]
        return new

    def _copy_arcs(self, original: i64) -> None:
        self._old.attempt.spend(1)
        node = i64(self._number[original])
        if i64(self._last_neighbour[node]) != node:  # this is its first member
            self._last_neighbour[node] = i32(node)
            self._new.start_arcs(node)
        for index in range(self._old.degree(original)):
            beside = self._old.neighbour(original, index)
            if self._number[beside] == UNSEEN:
                self._add_node(beside)
            neighbour = i64(self._number[beside])
            if neighbour != DROPPED and i64(self._last_neighbour[neighbour]) != node:
                self._last_neighbour[neighbour] = i32(node)
                self._new.add_arc(node, neighbour)

    def _add_node(self, original: i64) -> None:
        node = self._new.nodes_in_play
        self._new.add_node(node, self._old, original)
        member = self._members_found
        self._add_member(original, node)
        while not self._old.masks[original] and member < self._members_found:
            self._old.attempt.spend(1)
            bare = i64(self._members[member])
            member += 1
            for index in range(self._old.degree(bare)):
                beside = self._old.neighbour(bare, index)
                if self._number[beside] == UNSEEN and not self._old.masks[beside]:
                    self._add_member(beside, node)

    def _add_member(self, original: i64, node: i64) -> None:
        self._number[original] = i32(node)
        self._members[self._members_found] = i32(original)
        self._members_found += 1
