"""Backend against backend, on grids that Hypothesis draws or that files hold."""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count

from hypothesis import Phase, given, seed
from hypothesis.strategies import SearchStrategy

from treadlight.crosscheck.answer_files import AnswerCheck, Entry
from treadlight.crosscheck.backends.checkers import checkers_for
from treadlight.crosscheck.backends.examination import Examination, examine
from treadlight.crosscheck.backends.tally import PuzzleTally
from treadlight.crosscheck.grids.shrinking import quiet, shrink, simplest, simplicity
from treadlight.crosscheck.grids.strategies import grids, shapes_up_to
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.workers import parallel_map
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import LARGEST_SIDE
from treadlight.puzzles.result import Result

_FAR_SIDE = {"ice": 80, "roses": 61}
_SMALL_SIDE = 11
_BATCH = 300  # Hypothesis remembers every example of a run, so a long campaign is many runs
_THOROUGH_GRIDS = 10
_LONG_SHARE = 0.25  # of the time limit; a backend that the deadline cuts off after this may have been stuck


def campaign_grids(puzzles: list[str], plan: Plan) -> SearchStrategy[Grid]:
    """Most are within the judge's size, since time grows with the area."""
    shapes = []
    for puzzle in puzzles:
        largest = plan.max_size or (LARGEST_SIDE if plan.named else _FAR_SIDE)[puzzle]
        for side, number in (LARGEST_SIDE[puzzle], 70), (2 * LARGEST_SIDE[puzzle], 35), (largest, 15):
            shapes += shapes_up_to(puzzle, min(side, largest), number)
    return grids(sorted(shapes, key=lambda shape: shape[1]), plan.solver("search"), solvable=False)


def _drawn_batch(puzzles: list[str], plan: Plan, number: int) -> list[Examination]:
    batch: dict[Grid, Examination] = {}
    checkers = {puzzle: checkers_for(puzzle, plan) for puzzle in puzzles}

    @seed(f"{plan.seed}/{number}")
    @quiet(min(_BATCH, 20 + (plan.examples or _BATCH)), Phase.generate)
    @given(campaign_grids(puzzles, plan))
    def the_properties_hold(grid: Grid) -> None:
        if grid not in batch:
            batch[grid] = examine(grid, checkers[grid.puzzle], plan)
        assert batch[grid].has_passed()

    with suppress(AssertionError):
        the_properties_hold()
    return list(batch.values())


def _from_a_file(plan: Plan, numbered: tuple[int, Entry]) -> tuple[Entry, Examination]:
    """The first few grids get every check from every backend, so that a saved disagreement shows again."""
    index, entry = numbered
    checkers = checkers_for(entry.grid.puzzle, plan, is_from_a_file=True)
    return entry, examine(entry.grid, [one.always() for one in checkers] if index < _THOROUGH_GRIDS else checkers, plan)


class Campaign:
    """Its fields are up to date after every batch, so Ctrl-C loses nothing that was found."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.seen: set[int] = set()
        self.tallies: dict[str, PuzzleTally] = defaultdict(PuzzleTally)
        self.unproved: list[Result] = []
        self.doubts: list[str] = []
        self.disagreement: Examination | None = None
        self.is_fully_shrunk = False
        self._latest_end = plan.deadline.overtime(plan.deadline.remaining() + plan.time_limit)

    def proved_by_both(self, puzzle: str | None = None) -> int:
        return sum(sum(tally.proved_by_both.values()) for name, tally in self.tallies.items() if puzzle in (None, name))

    def check_drawn_grids(self, puzzles: list[str]) -> None:
        plan, wanted = self.plan, self.plan.examples or math.inf
        with parallel_map(partial(_drawn_batch, puzzles, plan), count(), plan.jobs, self._latest_end) as batches:
            for batch in batches:
                seen_before = len(self.seen)
                for found in batch:
                    is_wanted = self.proved_by_both() < wanted or not self.proved_by_both(found.grid.puzzle)
                    if is_wanted or not found.has_passed():
                        self._note(found)
                    if (seconds := found.cut_off_after or 0) > _LONG_SHARE * plan.time_limit:
                        self.doubts.append(f"a backend had been at one grid for {seconds:.1f} s when time ran out")
                    if not found.has_passed():
                        return
                is_enough = self.proved_by_both() >= wanted and all(map(self.proved_by_both, puzzles))
                if is_enough or len(self.seen) == seen_before:  # small sizes run out of grids
                    return

    def check_files(self, entries: Iterator[Entry], answers: AnswerCheck) -> None:
        plan = self.plan
        with parallel_map(partial(_from_a_file, plan), enumerate(entries), plan.jobs, self._latest_end) as examined:
            for entry, found in examined:
                if found.cut_off_after is not None:
                    self.doubts.append("time ran out before the check was finished")
                if not self._note(found):
                    return
                # Only a bound that each of the backends has proved is held against a file.
                lows = (max((r.low for r in found.results if r.backend == name), default=0) for name in plan.provers)
                answers.add(entry, min(lows), min(result.high for result in found.results))

    def shrink(self, found: Examination) -> None:
        plan, puzzle = self.plan._replace(deadline=self.plan.deadline.overtime()), found.grid.puzzle
        # The search is asked under every tuning, which costs little, and may show its fault on far smaller grids.
        suspects, every = {(claim.backend, claim.tuning) for claim in found.at_odds}, checkers_for(puzzle, plan)
        checkers = [c.always() for c in every if c.solver.name == "search" or (c.solver.name, c.tuning) in suspects]

        def fails(grid: Grid, name: str | None = None) -> bool:
            nonlocal found
            again = examine(grid, checkers, plan, [name] if name else found.properties[-1:])
            if again.at_odds:
                self.disagreement = found = again
                plan.deadline.progress.doing = f"shrinking a disagreement, now {grid.width}×{grid.height}"
            return bool(again.at_odds)

        for claim in found.at_odds:  # a changed grid often shows the fault as it stands, and then shrinks further
            fails(claim.grid, "backends")
        if found.grid.side > _SMALL_SIDE:  # most faults show on small grids too
            small = grids(shapes_up_to(puzzle, _SMALL_SIDE), plan.solver("search"), solvable=False)
            simplest(found.grid, small, simplicity, fails, plan.deadline)
        shrink(found.grid, fails, plan.deadline)
        self.is_fully_shrunk = True

    def _note(self, found: Examination) -> bool:
        """False if the examination ended at a disagreement or at the deadline."""
        if found.at_odds:
            self.disagreement = found
        if found.at_odds or found.cut_off_after is not None:
            return False
        if found.unproved:
            self.unproved.append(found.unproved)
        if hash(found.grid) not in self.seen:
            self.seen.add(hash(found.grid))
            self.tallies[found.grid.puzzle].add(found, self.plan.provers)
        self.plan.deadline.progress.doing = f"{len(self.seen):,} grids checked"
        return True
