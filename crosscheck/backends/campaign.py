"""Backend against backend, on grids that Hypothesis draws or that files hold."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, tee

from treadlight.crosscheck.answer_files import AnswerCheck
from treadlight.crosscheck.backends.batches import Batch, drawn_batch, file_batch
from treadlight.crosscheck.backends.examination import Disagreement, Examined
from treadlight.crosscheck.backends.shrinking import shrink
from treadlight.crosscheck.backends.tally import PuzzleTally
from treadlight.crosscheck.cases import Entry
from treadlight.crosscheck.clock import OutOfTime
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.pool import Pool
from treadlight.crosscheck.puzzle import Puzzle
from treadlight.puzzles.result import Result

_THOROUGH_GRIDS = 10
_LONG_SHARE = 0.25  # of the time limit; a backend that the deadline cuts off after this may have been stuck


class Campaign:
    """Its fields are up to date after every batch, so Ctrl-C loses nothing that was found."""

    def __init__(self, plan: Plan, pool: Pool) -> None:
        self._plan = plan
        self._pool = pool
        self._seen: set[int] = set()
        self.tallies: dict[str, PuzzleTally] = defaultdict(PuzzleTally)
        self.answers = AnswerCheck()
        self.unproved: list[Result] = []
        self.doubts: list[str] = []
        self.disagreement: Disagreement | None = None
        self.is_fully_shrunk = False

    def proved_by_both(self, puzzle: str | None = None) -> int:
        return sum(sum(tally.proved_by_both.values()) for name, tally in self.tallies.items() if puzzle in (None, name))

    def check_drawn_grids(self, puzzles: list[Puzzle]) -> None:
        plan, wanted = self._plan, self._plan.examples or math.inf
        tasks = ((f"batch {n} of --seed {plan.seed}", partial(drawn_batch, puzzles, plan, n)) for n in count())
        for batch in self._in_order(tasks):
            seen_before = len(self._seen)
            for examined in batch.examined.values():
                if self.proved_by_both() < wanted or not self.proved_by_both(examined.grid.puzzle):
                    self._count(examined)
            if (batch.cut_off_after or 0) > _LONG_SHARE * plan.time_limit:
                self.doubts.append(f"a backend had been at one grid for {batch.cut_off_after:.1f} s when time ran out")
            is_enough = self.proved_by_both() >= wanted and all(self.proved_by_both(one.name) for one in puzzles)
            if is_enough or self.unproved or len(self._seen) == seen_before:  # small sizes run out of grids
                return

    def check_files(self, entries: Iterator[Entry]) -> None:
        """The first few grids get every check from every backend, so that a saved disagreement shows again."""
        to_send, to_compare = tee(entries)
        tasks = (
            (f"{entry.path}, grid {entry.number}", partial(file_batch, entry.grid, self._plan, index < _THOROUGH_GRIDS))
            for index, entry in enumerate(to_send)
        )
        for batch, entry in zip(self._in_order(tasks), to_compare, strict=False):
            if batch.cut_off_after is not None:
                self.doubts.append("time ran out before the check was finished")
            elif entry.grid is None:
                self.answers.add(entry, 0, 0)
            elif batch.examined:
                self._count(batch.examined[entry.grid])
                self.answers.add(entry, *batch.examined[entry.grid].bounds(self._plan.provers))

    def shrink(self) -> None:
        if self.disagreement is not None:
            with suppress(OutOfTime):
                shrink(self.disagreement, self._plan._replace(deadline=self._plan.deadline.overtime()), self._keep)
                self.is_fully_shrunk = True

    def _keep(self, disagreement: Disagreement) -> None:
        self.disagreement, grid = disagreement, disagreement.grid
        self._plan.deadline.progress.doing = f"shrinking a disagreement, now {grid.width}×{grid.height}"

    def _in_order(self, tasks: Iterable[tuple[str, Callable[[], Batch]]]) -> Iterator[Batch]:
        deadline = self._plan.deadline
        for batch in self._pool.in_order(tasks, deadline.overtime(deadline.remaining() + self._plan.time_limit)):
            self.disagreement = batch.disagreement
            yield batch
            deadline.progress.doing = f"{len(self._seen):,} grids checked, {self.proved_by_both():,} by both backends"
            if batch.is_over():
                return

    def _count(self, examined: Examined) -> None:
        if examined.unproved is not None:
            self.unproved.append(examined.unproved)
        if hash(examined.grid) not in self._seen:
            self._seen.add(hash(examined.grid))
            self.tallies[examined.grid.puzzle].add(examined, self._plan.provers)
