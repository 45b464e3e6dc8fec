"""Walks a route by the rules. No route is reported until it has passed here."""

from collections.abc import Iterator

from mypy_extensions import i64

from treadlight.puzzles.blocks import Blocks
from treadlight.puzzles.draft import MOUNTAIN, OFF_GRID, ROSE
from treadlight.puzzles.errors import RouteError
from treadlight.puzzles.grid import Grid, IceMaze
from treadlight.puzzles.moves import direction_of, offset
from treadlight.puzzles.words import counted


def replay(grid: Grid, moves: str, blocks: Blocks | None = None) -> i64:
    """The value of a route. Raises `RouteError` if it breaks a rule. A maze's `blocks` are tallied afresh."""
    if isinstance(grid, IceMaze):
        cross_maze(grid, moves, blocks=blocks)
        return len(moves)
    worst: i64 = 0
    for walker in range(4):
        worst = max(worst, roses_trampled(grid, moves, walker))
    return worst


def cross_maze(
    maze: IceMaze, moves: str, melts: bool = True, melt_rule: dict[int, int] | None = None, blocks: Blocks | None = None
) -> Blocks:
    """Walk from the start to the goal, and return the blocks with the steps tallied."""
    blocks = blocks or Blocks(maze, melt_rule)
    blocks.clear_tally()
    cells = maze.cells
    stride = maze.stride
    cell = maze.start
    for index in range(len(moves)):
        cell += offset(direction_of(ord(moves[index])), stride)
        if cells[cell] == OFF_GRID or cells[cell] == MOUNTAIN:
            fault = "leaves the maze" if cells[cell] == OFF_GRID else f"meets the mountain at {_place(maze, cell)}"
            raise RouteError(f"move {index + 1} {fault}")
        if not blocks.step_on(cell):
            block = blocks.at(cell)
            if melts:
                which = f"at {_place(maze, cell)}, which bears {counted(blocks.capacity[block], 'step')}"
                raise RouteError(f"move {index + 1} breaks a block of ice {which}")
            blocks.used[block] += 1
    if cell != maze.goal:
        raise RouteError(f"the route does not end at the goal: {_stops(maze, moves, cell)}")
    return blocks


def roses_trampled(garden: Grid, moves: str, walker: i64) -> i64:
    """Walk off the garden as the walker who faces direction `walker`, and count the roses."""
    cells = garden.cells
    stride = garden.stride
    cell = garden.start
    roses: i64 = 0
    for index in range(len(moves)):
        if cells[cell] == OFF_GRID:
            raise RouteError(f"move {index + 1} comes after the walkers have left the garden")
        cell += offset((direction_of(ord(moves[index])) + walker) & 3, stride)
        if cells[cell] == ROSE:
            roses += 1
    if cells[cell] != OFF_GRID:
        raise RouteError(f"the route does not leave the garden: {_stops(garden, moves, cell)}")
    return roses


def walk(grid: Grid, moves: str, walker: i64) -> Iterator[int]:
    """The cells that a legal route takes a walker to, from the start on. In a maze, `walker` is 0."""
    cell = grid.start
    yield cell
    for index in range(len(moves)):
        cell += offset((direction_of(ord(moves[index])) + walker) & 3, grid.stride)
        yield cell


def _place(grid: Grid, cell: i64) -> str:
    row, column = grid.position(cell)
    return f"row {row + 1}, column {column + 1}"


def _stops(grid: Grid, moves: str, cell: i64) -> str:
    return f"after move {len(moves)} it stops at {_place(grid, cell)}"
