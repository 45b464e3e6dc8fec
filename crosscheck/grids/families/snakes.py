"""The longest routes of all. A shortest route never touches itself, so they are long induced paths."""

from random import Random
from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from treadlight.crosscheck.grids.families.canvas import Canvas
from treadlight.puzzles.grid import IceMaze
from treadlight.puzzles.moves import offset

_MOST_REGROWTHS: Final = 150
_TAKEN: Final = 8  # more than four neighbours can add up to


def snake(rng: Random, size: int) -> IceMaze:
    """Local search: cut a piece off either end, grow it again greedily, and keep the longer."""
    stride = size + 2
    # For each cell of a framed square, the road's cells beside it; `_TAKEN` more on the road and the frame.
    touches = vec[i32]([_TAKEN] * stride + [_TAKEN, *[0] * size, _TAKEN] * size + [_TAKEN] * stride)
    road: list[i64] = [stride + 1]
    _touch(touches, road[0], stride, 1)
    for _ in range(min(size * size, _MOST_REGROWTHS)):
        if rng.random() < 0.5:
            road.reverse()
        kept = len(road) - int(0.5 * rng.random() * rng.random() * float(len(road)))
        old = road[kept:]
        _replace_end(road, kept, [], touches, stride)
        while cell := _next_cell(rng, road[-1], touches, stride):
            road.append(cell)
            _touch(touches, cell, stride, 1)
        if len(road) < kept + len(old):
            _replace_end(road, kept, old, touches, stride)
    canvas, places = Canvas(size, size, "#"), [(cell // stride - 1, cell % stride - 1) for cell in road]
    for row, column in places:
        canvas.paint(row, column, ".")
    return canvas.maze(places[0], places[-1])


def _next_cell(rng: Random, end: i64, touches: vec[i32], stride: i64) -> i64:
    """Warnsdorff's rule, with noise: step where the fewest free cells are spoilt, but not into a dead end."""
    best: i64 = 0
    least = 99.0
    for direction in range(4):
        cell = end + offset(direction, stride)
        if touches[cell] == 1:
            free: i64 = 0
            for onward in range(4):
                free += i64(touches[cell + offset(onward, stride)] == 0)
            rank = float(free if free else 9) + 1.5 * rng.random()
            if rank < least:
                best, least = cell, rank
    return best


def _replace_end(road: list[i64], kept: int, end: list[i64], touches: vec[i32], stride: i64) -> None:
    while len(road) > kept:
        _touch(touches, road.pop(), stride, -1)
    for cell in end:
        road.append(cell)
        _touch(touches, cell, stride, 1)


def _touch(touches: vec[i32], cell: i64, stride: i64, change: i32) -> None:
    touches[cell] += _TAKEN * change
    for direction in range(4):
        touches[cell + offset(direction, stride)] += change
