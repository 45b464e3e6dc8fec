"""One run of Hypothesis over the properties, or a few grids from files. A worker takes one batch at a time."""

import math
import os
import time
from contextlib import suppress
from dataclasses import dataclass, field

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from treadlight.crosscheck.backends.checkers import Checker, checkers_for
from treadlight.crosscheck.backends.examination import Disagreement, Examined, examine
from treadlight.crosscheck.clock import OutOfTime
from treadlight.crosscheck.grids.strategies import grids, shapes_up_to
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.puzzle import Puzzle, puzzle_of
from treadlight.puzzles.grid import Grid

set_hypothesis_home_dir(os.devnull)  # or it would keep a cache in the user's folder
SETTINGS = settings(
    max_examples=500,
    phases=[Phase.generate, Phase.shrink],
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
    verbosity=Verbosity.quiet,
)


@dataclass
class Batch:
    examined: list[Examined] = field(default_factory=list)
    disagreement: Disagreement | None = None
    cut_off_after: float | None = None  # seconds on the last grid, if the deadline passed

    def check(self, grid: Grid, checkers: list[Checker], plan: Plan) -> None:
        began = time.monotonic()
        try:
            plan.deadline.check()
            self.examined.append(examine(grid, checkers, plan))
        except Disagreement as disagreement:
            self.disagreement = disagreement
        except OutOfTime:
            self.cut_off_after = time.monotonic() - began

    def is_over(self) -> bool:
        return self.disagreement is not None or self.cut_off_after is not None


def campaign_grids(puzzles: list[Puzzle], plan: Plan) -> st.SearchStrategy[Grid]:
    """Three in four are within the judge's size, since time grows with the area."""
    shapes = []
    for puzzle in puzzles:
        largest = plan.max_size or (puzzle.judge_side if plan.named else puzzle.far_side)
        for side, count in (puzzle.judge_side, 70), (2 * puzzle.judge_side, 35), (largest, 15):
            shapes += shapes_up_to(puzzle.name, min(side, largest), count)
    return grids(sorted(shapes, key=lambda shape: shape[1]), plan.search, solvable=False)


def drawn_batch(puzzles: list[Puzzle], plan: Plan, number: int) -> Batch:
    batch = Batch()
    checkers = {puzzle.name: checkers_for(puzzle, plan, plan.max_size or puzzle.judge_side) for puzzle in puzzles}
    seen: set[Grid] = set()
    proved = dict.fromkeys(checkers, 0)

    def is_over() -> bool:
        is_enough = sum(proved.values()) >= (plan.examples or math.inf) and all(proved.values())
        return batch.is_over() or is_enough or any(last.unproved for last in batch.examined[-1:])

    @seed(f"{plan.seed}/{number}")
    @settings(SETTINGS, phases=[Phase.generate], report_multiple_bugs=False)
    @given(campaign_grids(puzzles, plan))
    def the_properties_hold(grid: Grid) -> None:
        if grid not in seen and not is_over():
            seen.add(grid)
            asked = checkers[grid.puzzle]
            batch.check(grid, asked if proved[grid.puzzle] else [one.on_every_grid() for one in asked], plan)
            proved[grid.puzzle] += not batch.is_over() and batch.examined[-1].is_proved_by(plan.provers)
        assert not is_over()

    with suppress(AssertionError):
        the_properties_hold()
    return batch


def file_batch(some_grids: list[Grid], plan: Plan, is_thorough: bool) -> Batch:
    batch = Batch()
    for grid in some_grids:
        checkers = checkers_for(puzzle_of(grid), plan, math.inf)
        batch.check(grid, [one.always() if is_thorough else one.on_every_grid() for one in checkers], plan)
        if batch.is_over():
            break
    return batch
