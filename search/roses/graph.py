"""The undirected graph that every stage works on. Costs sit on its nodes.

Invariant: a walk from the source to the sink is a route through the garden, and tramples no more
than the masks on the walk say. A route passes freely between the cells of a contracted clearing.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, mypyc_attr, u8

from treadlight.puzzles.ints import IntList, filled
from treadlight.search.roses.memory import Lease, Reserve

# In a table of distances, these mark the nodes that are in play but not reached, and those that are out.
UNSEEN: Final = 1 << 30
DROPPED: Final = UNSEEN + 1
END: Final = 0  # closes a list of arcs
_BYTES_PER_NODE: Final = 13
_BYTES_PER_ARC: Final = 4


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Graph:
    """A node's arcs run from `arcs[first_arc[node]]` to the next `END`.

    An arc is what to add to a node to get its neighbour, so all the cells of a grid can share one list.
    """

    def __init__(self, nodes: i64, arcs: i64, is_grid: bool, reserve: Reserve) -> None:
        self._lease: Final = Lease(_BYTES_PER_NODE * nodes + _BYTES_PER_ARC * arcs, reserve)
        self.reserve: Final = reserve
        self.masks: Final = vec[u8]([0] * nodes)  # the walkers who meet a rose
        self.first_arc: Final = filled(nodes, 0)
        self.arcs: Final = filled(arcs, END)
        self.cells: Final = filled(0 if is_grid else nodes, 0)
        self.in_play = filled(nodes, UNSEEN if is_grid else DROPPED)
        # These two are counted as the graph is built, and by each shaving. Each END counts as an arc.
        self.nodes_in_play: i64 = 0
        self.arcs_in_play: i64 = 0
        self.source: i64 = 0
        self.sink: i64 = 0

    def add_node(self, node: i64, old: "Graph", original: i64) -> None:
        self.masks[node] = old.masks[original]
        self.cells[node] = i32(old.cell(original))
        self.in_play[node] = UNSEEN
        self.nodes_in_play += 1

    def add_arc(self, arc: i64) -> None:
        self.arcs[self.arcs_in_play] = i32(arc)
        self.arcs_in_play += 1

    def size(self) -> i64:
        """Nodes are numbered below this."""
        return len(self.in_play)

    def cell(self, node: i64) -> i64:
        """The cell that a node stands for; for a clearing, any one of them."""
        return i64(self.cells[node]) if len(self.cells) else node

    def counts(self, nodes: IntList) -> tuple[i64, i64, i64, i64]:
        """Each walker's roses on some nodes."""
        north: i64 = 0
        east: i64 = 0
        south: i64 = 0
        west: i64 = 0
        for index in range(nodes.size):
            mask = i64(self.masks[nodes.items[index]])
            north += mask & 1
            east += mask >> 1 & 1
            south += mask >> 2 & 1
            west += mask >> 3 & 1
        return north, east, south, west

    def worst(self, nodes: IntList) -> i64:
        north, east, south, west = self.counts(nodes)
        return max(max(north, east), max(south, west))

    def degree(self, node: i64) -> i64:
        arc = i64(self.first_arc[node])
        while self.arcs[arc] != END:
            arc += 1
        return arc - i64(self.first_arc[node])
