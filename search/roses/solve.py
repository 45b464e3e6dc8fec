"""Be Wary of Roses: branch and bound, at trial budgets that gallop up from the Lagrangian bound.

Most gardens end in the first climb, when a dive finds a route that meets the bound. For the rest,
a budget near the bound lets shaving drop far more than the best route would. A trial misses no route
within its budget, so it either raises the bound past that budget or finds the optimum.
"""

from mypy_extensions import i64

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.grid import Grid
from treadlight.search.roses.field import Field
from treadlight.search.roses.subproblem import Subproblem
from treadlight.search.roses.trial import settle
from treadlight.search.roses.tuning import LEAST_SIDE, LEAST_TOTAL_WEIGHT, WEIGHT_PER_ROSE, Tuning
from treadlight.search.roses.weighting import Weighting


def solve_garden(garden: Grid, attempt: Attempt, tuning: Tuning) -> None:
    if garden.width == 1:
        attempt.offer("N", 0)
        return
    field = Field(garden, tuning, attempt)
    try:
        weight = (WEIGHT_PER_ROSE * field.best + LEAST_TOTAL_WEIGHT) // 4
        even = Weighting(weight, weight, weight, weight)
        whole = Subproblem(field, field.graph, even, field.best, True)
        whole.climb(tuning.dive_work * max(field.side, LEAST_SIDE))
        step: i64 = 1
        while whole.is_open():
            budget = attempt.bound + step - 1
            settle(whole.trial(budget))
            whole.prove(budget + 1)
            step *= 2
    finally:  # at a limit too
        field.offer_best()
