"""What the two judges send, and what they expect back."""

from collections.abc import Sequence
from typing import Final

from treadlight.puzzles.grid import Grid, IceMaze

PUZZLES: Final = ("ice", "roses")
SMALLEST_SIDE: Final = {"ice": 2, "roses": 1}
LARGEST_SIDE: Final = {"ice": 12, "roses": 21}
MOST_MAZES: Final = 40


def grid_text(grid: Grid) -> str:
    if isinstance(grid, IceMaze):
        return f"{grid.width} {grid.height}\n{grid}\n"
    return f"{grid.width}\n{grid}\n"


def end_marker(puzzle: str) -> str:
    return "0 0\n" if puzzle == "ice" else "0\n"


def input_text(grids: Sequence[Grid]) -> str:
    """One or more grids as a whole input file."""
    return "".join([grid_text(grid) for grid in grids]) + end_marker(grids[-1].puzzle)


def answer_line(grid: Grid, value: int | None) -> str:
    """The judge's line for a proved answer, without its line end. `None` means no route."""
    if isinstance(grid, IceMaze):
        return "-1" if value is None else str(value)
    return f"At most {value} rose(s) trampled."
