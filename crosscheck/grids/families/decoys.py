"""Mazes that slow plausible solutions: the way out looks near, and there is room to wander first."""

from random import Random
from typing import Final

from mypy_extensions import i64

from treadlight.crosscheck.grids.families.canvas import Canvas, below, between
from treadlight.crosscheck.grids.families.ice import noise, packed
from treadlight.puzzles.grid import IceMaze

# Each needs two steps on a block that bears one. No single crossing of the second gives that away.
_SHORTCUTS: Final = (["X", "X", "."], ["XX", ".X", "#."])


def decoy(rng: Random, size: int) -> IceMaze:
    """An open region, a shortcut from it to the goal that melting closes, and a real road that winds.

    A search guided by distances that ignore melting must exhaust the region before it takes the road.
    """
    if size < 6:
        return noise(rng, size)
    canvas = _open_region(rng, size)
    wall = size - between(rng, 4, max(4, size // 2))
    canvas.fill(wall, 0, size, size, ".")
    canvas.fill(wall, 0, 1, size - 1, "#")
    canvas.fill(wall - 1, 0, 1, 2, ".")
    canvas.fill(wall - 1, size - 1, 1, 1, ".")
    shortcut = _SHORTCUTS[below(rng, len(_SHORTCUTS))]
    for bend, column in enumerate(range(len(shortcut[0]), size - 1, 2)):
        canvas.fill(wall + 1 + bend % 2, column, size - wall - 2, 1, "#")
    canvas.stamp(wall, 0, shortcut)
    return canvas.maze((wall - 1, 0), (wall + 2, len(shortcut[0]) - 1))


def _open_region(rng: Random, size: i64) -> Canvas:
    terrain = below(rng, 5)
    if terrain == 0:
        return packed(rng, size, between(rng, 2, 8))
    canvas = Canvas(size, size, "X" if terrain == 1 else ".")
    if terrain == 1:
        canvas.sprinkle(rng, "X", ".", 0.5 * rng.random())
    if terrain > 2:  # bricks that touch only at their corners, as many as will fit
        length = between(rng, 2, 2 + 2 * (terrain - 3))
        shift = below(rng, 2 * length)
        for row in range(size):
            for column in range(size):
                if (column + shift + row * length) // length % 2:
                    canvas.paint(row, column, "X")
    return canvas
