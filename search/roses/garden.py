"""The whole garden's graph, as the north-facing walker sees it. Each cell has a mask of the walkers who meet a rose.

Only routes that leave by the north side are kept. A route may as well leave where it first meets an edge, and
turning it until that edge is north only permutes the walkers. So no optimum is lost.
"""

from typing import Final

from mypy_extensions import i64, u8

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.draft import ROSE
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.moves import offset
from treadlight.search.ints import IntList
from treadlight.search.roses.flood import Flood
from treadlight.search.roses.graph import DROPPED, UNSEEN, Graph

_SINK: Final = 0  # a cell beyond the garden
_ARCS_PER_COLUMN: Final = 5  # enough for the exits' lists, the sink's, and the one that other cells share


def graph_of(garden: Grid, attempt: Attempt) -> Graph:
    """Its nodes are the garden's cells."""
    side: i64 = garden.width
    graph = Graph(len(garden.cells), _ARCS_PER_COLUMN * side, True, attempt)
    _plant(graph, garden, side)
    _link(graph, garden, side)
    _break_symmetry(graph, garden.stride, side)
    return graph


def _plant(graph: Graph, garden: Grid, side: i64) -> None:
    """Put in play all but the east, south and west edges. Each walker stands on a turned image of the cell."""
    cells, masks, in_play = garden.cells, graph.masks, graph.in_play
    masks[_SINK], in_play[_SINK] = 0, UNSEEN
    opposite = 2 * garden.start  # the sum of two cells half a turn apart
    for row in range(side - 1):
        graph.attempt.spend(side)
        turned = garden.cell_at(1, side - 1 - row)
        for cell in range(garden.cell_at(row, 1), garden.cell_at(row, side - 1)):
            north_and_east = i64(cells[cell] == ROSE) | i64(cells[turned] == ROSE) << 1
            south_and_west = i64(cells[opposite - cell] == ROSE) | i64(cells[opposite - turned] == ROSE) << 1
            masks[cell], in_play[cell] = u8(north_and_east | south_and_west << 2), UNSEEN
            turned += garden.stride


def _link(graph: Graph, garden: Grid, side: i64) -> None:
    """Every cell shares the first list of arcs, except the exits, which are next to the sink."""
    plinth, stride = garden.start, garden.stride
    graph.source, graph.sink = plinth, _SINK
    graph.start_arcs(plinth)
    for direction in range(4):
        graph.add_arc(plinth, plinth + offset(3 - direction, stride))  # north last, which wins ties
    graph.start_arcs(_SINK)
    for cell in range(stride + 1, stride + side - 1):
        graph.add_arc(_SINK, cell)
    for cell in range(stride + 1, stride + side - 1):
        graph.start_arcs(cell)
        graph.add_arc(cell, _SINK)
        graph.add_arc(cell, cell + stride)


def _break_symmetry(graph: Graph, stride: i64, side: i64) -> None:
    """Flood the bare cells from the north edge, and drop each one's three images under turning.

    Take a route up to the first cell that is flooded, or is the image of one. That part can be turned to end on a cell
    that stays, and to leave from there for free. Without this, where a clearing runs round the garden, the bound would
    blend the four turns of one route.
    """
    flood = Flood(graph, IntList())
    for index in range(1, flood.reached):
        graph.attempt.spend(1)
        cell = i64(flood.order[index])
        if graph.in_play[cell] != DROPPED:
            # Were its parent an image, this cell would have been the image of an earlier one too.
            assert graph.in_play[i64(flood.came_from[cell])] != DROPPED, "a cell that stays must keep its free way out"
            row, column = cell // stride - 1, cell % stride
            for _turn in range(3):
                row, column = column, side - 1 - row
                graph.in_play[(row + 1) * stride + column] = DROPPED
            graph.in_play[cell] = UNSEEN  # the plinth is its own image
