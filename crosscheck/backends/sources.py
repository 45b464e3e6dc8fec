"""The grids of a campaign, in order. They follow from the seed alone."""

from collections.abc import Iterator
from itertools import count
from random import Random

from hypothesis import Phase, given, seed
from hypothesis.strategies import SearchStrategy

from treadlight.crosscheck.grids.drawing import Drawer
from treadlight.crosscheck.grids.planting import planted
from treadlight.crosscheck.grids.shrinking import quiet
from treadlight.crosscheck.grids.strategies import grids, shapes_up_to
from treadlight.crosscheck.grids.suite import suite_tests
from treadlight.crosscheck.grids.telling import in_turn, telling_grids
from treadlight.crosscheck.plan import Plan
from treadlight.puzzles.attempt import work_limit
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import LARGEST_SIDE
from treadlight.puzzles.result import Result

_FAR_SIDE = {"ice": 80, "roses": 61}
_BATCH = 100  # the workers wait while Hypothesis draws one
_BARREN_BATCHES = 3  # in a row, after which a small size is taken to have run out of grids
_SHARE_PLANTED = 0.3
_WORK_PER_CELL = 3000  # counted, not timed, so that the grids repeat


def first_grids(puzzles: list[str], plan: Plan) -> list[Grid]:
    """The telling grids of each puzzle."""
    each = (telling_grids(_drawer(puzzle, "telling", plan), _longest_side(puzzle, plan)) for puzzle in puzzles)
    return list(in_turn(*each))


def later_grids(puzzles: list[str], plan: Plan) -> Iterator[Grid]:
    """A backend that the user has named is asked once about each grid, so it gets planted grids in their own right."""
    if not plan.named:
        return _drawn(puzzles, plan)
    suites = (_whole_suite(puzzle, plan) for puzzle in puzzles)
    return in_turn(_with_planted(_drawn(puzzles, plan), plan), *suites)


def campaign_strategy(puzzles: list[str], plan: Plan) -> SearchStrategy[Grid]:
    """Most grids are within the judge's size, since time grows with the area."""
    shapes = []
    for puzzle in puzzles:
        largest = _longest_side(puzzle, plan)
        for side, number in (LARGEST_SIDE[puzzle], 70), (2 * LARGEST_SIDE[puzzle], 35), (largest, 15):
            shapes += shapes_up_to(puzzle, min(side, largest), number)
    return grids(sorted(shapes, key=lambda shape: shape[1]), plan.solver("search"), solvable=False)


def _longest_side(puzzle: str, plan: Plan) -> int:
    return plan.max_size or (LARGEST_SIDE if plan.named else _FAR_SIDE)[puzzle]


def _drawn(puzzles: list[str], plan: Plan) -> Iterator[Grid]:
    strategy, seen, barren = campaign_strategy(puzzles, plan), set[int](), 0
    size = max(1, _BATCH * _FAR_SIDE["ice"] ** 2 // max(plan.max_size or 0, _FAR_SIDE["ice"]) ** 2) + 1
    for number in count():
        batch, before = _batch(strategy, size, f"{plan.seed}/{number}", plan), len(seen)
        seen.update(map(hash, batch))
        barren = 0 if len(seen) > before else barren + 1
        if barren == _BARREN_BATCHES:
            return
        yield from batch


def _batch(strategy: SearchStrategy[Grid], size: int, name: str, plan: Plan) -> list[Grid]:
    batch: list[Grid] = []

    @seed(name)
    @quiet(size, Phase.generate)
    @given(strategy)
    def collect(grid: Grid) -> None:
        batch.append(grid)

    plan.clock.check_for_a_stop()
    collect()
    return batch


def _with_planted(drawn: Iterator[Grid], plan: Plan) -> Iterator[Grid]:
    rng = Random(f"{plan.seed}/planted")
    for grid in drawn:
        yield grid
        if rng.random() < _SHARE_PLANTED and (result := _searched(grid, plan)).status == "optimal":
            yield from planted(grid, result.moves or "", rng).grids()


def _whole_suite(puzzle: str, plan: Plan) -> Iterator[Grid]:
    side = min(_longest_side(puzzle, plan), LARGEST_SIDE[puzzle])
    return (result.grid for _, test in suite_tests(_drawer(puzzle, "suite", plan), side) for result in test)


def _drawer(puzzle: str, purpose: str, plan: Plan) -> Drawer:
    return Drawer(puzzle, Random(f"{plan.seed}/{puzzle}/{purpose}"), lambda grid: _searched(grid, plan))


def _searched(grid: Grid, plan: Plan) -> Result:
    """A fault in the search is for the properties to report, so the grid that shows it is handed over."""
    plan.clock.end().check()
    try:
        return plan.solver("search").solve(grid, work_limit(_WORK_PER_CELL * len(grid.cells)))
    except Exception as error:
        raise SearchFailed(grid) from error


class SearchFailed(Exception):
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
