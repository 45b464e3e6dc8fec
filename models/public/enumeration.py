"""Lists a model's solutions, one for each route."""

from collections.abc import Iterator

import numpy as np
from ortools.sat.python.cp_model import CpSolverSolutionCallback

from treadlight.models.engines import cpsat
from treadlight.models.engines.cpsat import Proto
from treadlight.models.network import Ints
from treadlight.puzzles.attempt import NO_ROUTE, Attempt

_SOLUTIONS_AT_A_TIME = 500


class _Collector(CpSolverSolutionCallback):
    def __init__(self) -> None:
        super().__init__()
        self.solutions: list[Ints] = []

    def on_solution_callback(self) -> None:
        self.solutions.append(np.array(list(self.response_proto.solution)))
        if len(self.solutions) >= _SOLUTIONS_AT_A_TIME:
            self.stop_search()


def one_for_each_route(proto: Proto, arcs: int, attempt: Attempt) -> Iterator[Ints]:
    """Enumerate a batch of solutions, forbid their routes, and go on until there are no more."""
    while (outcome := cpsat.enumerate_solutions(proto, attempt, collector := _Collector())).bound != NO_ROUTE:
        if not collector.solutions:
            raise RuntimeError(f"not every route was listed: {outcome.stopped_by}")
        by_route = {tuple(values[:arcs].nonzero()[0].tolist()): values for values in collector.solutions}
        for steps, values in by_route.items():
            proto.constraints.add().bool_or.literals.extend([~step for step in steps])
            yield values
