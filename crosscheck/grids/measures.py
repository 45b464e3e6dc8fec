"""Quantities of a solved grid that someone might size an array, a key or a table by, and their records."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from treadlight.crosscheck.grids.edits import thawed
from treadlight.puzzles.draft import ICE
from treadlight.puzzles.grid import Grid, IceMaze
from treadlight.puzzles.replay import cross_maze, roses_trampled, route_cells
from treadlight.puzzles.result import Result

Solve = Callable[[Grid], Result]

OF_MAZES: Final = (
    "steps",
    "detour",  # the steps that melting adds
    "blocks",
    "bearing-blocks",
    "block-size",
    "steps-on-a-block",
    "steps-on-ice",
    "blocks-crossed",
    "returns",  # to a block that the route had left
    "spent-blocks",
)
OF_GARDENS: Final = ("answer", "moves", "steps-back", "imbalance", "trampled", "roses-spared")


def measure_maze(result: Result, solve: Solve) -> list[int]:
    maze, moves = result.grid, result.moves or ""
    assert isinstance(maze, IceMaze)
    blocks = cross_maze(maze, moves)
    cells = maze.cells
    count: i64 = 0
    for cell in range(len(cells)):
        if cells[cell] == ICE:
            count = max(count, blocks.at(cell))
    bearing: i64 = 0
    largest: i64 = 0
    heaviest: i64 = 0
    on_ice: i64 = 0
    crossed: i64 = 0
    spent: i64 = 0
    for block in range(1, count + 1):
        capacity, used = i64(blocks.capacity[block]), i64(blocks.used[block])
        bearing += i64(capacity > 0)
        largest = max(largest, 2 * capacity)
        heaviest = max(heaviest, used)
        on_ice += used
        crossed += i64(used > 0)
        spent += i64(0 < used == capacity)
    route = route_cells(maze, moves, 0)
    entries = sum([cells[route[step]] == ICE != cells[route[step - 1]] for step in range(1, len(route))])
    detour = len(moves) - len(solve(thawed(maze)).moves or moves)
    return [len(moves), detour, count, bearing, largest, heaviest, on_ice, crossed, entries - crossed, spent]


def measure_garden(result: Result, _: Solve) -> list[int]:
    garden, moves = result.grid, result.moves or ""
    loads: list[int] = [roses_trampled(garden, moves, walker) for walker in range(4)]
    worst = max(loads)
    # Many roses and yet a low answer: few routes are optimal, and a careless search misses them.
    spared = garden.cells.count(b"R") // (worst + 1)
    backwards = "SWNE"["NESW".index(moves[-1])]
    return [worst, len(moves), moves.count(backwards), worst - min(loads), sum(loads), spared]


@final
class Records:
    """The best grid so far for each quantity, and for the product of each two. Of equals, the newest stays."""

    def __init__(self, quantities: int) -> None:
        self.pairs: Final = [(first, second) for second in range(quantities) for first in range(second + 1)]
        self.pairs.sort(key=lambda pair: pair[0] != pair[1])
        self._scores: Final = [-1] * len(self.pairs)
        self.holders: Final[list[Result]] = []

    def consider(self, result: Result, measures: list[int]) -> None:
        if not self.holders:
            self.holders.extend([result] * len(self.pairs))
        for index, (first, second) in enumerate(self.pairs):
            score = (measures[first] + 1) * (measures[second] + 1)
            if score >= self._scores[index]:
                self._scores[index] = score
                self.holders[index] = result
