"""Breadth-first search from the sink, over the bare cells of the whole garden's graph."""

from typing import Final, final

from mypy_extensions import i32, i64

from treadlight.puzzles.vectors import filled
from treadlight.search.ints import IntList
from treadlight.search.roses.graph import Graph

_UNREACHED: Final = -1
_PASSABLE: Final = -2  # unreached too, but its roses do not stop the flood


@final
class Flood:
    """It also crosses the cells in `passable`, and ends at the plinth. No limit stops it."""

    def __init__(self, graph: Graph, passable: IntList) -> None:
        order, came_from = filled(graph.size(), i32(graph.sink)), filled(graph.size(), _UNREACHED)
        for index in range(passable.size):
            came_from[passable.items[index]] = _PASSABLE
        came_from[graph.sink] = i32(graph.sink)
        expanded: i64 = 0
        reached: i64 = 1
        while expanded < reached and came_from[graph.source] < 0:
            cell = i64(order[expanded])
            expanded += 1
            for index in range(graph.degree(cell)):
                neighbour = graph.neighbour(cell, index)
                if came_from[neighbour] == _PASSABLE or (came_from[neighbour] < 0 and not graph.masks[neighbour]):
                    came_from[neighbour] = i32(cell)
                    order[reached] = i32(neighbour)
                    reached += 1
        self.order: Final = order  # its first `reached` entries are the cells as they were met, after the sink
        self.reached: Final = reached
        self.came_from: Final = came_from  # negative where it did not reach
