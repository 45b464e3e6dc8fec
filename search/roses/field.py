"""The garden as the north-facing walker sees it: each cell has a mask of the walkers who meet a rose.

Only routes that leave by the north side are searched. Turning a route just permutes the walkers, and
a route that touches another side could leave there at no more cost, so no optimum is lost.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.draft import ROSE
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.ints import IntList, filled
from treadlight.puzzles.moves import offset, spell
from treadlight.search.roses.graph import DROPPED, UNSEEN, Graph
from treadlight.search.roses.labelling import LabelSearch
from treadlight.search.roses.tuning import Tuning

_SINK: Final = 0  # a cell beyond the garden
_ARCS_PER_COLUMN: Final = 5  # enough for the exits' lists, the sink's, and the one that other cells share
_UNREACHED: Final = -1
_PASSABLE: Final = -2  # unreached too, but its roses do not stop a flood
_SPELLING_BYTES_PER_CELL: Final = 8


@final
class Field:
    """What all subproblems share: the whole garden's graph, whose nodes are its cells, and the best route so far."""

    def __init__(self, garden: Grid, tuning: Tuning, attempt: Attempt) -> None:
        self.side: Final[i64] = garden.width
        self.stride: Final = garden.stride
        self.tuning: Final = tuning
        self.attempt: Final = attempt
        self.search: Final = LabelSearch(attempt)
        cells: i64 = len(garden.cells)
        attempt.claim(_SPELLING_BYTES_PER_CELL * cells)  # now, so that a route can be given at any limit
        self.graph: Final = Graph(cells, _ARCS_PER_COLUMN * self.side, True, attempt)
        self._best_cells = IntList()
        self.best: i64 = 0
        self._plant(garden)
        self._link(garden.start)
        self._break_symmetry()
        for step in range(self.side // 2):  # straight north, to have a route from the start
            self._best_cells.push(garden.start - (step + 1) * self.stride)
        self.best = self.graph.worst(self._best_cells)

    def consider(self, graph: Graph, route: IntList) -> None:
        """Take over a route through any graph, if it is the best so far."""
        worst = graph.worst(route)
        if worst < self.best:
            for index in range(route.size):
                route.items[index] = graph.cell(route.items[index])
            self.best, self._best_cells = worst, route

    def offer_best(self) -> None:
        """Offer the shortest way out that meets only the best route's roses."""
        came_from = self._flood(self._best_cells)[2]
        route = IntList()
        route.push(self.graph.source)
        while came_from[route.last()] > _SINK:
            route.push(i64(came_from[route.last()]))
        self.attempt.offer(spell(route) + "N", self.graph.worst(route))

    def _plant(self, garden: Grid) -> None:
        """Put in play all but the east, south and west edges. Each walker stands on a turned image of the cell."""
        cells, masks, in_play = garden.cells, self.graph.masks, self.graph.in_play
        masks[_SINK], in_play[_SINK] = 0, UNSEEN
        opposite = 2 * garden.start  # the sum of two cells half a turn apart
        for row in range(self.side - 1):
            self.attempt.spend(self.side)
            turned = garden.cell_at(1, self.side - 1 - row)
            for cell in range(garden.cell_at(row, 1), garden.cell_at(row, self.side - 1)):
                north_and_east = i64(cells[cell] == ROSE) | i64(cells[turned] == ROSE) << 1
                south_and_west = i64(cells[opposite - cell] == ROSE) | i64(cells[opposite - turned] == ROSE) << 1
                masks[cell], in_play[cell] = u8(north_and_east | south_and_west << 2), UNSEEN
                turned += self.stride

    def _link(self, plinth: i64) -> None:
        """Every cell shares the first list of arcs, except the exits, which are next to the sink."""
        graph = self.graph
        graph.source, graph.sink = plinth, _SINK
        graph.start_arcs(plinth)
        for direction in range(4):
            graph.add_arc(plinth, plinth + offset(3 - direction, self.stride))  # north last, which wins ties
        graph.start_arcs(_SINK)
        for cell in range(self.stride + 1, self.stride + self.side - 1):
            graph.add_arc(_SINK, cell)
        for cell in range(self.stride + 1, self.stride + self.side - 1):
            graph.start_arcs(cell)
            graph.add_arc(cell, _SINK)
            graph.add_arc(cell, cell + self.stride)

    def _break_symmetry(self) -> None:
        """Flood the bare cells from the north edge, and drop each one's three images under turning.

        A route that meets an image can be turned to meet the cell itself, and leave from there for free.
        Otherwise, where a clearing runs round the garden, the bound would blend the four turns of one route.
        """
        queue, flooded, _ = self._flood(IntList())
        for index in range(1, flooded):
            self.attempt.spend(1)
            cell = i64(queue[index])
            if self.graph.in_play[cell] != DROPPED:  # taken in the flood's order, the cells that stay are connected
                row, column = cell // self.stride - 1, cell % self.stride
                for _turn in range(3):
                    row, column = column, self.side - 1 - row
                    self.graph.in_play[(row + 1) * self.stride + column] = DROPPED
                self.graph.in_play[cell] = UNSEEN  # the plinth is its own image

    def _flood(self, passable: IntList) -> tuple[vec[i32], i64, vec[i32]]:
        """Breadth-first search from the sink to the plinth, over the bare cells and some others. No limit stops it.

        Returns the cells in the order reached, their number, and each cell's parent.
        """
        graph = self.graph
        queue, came_from = filled(graph.size(), _SINK), filled(graph.size(), _UNREACHED)
        for index in range(passable.size):
            came_from[passable.items[index]] = _PASSABLE
        came_from[_SINK] = _SINK
        head: i64 = 0
        tail: i64 = 1
        while head < tail and came_from[graph.source] < 0:
            cell = i64(queue[head])
            head += 1
            for index in range(graph.degree(cell)):
                neighbour = graph.neighbour(cell, index)
                if came_from[neighbour] == _PASSABLE or (came_from[neighbour] < 0 and not graph.masks[neighbour]):
                    came_from[neighbour] = i32(cell)
                    queue[tail] = i32(neighbour)
                    tail += 1
        return queue, tail, came_from
