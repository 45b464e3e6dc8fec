"""Turns and reflections, none of which changes a grid's answer."""

from treadlight.puzzles.grid import Grid


def oriented(grid: Grid, orientation: int) -> Grid:
    """One of a grid's eight orientations, numbered from 0, which is the grid itself."""
    rows = list(grid.rows)
    if orientation & 1:
        rows = [row[::-1] for row in rows]
    if orientation & 2:
        rows.reverse()
    if orientation & 4:
        letters = "".join(rows)
        rows = [letters[column :: grid.width] for column in range(grid.width)]
    return grid.with_rows(rows)
