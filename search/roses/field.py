"""The garden as the north-facing walker sees it: each cell has a mask of the walkers who meet a rose.

Only routes that leave by the north side are searched. Turning a route just permutes the walkers, and
a route that touches another side could leave there at no more cost, so no optimum is lost.
"""

from typing import Final, final

from mypy_extensions import i32, i64, mypyc_attr, u8

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.draft import ROSE
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.ints import IntList, filled
from treadlight.puzzles.moves import offset, spell
from treadlight.search.roses.graph import DROPPED, UNSEEN, Graph
from treadlight.search.roses.memory import Reserve
from treadlight.search.roses.spare import ALL_WALKERS

_SINK: Final = 0  # a cell beyond the garden
_GRID_ARCS: Final = 5  # four directions and an END
_EXIT_ARCS: Final = 3  # the sink, the cell to the south and an END
_SPELLING_BYTES_PER_CELL: Final = 8


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Field:
    """The whole garden's graph, whose nodes are its cells, and the best route through it so far."""

    def __init__(self, garden: Grid, attempt: Attempt) -> None:
        self.side: Final[i64] = garden.width
        self.stride: Final = garden.stride
        self._attempt: Final = attempt
        cells: i64 = len(garden.cells)
        attempt.claim(_SPELLING_BYTES_PER_CELL * cells)  # now, so that a route can be given at any limit
        self.graph: Final = Graph(cells, _GRID_ARCS + (_EXIT_ARCS + 1) * self.side, True, Reserve(attempt))
        self._queue: Final = filled(cells, 0)
        self._best_cells: Final = IntList(attempt)
        self.best: i64 = 0
        self._plant(garden)
        self._fence()
        self._link(garden.start)
        self._break_symmetry()
        for step in range(self.side // 2):  # straight north, to have a route from the start
            self._best_cells.push(garden.start - (step + 1) * self.stride)
        self.best = self.graph.worst(self._best_cells)

    def consider(self, graph: Graph, route: IntList) -> None:
        """Keep a route through any graph, if it is the best so far."""
        worst = graph.worst(route)
        if worst < self.best:
            cells = self._best_cells
            cells.room_for(route.size - cells.size)  # first, so that a limit leaves the old route whole
            cells.size = route.size
            for index in range(route.size):
                cells.items[index] = graph.cell(route.items[index])
            self.best = worst

    def offer_best(self) -> None:
        """Offer the shortest way out that meets only the best route's roses, by breadth-first search."""
        masks, queue = self.graph.masks, self._queue
        came_from = filled(len(masks), 0)
        for index in range(self._best_cells.size):
            came_from[self._best_cells.items[index]] = UNSEEN
        head: i64 = 0
        tail: i64 = 0
        cell = self.graph.source
        came_from[cell] = i32(cell)
        while cell >= 2 * self.stride:
            for direction in range(4):
                neighbour = cell + offset(direction, self.stride)
                if came_from[neighbour] == UNSEEN or not (came_from[neighbour] or masks[neighbour]):
                    came_from[neighbour] = i32(cell)
                    queue[tail] = i32(neighbour)
                    tail += 1
            if head == tail:  # only by a fault, and the replay will reject the route
                break
            cell = i64(queue[head])
            head += 1
        route = IntList()
        route.push(cell - self.stride)
        route.push(cell)
        while route.last() != self.graph.source:
            route.push(i64(came_from[route.last()]))
        route.reverse()
        self._attempt.offer(spell(route), self.graph.worst(route))

    def _plant(self, garden: Grid) -> None:
        """Each cell of one quarter has the same four plots under it as its three images, in another order."""
        cells, masks = garden.cells, self.graph.masks
        opposite = 2 * garden.start  # the sum of two cells half a turn apart
        for row in range(self.side // 2):
            self._attempt.spend(self.side)
            turned = garden.cell_at(0, self.side - 1 - row)
            for cell in range(garden.cell_at(row, 0), garden.cell_at(row, self.side // 2 + 1)):
                mask = (
                    i64(cells[cell] == ROSE)
                    | i64(cells[turned] == ROSE) << 1
                    | i64(cells[opposite - cell] == ROSE) << 2
                    | i64(cells[opposite - turned] == ROSE) << 3
                )
                twice_over = mask << 4 | mask
                masks[cell] = u8(mask)
                masks[turned] = u8(twice_over >> 1 & ALL_WALKERS)
                masks[opposite - cell] = u8(twice_over >> 2 & ALL_WALKERS)
                masks[opposite - turned] = u8(twice_over >> 3 & ALL_WALKERS)
                turned += self.stride

    def _fence(self) -> None:
        """Close the east, south and west edges, and the row beyond the north one."""
        in_play, masks = self.graph.in_play, self.graph.masks
        for along in range(self.side):
            west = (along + 1) * self.stride
            east, south = west + self.side - 1, self.side * self.stride + along
            in_play[along] = in_play[west] = in_play[east] = in_play[south] = DROPPED
            masks[west] = masks[east] = masks[south] = ALL_WALKERS  # so that no route is spelt across them

    def _link(self, plinth: i64) -> None:
        """Every cell shares the first list of arcs, except the exits, which are next to the sink."""
        graph = self.graph
        for direction in range(4):
            graph.arcs[direction] = i32(offset(3 - direction, self.stride))  # north last, which wins ties
        from_sink = _GRID_ARCS + _EXIT_ARCS * self.side
        graph.first_arc[_SINK] = i32(from_sink)
        for column in range(1, self.side - 1):
            cell = self.stride + column
            arc = _GRID_ARCS + _EXIT_ARCS * column
            graph.first_arc[cell] = i32(arc)
            graph.arcs[arc] = i32(_SINK - cell)
            graph.arcs[arc + 1] = i32(self.stride)
            graph.arcs[from_sink + column - 1] = i32(cell - _SINK)
        graph.source = plinth
        graph.sink = _SINK

    def _break_symmetry(self) -> None:
        """Flood the bare cells from the north edge, and drop each one's three images under turning.

        A route that meets an image can be turned to meet the cell itself, and leave from there for free.
        Otherwise, where a clearing runs round the garden, the bound would blend the four turns of one route.
        """
        flooded: i64 = 0
        for cell in range(self.stride, self.stride + self.side):
            flooded = self._flood(cell, flooded)
        index: i64 = 0
        while index < flooded:
            self._attempt.spend(1)
            for direction in range(4):
                flooded = self._flood(i64(self._queue[index]) + offset(direction, self.stride), flooded)
            index += 1
        for index in range(flooded):
            self.graph.in_play[i64(self._queue[index])] = UNSEEN
        self.graph.in_play[_SINK] = UNSEEN

    def _flood(self, cell: i64, flooded: i64) -> i64:
        """Returns the new length of the queue."""
        if self.graph.masks[cell] or self.graph.in_play[cell] == DROPPED:
            return flooded
        self._queue[flooded] = i32(cell)
        row, column = cell // self.stride - 1, cell % self.stride
        for _ in range(4):
            self.graph.in_play[(row + 1) * self.stride + column] = DROPPED
            row, column = column, self.side - 1 - row
        return flooded + 1
