"""Shrinks a disagreement, asking only the backends that were at odds."""

from contextlib import suppress

from treadlight.crosscheck.backends.checkers import Attention, checkers_for
from treadlight.crosscheck.backends.examination import Examination, examine
from treadlight.crosscheck.clock import SECONDS_TO_FOLLOW_UP, OutOfTime
from treadlight.crosscheck.grids.shrinking import shrink, shrink_size, simplest, simplicity
from treadlight.crosscheck.grids.strategies import grids, shapes_up_to
from treadlight.crosscheck.plan import Plan
from treadlight.puzzles.grid import Grid

_SMALL_SIDE = 11
_SECONDS_FOR_SMALL_GRIDS = 5
_REPEATS = 3
_SLOW_SECONDS = 0.05  # to examine one grid
# A model can take a hundred times as long on a barer grid, and such a grid is of less use to whoever debugs it.
_MOST_SLOWDOWN = 3
_LEAST_SECONDS_FOR_A_TRY = 1
_MOST_SECONDS_IN_VAIN = 5  # on tries that end with no answer, after which the obstacles are left as they are


class Disagreement:
    """Its fields are up to date after every try, so Ctrl-C loses nothing."""

    def __init__(self, found: Examination, plan: Plan) -> None:
        self.found = found  # on the simplest grid so far
        self.is_size_shrunk = False
        self.is_fully_shrunk = False  # its obstacles too
        self.is_too_slow_to_clear = False
        self.is_erratic = False  # it did not always show again
        seconds = min(plan.time_limit, max(_LEAST_SECONDS_FOR_A_TRY, _MOST_SLOWDOWN * found.seconds))
        self._plan = plan.until(plan.clock.stage(SECONDS_TO_FOLLOW_UP))._replace(time_limit=seconds)
        self._seconds_in_vain = 0.0
        # The search is asked under every tuning, which costs little, and may show its fault on far smaller grids.
        suspects = {(claim.backend, claim.tuning) for claim in found.at_odds}
        self._checkers = [
            checker
            for checker in checkers_for(found.grid.puzzle, plan, Attention.FULL)
            if checker.solver.name == "search" or (checker.solver.name, checker.tuning) in suspects
        ]

    def shrink(self) -> None:
        deadline = self._plan.deadline
        for claim in self.found.at_odds:  # a changed grid often shows the fault as it stands, and then shrinks further
            if claim.grid != self.found.grid:
                self._fails(claim.grid, "backends")
        if self.found.grid.side > _SMALL_SIDE:
            self._try_small_grids()
        shrink_size(self.found.grid, self._fails, deadline)
        self.is_size_shrunk, self._seconds_in_vain = True, 0
        shrink(self.found.grid, self._fails_when_barer, deadline)
        self.is_fully_shrunk = not self.is_too_slow_to_clear
        repeats = (self._examined(self.found.grid) for _ in range(_REPEATS))
        self.is_erratic = any(again.has_passed() for again in repeats)

    def _try_small_grids(self) -> None:
        """Most faults show on small grids too."""
        grid, plan = self.found.grid, self._plan
        small = grids(shapes_up_to(grid.puzzle, _SMALL_SIDE), plan.solver("search"), solvable=False)
        with suppress(OutOfTime):
            simplest(grid, small, simplicity, self._fails, plan.deadline.within(_SECONDS_FOR_SMALL_GRIDS))

    def _fails_when_barer(self, grid: Grid) -> bool:
        self.is_too_slow_to_clear = self._seconds_in_vain > _MOST_SECONDS_IN_VAIN
        if self.is_too_slow_to_clear or (self.found.seconds > _SLOW_SECONDS and self._only_eases(grid)):
            return False
        return self._fails(grid)

    def _only_eases(self, grid: Grid) -> bool:
        """Whether it has only lost obstacles that the answer rests on. Such a grid seldom fails too."""
        found = self.found
        if not found.results or (grid.width, grid.height) != (found.grid.width, found.grid.height):
            return False
        with suppress(Exception):
            return self._plan.search(grid).high < found.results[0].low
        return False

    def _fails(self, grid: Grid, name: str | None = None) -> bool:
        return bool(self._examined(grid, name).at_odds)

    def _examined(self, grid: Grid, name: str | None = None) -> Examination:
        """By the named property, or else by the one that last failed."""
        again = examine(grid, self._checkers, self._plan, [name] if name else self.found.properties[-1:])
        if again.at_odds:
            self.found = again
            self._plan.clock.doing = f"shrinking a disagreement, now {grid.width}×{grid.height}"
        elif not again.has_passed():
            self._seconds_in_vain += again.seconds
        return again
