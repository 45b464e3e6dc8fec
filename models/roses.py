"""Be Wary of Roses by CP-SAT: the path flow, on only those arcs that a route within K can use.

K starts at the weighted bound and rises. A route that the model leaves out has a walker with K + 1
roses or more, so the model's optimum is the garden's if it is at most K + 1.
"""

from treadlight.models import engine
from treadlight.models.clearings import ContractedGarden
from treadlight.models.formulation import PathFlow, worst_walker
from treadlight.models.graphs import OUTSIDE, Arc
from treadlight.models.thinning import thinned
from treadlight.models.tuning import Tuning
from treadlight.models.weighted import WeightedBounds, shaved
from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.grid import Grid


def solve_garden(grid: Grid, attempt: Attempt, tuning: Tuning) -> None:
    garden = ContractedGarden(grid, attempt)
    bounds = WeightedBounds(garden, attempt)
    if len(garden.graph) > tuning.large_garden:  # have a route to report, should a limit cut in
        _solve_on(bounds.cheapest_arcs(), garden, len(garden.graph), attempt)
    while not attempt.is_settled():
        limit = attempt.bound
        arcs = bounds.arcs_within(int(limit))
        if len(arcs) > tuning.large_model:
            if bounds.tighten():
                continue
            arcs = thinned(shaved(arcs, limit, garden, attempt), garden.source, OUTSIDE, garden.masks, attempt)
        # A route of K + 1 would be final too, but only a small model can afford to look for one.
        highest = limit if len(arcs) > tuning.large_model else min(limit + 1, attempt.value - 1)
        _solve_on(arcs, garden, highest, attempt, left_out=limit + 1)


def _solve_on(arcs: list[Arc], garden: ContractedGarden, highest: int, attempt: Attempt, left_out: int = 0) -> None:
    """Look for the best route up to `highest`. Routes beyond these arcs are worth `left_out` at best."""
    with engine.room_for(arcs, attempt):
        flow = PathFlow(engine.QuickModel(), arcs, garden.source, OUTSIDE, attempt)
        flow.model.minimize(worst_walker(flow, garden.masks, attempt.bound, highest))
        outcome = engine.minimise(flow, attempt)
    outcome.record(min(outcome.bound, left_out), garden.moves, garden.grid, attempt)
