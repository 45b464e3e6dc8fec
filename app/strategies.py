"""Hypothesis strategies for testing your own solution, on grids that the judge could send."""

from operator import index
from typing import cast

from hypothesis.strategies import SearchStrategy

from treadlight.backends import solver_named
from treadlight.crosscheck.grids.strategies import grids, shapes_up_to
from treadlight.puzzles.grid import Grid, IceMaze, RoseGarden
from treadlight.puzzles.judge import LARGEST_SIDE, SMALLEST_SIDE

__all__ = ["gardens", "mazes"]


def mazes(max_size: int = LARGEST_SIDE["ice"], solvable: bool = True) -> SearchStrategy[IceMaze]:
    """Mazes with sides from 2 to `max_size`. With `solvable=False`, some have no route."""
    return cast(SearchStrategy[IceMaze], _grids("ice", max_size, solvable))


def gardens(max_size: int = LARGEST_SIDE["roses"]) -> SearchStrategy[RoseGarden]:
    """Gardens with odd sides from 1 to `max_size`."""
    return cast(SearchStrategy[RoseGarden], _grids("roses", max_size, solvable=False))  # every garden has a route


def _grids(puzzle: str, max_size: int, solvable: bool) -> SearchStrategy[Grid]:
    max_size = index(max_size)
    if max_size < SMALLEST_SIDE[puzzle]:
        raise ValueError(f"max_size must be at least {SMALLEST_SIDE[puzzle]}, not {max_size}")
    return grids(shapes_up_to(puzzle, max_size), solver_named("search"), solvable)
