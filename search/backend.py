"""The search's one entry point."""

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.grid import Grid, IceMaze
from treadlight.search.ice.solve import solve_maze
from treadlight.search.roses.solve import solve_garden
from treadlight.search.tuning import DEFAULT_TUNING, Tuning


def search(grid: Grid, attempt: Attempt, tuning: Tuning = DEFAULT_TUNING) -> None:
    if isinstance(grid, IceMaze):
        solve_maze(grid, attempt, tuning)
    else:
        solve_garden(grid, attempt, tuning)
