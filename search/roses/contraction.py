"""Copies what is left in play into a smaller graph, with each clearing contracted to one node.

A clearing is a connected set of nodes where no walker meets a rose. Moving inside one is free, so
contracting it changes no route's cost. Nodes are numbered breadth-first, which keeps sweeps in cache.
"""

from typing import Final, final

from mypy_extensions import i32, i64

from treadlight.puzzles.ints import filled
from treadlight.search.roses.graph import DROPPED, END, UNSEEN, Graph
from treadlight.search.roses.memory import Lease
from treadlight.search.roses.sweep import Estimate


@final
class Contraction:
    """The old graph must have just been shaved, so that its sink is within reach. The new source is node 0."""

    def __init__(self, old: Graph) -> None:
        self._old: Final = old
        self._attempt: Final = old.reserve.attempt
        self._lease: Final = Lease(4 * old.size() + 12 * old.nodes_in_play, old.reserve)
        self._number: Final = old.in_play[:]  # the new node of each old one
        self._members: Final = filled(old.nodes_in_play, 0)  # old nodes, in the order of their new ones
        self._members_found: i64 = 0
        self._last_neighbour: Final = filled(old.nodes_in_play, -1)  # so that no arc is made twice
        self._new: Final = Graph(old.nodes_in_play, old.arcs_in_play, False, old.reserve)

    def run(self) -> Graph:
        new = self._new
        self._add_node(self._old.source)
        member: i64 = 0
        while member < self._members_found:
            node = self._new_node(member)
            new.first_arc[node] = i32(new.arcs_in_play)
            self._last_neighbour[node] = i32(node)
            while member < self._members_found and self._new_node(member) == node:
                self._copy_arcs(i64(self._members[member]), node)
                member += 1
            new.add_arc(END)
        new.in_play = new.in_play[: new.nodes_in_play]  # clearings make the nodes fewer than foreseen
        new.sink = i64(self._number[self._old.sink])
        return new

    def carried(self, old: Estimate) -> Estimate:
        """The same estimate, for the new graph."""
        self._attempt.spend(self._members_found // 4)
        new = Estimate(old.weighting, self._new)
        new.horizon = old.horizon
        for member in range(self._members_found):
            new.distances[self._new_node(member)] = old.distances[i64(self._members[member])]
        return new

    def _new_node(self, member: i64) -> i64:
        return i64(self._number[i64(self._members[member])])

    def _copy_arcs(self, original: i64, node: i64) -> None:
        self._attempt.spend(1)
        arc = i64(self._old.first_arc[original])
        while self._old.arcs[arc] != END:
            beside = original + i64(self._old.arcs[arc])
            arc += 1
            if self._number[beside] == UNSEEN:
                self._add_node(beside)
            neighbour = i64(self._number[beside])
            if neighbour != DROPPED and i64(self._last_neighbour[neighbour]) != node:
                self._last_neighbour[neighbour] = i32(node)
                self._new.add_arc(neighbour - node)

    def _add_node(self, original: i64) -> None:
        node = self._new.nodes_in_play
        self._new.add_node(node, self._old, original)
        member = self._members_found
        self._add_member(original, node)
        while not self._old.masks[original] and member < self._members_found:
            self._attempt.spend(1)
            bare = i64(self._members[member])
            member += 1
            arc = i64(self._old.first_arc[bare])
            while self._old.arcs[arc] != END:
                beside = bare + i64(self._old.arcs[arc])
                arc += 1
                if self._number[beside] == UNSEEN and not self._old.masks[beside]:
                    self._add_member(beside, node)

    def _add_member(self, original: i64, node: i64) -> None:
        self._number[original] = i32(node)
        self._members[self._members_found] = i32(original)
        self._members_found += 1
