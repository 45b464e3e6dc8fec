"""Lower bounds on the steps from each cell to the goal. Both cost one pass over the maze.

Neighbouring cells differ by exactly one in either table. A cell that no route can use holds `FAR`.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.draft import ICE, MOUNTAIN
from treadlight.puzzles.grid import IceMaze
from treadlight.puzzles.ints import filled
from treadlight.puzzles.moves import offset

FAR: Final = 1 << 30


def crow_distances(maze: IceMaze) -> vec[i32]:
    """Rows plus columns to the goal, as if nothing were in the way."""
    cells = maze.cells
    distances = filled(len(cells), FAR)
    goal_row, goal_column = maze.position(maze.goal)
    for row in range(maze.height):
        first = maze.cell_at(row, 0)
        for column in range(maze.width):
            distance = _gap(row, goal_row) + _gap(column, goal_column)
            distances[first + column] = i32(FAR if cells[first + column] == MOUNTAIN else distance)
    return distances


def walking_distances(maze: IceMaze, attempt: Attempt) -> vec[i32]:
    """Steps to the goal if no block ever broke, by breadth-first search."""
    cells = maze.cells
    stride = maze.stride
    distances = filled(len(cells), FAR)
    queue = filled(len(cells), 0)
    distances[maze.goal] = 0
    queue[0] = i32(maze.goal)
    head: i64 = 0
    tail: i64 = 1
    while head < tail:
        cell = i64(queue[head])
        head += 1
        attempt.spend(1)
        for direction in range(4):
            neighbour = cell + offset(direction, stride)
            if distances[neighbour] == FAR and _bears_a_step(cells, neighbour, stride):
                distances[neighbour] = distances[cell] + 1
                queue[tail] = i32(neighbour)
                tail += 1
    return distances


def _bears_a_step(cells: bytes, cell: i64, stride: i64) -> bool:
    if cells[cell] != ICE:
        return cells[cell] > MOUNTAIN  # `OFF_GRID` is lower still
    # A lone cell of ice is a block of capacity zero.
    return (
        cells[cell - 1] == ICE
        or cells[cell + 1] == ICE
        or cells[cell - stride] == ICE
        or cells[cell + stride] == ICE
    )


def _gap(first: i64, second: i64) -> i64:
    return first - second if first > second else second - first
