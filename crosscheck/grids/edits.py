"""Changes to a grid. `S`, `G` and `P` are never painted over."""

from collections.abc import Iterable
from random import Random

from librt.vecs import vec
from mypy_extensions import i64, u8

from treadlight.crosscheck.grids.families.canvas import below
from treadlight.puzzles.draft import ICE, MOUNTAIN, ROSE
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.moves import offset
from treadlight.puzzles.replay import route_cells


def painted(grid: Grid, cells: Iterable[int], letter: str) -> Grid:
    letters = vec[u8](grid.cells)
    for cell in cells:
        if letters[cell] == ord(".") or _is_obstacle(i64(letters[cell])):
            letters[cell] = u8(ord(letter))
    return grid.with_rows(bytes(letters).decode().split())


def obstacles(grid: Grid) -> list[int]:
    cells = grid.cells
    return [cell for cell in range(len(cells)) if _is_obstacle(cells[cell])]


def thawed(maze: Grid) -> Grid:
    """The maze with plain ground for its ice."""
    return maze.with_rows(str(maze).replace("X", ".").split())


def backwards(maze: Grid) -> Grid:
    return maze.with_rows(str(maze).replace("S", "g").replace("G", "S").split())


def hemmed_in(grid: Grid, moves: str, walkers: int, letter: str, share: float, rng: Random) -> Grid:
    """Obstacles on a share of the bare cells that a route does not use. The route keeps its value."""
    letters = vec[u8](grid.cells)
    for walker in range(walkers):
        for used in route_cells(grid, moves, walker):
            letters[used] = 0
    bare = [cell for cell in range(len(letters)) if letters[cell] == ord(".") and rng.random() < share]
    return painted(grid, bare, letter)


def repainted(grid: Grid, cell: int, letters: str, rng: Random) -> Grid:
    """A new letter for a cell, and often for one beside it, so that a wall or a block can shift."""
    grid = painted(grid, [cell], letters[below(rng, len(letters))])
    if rng.random() < 0.5:
        beside = cell + offset(below(rng, 4), grid.stride)
        grid = painted(grid, [beside], letters[below(rng, len(letters))])
    return grid


def with_end_moved(maze: Grid, cell: int, rng: Random) -> Grid:
    """`S` or `G` moves to a cell, or to one beside it."""
    cell += offset(below(rng, 4), maze.stride) * below(rng, 2)
    end = "SG"[below(rng, 2)]
    text = maze.cells.decode()
    if text[cell] not in ".X#":
        return maze
    text = text.replace(end, ".")
    return maze.with_rows((text[:cell] + end + text[cell + 1 :]).split())


def repainted_for_all(garden: Grid, cell: int, rng: Random) -> Grid:
    """One letter under all four walkers."""
    row, column = garden.position(cell)
    last = garden.width - 1
    places = [(row, column), (column, last - row), (last - row, last - column), (last - column, row)]
    return painted(garden, [garden.cell_at(y, x) for y, x in places], ".R"[below(rng, 2)])


def _is_obstacle(letter: i64) -> bool:
    return letter in (MOUNTAIN, ICE, ROSE)
