"""Ice Maze by CP-SAT: the path flow, on only those arcs that a route of at most L steps can use.

L starts at the distance that ignores melting, and widens until the model's optimum is proved for the
whole maze. All routes share one parity, so a route outside the model takes L + 2 steps or more.
"""

import networkx as nx
from ortools.sat.python.cp_model import LinearExpr

from treadlight.models import engine
from treadlight.models.crossings import Crossings
from treadlight.models.formulation import PathFlow, limit_melting
from treadlight.models.graphs import Arc, Ice, both_ways, grid_graph, open_cells, paced
from treadlight.models.moves import moves_along
from treadlight.models.tuning import Tuning
from treadlight.puzzles.attempt import NO_ROUTE, Attempt
from treadlight.puzzles.grid import IceMaze

_WORK_PER_CELL = 10


def solve_maze(maze: IceMaze, attempt: Attempt, tuning: Tuning) -> None:
    _Widening(maze, attempt, tuning).solve()


class _Widening:
    def __init__(self, maze: IceMaze, attempt: Attempt, tuning: Tuning) -> None:
        self._tuning = tuning
        self._maze = maze
        self._attempt = attempt
        self._ice = ice = Ice(maze, attempt)
        # A lone cell of ice bears no step, so it is as good as a mountain.
        cells = [cell for cell in open_cells(maze) if cell not in ice.block_of or ice.capacity[ice.block_of[cell]]]
        self._graph = grid_graph(cells, maze.stride, attempt)
        self._arcs = both_ways(self._graph, maze.start, maze.goal, attempt)
        self._to_goal = self._plain_distances(maze.goal)

    def solve(self) -> None:
        maze, attempt = self._maze, self._attempt
        least_length = self._least_lengths(self._plain_distances(maze.start), self._to_goal)
        if 0 < list(least_length.values()).count(attempt.bound) <= self._tuning.large_model:
            self._solve_within(attempt.bound, least_length)  # this settles most small mazes
        if attempt.is_settled():
            return
        crossings = Crossings(self._graph, self._ice, maze.stride, attempt)
        least_length = self._least_lengths(crossings.distances(maze.start), crossings.distances(maze.goal))
        first = limit = attempt.bound
        while not attempt.is_settled():
            self._solve_within(limit, least_length)
            limit = min(max(attempt.bound, 2 * limit - first), attempt.value - 2)

    def _plain_distances(self, origin: int) -> dict[int, int]:
        self._attempt.spend(_WORK_PER_CELL * len(self._graph))
        return nx.single_source_shortest_path_length(self._graph, origin)

    def _least_lengths(self, from_start: dict[int, int], to_goal: dict[int, int]) -> dict[Arc, int]:
        """For each arc, the fewest steps of any route that uses it. Records the bound on all routes."""
        self._attempt.prove(to_goal.get(self._maze.start, NO_ROUTE))
        return {
            (tail, head): from_start[tail] + 1 + to_goal[head]
            for tail, head in paced(self._arcs, self._attempt)
            if tail in from_start and head in to_goal
        }

    def _solve_within(self, limit: int, least_length: dict[Arc, int]) -> None:
        maze, attempt, to_goal = self._maze, self._attempt, self._to_goal
        arcs = [arc for arc, length in least_length.items() if length <= limit]
        left_out = min((length for length in least_length.values() if length > limit), default=NO_ROUTE)
        with engine.room_for(arcs, attempt):
            flow = PathFlow(engine.QuickModel(), arcs, maze.start, maze.goal, attempt)
            limit_melting(flow, self._ice)
            # Each step away from the goal must be made up for, so length = shortest + 2 · retreats.
            retreats = [step for (tail, head), step in flow.arcs.items() if to_goal[head] > to_goal[tail]]
            if retreats:
                flow.model.minimize(LinearExpr.sum(retreats))
            outcome = engine.minimise(flow, attempt, use_lp=bool(retreats) and len(arcs) > self._tuning.large_model)
        outcome.record(min(to_goal[maze.start] + 2 * outcome.bound, left_out), moves_along, maze, attempt)
