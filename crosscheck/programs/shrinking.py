"""Shrinks the input of a run, for any test of whether another run fails in the same way."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, islice

from treadlight.crosscheck.clock import Deadline
from treadlight.crosscheck.grids.shrink import Grids, shrink
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.verdicts import RUN_TIME_ERROR, Input, Run, size_of
from treadlight.puzzles.judge import MOST_MAZES, SMALLEST_SIDE


class Shrinker:
    """`run` is the smallest so far, so it is there if time runs out. `failing` gives an input's run if that fails."""

    def __init__(
        self, run: Run, failing: Callable[[Input], Run | None], start_up: float, plan: Plan, deadline: Deadline
    ) -> None:
        self.run = run
        self._failing = failing
        self._start_up = start_up
        self._deadline = deadline
        limits = deadline.limits(plan.time_limit)
        self._solve = lru_cache(2 * len(run.input))(lambda grid: plan.search.solve(grid, limits))
        sides = [min(result.grid.width, result.grid.height) for result in run.input]
        self._shortest_side = min(SMALLEST_SIDE[run.input[0].puzzle], *sides)
        self._statuses = {"optimal", *(result.status for result in run.input)}

    def shrink(self) -> None:
        shrink([result.grid for result in self.run.input], self._first_failing_grids)

    def take_first(self, candidates: Iterator[Input]) -> bool:
        """Move on to the first that fails. One run clears many, which matters when a program is slow to start."""
        size = 1
        while group := list(islice(candidates, size)):
            self._deadline.progress.doing = f"shrinking, at {size_of(self.run.input)}"
            if found := self._first_in(group):
                self.run = found
                return True
            # Grids that fail only in company could not be told apart in a group.
            size = min(4 * size, self._largest_group()) if len(group[-1]) == 1 else 1
        return False

    def _first_failing_grids(self, candidates: Iterator[Grids]) -> Grids | None:
        if self.take_first(filter(None, map(self._legal, candidates))):
            return tuple(result.grid for result in self.run.input)
        return None

    def _legal(self, grids: Grids) -> Input | None:
        """With their answers, unless they are less fit for the judge than the input was."""
        self._deadline.check()
        if any(min(grid.width, grid.height) < self._shortest_side for grid in grids):
            return None
        input = tuple(map(self._solve, grids))
        return input if all(result.status in self._statuses for result in input) else None

    def _largest_group(self) -> int:
        """As many grids as take a few times as long as starting does. A crash takes time that is not the grid's."""
        work = 0 if self.run.verdict == RUN_TIME_ERROR else (self.run.seconds - self._start_up) / len(self.run.input)
        return int(min(MOST_MAZES, 1 + 4 * self._start_up / max(work, 1e-6)))

    def _first_in(self, group: list[Input]) -> Run | None:
        run = self._failing(tuple(chain(*group)))
        if run is None or len(group) == 1:
            return run
        if 0 < run.first_difference < len(group) and (alone := self._failing(group[run.first_difference])):
            return alone
        return self._first_in(group[: len(group) // 2]) or self._first_in(group[len(group) // 2 :])
