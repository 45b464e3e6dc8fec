"""Labels, and the test for dominance.

A label is a partial route: its last node, and the roses that each walker can still spare. Another
label at that node dominates it if every walker there can spare as many, as whatever completes the
one completes the other. Each node's labels form a k-d tree, so the test visits few of them.
"""

from typing import Final, final

from mypy_extensions import i32, i64

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.vectors import filled
from treadlight.search.ints import IntList, Lease
from treadlight.search.roses.graph import Graph
from treadlight.search.roses.spare import covers, greater_for_each, of_walker

# A label is an index into one list, where its fields lie side by side.
_SPARE: Final = 0
_CEILING: Final = 1  # the most that each walker can spare anywhere in this label's subtree
_SUBTREES: Final = 2  # two labels: those that can spare more for some walker, and the rest
_ORIGIN: Final = 3  # the node and the parent
_FIELDS: Final = 4

NO_LABEL: Final = 0
_FIRST_LABEL: Final = _FIELDS
HALF: Final = 32  # bits, where two numbers share a field
LOW_HALF: Final = (1 << HALF) - 1


@final
class Labels:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt: Final = attempt
        self._fields: Final = IntList(attempt)
        self.clear(0)

    def clear(self, nodes: i64) -> None:
        self._fields.size = _FIRST_LABEL
        self._lease = Lease(4 * nodes, self._attempt)
        self._roots = filled(nodes, NO_LABEL)

    def read(self, label: i64) -> tuple[i64, i64, i64]:
        """Its node, its spare roses and its parent."""
        origin = self._fields.items[label + _ORIGIN]
        return origin >> HALF, self._fields.items[label + _SPARE], origin & LOW_HALF

    def trace(self, label: i64) -> IntList:
        """A label's nodes, last first."""
        route = IntList()
        while label != NO_LABEL:
            node, _, label = self.read(label)
            route.push(node)
        return route

    def first_steps(self, graph: Graph) -> set[int]:
        """Where the undominated ways to a clearing go first."""
        steps: set[int] = set()
        for arrival in range(_FIRST_LABEL + _FIELDS, self._fields.size, _FIELDS):
            node, spare, parent = self.read(arrival)
            if not graph.masks[node] and not self._dominates(i64(self._roots[node]), spare, arrival):
                while parent != _FIRST_LABEL:
                    node, _, parent = self.read(parent)
                steps.add(node)
        return steps

    def add(self, node: i64, spare: i64, parent: i64) -> i64:
        """Returns the new label, or `NO_LABEL` if it is dominated."""
        root = i64(self._roots[node])
        if root and self._dominates(root, spare, NO_LABEL):
            return NO_LABEL
        self._attempt.labels += 1
        label = self._fields.size
        self._fields.push(spare)  # the list grows by whole labels, so the other fields fit too
        self._fields.size = label + _FIELDS
        fields = self._fields.items
        fields[label + _CEILING] = spare
        fields[label + _SUBTREES] = NO_LABEL
        fields[label + _ORIGIN] = node << HALF | parent
        self._roots[node] = i32(root or label)
        above = root
        walker: i64 = 0
        while above:
            fields[above + _CEILING] = greater_for_each(fields[above + _CEILING], spare)
            half = HALF * i64(of_walker(spare, walker) > of_walker(fields[above + _SPARE], walker))
            below = fields[above + _SUBTREES] >> half & LOW_HALF
            fields[above + _SUBTREES] |= (below or label) << half
            above = below
            walker = walker + 1 & 3
        return label

    def _dominates(self, label: i64, spare: i64, itself: i64) -> bool:
        """Whether any label in a subtree, other than `itself`, can spare as much."""
        fields = self._fields.items
        while label and covers(fields[label + _CEILING], spare):
            if covers(fields[label + _SPARE], spare) and label != itself:
                return True
            self._attempt.spend(1)
            more, label = fields[label + _SUBTREES] >> HALF, fields[label + _SUBTREES] & LOW_HALF
            if more and self._dominates(more, spare, itself):
                return True
        return False
