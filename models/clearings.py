"""The garden's graph, reduced by symmetry and by contracting the clearings."""

import networkx as nx

from treadlight.models.graphs import OUTSIDE, Graph, grid_graph, neighbouring_pairs, paced, walker_masks
from treadlight.models.moves import moves_along
from treadlight.puzzles.attempt import Attempt, Limits
from treadlight.puzzles.grid import Grid


class ContractedGarden:
    """`graph` leads from `source` to `OUTSIDE`, and `masks` says who meets a rose at each node."""

    def __init__(self, garden: Grid, attempt: Attempt) -> None:
        self.grid = garden
        self.masks = walker_masks(garden, attempt) | {OUTSIDE: 0}
        # Turning a route only permutes the walkers, so some optimal route first meets the north edge.
        last = garden.width - 1
        inner = [cell for row in range(last) for cell in range(garden.cell_at(row, 1), garden.cell_at(row, last))]
        cells = inner or [garden.start]
        self._exits = [cell for cell in cells[: garden.width] if cell < garden.cell_at(1, 0)]

        # A clearing, where no walker meets a rose, is free to cross, so one node can stand for it.
        bare = grid_graph([cell for cell in cells if not self.masks[cell]], garden.stride, attempt)
        self._clearings = {min(clearing): clearing for clearing in nx.connected_components(bare)}
        node_of = {cell: cell for cell in cells}
        for node, clearing in paced(self._clearings.items(), attempt):
            node_of.update(dict.fromkeys(clearing, node))

        self.source = node_of[garden.start]
        self.graph = Graph()
        pairs = ((node_of[one], node_of[other]) for one, other in neighbouring_pairs(cells, garden.stride, attempt))
        self.graph.add_edges_from((one, other) for one, other in pairs if one != other)
        self.graph.add_edges_from((node_of[cell], OUTSIDE) for cell in self._exits)

    def moves(self, route: list[int]) -> str:
        """Spell a route of nodes, crossing each of its clearings by a shortest way."""
        stride = self.grid.stride
        cells = [cell for node in route[:-1] for cell in self._clearings.get(node, [node])]
        corridor = grid_graph(cells, stride, Attempt(Limits()))  # a route found is never lost to a limit
        corridor.add_edges_from((cell, OUTSIDE) for cell in self._exits if cell in corridor)
        path = nx.shortest_path(corridor, self.grid.start, OUTSIDE)
        return moves_along([*path[:-1], path[-2] - stride])
