"""For a region of cells, the best ways in which a route can pass through it.

A label is a choice of edges that gives the start and the goal one each, and every other cell of the region
two or none. Its *pattern* says which of the edges out of the region it takes. It counts its cells on each
block that lies partly outside. The labels of one pattern form a Pareto front.

Nothing forbids a separate loop, but a loop only adds steps and ice, so the best choice has none.
"""

from typing import Final, final

from mypy_extensions import i64

from treadlight.puzzles.attempt import Attempt
from treadlight.search.ice.dominance import NEXT, NONE, STEPS, start_label
from treadlight.search.ints import IntList

# A label is made of one label from each of two smaller regions. In a single cell, it holds `NONE` and the cell.
_LEFT: Final = 0
_RIGHT: Final = 1


@final
class Table:
    def __init__(self, edges: list[i64]) -> None:
        self.edges: Final = edges  # for each bit of a pattern: `4 * cell + direction`, from inside
        self.blocks: Final[list[i64]] = []  # for each count
        self.inside: Final[list[i64]] = []  # for each count: how many of the block's cells the region holds
        self.first_row: i64 = 0
        self.end_row: i64 = 0

    def size(self) -> i64:
        return self.end_row - self.first_row


@final
class Rows:
    """The rows of all tables, in one store. A row is a label and its pattern."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt: Final = attempt
        self.fields: Final = IntList(attempt)  # of every label
        self.labels: Final = IntList(attempt)  # by row
        self.patterns: Final = IntList(attempt)  # by row
        self._stack: Final = IntList(attempt)
        self._cells: Final = IntList(attempt)
        self._stamp: i64 = NONE

    def add(self, table: Table, label: i64, pattern: i64) -> None:
        """Give the newest table another row."""
        if not table.size():
            table.first_row = self.labels.size
        self.labels.push(label)
        self.patterns.push(pattern)
        table.end_row = self.labels.size

    def fill_for_cell(self, table: Table, cell: i64, is_end: bool) -> None:
        for pattern in range(i64(1) << len(table.edges)):
            degree = (pattern & 1) + (pattern >> 1 & 1) + (pattern >> 2 & 1) + (pattern >> 3) + i64(is_end)
            if degree in (0, 2):
                self.add(table, start_label(self.fields, NONE, cell, NONE, degree >> 1), pattern)
                self.fields.push(degree >> 1)  # its count, if the cell's block is counted

    def reorder(self, table: Table, order: list[i64]) -> None:
        """Move each edge's bit to its place in `order`."""
        places: list[i64] = [order.index(edge) for edge in table.edges]
        patterns = self.patterns.items
        for row in range(table.first_row, table.end_row):
            self._attempt.spend(1)
            moved: i64 = 0
            for bit in range(i64(len(places))):
                moved |= (patterns[row] >> bit & 1) << places[bit]
            patterns[row] = moved

    def forced_edges(self, table: Table) -> list[tuple[i64, i64]]:
        """The edges that every label takes, each with 1, and those that none takes, with 0."""
        in_all: i64 = -1
        in_any: i64 = 0
        self._attempt.spend(table.size())
        for row in range(table.first_row, table.end_row):
            in_all &= self.patterns.items[row]
            in_any |= self.patterns.items[row]
        return [(edge, in_all >> bit & 1) for bit, edge in enumerate(table.edges) if not (in_all ^ in_any) >> bit & 1]

    def fix(self, table: Table, edge: i64, is_taken: i64) -> None:
        """Keep only the labels that agree about an edge, and take it out of their patterns."""
        bit: i64 = table.edges.index(edge)
        table.edges.pop(bit)
        labels, patterns = self.labels.items, self.patterns.items
        self._attempt.spend(table.size())
        end = table.end_row
        table.end_row = table.first_row
        for row in range(table.first_row, end):
            pattern = patterns[row]
            if pattern >> bit & 1 == is_taken:
                labels[table.end_row] = labels[row]
                patterns[table.end_row] = (pattern >> (bit + 1) << bit) | (pattern & ((1 << bit) - 1))
                table.end_row += 1

    def cells_taken(self, tables: list[Table]) -> IntList:
        """Each cell that some label of these tables takes, once for each way in which it is taken."""
        fields, stack, cells = self.fields.items, self._stack, self._cells
        self._stamp -= 1  # between joins, `NEXT` is free to mark the labels seen
        cells.size = 0
        for table in tables:
            for row in range(table.first_row, table.end_row):
                stack.push(self.labels.items[row])
        while stack.size:
            self._attempt.spend(1)
            label = stack.pop()
            if fields[label + NEXT] != self._stamp and fields[label + STEPS]:
                fields[label + NEXT] = self._stamp
                if fields[label + _LEFT] == NONE:
                    cells.push(fields[label + _RIGHT])
                else:
                    stack.push(fields[label + _LEFT])
                    stack.push(fields[label + _RIGHT])
        return cells
