"""Turns a model's route into moves."""

from collections.abc import Iterable

from treadlight.puzzles.draft import OFF_GRID
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.ints import IntList
from treadlight.puzzles.moves import offset, spell


def moves_along(cells: Iterable[int]) -> str:
    route = IntList()
    for cell in cells:
        route.push(cell)
    return spell(route)


def step_off(grid: Grid, cell: int) -> int | None:
    """The place just beyond the edge from a cell, if it lies on the edge."""
    beyond = (cell + offset(direction, grid.stride) for direction in range(4))
    return next((place for place in beyond if grid.cells[place] == OFF_GRID), None)
