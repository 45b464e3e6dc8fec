"""The public model: the formulation of `plain.py`, for modellers to extend."""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import networkx as nx
from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExpr

from treadlight.models import plain
from treadlight.models.extended import ExtendedModel
from treadlight.models.objective import Objective
from treadlight.models.plain import Cell
from treadlight.puzzles.attempt import DEFAULT_MEMORY_MB, NO_ROUTE, Attempt, checked_limits
from treadlight.puzzles.errors import RouteError
from treadlight.puzzles.grid import Grid, IceMaze
from treadlight.puzzles.replay import cross_maze, replay
from treadlight.puzzles.result import Result

_MOST_STEPS = 2**31 - 1  # more than any route takes, and still a number that the replay can hold


class Block(NamedTuple):
    cells: list[Cell]
    capacity: int
    steps: LinearExpr  # how many the route takes on it


class WholeModel:
    """A grid's `CpModel`, which admits exactly its legal routes that enter no cell twice.

    Add constraints to `model`, and call `solve()`; or use a `CpSolver` of your own, and read `moves(solver)`.
    Rows and columns count from 0 at the top left; in a garden they are the north-facing walker's.
    """

    def __init__(self, grid: Grid, capacity: Callable[[int], int] | None = None) -> None:
        if capacity is not None and not isinstance(grid, IceMaze):
            raise ValueError("capacity is a rule for melting, and a garden has no ice")
        self.grid = grid
        self.model = CpModel()
        self.model.name = grid.puzzle
        self._melt_rule = None if capacity is None else _melt_rule(capacity, grid)
        self._capacity = plain.half if self._melt_rule is None else self._melt_rule.__getitem__
        self._flow = plain.formulate(self.model, grid.rows, self._capacity)
        self._walkers_roses = [] if isinstance(grid, IceMaze) else plain.roses_by_walker(grid.rows)
        self._extended = ExtendedModel(self._flow, self._walkers_roses)
        paid = map(self.model.get_int_var_from_proto_index, self.model.proto.objective.vars)
        self.objective: LinearExpr = LinearExpr.sum(list(paid))

    def visits(self, row: int, column: int) -> LinearExpr:
        """An expression that is 1 if the route includes the cell, and 0 if not."""
        cell = self._on_grid((row, column))
        if cell == self._flow.source or cell not in self._flow.graph:
            return LinearExpr.constant(int(cell == self._flow.source))
        return self._flow.entering([cell])

    def step(self, origin: Cell, destination: Cell) -> IntVar:
        """The Boolean variable for a step from one (row, column) to its neighbour."""
        arc = self._on_grid(origin), self._on_grid(destination)
        if arc not in self._flow.steps:
            raise ValueError(f"no route can step from {origin} to {destination}")
        return self._flow.steps[arc]

    @cached_property
    def blocks(self) -> list[Block]:
        """A maze's blocks of ice, in reading order."""
        blocks = plain.ice_blocks(self.grid.rows)
        return [Block(cells, self._capacity(len(cells)), self._flow.entering(cells)) for cells in blocks]

    @cached_property
    def walkers(self) -> list[LinearExpr]:
        """The roses that each of a garden's walkers tramples: north, east, south and west."""
        return [self._flow.entering(roses) for roses in self._walkers_roses]

    def solve(
        self,
        time_limit: float | None = None,
        memory_limit: float = DEFAULT_MEMORY_MB,
        workers: int | None = None,
        log: bool = False,
    ) -> Result:
        """Solve the model as it now stands, which is left unchanged. The options are those of `treadlight.solve`.

        `status` and `objective` are about the model's objective. `value` and `bound` are about steps or roses.
        """
        attempt = Attempt(checked_limits(time_limit, memory_limit, workers, log))
        best = self._extended.optimise(attempt)
        moves, value, objective = "", NO_ROUTE, None
        if best.values is not None:
            moves, value = self._replayed(best.values.tolist())
            objective = Objective(self.model.proto).value(best.values)
        limit = None if best.stopped_by is None else str(best.stopped_by)
        if self._extended.has_our_objective() and best.bound <= value:
            bound = best.bound
        else:  # the solver's bound is on something else
            bound = NO_ROUTE if best.values is None and limit is None else 0
        found = self.grid, "cpsat", value, bound, moves, attempt.seconds(), limit
        return Result(*found, stats=attempt.stats, melt_rule=self._melt_rule, objective=objective)

    def optimal_routes(self) -> Iterator[str]:
        """Yield the moves of each optimal route once, under the model as it now stands. There can be very many."""
        attempt = Attempt(checked_limits(None, float("inf"), None, False))
        return (self._replayed(values.tolist())[0] for values in self._extended.optimal_solutions(attempt))

    def moves(self, solver: CpSolver) -> str:
        """The route that a solver found, in the letters `NESW`, replayed against the rules."""
        if not len(solver.response_proto.solution):
            raise ValueError("the solver found no route")
        return self._replayed(list(solver.response_proto.solution))[0]

    def cells(self, solver: CpSolver) -> list[Cell]:
        """The same route, as the (row, column) of each cell on it."""
        self.moves(solver)
        return [cell for cell in self._flow.route(list(solver.response_proto.solution)) if cell != plain.OUTSIDE]

    def _replayed(self, solution: Sequence[int]) -> tuple[str, int]:
        try:
            moves = plain.moves_along(self._flow.route(solution), self.grid.rows)
            if isinstance(self.grid, IceMaze):
                cross_maze(self.grid, moves, melt_rule=self._melt_rule)
                return moves, len(moves)
            return moves, replay(self.grid, moves)
        except (RouteError, nx.NetworkXException) as error:
            hint = "for another melt rule, use build_model(maze, capacity=...)"
            raise ValueError(f"the solution breaks rows that the model was built with ({error}); {hint}") from None

    def _on_grid(self, cell: Cell) -> Cell:
        row, column = cell
        if not (0 <= row < self.grid.height and 0 <= column < self.grid.width):
            raise ValueError(f"row {row}, column {column} is off the grid")
        return row, column


def _melt_rule(capacity: Callable[[int], int], maze: Grid) -> dict[int, int]:
    """Asks the modeller's rule once for each size of block, and keeps the answers for the replay."""
    rule = {}
    for size in sorted({len(block) for block in plain.ice_blocks(maze.rows)}):
        steps = capacity(size)
        if not hasattr(steps, "__index__"):
            raise TypeError(f"capacity({size}) must be a whole number, not {steps!r}")
        if steps < 0:
            raise ValueError(f"capacity({size}) must not be negative, but is {steps}")
        rule[size] = min(operator.index(steps), _MOST_STEPS)
    return rule
