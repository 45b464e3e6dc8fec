"""Planted answers: from a grid and an optimal route, a harder grid on which that route is just as good.

No change here makes any route legal or cheaper, so the answer cannot fall, and the route keeps it from rising.
Random grids seldom use a large block or all four walkers to the very limit, which is where faults hide.
"""

from collections import Counter
from random import Random
from typing import NamedTuple

from treadlight.crosscheck.grids.edits import hemmed_in, painted
from treadlight.puzzles.errors import RouteError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.replay import replay, walk

_PLAIN, _ICE, _ROSE = b".XR"
_LARGE_BLOCK = 20  # cells
_SHARES_WALLED = (0.0, 0.6, 0.9, 1.0, 1.0)  # with few other routes left, a backend that loses this one shows it


class Planted(NamedTuple):
    tight: Grid  # the route has nothing to spare
    too_tight: Grid | None  # the same, with just too little for the route; None if nothing more can be taken away
    is_rare: bool  # the route spends a large block, or winds through a garden

    def grids(self) -> list[Grid]:
        return [self.tight] if self.too_tight is None else [self.tight, self.too_tight]


def planted(grid: Grid, moves: str, rng: Random) -> Planted:
    if grid.puzzle == "ice":
        return _planted_maze(grid, moves, rng)
    return _planted_garden(grid, moves, rng)


def _planted_garden(garden: Grid, moves: str, rng: Random) -> Planted:
    """Adds roses on the walkers' routes until they all stand at the answer, or no cell is left."""
    routes = [Counter(walk(garden, moves, walker)) for walker in range(4)]
    cells = garden.cells
    trampled = [sum(steps for cell, steps in route.items() if cells[cell] == _ROSE) for route in routes]
    answer = max(trampled)
    bare = list({cell: None for route in routes for cell in route if cells[cell] == _PLAIN})
    rng.shuffle(bare)
    roses, too_many = [], []
    for cell in bare:
        then = [count + route[cell] for count, route in zip(trampled, routes, strict=True)]
        if max(then) <= answer:
            trampled = then
            roses.append(cell)
        else:
            too_many.append(cell)
    tight = hemmed_in(painted(garden, roses, "R"), moves, rng.choice(_SHARES_WALLED), rng)
    too_tight = painted(tight, too_many[:1], "R") if too_many else None
    return Planted(tight, too_tight, len(moves) > 1.5 * garden.width)


def _planted_maze(maze: Grid, moves: str, rng: Random) -> Planted:
    """Trims each block that the route crosses to what the route spends, and freezes a new one along it."""
    route = list(walk(maze, moves, 0))
    ice = {cell for cell, letter in enumerate(maze.cells) if letter == _ICE}
    blocks: list[list[int]] = []
    seen: set[int] = set()
    trimmed: set[int] = set()
    for cell in route:
        if cell in ice and cell not in seen:
            whole = _tree(cell, ice, maze.stride)
            blocks.append(_spent_block(whole, whole.keys() & route, rng))
            seen.update(whole)
            trimmed.update(whole.keys() - blocks[-1])
    maze = painted(maze, trimmed, "#")
    blocks.append(_new_block(maze, route, ice - trimmed, rng))
    tight = hemmed_in(painted(maze, blocks[-1], "X"), moves, rng.choice(_SHARES_WALLED), rng)
    largest = max(blocks, key=len)
    return Planted(tight, _spoiled(tight, moves, largest, rng), len(largest) > _LARGE_BLOCK)


def _spoiled(maze: Grid, moves: str, block: list[int], rng: Random) -> Grid | None:
    """The block loses its outermost cells until the route breaks it. With no block, a mountain bars the route."""
    route = list(walk(maze, moves, 0))
    for cell in (cell for cell in reversed(block) if cell not in route):
        maze = painted(maze, [cell], "#")
        try:
            replay(maze, moves)
        except RouteError:
            return maze
    between = [cell for cell in route if maze.cells[cell] == _PLAIN]
    return painted(maze, [rng.choice(between)], "#") if between else None


def _new_block(maze: Grid, route: list[int], ice: set[int], rng: Random) -> list[int]:
    """Cells for a block that bears just a stretch of the route. It touches no ice, which would then bear more."""
    shore = {cell + step for cell in ice for step in (1, -1, maze.stride, -maze.stride)}
    free = {cell for cell, letter in enumerate(maze.cells) if letter == _PLAIN} - shore
    stretch = [cell for cell in route if cell in free]
    if rng.random() < 0.5 and stretch:  # the route leaves the block, and comes back to it
        gap = rng.randrange(len(stretch))
        del stretch[gap : gap + rng.randint(1, 4)]
    while stretch:
        room = _tree(rng.choice(stretch), free.difference(route).union(stretch), maze.stride)
        stretch = [cell for cell in stretch if cell in room]
        if len(room) >= 2 * len(stretch):
            return _spent_block(room, set(stretch), rng)
        start = rng.randint(0, (len(stretch) + 2) // 3)
        stretch = stretch[start : start + 2 * len(stretch) // 3]
    return []


def _spent_block(tree: dict[int, int], steps: set[int], rng: Random) -> list[int]:
    """A connected part of the tree that holds the steps, and if possible bears no more than them."""
    block: dict[int, None] = {}
    for cell in steps:
        while cell not in block:
            block[cell] = None
            cell = tree[cell]
    size = 2 * len(steps) + rng.randint(0, 1)
    for cell in tree:
        if len(block) < size:
            block[cell] = None
    return [cell for cell in tree if cell in block]


def _tree(root: int, cells: set[int], stride: int) -> dict[int, int]:
    """Each of the cells that is connected to the root, with its parent, in breadth-first order."""
    parents = {root: root}
    queue = [root]
    for cell in queue:
        for neighbour in cell + 1, cell - 1, cell + stride, cell - stride:
            if neighbour in cells and neighbour not in parents:
                parents[neighbour] = cell
                queue.append(neighbour)
    return parents
