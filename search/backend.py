"""The search's one entry point."""

from functools import partial
from typing import Final

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.grid import Grid, IceMaze
from treadlight.search.ice.solve import solve_maze
from treadlight.search.ice.tuning import MAZE_TUNING, MAZE_TUNINGS
from treadlight.search.roses.solve import solve_garden
from treadlight.search.roses.tuning import GARDEN_TUNING, GARDEN_TUNINGS


def search(grid: Grid, attempt: Attempt) -> None:
    if isinstance(grid, IceMaze):
        solve_maze(grid, attempt, MAZE_TUNING)
    else:
        solve_garden(grid, attempt, GARDEN_TUNING)


TUNED: Final = {
    "ice": {name: partial(solve_maze, tuning=tuning) for name, tuning in MAZE_TUNINGS.items()},
    "roses": {name: partial(solve_garden, tuning=tuning) for name, tuning in GARDEN_TUNINGS.items()},
}
