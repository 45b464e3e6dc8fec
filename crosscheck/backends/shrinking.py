"""Has Hypothesis shrink a disagreement to a grid that a person can check by eye."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from hypothesis import Phase, find, settings
from hypothesis.errors import Flaky, NoSuchExample
from hypothesis.strategies import SearchStrategy

from treadlight.crosscheck.backends.batches import QUIET
from treadlight.crosscheck.backends.checkers import Checker, checkers_for
from treadlight.crosscheck.backends.examination import Disagreement, examine
from treadlight.crosscheck.backends.properties import PROPERTIES
from treadlight.crosscheck.grids.edits import obstacles
from treadlight.crosscheck.grids.strategies import grids, prunings, shapes_up_to
from treadlight.crosscheck.plan import Plan
from treadlight.puzzles.grid import Grid

_SMALL_SIDE = 11
_MOST_CELLS_TO_READ = 25 * 25
_SETTINGS = settings(QUIET, max_examples=400, phases=[Phase.generate, Phase.shrink])


def shrink(found: Disagreement, plan: Plan, keep: Callable[[Disagreement], None]) -> None:
    """`keep` hears of each smaller disagreement, so that Ctrl-C or the deadline loses nothing."""
    suspects = {(claim.backend, claim.tuning) for claim in found.claims}
    checkers = checkers_for(found.grid.puzzle, plan)
    checkers = [one.always() for one in checkers if one is checkers[0] or (one.solver.name, one.tuning) in suspects]
    # A changed grid often shows the fault as it stands, and then shrinks further.
    for claim in found.claims:
        found = _disagreement(claim.grid, checkers, plan, "backends") or found
    keep(found)
    smallest = found
    known: dict[Grid, Disagreement | None] = {found.grid: found}

    def fails(grid: Grid) -> bool:
        nonlocal smallest
        plan.deadline.check()
        if grid not in known and _size(grid) < _size(smallest.grid):
            known[grid] = latest = _disagreement(grid, checkers, plan, found.property)
            if latest is not None:
                smallest = latest
                keep(latest)
        return known.get(grid) is not None

    def shrink_among(strategy: SearchStrategy[Grid]) -> None:
        with suppress(NoSuchExample, Flaky):
            find(strategy, fails, settings=_SETTINGS, random=Random(plan.seed))

    if max(found.grid.width, found.grid.height) > _SMALL_SIDE:  # most faults show on small grids too
        shrink_among(grids(shapes_up_to(found.grid.puzzle, _SMALL_SIDE), plan.search, solvable=False))
    area = 0
    while area != _size(smallest.grid)[0]:  # on a smaller grid, each flag stands for fewer parts
        area = _size(smallest.grid)[0]
        shrink_among(prunings(smallest.grid))


def _disagreement(grid: Grid, checkers: list[Checker], plan: Plan, name: str) -> Disagreement | None:
    try:
        examine(grid, checkers, plan, PROPERTIES.keys() & {name})
    except Disagreement as disagreement:
        return disagreement
    return None


def _size(grid: Grid) -> tuple[int, int]:
    """Clearing obstacles takes many solves, and helps only on a grid that someone can read."""
    area = grid.width * grid.height
    return area, len(obstacles(grid)) if area <= _MOST_CELLS_TO_READ else 0
