"""Joins the tables of two regions: each two labels that agree on the edges between them make one label."""

from typing import Final, final

from mypy_extensions import i64

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.moves import offset
from treadlight.search.ice.dominance import COUNTS, NEXT, NONE, STEPS, enter_front, start_label
from treadlight.search.ice.skeleton import Skeleton
from treadlight.search.ice.tables import Rows, Table
from treadlight.search.ints import IntList

_NO_FIELD: Final = 0


def reverse(edge: i64, stride: i64) -> i64:
    """The same edge, from its other cell."""
    return (edge ^ 2) + 4 * offset(edge & 3, stride)


@final
class Joiner:
    def __init__(self, skeleton: Skeleton, rows: Rows, attempt: Attempt) -> None:
        self._stride: Final = skeleton.maze.stride
        self._skeleton: Final = skeleton
        self._rows: Final = rows
        self._attempt: Final = attempt
        self._matches: Final = IntList(attempt)  # by pattern of the shared edges: a linked list of the right rows
        self._fronts: Final = IntList(attempt)  # by pattern of the new table
        self._clashes: Final = IntList(attempt)  # pairs of bits that no pattern may have both of
        # For each block: its field on the left and on the right, its capacity, and its cells outside both regions.
        self._sums: Final = IntList(attempt)

    def width(self, left: Table, right: Table, shared: i64) -> i64:
        """How many edges and counts the labels of a join would have."""
        width = len(left.edges) + len(right.edges) - 2 * shared + len(left.blocks) + len(right.blocks)
        for index, block in enumerate(left.blocks):
            if block in right.blocks:
                inside = left.inside[index] + right.inside[right.blocks.index(block)]
                width -= 1 + i64(inside == self._skeleton.cells_on.items[block])
        return width

    def join(self, left: Table, right: Table) -> Table:
        shared = [edge for edge in left.edges if reverse(edge, self._stride) in right.edges]
        from_right = [reverse(edge, self._stride) for edge in shared]
        edges = [edge for edge in left.edges + right.edges if edge not in shared and edge not in from_right]
        table = Table(edges)
        self._rows.reorder(left, shared + edges)
        self._rows.reorder(right, from_right + edges)
        self._plan_clashes(edges)
        self._plan_sums(left, right, table)
        self._fronts.fill(1 << len(edges), NONE)
        self._match(left, right, len(shared))
        for pattern in range(self._fronts.size):
            self._attempt.spend(1)
            label = self._fronts.items[pattern]
            while label != NONE:
                self._rows.add(table, label, pattern)
                label = self._rows.fields.items[label + NEXT]
        return table

    def _plan_clashes(self, edges: list[i64]) -> None:
        """A shortest route never takes two opposite sides of a square, since a third side would be a shortcut."""
        self._clashes.size = 0
        for bit, edge in enumerate(edges):
            opposite = edge + 4 * (self._stride if edge & 1 else 1)
            if opposite in edges:
                self._clashes.push(1 << bit | 1 << edges.index(opposite))

    def _plan_sums(self, left: Table, right: Table, table: Table) -> None:
        self._sums.size = 0
        for block in left.blocks + [block for block in right.blocks if block not in left.blocks]:
            inside: i64 = 0
            for part in (left, right):
                if block in part.blocks:
                    inside += part.inside[part.blocks.index(block)]
                    self._sums.push(COUNTS + part.blocks.index(block))
                else:
                    self._sums.push(_NO_FIELD)
            outside = self._skeleton.cells_on.items[block] - inside
            self._sums.push(i64(self._skeleton.blocks.capacity[block]))
            self._sums.push(outside)
            if outside:  # a block that is wholly inside has been checked for the last time
                table.blocks.append(block)
                table.inside.append(inside)

    def _match(self, left: Table, right: Table, shared: i64) -> None:
        """A hash join on the patterns' low bits, which are the shared edges."""
        fields, labels, patterns = self._rows.fields, self._rows.labels.items, self._rows.patterns.items
        mask = (1 << shared) - 1
        self._matches.fill(1 << shared, NONE)
        for row in range(right.first_row, right.end_row):
            fields.items[labels[row] + NEXT] = self._matches.items[patterns[row] & mask]
            self._matches.items[patterns[row] & mask] = row
        for row in range(left.first_row, left.end_row):
            match = self._matches.items[patterns[row] & mask]
            while match != NONE:
                self._attempt.spend(1 + (self._sums.size >> 4))
                self._combine(labels[row], labels[match], (patterns[row] | patterns[match]) >> shared)
                match = fields.items[labels[match] + NEXT]

    def _combine(self, left: i64, right: i64, pattern: i64) -> None:
        for at in range(self._clashes.size):
            if pattern & self._clashes.items[at] == self._clashes.items[at]:
                return
        fields, sums = self._rows.fields, self._sums.items
        steps = fields.items[left + STEPS] + fields.items[right + STEPS]
        label = start_label(fields, left, right, self._fronts.items[pattern], steps)
        for at in range(i64(0), self._sums.size, 4):
            count = fields.items[left + sums[at]] * i64(sums[at] != _NO_FIELD)
            count += fields.items[right + sums[at + 1]] * i64(sums[at + 1] != _NO_FIELD)
            capacity, outside = sums[at + 2], sums[at + 3]
            if count > capacity:
                fields.size = label
                return
            if outside:
                fields.push(count)
        if enter_front(fields, label, self._attempt):
            self._fronts.items[pattern] = label
