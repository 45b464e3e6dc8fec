"""One run of Hypothesis over the properties, or one grid from a file. A worker takes one batch at a time."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass, field

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.strategies import SearchStrategy

from treadlight.crosscheck.backends.checkers import Checker, checkers_for
from treadlight.crosscheck.backends.examination import Disagreement, Examined, examine
from treadlight.crosscheck.clock import OutOfTime
from treadlight.crosscheck.grids.strategies import grids, shapes_up_to
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.puzzle import Puzzle
from treadlight.puzzles.grid import Grid

set_hypothesis_home_dir(os.devnull)  # or it would keep a cache in the user's folder
QUIET = settings(
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
    verbosity=Verbosity.quiet,
    report_multiple_bugs=False,
)
_MOST_EXAMPLES = 300  # Hypothesis remembers every example of a run, so a long campaign is many runs


@dataclass
class Batch:
    examined: dict[Grid, Examined] = field(default_factory=dict)
    disagreement: Disagreement | None = None
    cut_off_after: float | None = None  # seconds on the last grid, if the deadline passed

    def check(self, grid: Grid, checkers: list[Checker], plan: Plan) -> None:
        began = time.monotonic()
        try:
            plan.deadline.check()
            self.examined[grid] = examine(grid, checkers, plan)
        except Disagreement as disagreement:
            self.disagreement = disagreement
        except OutOfTime:
            self.cut_off_after = time.monotonic() - began

    def is_over(self) -> bool:
        return self.disagreement is not None or self.cut_off_after is not None


def campaign_grids(puzzles: list[Puzzle], plan: Plan) -> SearchStrategy[Grid]:
    """Most are within the judge's size, since time grows with the area."""
    shapes = []
    for puzzle in puzzles:
        largest = plan.max_size or (puzzle.judge_side if plan.named else puzzle.far_side)
        for side, count in (puzzle.judge_side, 70), (2 * puzzle.judge_side, 35), (largest, 15):
            shapes += shapes_up_to(puzzle.name, min(side, largest), count)
    return grids(sorted(shapes, key=lambda shape: shape[1]), plan.search, solvable=False)


def drawn_batch(puzzles: list[Puzzle], plan: Plan, number: int) -> Batch:
    batch = Batch()
    checkers = {puzzle.name: checkers_for(puzzle.name, plan) for puzzle in puzzles}

    @seed(f"{plan.seed}/{number}")
    @settings(QUIET, max_examples=min(_MOST_EXAMPLES, 20 + (plan.examples or _MOST_EXAMPLES)), phases=[Phase.generate])
    @given(campaign_grids(puzzles, plan))
    def the_properties_hold(grid: Grid) -> None:
        if grid not in batch.examined and not batch.is_over():
            batch.check(grid, checkers[grid.puzzle], plan)
        assert not batch.is_over()
        assert batch.examined[grid].unproved is None

    with suppress(AssertionError):
        the_properties_hold()
    return batch


def file_batch(grid: Grid | None, plan: Plan, is_thorough: bool) -> Batch:
    batch = Batch()
    if grid is not None:
        checkers = checkers_for(grid.puzzle, plan, is_from_a_file=True)
        batch.check(grid, [one.always() for one in checkers] if is_thorough else checkers, plan)
    return batch
