"""Shrinks the input of a run, for any test of whether another input fails in the same way."""

from collections.abc import Callable
from functools import cache, partial

from treadlight.crosscheck.grids.shrinking import shrink, shrink_list
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.verdicts import Input, Run, Verdict
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import MOST_MAZES


def shrink_input(run: Run, fails: Callable[[Input], bool], plan: Plan) -> None:
    """Each input that `fails` is simpler than the last, so the caller always holds the best."""
    fails, input, at = cache(fails), run.input, run.first_difference
    # A time limit is tested on single grids, since many quick grids together would pass for one slow one.
    singles = [(result,) for result in input[:MOST_MAZES] if run.verdict == Verdict.TIME_LIMIT]
    likeliest = [input[at : at + 1], *singles, input[: at + 1]]
    input = next((part for part in likeliest if part == input or fails(part)), input)
    input = shrink_list(input, fails, plan.deadline)
    copies = (min(input, key=lambda result: len(result.grid.cells)),) * len(input)
    if len(input) > 2 and fails(copies):  # it is only their number that matters
        input = copies

    def replaced(grid: Grid, smaller: Grid) -> Input:
        """Copies of a grid change together. A maze keeps a route if it had one, as the judge's all do."""
        new = plan.search(smaller)
        is_fit = new.status in ("optimal", *(old.status for old in input))
        return tuple(new if old.grid == grid else old for old in input) if is_fit else ()

    def fails_with(grid: Grid, smaller: Grid) -> bool:
        return bool(candidate := replaced(grid, smaller)) and fails(candidate)

    for grid in dict.fromkeys(result.grid for result in input):
        input = replaced(grid, shrink(grid, partial(fails_with, grid), plan.deadline))
