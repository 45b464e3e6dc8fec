"""What all the subproblems of one garden share, and above all the best route so far."""

from typing import Final, final

from mypy_extensions import i64

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.grid import Grid
from treadlight.search.ints import IntList, spell
from treadlight.search.roses.flood import Flood
from treadlight.search.roses.garden import graph_of
from treadlight.search.roses.graph import Graph
from treadlight.search.roses.labelling import LabelSearch
from treadlight.search.roses.tuning import Tuning

_SPELLING_BYTES_PER_CELL: Final = 8


@final
class Field:
    def __init__(self, garden: Grid, tuning: Tuning, attempt: Attempt) -> None:
        self.side: Final[i64] = garden.width
        self.stride: Final = garden.stride
        self.tuning: Final = tuning
        self.attempt: Final = attempt
        self.search: Final = LabelSearch(attempt)
        attempt.claim(_SPELLING_BYTES_PER_CELL * len(garden.cells))  # now, so that a route can be given at any limit
        self.graph: Final = graph_of(garden, attempt)
        self._best_cells = IntList()
        for step in range(self.side // 2):  # straight north, to have a route from the start
            self._best_cells.push(garden.start - (step + 1) * self.stride)
        self.best: i64 = self.graph.worst(self._best_cells)

    def consider(self, graph: Graph, route: IntList) -> None:
        """Take over a route through any graph, if it is the best so far."""
        worst = graph.worst(route)
        if worst < self.best:
            for index in range(route.size):
                route.items[index] = graph.cell(route.items[index])
            self.best, self._best_cells = worst, route

    def offer_best(self) -> None:
        """Offer the shortest way out that meets only the best route's roses."""
        came_from = Flood(self.graph, self._best_cells).came_from
        route = IntList()
        route.push(self.graph.source)
        while i64(came_from[route.last()]) > self.graph.sink:
            route.push(i64(came_from[route.last()]))
        self.attempt.offer(spell(route) + "N", self.graph.worst(route))
