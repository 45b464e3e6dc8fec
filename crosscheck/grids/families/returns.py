"""Families of mazes whose road comes back to the same blocks, so that one choice of shortcut bars another."""

from collections.abc import Callable
from random import Random

from mypy_extensions import i64

from treadlight.crosscheck.grids.families.canvas import Canvas, below, between
from treadlight.crosscheck.grids.families.ice import packed, pockets
from treadlight.puzzles.grid import IceMaze


def strip(rng: Random, size: int) -> IceMaze:
    return _there_and_back(size, ["...#", "XX..", "#XXX", "XX.."], 2, lambda: 4 + int(rng.random() < 0.2))


def hairpins(rng: Random, size: int) -> IceMaze:
    return _there_and_back(size, ["...", ".X.", "#X#", ".X.", "..."], between(rng, 1, 3), lambda: between(rng, 4, 6))


def folds(rng: Random, size: int) -> IceMaze:
    roads = max(1, size // 3)
    canvas = Canvas(size, min(size, 3 * roads), "#")
    for road in range(roads):
        canvas.fill(3 * road + 1, 0, 1, size, ".")
    for road in range(roads - 1):
        canvas.fill(3 * road + 2, (size - 1) * (1 - road % 2), 2, 1, ".")
        for column in range(2 + 5 * (road % 3), canvas.width - 5, 15):
            if rng.random() < 0.9:  # it bears three steps, and each road would take two
                canvas.stamp(3 * road, column, ["....", ".XX.", "#X##", "#X##", ".XX.", "...."])
    return canvas.maze((1, 0), (3 * roads - 2, (size - 1) * (roads % 2)))


def comb(rng: Random, size: int) -> IceMaze:
    if size < 8:
        return pockets(rng, size)
    canvas = Canvas(size, 6, "#")
    canvas.fill(0, 1, 1, size - 2, "X")
    canvas.fill(0, size - 1, 6, 1, ".")
    canvas.fill(5, 0, 1, size, ".")
    for column in range(1, canvas.width - 2, 2):  # the way back needs the one step that each tooth's block bears
        canvas.stamp(1, column, ["X#", ".#", "X.", "X#", "X."])
        if rng.random() < 0.1:
            canvas.paint(1, column, "#")
    canvas.fill(3, size - 3, 1, 2, "#")
    return canvas.maze((0, 0), (5, 0))


def tangle(rng: Random, size: int) -> IceMaze:
    canvas = packed(rng, size, 12)
    canvas.sprinkle(rng, "X", "#", 0.15)
    canvas.sprinkle(rng, ".", "#", 0.2 + 0.1 * rng.random())
    for corner in (0, size - 3):
        canvas.fill(corner, corner, 3, 1 + below(rng, 3), ".")
    return canvas.corner_to_corner()


def _there_and_back(size: i64, pattern: list[str], column: i64, spacing: Callable[[], int]) -> IceMaze:
    """A road along row 1, which turns at the far end and comes back along row 3. A pattern repeats from `column` on."""
    canvas = Canvas(size, min(size, len(pattern)), "#")
    canvas.fill(1, 0, 3, size, ".")
    canvas.fill(2, 0, 1, size - 1, "#")
    while column + 4 < size:
        canvas.stamp(0, column, pattern)
        column += spacing()
    return canvas.maze((1, 0), (3, 0) if canvas.height > 3 else (1, size - 1))
