"""Each puzzle as a networkx graph, whose nodes are the grid's cell numbers."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

import networkx as nx

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.blocks import Blocks
from treadlight.puzzles.draft import ICE, MOUNTAIN, OFF_GRID, ROSE
from treadlight.puzzles.grid import Grid, IceMaze

if TYPE_CHECKING:
    Graph = nx.Graph[int]
    DiGraph = nx.DiGraph[int]
else:
    Graph = nx.Graph
    DiGraph = nx.DiGraph

Arc = tuple[int, int]
Item = TypeVar("Item")

OUTSIDE = 0  # the node where a garden's routes end; no cell has this number
WALKERS = range(4)
WORK_PER_ARC = 20  # what one arc of a networkx search counts towards the next poll
_BATCH = 1000
_WORK_PER_ITEM = 50  # an interpreted step is that much slower than the compiled ones that set the pace


def paced(items: Iterable[Item], attempt: Attempt) -> Iterator[Item]:
    """Iterate, and let the time limit cut in."""

    def batches(rest: Iterator[Item]) -> Iterator[list[Item]]:
        while batch := list(islice(rest, _BATCH)):
            attempt.spend(_WORK_PER_ITEM * len(batch))
            yield batch

    return chain.from_iterable(batches(iter(items)))


def open_cells(grid: Grid) -> list[int]:
    return [cell for cell, kind in enumerate(grid.cells) if kind != OFF_GRID and kind != MOUNTAIN]


def neighbouring_pairs(cells: Iterable[int], stride: int, attempt: Attempt) -> Iterator[Arc]:
    members = dict.fromkeys(cells)
    for cell in paced(members, attempt):
        if cell + 1 in members:
            yield cell, cell + 1
        if cell + stride in members:
            yield cell, cell + stride


def grid_graph(cells: list[int], stride: int, attempt: Attempt) -> Graph:
    graph = Graph()
    graph.add_nodes_from(paced(cells, attempt))
    graph.add_edges_from(neighbouring_pairs(cells, stride, attempt))
    return graph


def directed(arcs: list[Arc], attempt: Attempt) -> DiGraph:
    graph = DiGraph()
    graph.add_edges_from(paced(arcs, attempt))
    return graph


def both_ways(graph: Graph, source: int, sink: int, attempt: Attempt) -> list[Arc]:
    """Every arc that a simple path from source to sink could use."""
    adjacency = paced(graph.adjacency(), attempt)
    return [(tail, head) for tail, heads in adjacency if tail != sink for head in heads if head != source]


class Ice:
    """Which block each cell of ice belongs to, and what each block bears."""

    def __init__(self, maze: IceMaze, attempt: Attempt) -> None:
        blocks = Blocks(maze)
        icy = (cell for cell, kind in enumerate(maze.cells) if kind == ICE)
        self.block_of: dict[int, int] = {cell: blocks.at(cell) for cell in paced(icy, attempt)}
        self.capacity: list[int] = list(blocks.capacity.items[: blocks.capacity.size])


def walker_masks(garden: Grid, attempt: Attempt) -> dict[int, int]:
    """For each cell of the north-facing walker, a bit for each walker who then stands on a rose."""
    masks = dict.fromkeys(open_cells(garden), 0)
    view = [row.encode() for row in garden.rows]
    for walker in WALKERS:
        for cell, kind in zip(masks, b"".join(view), strict=True):
            if kind == ROSE:
                masks[cell] |= 1 << walker
        attempt.spend(_WORK_PER_ITEM * len(masks))
        view = [bytes(column) for column in zip(*view, strict=True)][::-1]  # as the next walker sees it
    return masks


def loads_on(nodes: list[int], masks: Mapping[int, int]) -> list[int]:
    """Each walker's roses on some nodes."""
    return [sum(masks[node] >> walker & 1 for node in nodes) for walker in WALKERS]
