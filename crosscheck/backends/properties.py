"""What must hold on every grid. `crosscheck` and the tests check these same properties.

Each property turns a solved grid into questions for the backends, whose claims must not contradict each other.
One more property, `replay`, holds of every solve: nothing crashes, and the route is legal and worth what is claimed.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from treadlight.crosscheck.grids import planting
from treadlight.crosscheck.grids.edits import backwards
from treadlight.puzzles.attempt import MEGABYTE, Limits, work_limit
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.result import Result

_MOST_CELLS_TO_PLANT = 11_000
_WEIGHT_IF_RARE = 8


class Question(NamedTuple):
    grid: Grid
    change: str = ""  # what was done to the grid or to the run, in words
    limits: Limits | None = None
    keeps_the_answer: bool = True  # if not, its claims are held only against each other
    weight: int = 1  # a rare kind of question is asked of each backend this many times as often


def backends(solved: Result, rng: Random) -> Iterator[Question]:
    """Every backend, under every tuning, gives the same answer."""
    yield Question(solved.grid)


def symmetry(solved: Result, rng: Random) -> Iterator[Question]:
    """Turning or reflecting a grid keeps its answer, and so does walking a maze backwards."""
    way = rng.randrange(1, 8)
    if solved.puzzle == "ice" and rng.random() < 0.5:
        yield Question(backwards(solved.grid), "with S and G swapped")
    else:
        yield Question(solved.grid.oriented(way), f"in orientation {way}")


def planted(solved: Result, rng: Random) -> Iterator[Question]:
    """A harder grid keeps the answer while an optimal route just fits. Once it does not, the backends still agree."""
    if solved.moves and solved.proved and len(solved.grid.cells) <= _MOST_CELLS_TO_PLANT:
        way = rng.randrange(8)  # turned, so that a backend cannot simply find the same route in the same way
        tight, too_tight, is_rare = planting.planted(solved.grid, solved.moves, rng)
        weight = _WEIGHT_IF_RARE if is_rare else 1
        yield Question(tight.oriented(way), "with nothing to spare on its route", weight=weight)
        if too_tight is not None:
            change = "with too little for its route"
            yield Question(too_tight.oriented(way), change, keeps_the_answer=False, weight=weight)


def limits(solved: Result, rng: Random) -> Iterator[Question]:
    """Wherever a limit stops a backend, bound ≤ answer ≤ value."""
    grid, cells = solved.grid, len(solved.grid.cells)
    for work in sorted(int(cells * 2 ** rng.uniform(-2, 7)) for _ in range(3)):
        yield Question(grid, f"stopped after {work:,} units of work", work_limit(work))
    size = int(cells * 2 ** rng.uniform(5, 9))
    yield Question(grid, f"within {size:,} bytes", Limits(1, size / MEGABYTE))
    seconds = 2 ** rng.uniform(-12, -7)
    yield Question(grid, f"stopped after {seconds:.2g} s", Limits(seconds, work_between_polls=0))


PROPERTIES = {check.__name__: check for check in (backends, symmetry, planted, limits)}
