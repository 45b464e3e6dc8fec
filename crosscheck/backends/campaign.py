"""Backend against backend, on the telling grids and those that Hypothesis draws, or on the grids of files."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from treadlight.crosscheck.answer_files import AnswerCheck, Entry
from treadlight.crosscheck.backends.checkers import Attention, checkers_for
from treadlight.crosscheck.backends.disagreement import Disagreement
from treadlight.crosscheck.backends.examination import Examination, examine
from treadlight.crosscheck.backends.sources import SearchFailed, first_grids, later_grids
from treadlight.crosscheck.backends.tally import PuzzleTally
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.workers import parallel_map
from treadlight.puzzles.errors import BackendError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.result import Result

_THOROUGH_GRIDS = 10
_GRIDS_AHEAD = 40  # for each worker, to last while Hypothesis draws more
_LONG_SHARE = 0.25  # of the time limit; a backend that the end cuts off after this may have been stuck


class _Task(NamedTuple):
    grid: Grid
    attention: Attention


def _examined(plan: Plan, task: _Task) -> Examination:
    if task.attention != Attention.USUAL:  # no stage is too short for these
        plan = plan.until(plan.clock.end())
    return examine(task.grid, checkers_for(task.grid.puzzle, plan, task.attention), plan)


def _from_a_file(plan: Plan, numbered: tuple[int, Entry]) -> tuple[Entry, Examination]:
    """The first few grids get every check from every backend, so that a saved disagreement shows again."""
    index, entry = numbered
    attention = Attention.FULL if index < _THOROUGH_GRIDS else Attention.USUAL
    if index == 0:
        attention = Attention.SAVED
    return entry, examine(entry.grid, checkers_for(entry.grid.puzzle, plan, attention, is_from_a_file=True), plan)


class Campaign:
    """Its fields are up to date after every grid, so Ctrl-C loses nothing that was found."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.seen: set[int] = set()
        self.tallies: dict[str, PuzzleTally] = defaultdict(PuzzleTally)
        self.telling_grids = 0  # they come first
        self.seconds = 0.0  # that the grids in `seen` took
        self.unproved: list[Result] = []
        self.cut_off: Examination | None = None  # after so long that a backend may have been stuck
        self.is_finished = False  # no grid was left
        self.disagreement: Disagreement | None = None
        self._search_failed: SearchFailed | None = None

    def proved_by_both(self, puzzle: str | None = None) -> int:
        return sum(sum(tally.proved_by_both.values()) for name, tally in self.tallies.items() if puzzle in (None, name))

    def check_drawn_grids(self, puzzles: list[str]) -> None:
        plan = self.plan
        self._load_backends()
        tasks = islice(self._tasks(puzzles), plan.examples and max(plan.examples, len(puzzles)))
        with parallel_map(partial(_examined, plan), tasks, plan.jobs, plan.clock.end(), _GRIDS_AHEAD) as examined:
            self.is_finished = all(self._note(found) and not found.unproved for found in examined)
        if self._search_failed and not self.disagreement:
            raise BackendError(f"the search failed on {self._search_failed.grid!r}: {self._search_failed.__cause__}")

    def check_files(self, entries: Iterator[Entry], answers: AnswerCheck) -> None:
        plan = self.plan
        self._load_backends()
        with parallel_map(partial(_from_a_file, plan), enumerate(entries), plan.jobs, plan.clock.end()) as examined:
            for entry, found in examined:
                if not self._note(found):
                    return
                # Only a bound that each of the backends has proved is held against a file.
                lows = (max((r.low for r in found.results if r.backend == name), default=0) for name in plan.provers)
                answers.add(entry, min(lows), min(result.high for result in found.results))
        self.is_finished = True

    def _load_backends(self) -> None:
        """Once, rather than in each worker."""
        checkers_for("ice", self.plan, Attention.USUAL)

    def _tasks(self, puzzles: list[str]) -> Iterator[_Task]:
        sent: set[int] = set()
        try:
            first = first_grids(puzzles, self.plan)
            self.telling_grids = len(first)
            sent.update(map(hash, first))
            yield from (_Task(grid, Attention.FIRST) for grid in first[: len(puzzles)])
            yield from (_Task(grid, Attention.TELLING) for grid in first[len(puzzles) :])
            for grid in later_grids(puzzles, self.plan):
                if hash(grid) not in sent:
                    sent.add(hash(grid))
                    yield _Task(grid, Attention.USUAL)
        except SearchFailed as failure:
            self._search_failed = failure
            yield _Task(failure.grid, Attention.FULL)

    def _note(self, found: Examination) -> bool:
        """False if the examination ended at a disagreement or at the deadline."""
        if found.at_odds:
            self.disagreement = Disagreement(found, self.plan)
        if found.is_cut_off and found.seconds > _LONG_SHARE * self.plan.time_limit:
            self.cut_off = found
        if found.at_odds or found.is_cut_off:
            return False
        if found.unproved:
            self.unproved.append(found.unproved)
        if hash(found.grid) not in self.seen:
            self.seen.add(hash(found.grid))
            self.seconds += found.seconds
            self.tallies[found.grid.puzzle].add(found, self.plan.provers)
        self.plan.clock.doing = f"{len(self.seen):,} grids checked"
        return True
