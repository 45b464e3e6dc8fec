"""Both puzzles as a modeller writes them: a path is one unit of flow, and each rule is a few linear rows.

Ice Maze: go from S to G in the fewest steps, never onto a mountain (#). Ice cells (X) that share an edge form a
block, and a block of n cells bears n // 2 steps.

Be Wary of Roses: four walkers, one facing each way, follow the same moves from the plinth (P) off the grid.
Minimise the roses (R) that the worst of them tramples.

Entering a cell twice never helps in either puzzle, so a route is a simple path.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import networkx as nx
from ortools.sat.python.cp_model import CpModel, LinearExpr

type Cell = tuple[int, int]  # row and column, from 0 at the top left
type Rows = Sequence[str]

OUTSIDE = (-1, -1)  # the one node where a garden's routes end
MOVES = {(-1, 0): "N", (0, 1): "E", (1, 0): "S", (0, -1): "W"}
WALKERS = ("north", "east", "south", "west")


class PathFlow:
    """A Boolean for each arc of a graph, which says that the route takes that step."""

    def __init__(self, model: CpModel, graph: nx.DiGraph[Cell], source: Cell, sink: Cell) -> None:
        graph.remove_edges_from([*graph.in_edges(source), *graph.out_edges(sink)])
        self.model, self.graph, self.source, self.sink = model, graph, source, sink
        self.steps = {(u, v): model.new_bool_var(f"step_{name(u)}_{name(v)}") for u, v in graph.edges}

    def entering(self, cells: Iterable[Cell]) -> LinearExpr:
        return LinearExpr.sum([self.steps[u, v] for v in cells for u in self.graph.predecessors(v)])

    def leaving(self, u: Cell) -> LinearExpr:
        return LinearExpr.sum([self.steps[u, v] for v in self.graph.successors(u)])

    def route(self, solution: Sequence[int]) -> list[Cell]:
        """The nodes from source to sink, given the value of each variable."""
        taken = nx.DiGraph([arc for arc, step in self.steps.items() if solution[step.index]])
        return nx.shortest_path(taken, self.source, self.sink)


def half(cells: int) -> int:
    return cells // 2


def formulate(model: CpModel, rows: Rows, capacity: Callable[[int], int] = half, every_route: bool = True) -> PathFlow:
    """Add the variables, the rows and the objective of either puzzle to a model."""
    return formulate_garden(model, rows, every_route) if marked(rows, "P") else formulate_maze(model, rows, capacity)


def formulate_maze(model: CpModel, rows: Rows, capacity: Callable[[int], int]) -> PathFlow:
    graph = step_graph(rows)
    graph.remove_nodes_from(marked(rows, "#"))
    flow = PathFlow(model, graph, source=marked(rows, "S")[0], sink=marked(rows, "G")[0])
    conserve_flow(flow)
    for block in ice_blocks(rows):
        model.add(flow.entering(block) <= capacity(len(block))).with_name(f"melt_{name(block[0])}")
    model.minimize(flow.entering(graph))
    return flow


def formulate_garden(model: CpModel, rows: Rows, every_route: bool) -> PathFlow:
    """The path is the north-facing walker's. A model that a modeller will add to must admit `every_route`."""
    side = len(rows)
    graph = step_graph(rows)
    edge = [cell for cell in graph if 0 in cell or side - 1 in cell]
    most_roses = side * side
    if not every_route:
        graph.remove_edges_from(list(graph.out_edges(edge)))  # from the edge, nothing beats stepping out
        most_roses = side // 2  # the straight way out has no more cells than this
    graph.add_edges_from((cell, OUTSIDE) for cell in edge)
    flow = PathFlow(model, graph, source=marked(rows, "P")[0], sink=OUTSIDE)
    conserve_flow(flow)
    worst = model.new_int_var(0, most_roses, "worst")
    for walker, roses in zip(WALKERS, roses_by_walker(rows), strict=True):
        model.add(flow.entering(roses) <= worst).with_name(f"walker_{walker}")
    model.minimize(worst)
    return flow


def conserve_flow(flow: PathFlow) -> None:
    """One unit leaves the source and reaches the sink, and no node is entered twice."""
    supply = {flow.source: 1, flow.sink: -1}
    for v in flow.graph:
        entering = flow.entering([v])
        flow.model.add(flow.leaving(v) - entering == supply.get(v, 0)).with_name(f"flow_{name(v)}")
        flow.model.add(entering <= 1).with_name(f"once_{name(v)}")


def step_graph(rows: Rows) -> nx.DiGraph[Cell]:
    """An arc each way between cells that share an edge."""
    return nx.grid_2d_graph(len(rows), len(rows[0]), create_using=nx.DiGraph)  # type: ignore[return-value]


def ice_blocks(rows: Rows) -> list[list[Cell]]:
    """The blocks, and the cells of each, in reading order."""
    ice = nx.grid_2d_graph(len(rows), len(rows[0])).subgraph(marked(rows, "X"))
    return sorted(sorted(block) for block in nx.connected_components(ice))


def roses_by_walker(rows: Rows) -> list[list[Cell]]:
    """For each walker, the cells of the path at which that walker stands on a rose."""
    found = []
    for _ in WALKERS:
        found.append(marked(rows, "R"))
        rows = ["".join(column) for column in zip(*rows, strict=True)][::-1]  # turned, so that east is now up
    return found


def moves_along(route: list[Cell], rows: Rows) -> str:
    moves = "".join(MOVES[v[0] - u[0], v[1] - u[1]] for u, v in pairwise(route) if v != OUTSIDE)
    if route[-1] == OUTSIDE:
        (row, column), last = route[-2], len(rows) - 1
        ways_out = {"N": row == 0, "E": column == last, "S": row == last, "W": column == 0}
        moves += next(move for move, leaves in ways_out.items() if leaves)
    return moves


def marked(rows: Rows, letter: str) -> list[Cell]:
    return [(row, column) for row, text in enumerate(rows) for column, found in enumerate(text) if found == letter]


def name(cell: Cell) -> str:
    return "outside" if cell == OUTSIDE else f"r{cell[0]}c{cell[1]}"
