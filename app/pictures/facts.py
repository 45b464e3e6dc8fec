"""What both kinds of picture say about a grid and a route. A route may have millions of steps, so none is listed."""

from collections.abc import Iterator
from typing import NamedTuple

from treadlight.puzzles.draft import ICE
from treadlight.puzzles.grid import Grid, IceMaze
from treadlight.puzzles.moves import DIRECTION_NAMES
from treadlight.puzzles.replay import cross_maze, roses_trampled, walk
from treadlight.puzzles.result import Result
from treadlight.puzzles.words import counted


class Scene(NamedTuple):
    """All that a picture shows. The route need not be legal."""

    grid: Grid
    title: str
    moves: str | None = None
    melt_rule: dict[int, int] | None = None


class Crossing(NamedTuple):
    """A block that the route steps on."""

    block: int
    first_cell: int
    used: int
    capacity: int


class Walker(NamedTuple):
    name: str
    moves: str  # as seen from above; the last leaves the grid
    roses: int
    load: str  # the same in words, which also say if it is the worst


class CrossedIce:
    """The blocks that a route steps on. They are numbered from 1, in the order met."""

    def __init__(self, maze: IceMaze, moves: str, melt_rule: dict[int, int] | None) -> None:
        self._maze = maze
        self._moves = moves
        self._blocks = cross_maze(maze, moves, melts=False, melt_rule=melt_rule)  # it may be drawn to show its fault
        self.count = self._blocks.count

    def crossings(self) -> Iterator[Crossing]:
        met = 0
        for cell in walk(self._maze, self._moves, 0):
            if self._blocks.at(cell) > met:
                met += 1
                yield Crossing(met, cell, self._blocks.used[met], self._blocks.capacity[met])

    def cells(self) -> Iterator[tuple[int, int]]:
        """Each cell of a crossed block, with its block."""
        for cell, kind in enumerate(self._maze.cells):
            if kind == ICE and (block := self._blocks.at(cell)) <= self.count:
                yield cell, block


def walkers(scene: Scene) -> list[Walker]:
    if scene.moves is None:
        return []
    found, loads = [], [roses_trampled(scene.grid, scene.moves, turns) for turns in range(len(DIRECTION_NAMES))]
    for turns, (name, roses) in enumerate(zip(DIRECTION_NAMES, loads, strict=True)):
        moves = scene.moves.translate(str.maketrans("NESW", ("NESW" * 2)[turns : turns + 4]))
        worst = ", worst" if roses == max(loads) else ""
        found.append(Walker(name, moves, roses, counted(roses, "rose") + worst))
    return found


def scene_of(result: Result) -> Scene:
    return Scene(result.grid, _headline(result), result.moves, result.melt_rule)


def name_of(grid: Grid) -> str:
    return f"{'Ice Maze' if grid.puzzle == 'ice' else 'Roses'} {grid.width}x{grid.height}"


def worth(result: Result) -> str:
    value = result.value or 0
    return counted(value, "step") if result.puzzle == "ice" else f"at most {counted(value, 'rose')}"


def _headline(result: Result) -> str:
    title = name_of(result.grid)
    if result.status == "infeasible":
        return f"{title}: no route"
    if result.value is None:
        return f"{title}: no route found before the limit" if result.limit else title
    found = worth(result)
    if result.proved:
        return f"{title}: {found}"
    return f"{title}: {found} ({'not proved; the bound' if result.limit else 'the best'} is {result.bound})"
