"""All that the harness needs to know about each puzzle, in one record."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from treadlight.crosscheck.grids import boundaries, cuts, edits, measures
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import LARGEST_SIDE, SMALLEST_SIDE
from treadlight.puzzles.result import Result


class Puzzle(NamedTuple):
    name: str
    terrain: str  # its letters, bare ground first
    obstacle: str  # on bare ground, it never improves the answer
    fragile: str  # the letter whose loss to an obstacle can change the answer from beside the route
    walkers: int
    far_side: int  # the longest side of a default campaign between the backends
    cuts: tuple[cuts.Cut, ...]
    mutate: Callable[[Grid, int, Random], Grid]  # besides repainting
    quantities: tuple[str, ...]
    extreme_tests: dict[str, tuple[str, ...]]  # the quantities whose records share a file of a suite
    measure: Callable[[Result, measures.Solve], list[int]]
    telling: tuple[str, str]  # a quantity that shows the puzzle's own rule at work, and what it means if above 0
    slow_families: tuple[str, ...]  # on which plausible solutions are slow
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
        fragile="X",
        walkers=1,
        far_side=80,
        cuts=(cuts.ROWS, cuts.COLUMNS),
        mutate=edits.with_end_moved,
        quantities=measures.OF_MAZES,
        extreme_tests={
            "steps": ("steps", "detour"),
            "blocks": ("blocks", "bearing-blocks"),
            "steps-on-ice": ("steps-on-a-block", "block-size", "steps-on-ice"),
            "blocks-crossed": ("blocks-crossed", "spent-blocks"),
            "returns": ("returns",),
        },
        measure=measures.measure_maze,
        telling=("detour", "melting lengthened the route"),
        slow_families=("decoy", "decoy", "decoy", "dominoes", "floes", "weave"),
        boundaries=boundaries.of_mazes,
    ),
    "roses": Puzzle(
        name="roses",
        terrain=".R",
        obstacle="R",
        fragile=".",
        walkers=4,
        far_side=61,
        cuts=(cuts.RINGS,),
        mutate=edits.repainted_for_all,
        quantities=measures.OF_GARDENS,
        extreme_tests={
            "roses": ("answer", "trampled", "roses-spared"),
            "moves": ("moves", "steps-back"),
            "imbalance": ("imbalance",),
        },
        measure=measures.measure_garden,
        telling=("imbalance", "the walkers differed"),
        slow_families=("courtyard", "courtyard", "courtyard", "pinwheel", "lopsided", "dense"),
        boundaries=boundaries.of_gardens,
    ),
}


def puzzle_named(name: str) -> Puzzle:
    return PUZZLES[name]


def puzzle_of(grid: Grid) -> Puzzle:
    return PUZZLES[grid.puzzle]
