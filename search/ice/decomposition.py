"""Dynamic programming over a carving decomposition: regions grow from single cells, two joining at a time.

A table's size is exponential in its *width*, the number of its edges and counts, and in nothing else. The
narrowest join goes first. So the cost is linear in the length of a narrow maze, however many blocks it
has, and however often the route returns to them.
"""

from collections.abc import Iterator
from typing import Final, final

from mypy_extensions import i32, i64

from treadlight.puzzles.attempt import NO_ROUTE, Attempt
from treadlight.puzzles.moves import offset
from treadlight.puzzles.vectors import filled
from treadlight.search.ice.buckets import BucketQueue
from treadlight.search.ice.joins import Joiner, reverse
from treadlight.search.ice.skeleton import Skeleton
from treadlight.search.ice.tables import Rows, Table
from treadlight.search.ints import IntList

# What the Python objects behind a table cost.
BYTES_PER_TABLE: Final = 700
_WORK_PER_TABLE: Final = 100
_WORK_PER_PAIR: Final = 8  # of labels in a join, with their tests for dominance, timed against the label search

_LONE_EDGE_DELAY: Final = 5  # as if the join were two and a half edges wider
_WIDEST: Final = 60  # keeps a shift in range; no machine gets so far
_REGION_BITS: Final = 32


@final
class Decomposition:
    def __init__(self, skeleton: Skeleton, attempt: Attempt) -> None:
        self._stride: Final = skeleton.maze.stride
        self._skeleton: Final = skeleton
        self._attempt: Final = attempt
        self._rows: Final = Rows(attempt)
        self._joiner: Final = Joiner(skeleton, self._rows, attempt)
        self._tables: Final[list[Table]] = []  # by region
        self._joined: Final = Table([])  # stands in for each region that has become part of another
        self._region_of: Final = filled(len(skeleton.maze.cells), 0)  # kept true for the cells on a region's rim
        self._changed: Final = IntList(attempt)  # regions
        self._queue: Final = BucketQueue(attempt)  # pairs of regions
        self._start_regions()

    def joins(self) -> Iterator[i64]:
        """Prove the answer, and leave just a shortest route in play. Before each join, yield the work foreseen."""
        while self._propagate():
            if not self._queue.size:  # so each table is down to one label
                self._attempt.prove(self.cells_in_play().size - 1)
                return
            priority = self._queue.lowest_key()
            pair = self._queue.pop()
            first, second = pair >> _REGION_BITS, pair & ((1 << _REGION_BITS) - 1)
            left, right = self._tables[first], self._tables[second]
            shared = self._neighbours(left).count(second)
            if shared and priority == self._priority(left, right, shared):  # or else the pair is out of date
                edges = len(left.edges) + len(right.edges) - 2 * shared
                yield _WORK_PER_PAIR * _pairs(left, right, shared) + (1 << min(max(edges, shared), _WIDEST))
                self._tables[first] = self._tables[second] = self._joined
                self._add_region(self._joiner.join(left, right))
        self._attempt.prove(NO_ROUTE)

    def cells_in_play(self) -> IntList:
        """The cells that some label takes. The tables lose no optimum, so neither do these."""
        return self._rows.cells_taken(self._tables)

    def _start_regions(self) -> None:
        maze, cells = self._skeleton.maze, self._skeleton.cells
        self._attempt.claim(BYTES_PER_TABLE * cells.size)
        for index in range(cells.size):
            cell = cells.items[index]
            table = Table([4 * cell + way for way in range(4) if self._skeleton.holds(cell + offset(way, maze.stride))])
            if self._skeleton.is_counted(cell):
                table.blocks.append(self._skeleton.blocks.at(cell))
                table.inside.append(1)
            self._rows.fill_for_cell(table, cell, cell in (maze.start, maze.goal))
            self._add_region(table)

    def _add_region(self, table: Table) -> None:
        self._attempt.spend(_WORK_PER_TABLE)
        for edge in table.edges:
            self._region_of[edge >> 2] = i32(len(self._tables))
        self._changed.push(len(self._tables))
        self._tables.append(table)

    def _propagate(self) -> bool:
        """Restore arc consistency on single edges, and queue the joins. False if some table has no label left."""
        while self._changed.size:
            region = self._changed.pop()
            table = self._tables[region]
            if not table.size():
                return False
            for edge, is_taken in self._rows.forced_edges(table):
                self._cut(table, edge, is_taken)
            neighbours = self._neighbours(table)
            for neighbour in set(neighbours):
                priority = self._priority(table, self._tables[neighbour], neighbours.count(neighbour))
                self._queue.push(priority, region << _REGION_BITS | neighbour)
        return True

    def _cut(self, table: Table, edge: i64, is_taken: i64) -> None:
        """A forced edge no longer ties two regions together, unless a counted block lies across it."""
        back = reverse(edge, self._stride)
        if not (self._skeleton.is_counted(edge >> 2) and self._skeleton.is_counted(back >> 2)):
            neighbour = i64(self._region_of[back >> 2])
            self._rows.fix(table, edge, is_taken)
            self._rows.fix(self._tables[neighbour], back, is_taken)
            self._changed.push(neighbour)

    def _priority(self, left: Table, right: Table, shared: i64) -> i64:
        """A join waits if it is wide, if it multiplies the rows, or if it crosses one edge that may yet be forced."""
        growth: i64 = int(_pairs(left, right, shared)).bit_length() - int(max(left.size(), right.size())).bit_length()
        priority = max(0, 2 * self._joiner.width(left, right, shared) + growth)
        if shared == 1 and not any(block in right.blocks for block in left.blocks):
            return priority + _LONE_EDGE_DELAY
        return priority

    def _neighbours(self, table: Table) -> list[i64]:
        """The region beyond each edge."""
        return [i64(self._region_of[reverse(edge, self._stride) >> 2]) for edge in table.edges]


def _pairs(left: Table, right: Table, shared: i64) -> i64:
    """About how many pairs of rows agree on the shared edges."""
    return left.size() * right.size() >> shared
