"""All that the harness needs to know about each puzzle, in one record."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from treadlight.crosscheck.grids import boundaries, cuts, edits
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import LARGEST_SIDE, SMALLEST_SIDE


class Puzzle(NamedTuple):
    name: str
    terrain: str  # its letters, bare ground first
    obstacle: str  # on bare ground, it never improves the answer
    walkers: int
    far_side: int  # the longest side of a default campaign between the backends
    cuts: tuple[cuts.Cut, ...]
    mutate: Callable[[Grid, int, Random], Grid]  # besides repainting
    boundaries: Callable[[int], list[Grid]]  # given the longest side

    @property
    def smallest_side(self) -> int:
        return SMALLEST_SIDE[self.name]

    @property
    def judge_side(self) -> int:
        return LARGEST_SIDE[self.name]

    def __reduce__(self) -> tuple[object, ...]:
        return puzzle_named, (self.name,)


PUZZLES = {
    "ice": Puzzle(
        name="ice",
        terrain=".X#",
        obstacle="#",
        walkers=1,
        far_side=80,
        cuts=(cuts.ROWS, cuts.COLUMNS),
        mutate=edits.with_end_moved,
        boundaries=boundaries.of_mazes,
    ),
    "roses": Puzzle(
        name="roses",
        terrain=".R",
        obstacle="R",
        walkers=4,
        far_side=61,
        cuts=(cuts.RINGS,),
        mutate=edits.repainted_for_all,
        boundaries=boundaries.of_gardens,
    ),
}


def puzzle_named(name: str) -> Puzzle:
    return PUZZLES[name]


def puzzle_of(grid: Grid) -> Puzzle:
    return PUZZLES[grid.puzzle]
