"""The CP-SAT backend's entry points."""

from treadlight.models import engine
from treadlight.models.ice import solve_maze
from treadlight.models.roses import solve_garden
from treadlight.models.tuning import Tuning
from treadlight.models.whole import WholeModel
from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.grid import Grid, IceMaze
from treadlight.puzzles.replay import replay

_DEFAULT_TUNING = Tuning()


def cpsat(grid: Grid, attempt: Attempt, tuning: Tuning = _DEFAULT_TUNING) -> None:
    engine.claim(engine.BYTES_PER_CELL * len(grid.cells), attempt)
    if isinstance(grid, IceMaze):
        solve_maze(grid, attempt, tuning)
    else:
        solve_garden(grid, attempt, tuning)


def plain_cpsat(grid: Grid, attempt: Attempt) -> None:
    """Solve the unreduced model, which leans on no symmetry or distance argument."""
    whole = WholeModel(grid, attempt)
    outcome = engine.minimise(whole.flow, attempt)
    attempt.prove(outcome.bound)
    if outcome.route is not None:
        moves = whole.spell(outcome.route)
        attempt.offer(moves, replay(grid, moves))
    if outcome.stopped_by is not None:
        raise outcome.stopped_by
