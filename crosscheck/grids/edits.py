"""Changes to a grid. `S`, `G` and `P` are never painted over."""

from bisect import bisect_left
from collections.abc import Iterable
from random import Random
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from treadlight.puzzles.draft import ICE, MOUNTAIN, ROSE
from treadlight.puzzles.grid import Grid, IceMaze
from treadlight.puzzles.replay import walk

TERRAIN: Final = {"ice": ".X#", "roses": ".R"}  # bare ground first, and last what never improves the answer


def painted(grid: Grid, cells: Iterable[int], letter: str) -> Grid:
    letters = vec[u8](grid.cells)
    for cell in cells:
        if i64(letters[cell]) in (ord("."), MOUNTAIN, ICE, ROSE):
            letters[cell] = u8(ord(letter))
    return grid.with_rows(bytes(letters).decode().split())


def obstacles(grid: Grid) -> list[int]:
    cells = grid.cells
    return [cell for cell in range(len(cells)) if cells[cell] in (MOUNTAIN, ICE, ROSE)]


def trodden(grid: Grid, moves: str) -> list[int]:
    """The cells that a route takes any walker to."""
    return [cell for walker in range(1 if grid.puzzle == "ice" else 4) for cell in walk(grid, moves, walker)]


def thawed(maze: Grid) -> Grid:
    """The maze with plain ground for its ice."""
    return maze.with_rows(str(maze).replace("X", ".").split())


def backwards(maze: Grid) -> Grid:
    return maze.with_rows(str(maze).replace("S", "g").replace("G", "S").split())


def hemmed_in(grid: Grid, moves: str, share: float, rng: Random) -> Grid:
    """Obstacles on a share of the bare cells that a route does not use. The route keeps its value."""
    cells, used = grid.cells, set(trodden(grid, moves))
    bare = [cell for cell in range(len(cells)) if cells[cell] == ord(".") and cell not in used and rng.random() < share]
    return painted(grid, bare, TERRAIN[grid.puzzle][-1])


def cropped(grid: Grid, rows: list[int], columns: list[int]) -> Grid:
    """Only these rows and columns. A start or goal that is left out moves to the nearest cell."""
    whole, width = grid.rows, len(columns)
    letters = [whole[row][column] for row in rows for column in columns]
    if isinstance(grid, IceMaze):
        ends = [grid.position(grid.start), grid.position(grid.goal)]
        start, goal = (bisect_left(rows[:-1], y) * width + bisect_left(columns[:-1], x) for y, x in ends)
        letters[start], letters[goal - 1 if goal == start else goal] = "S", "G"
    return grid.with_rows(["".join(letters[at : at + width]) for at in range(0, len(letters), width)])
