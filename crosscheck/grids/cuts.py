"""Ways to make a grid simpler, for shrinking."""

from collections.abc import Callable
from typing import NamedTuple

from treadlight.crosscheck.grids.edits import obstacles, painted
from treadlight.puzzles.errors import InputError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.symmetry import oriented

_TRANSPOSED = 4


class Cut(NamedTuple):
    parts: Callable[[Grid], int]
    without: Callable[[Grid, int, int], Grid | None]  # `span` parts from `at` on; None if no grid is left


def _without_rows(maze: Grid, at: int, span: int) -> Grid | None:
    """A start or goal in the dropped rows moves to the nearest row that is left."""
    rows = list(maze.rows)
    dropped, rows[at : at + span] = rows[at : at + span], []
    if not rows:
        return None
    nearest = min(at, len(rows) - 1)
    for row in dropped:
        for column, letter in enumerate(row):
            if letter in "SG":
                rows[nearest] = rows[nearest][:column] + letter + rows[nearest][column + 1 :]
    try:
        return maze.with_rows(rows)
    except InputError:
        return None


def _without_columns(maze: Grid, at: int, span: int) -> Grid | None:
    smaller = _without_rows(oriented(maze, _TRANSPOSED), at, span)
    return None if smaller is None else oriented(smaller, _TRANSPOSED)


def _without_rings(garden: Grid, at: int, span: int) -> Grid:
    """Rings count from the edge inwards. Those outside a dropped ring close up."""
    last = garden.width - 1
    dropped = range(at, min(at + span, last // 2))
    kept = [line for line in range(garden.width) if min(line, last - line) not in dropped]
    rows = garden.rows
    return garden.with_rows(["".join(rows[row][column] for column in kept) for row in kept])


ROWS = Cut(lambda maze: maze.height, _without_rows)
COLUMNS = Cut(lambda maze: maze.width, _without_columns)
RINGS = Cut(lambda garden: garden.width // 2, _without_rings)
OBSTACLES = Cut(
    lambda grid: len(obstacles(grid)), lambda grid, at, span: painted(grid, obstacles(grid)[at : at + span], ".")
)
