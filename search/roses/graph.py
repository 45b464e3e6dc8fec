"""The undirected graph that every stage works on. Costs sit on its nodes.

Invariant: a walk from the source to the sink is a route through the garden, and tramples no more
than the masks on the walk say. A route passes freely between the cells of a contracted clearing.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.vectors import filled
from treadlight.search.ints import IntList, Lease
from treadlight.search.roses.spare import ALL_WALKERS

# In a table of distances, these mark the nodes that are in play but not reached, and those that are out.
UNSEEN: Final = 1 << 30
DROPPED: Final = UNSEEN + 1
_BYTES_PER_NODE: Final = 13
_BYTES_PER_ARC: Final = 4


@final
class Graph:
    """Each node has a list of arcs, which begins with its length.

    An arc is what to add to a node to get its neighbour, so all the cells of a grid can share one list.
    """

    def __init__(self, nodes: i64, arcs: i64, is_grid: bool, attempt: Attempt) -> None:
        self._lease: Final = Lease(_BYTES_PER_NODE * nodes + _BYTES_PER_ARC * arcs, attempt)
        self.attempt: Final = attempt
        self.masks: Final = vec[u8]([ALL_WALKERS] * nodes)  # the walkers who meet a rose
        self.list_of: Final = filled(nodes, 0)
        self.arcs: Final = filled(arcs, 0)
        self.cells: Final = filled(0 if is_grid else nodes, 0)
        self.in_play = filled(nodes, DROPPED)
        # These two are counted as the graph is built, and by each shaving. Each list's length counts as an arc.
        self.nodes_in_play: i64 = 0
        self.arcs_in_play: i64 = 0
        self.source: i64 = 0
        self.sink: i64 = 0

    def add_node(self, node: i64, old: Graph, original: i64) -> None:
        self.masks[node] = old.masks[original]
        self.cells[node] = i32(old.cell(original))
        self.in_play[node] = UNSEEN
        self.nodes_in_play += 1

    def start_arcs(self, node: i64) -> None:
        self.list_of[node] = i32(self.arcs_in_play)
        self.arcs_in_play += 1

    def add_arc(self, node: i64, neighbour: i64) -> None:
        """Add to the list that was started last."""
        self.arcs[i64(self.list_of[node])] += 1
        self.arcs[self.arcs_in_play] = i32(neighbour - node)
        self.arcs_in_play += 1

    def remove_arc(self, node: i64, neighbour: i64) -> None:
        """This is quick for an arc near the end of its list."""
        arc = last = i64(self.list_of[node]) + self.degree(node)
        while self.arcs[arc] != i32(neighbour - node):
            arc -= 1
        self.arcs[arc] = self.arcs[last]
        self.arcs[i64(self.list_of[node])] -= 1

    def degree(self, node: i64) -> i64:
        return i64(self.arcs[i64(self.list_of[node])])

    def neighbour(self, node: i64, index: i64) -> i64:
        return node + i64(self.arcs[i64(self.list_of[node]) + 1 + index])

    def size(self) -> i64:
        """Nodes are numbered below this."""
        return len(self.in_play)

    def cell(self, node: i64) -> i64:
        """The cell that a node stands for; for a clearing, any one of them."""
        return i64(self.cells[node]) if len(self.cells) else node

    def counts(self, nodes: IntList) -> vec[i32]:
        """Each walker's roses on some nodes."""
        counts = filled(4, 0)
        for index in range(nodes.size):
            for walker in range(4):
                counts[walker] += i32(self.masks[nodes.items[index]]) >> i32(walker) & 1
        return counts

    def worst(self, nodes: IntList) -> i64:
        counts = self.counts(nodes)
        return i64(max(max(counts[0], counts[1]), max(counts[2], counts[3])))
