"""Hands one grid's reduced models to a solver, and what it finds to the attempt."""

from collections.abc import Callable

from treadlight.models.engines import cpsat, mip
from treadlight.models.engines.outcome import start_stats
from treadlight.models.reduced import ReducedModel
from treadlight.models.tuning import Tuning
from treadlight.puzzles.attempt import Attempt

# Gives the moves and the value of a route, from its arcs.
Walk = Callable[[list[int]], tuple[str, int]]


class Modeller:
    def __init__(self, solver: str, attempt: Attempt, tuning: Tuning) -> None:
        self._solver = solver
        self.attempt = attempt
        self.tuning = tuning
        start_stats(attempt)

    def solve(
        self, model: ReducedModel, walk: Walk, bound_from: Callable[[int], int] | None = None, may_give_up: bool = False
    ) -> int:
        """Gives the model's bound. `bound_from` turns that into the puzzle's; without it, the model proves nothing."""
        if self._solver == "CP-SAT":
            outcome = cpsat.minimise(model.proto, self.attempt, self.tuning, may_give_up)
        else:
            outcome = mip.minimise(self._solver, model.proto, self.attempt)
        if bound_from is not None:
            self.attempt.prove(bound_from(outcome.bound))
        if outcome.values is not None:
            self.attempt.offer(*walk(model.network.route_in(outcome.values)))
        if outcome.stopped_by is not None:  # only now, so that a limit loses nothing that was found
            raise outcome.stopped_by
        return outcome.bound
