"""The backends `cpsat`, `highs` and `scip`: each solver on the reduced models."""

from functools import partial

from treadlight.models.engines.calls import claim
from treadlight.models.ice.solve import solve_maze
from treadlight.models.reduced import Modeller
from treadlight.models.roses.solve import solve_garden
from treadlight.models.tuning import Tuning
from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.grid import Grid, IceMaze

_DEFAULT_TUNING = Tuning()
_BYTES_PER_CELL = 560  # a grid's network with its distances; measured, rounded up


def solve_reduced(solver: str, grid: Grid, attempt: Attempt, tuning: Tuning = _DEFAULT_TUNING) -> None:
    modeller = Modeller(solver, attempt, tuning)
    claim(_BYTES_PER_CELL * len(grid.cells), attempt)
    if isinstance(grid, IceMaze):
        solve_maze(grid, modeller)
    else:
        solve_garden(grid, modeller)


cpsat = partial(solve_reduced, "CP-SAT")
highs = partial(solve_reduced, "HiGHS")
scip = partial(solve_reduced, "SCIP")

_EAGER = Tuning(
    tiny_garden=0,
    small_model=0,
    large_model=0,
    huge_model=0,
    thick_garden=0,
    small_maze=0,
    most_split_arcs=20_000,
    most_split_garden=20_000,
    garden_bands=False,
    patience=1,  # longer shaving would leave little for the other reductions to get wrong
)
_IMPATIENT_MAZE = Tuning(small_model=0, large_model=30, small_maze=0, most_slides=40, most_split_arcs=0, conflicts=0)
_IMPATIENT_GARDEN = Tuning(small_model=0, thick_garden=0, most_split_garden=0, patience=0, conflicts=0)
TUNED = {
    "ice": {"every-reduction": partial(cpsat, tuning=_EAGER), "every-fallback": partial(cpsat, tuning=_IMPATIENT_MAZE)},
    "roses": {
        "every-reduction": partial(cpsat, tuning=_EAGER),
        "every-fallback": partial(cpsat, tuning=_IMPATIENT_GARDEN),
    },
}
