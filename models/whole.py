"""The unreduced model, for modellers, for export, and as a check on the reductions."""

from functools import cache

from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExpr

from treadlight.models import engine
from treadlight.models.formulation import PathFlow, forbid_cycles, limit_melting, worst_walker
from treadlight.models.graphs import OUTSIDE, Ice, both_ways, grid_graph, open_cells, walker_masks
from treadlight.models.moves import moves_along, step_off
from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.grid import Grid, IceMaze
from treadlight.puzzles.replay import replay

_BYTES_PER_CELL = 18_000  # to build and export; measured, rounded up

Position = tuple[int, int]


class WholeModel:
    """A grid's `CpModel`, whose solutions are exactly its legal routes that enter no cell twice.

    Add constraints to `model`, solve it with a `CpSolver` of your own, and read `moves(solver)`.
    Rows and columns count from 0 at the top left; in a garden they are the north-facing walker's.
    """

    def __init__(self, grid: Grid, attempt: Attempt) -> None:
        engine.claim(_BYTES_PER_CELL * len(grid.cells), attempt)
        self.grid = grid
        cells = open_cells(grid)
        graph = grid_graph(cells, grid.stride, attempt)
        if isinstance(grid, IceMaze):
            sink = grid.goal
        else:
            sink = OUTSIDE
            graph.add_edges_from((cell, OUTSIDE) for cell in cells if step_off(grid, cell) is not None)
        self.flow = PathFlow(
            CpModel(), both_ways(graph, grid.start, sink, attempt), grid.start, sink, attempt, cache(self._name)
        )
        self.model: CpModel = self.flow.model
        self.objective: LinearExpr
        if isinstance(grid, IceMaze):
            limit_melting(self.flow, Ice(grid, attempt))
            self.objective = LinearExpr.sum(list(self.flow.arcs.values()))
        else:
            # No cap from the straight way out: a modeller's constraints may rule that route out.
            self.objective = worst_walker(self.flow, walker_masks(grid, attempt), 0, len(cells))
        forbid_cycles(self.flow, attempt)
        self.model.minimize(self.objective)
        self.model.name = grid.puzzle

    def visits(self, row: int, column: int) -> LinearExpr:
        """An expression that is 1 if the route includes the cell, and 0 if not."""
        cell = self._cell((row, column))
        return LinearExpr.constant(1) if cell == self.grid.start else self.flow.steps_onto([cell])

    def step(self, origin: Position, destination: Position) -> IntVar:
        """The Boolean variable for a step from one (row, column) to its neighbour."""
        arc = self._cell(origin), self._cell(destination)
        if arc not in self.flow.arcs:
            raise ValueError(f"no route can step from {origin} to {destination}")
        return self.flow.arcs[arc]

    def moves(self, solver: CpSolver) -> str:
        """The route that a solver found, in the letters `NESW`, replayed against the rules."""
        if not len(solver.response_proto.solution):
            raise ValueError("the solver found no route")
        moves = self.spell(self.flow.route(solver))
        replay(self.grid, moves)
        return moves

    def cells(self, solver: CpSolver) -> list[Position]:
        """The same route, as the (row, column) of each cell on it."""
        self.moves(solver)
        return [self.grid.position(cell) for cell in self.flow.route(solver) if cell != OUTSIDE]

    def spell(self, route: list[int]) -> str:
        beyond = step_off(self.grid, route[-2]) if route[-1] == OUTSIDE else None
        return moves_along(route if beyond is None else [*route[:-1], beyond])

    def __repr__(self) -> str:
        return f"<WholeModel of {self.grid!r}: {len(self.flow.arcs):,} arcs>"

    def _cell(self, position: Position) -> int:
        row, column = position
        if not (0 <= row < self.grid.height and 0 <= column < self.grid.width):
            raise ValueError(f"row {row}, column {column} is off the grid")
        return self.grid.cell_at(row, column)

    def _name(self, node: int) -> str:
        return "outside" if node == OUTSIDE else "r{}c{}".format(*self.grid.position(node))
