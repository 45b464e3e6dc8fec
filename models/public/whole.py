"""The public model: the formulation of `plain.py`, for modellers to extend."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

import networkx as nx
from ortools.sat.python import cp_model_helper
from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverSolutionCallback, IntVar, LinearExpr, LinearExprT

from treadlight.models import plain
from treadlight.models.plain import Cell
from treadlight.models.public.extended import ExtendedModel
from treadlight.models.public.formulation import Formulation
from treadlight.models.public.original import Original
from treadlight.puzzles.attempt import DEFAULT_MEMORY_MB, NO_ROUTE, Attempt, checked_limits
from treadlight.puzzles.errors import RouteError
from treadlight.puzzles.grid import Grid, IceMaze
from treadlight.puzzles.replay import cross_maze, replay
from treadlight.puzzles.result import Result

type Route = CpSolver | CpSolverSolutionCallback | Result | str  # whatever holds one; a string is its moves

_MOST_STEPS = 2**31 - 1  # more than any route takes, and still a number that the replay can hold
_STEP_OF = {move: step for step, move in plain.MOVES.items()}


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
        self._grid = grid
        self._blocks = plain.ice_blocks(grid.rows) if isinstance(grid, IceMaze) else []
        self._melt_rule = None if capacity is None else _melt_rule(capacity, self._blocks)
        self._formulation = Formulation(CpModel(), grid, self._capacity)
        self._flow = self._formulation.flow
        self._steps = {(u, v): step for (u, v), step in self._flow.steps.items() if v != plain.OUTSIDE}
        self._exits = {u: step for (u, v), step in self._flow.steps.items() if v == plain.OUTSIDE}
        self._original = Original(self._formulation)
        self._solution: list[int] = []

    @property
    def grid(self) -> Grid:
        return self._grid

    @property
    def model(self) -> CpModel:
        """The model that `solve()` solves."""
        return self._flow.model

    @model.setter
    def model(self, _: object) -> None:
        raise AttributeError("the variables belong to this model; for one to experiment on, use copy.deepcopy(whole)")

    @property
    def objective(self) -> LinearExpr:
        """The route's steps, or its worst walker's roses. To change what is sought, call `model.minimize`."""
        return self._formulation.objective()

    def visits(self, row: int, column: int) -> IntVar:
        """A literal that is true if the route includes the cell."""
        return self._formulation.visits[self._on_grid((row, column))]

    def step(self, origin: Cell, destination: Cell) -> IntVar:
        """A literal that is true if the route steps from one (row, column) to its neighbour."""
        u, v = self._on_grid(origin), self._on_grid(destination)
        if (v[0] - u[0], v[1] - u[1]) not in plain.MOVES:
            raise ValueError(f"no route can step from {origin} to {destination}")
        return self._flow.steps.get((u, v), self._formulation.never)

    @property
    def steps(self) -> Mapping[tuple[Cell, Cell], IntVar]:
        """The literal for each step between two cells that a route might take."""
        return MappingProxyType(self._steps)

    @property
    def exits(self) -> Mapping[Cell, IntVar]:
        """For each cell on a garden's edge, a literal that is true if the route leaves from there."""
        return MappingProxyType(self._exits)

    @cached_property
    def blocks(self) -> list[Block]:
        """A maze's blocks of ice, in reading order."""
        return [Block(list(cells), self._capacity(len(cells)), self._flow.entering(cells)) for cells in self._blocks]

    @property
    def walkers(self) -> list[LinearExpr]:
        """The roses that each of a garden's walkers tramples: north, east, south and west."""
        return self._formulation.walkers()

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
        self._solution = []
        extended = ExtendedModel(self.model, self._original, attempt)
        extended.optimise()
        moves, value, objective = "", NO_ROUTE, None
        if extended.solution is not None:
            self._solution = extended.solution[: len(self.model.proto.variables)].tolist()
            moves, value = self._replayed(self._solution)
            objective = extended.objective.value(extended.solution)
        limit = None if extended.stopped_by is None else str(extended.stopped_by)
        if extended.has_our_objective:
            bound = attempt.bound
        else:  # the solver's bound is on something else
            bound = NO_ROUTE if extended.solution is None and limit is None else 0
        found = self.grid, "cpsat", value, bound, moves, attempt.seconds(), limit
        return Result(*found, stats=attempt.stats, melt_rule=self._melt_rule, objective=objective)

    def value(self, expression: LinearExprT) -> int:
        """What a variable or a sum of yours came to, in the solution that `solve()` last found."""
        if not self._solution:
            raise ValueError("solve() has found no solution")
        if len(self._solution) < len(self.model.proto.variables):
            raise ValueError("the model has gained variables since solve() was called")
        response = cp_model_helper.CpSolverResponse()
        response.solution.extend(self._solution)
        return cp_model_helper.ResponseHelper.value(response, expression)

    def optimal_routes(self) -> Iterator[str]:
        """Yield the moves of each optimal route once, under the model as it now stands. There can be very many."""
        attempt = Attempt(checked_limits(None, float("inf"), None, False))
        solutions = ExtendedModel(self.model, self._original, attempt).optimal_solutions()
        return (self._replayed(solution.tolist())[0] for solution in solutions)

    def moves(self, route: Route) -> str:
        """The route that a solver, a callback or a result holds, in the letters `NESW`, replayed against the rules."""
        if isinstance(route, Result | str):
            moves = route.moves if isinstance(route, Result) else route
            if moves is None:
                raise ValueError("the result has no route")
            self._worth(moves)
            return moves
        if not len(route.response_proto.solution):
            raise ValueError("the solver found no route")
        return self._replayed(list(route.response_proto.solution))[0]

    def cells(self, route: Route) -> list[Cell]:
        """The same route, as the (row, column) of each cell on it."""
        cells, moves = [self._flow.source], self.moves(route)
        for down, across in map(_STEP_OF.__getitem__, moves if isinstance(self.grid, IceMaze) else moves[:-1]):
            cells.append((cells[-1][0] + down, cells[-1][1] + across))
        return cells

    def steps_along(self, route: Route) -> list[IntVar]:
        """The literals that are true on the same route, and all true on no other. Hint them, or forbid the route."""
        cells = self.cells(route)
        steps = [self.step(u, v) for u, v in pairwise(cells)]
        return steps if isinstance(self.grid, IceMaze) else [*steps, self._exits[cells[-1]]]

    def __getstate__(self) -> dict[str, object]:
        """For `copy.deepcopy`, which cannot copy the sums in `blocks`."""
        return {name: value for name, value in vars(self).items() if name != "blocks"}

    def _capacity(self, cells: int) -> int:
        return plain.half(cells) if self._melt_rule is None else self._melt_rule[cells]

    def _replayed(self, solution: Sequence[int]) -> tuple[str, int]:
        try:
            moves = plain.moves_along(self._flow.route(solution), self.grid.rows)
            return moves, self._worth(moves)
        except (RouteError, nx.NetworkXException) as error:
            hint = "for another melt rule, use build_model(maze, capacity=...)"
            raise ValueError(f"the solution breaks rows that the model was built with ({error}); {hint}") from None

    def _worth(self, moves: str) -> int:
        if isinstance(self.grid, IceMaze):
            cross_maze(self.grid, moves, melt_rule=self._melt_rule)
            return len(moves)
        return replay(self.grid, moves)

    def _on_grid(self, cell: Cell) -> Cell:
        row, column = map(operator.index, cell)
        if not (0 <= row < self.grid.height and 0 <= column < self.grid.width):
            raise ValueError(f"row {row}, column {column} is off the grid")
        return row, column


def _melt_rule(capacity: Callable[[int], int], blocks: list[list[Cell]]) -> dict[int, int]:
    """Asks the modeller's rule once for each size of block, and keeps the answers for the replay."""
    rule = {}
    for size in sorted({len(block) for block in blocks}):
        steps = capacity(size)
        if not hasattr(steps, "__index__"):
            raise TypeError(f"capacity({size}) must be a whole number, not {steps!r}")
        if steps < 0:
            raise ValueError(f"capacity({size}) must not be negative, but is {steps}")
        rule[size] = min(operator.index(steps), _MOST_STEPS)
    return rule
