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

# In a table of distances, these mark the cells that are in play but not reached, and those that are out.
UNSEEN: Final = 1 << 30
DROPPED: Final = UNSEEN + 1
_OTHER_SIDE: Final = 16  # the mask of the east, south and west edges, and of all beyond


@final
class Field:
    def __init__(self, garden: Grid, attempt: Attempt) -> None:
        self.side: Final[i64] = garden.width
        self.stride: Final = garden.stride
        self.plinth: Final = garden.start
        self.masks: Final = vec[u8]([_OTHER_SIDE] * len(garden.cells))
        self.in_play: Final = filled(len(garden.cells), DROPPED)
        self.cells_in_play: i64 = 0
        self._attempt: Final = attempt
        cells = garden.cells
        last = self.side - 1
        for row in range(last):
            attempt.spend(last)
            for column in range(1, last):
                cell = garden.cell_at(row, column)
                self.masks[cell] = u8(
                    i64(cells[cell] == ROSE)
                    | i64(cells[garden.cell_at(column, last - row)] == ROSE) << 1
                    | i64(cells[garden.cell_at(last - row, last - column)] == ROSE) << 2
                    | i64(cells[garden.cell_at(last - column, row)] == ROSE) << 3
                )
                self.in_play[cell] = UNSEEN
                self.cells_in_play += 1

    def is_exit(self, cell: i64) -> bool:
        return cell < 2 * self.stride

    def counts(self, cells: IntList) -> tuple[i64, i64, i64, i64]:
        """Each walker's roses on some cells."""
        north: i64 = 0
        east: i64 = 0
        south: i64 = 0
        west: i64 = 0
        for index in range(cells.size):
            mask = i64(self.masks[cells.items[index]])
            north += mask & 1
            east += mask >> 1 & 1
            south += mask >> 2 & 1
            west += mask >> 3 & 1
        return north, east, south, west

    def worst(self, cells: IntList) -> i64:
        north, east, south, west = self.counts(cells)
        return max(max(north, east), max(south, west))

    def walkers_over(self, budget: i64, cells: IntList) -> i64:
        north, east, south, west = self.counts(cells)
        return i64(north > budget) | i64(east > budget) << 1 | i64(south > budget) << 2 | i64(west > budget) << 3

    def offer_route_through(self, stepping_stones: IntList) -> None:
        """Offer the shortest way out that meets roses only on these cells, by breadth-first search."""
        came_from = filled(len(self.masks), 0)
        for index in range(stepping_stones.size):
            came_from[stepping_stones.items[index]] = UNSEEN
        queue = filled(len(self.masks), 0)
        head: i64 = 0
        tail: i64 = 0
        cell = self.plinth
        came_from[cell] = i32(cell)
        while not self.is_exit(cell):
            for direction in range(4):
                neighbour = cell + offset(direction, self.stride)
                if came_from[neighbour] == UNSEEN or not (came_from[neighbour] or self.masks[neighbour]):
                    came_from[neighbour] = i32(cell)
                    queue[tail] = i32(neighbour)
                    tail += 1
            cell = i64(queue[head])
            head += 1
        route = IntList()
        route.push(cell - self.stride)
        route.push(cell)
        while route.last() != self.plinth:
            route.push(i64(came_from[route.last()]))
        route.reverse()
        self._attempt.offer(spell(route), self.worst(route))
