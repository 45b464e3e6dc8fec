"""Shrinks the input on which a program failed."""

from collections.abc import Callable, Iterator
from itertools import chain, islice

from treadlight.crosscheck.clock import Deadline
from treadlight.crosscheck.grids.shrink import Grids, shrink
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.record import Failure, Record
from treadlight.crosscheck.programs.verdicts import ACCEPTED, RUN_TIME_ERROR, Case, Trial, describe_size
from treadlight.crosscheck.puzzle import puzzle_of
from treadlight.puzzles.judge import MOST_MAZES

_REPEATS = 5
_SECONDS_FOR_REPEATS = 1
_TRIES_IF_FLAKY = 6


def legal_cases(like: Case, plan: Plan, deadline: Deadline) -> Callable[[Grids], Case | None]:
    """Gives a function that solves grids, unless they are less fit for the judge than these."""
    needs_routes = all(result.value is not None for result in like)
    sides = [min(result.grid.width, result.grid.height) for result in like]
    shortest_side = min(puzzle_of(like[0].grid).smallest_side, *sides)
    limits = deadline.limits(plan.time_limit)

    def solved(grids: Grids) -> Case | None:
        deadline.check()
        if any(min(grid.width, grid.height) < shortest_side for grid in grids):
            return None
        case = [plan.search.solve(grid, limits) for grid in grids]
        return (
            case if all(result.proved and (result.value is not None or not needs_routes) for result in case) else None
        )

    return solved


class Shrinker:
    """Updates the failure at every step, so that it holds the best so far if time or the user cuts in."""

    def __init__(self, failure: Failure, record: Record, plan: Plan, deadline: Deadline) -> None:
        self._failure = failure
        self._record = record
        self._deadline = deadline
        self._solved = legal_cases(failure.trial.case, plan, deadline)
        self._verdict = failure.trial.verdict
        self._sanitize = failure.trial.is_sanitized
        # An input that now hangs would have another verdict anyway, so there is no need to wait it out.
        self._seconds = 1 + 5 * failure.trial.seconds

    def run(self) -> None:
        failure = self._failure
        case, at = failure.trial.case, failure.trial.first_difference
        any(self._fails(part) for part in (case[at : at + 1], case[: at + 1]) if len(part) < len(case))
        was_flaky = self._repeat()
        self._shrink()
        if self._repeat() and not was_flaky:  # its passes may have been luck, so try harder
            self._shrink()
        failure.fully_shrunk = True
        case = failure.trial.case
        if len(case) > 1 and not failure.is_flaky:
            alone = (self._attempt([result]) for result in case)
            failure.needs_company = all(trial.verdict == ACCEPTED for trial in alone)
        if not failure.trial.finding and self._record.program.sanitized:
            finding = self._record.program.attempt_sanitized(case, self._deadline).finding
            failure.trial = failure.trial._replace(finding=finding)

    def _attempt(self, case: Case) -> Trial:
        if self._sanitize:
            return self._record.program.attempt_sanitized(case, self._deadline)
        return self._record.attempt(case, self._deadline, self._seconds)

    def _shrink(self) -> None:
        shrink([result.grid for result in self._failure.trial.case], self._first_failing)

    def _repeat(self) -> bool:
        failure = self._failure
        for _ in range(max(1, min(_REPEATS, int(_SECONDS_FOR_REPEATS / (failure.trial.seconds + 0.001))))):
            again = self._attempt(failure.trial.case)
            self._deadline.check()
            failure.repeats += 1
            failure.repeats_that_differed += again.verdict != self._verdict
        return failure.is_flaky

    def _first_failing(self, candidates: Iterator[Grids]) -> Grids | None:
        """Group testing: one run clears many candidates, which matters when a program is slow to start."""
        cases = filter(None, map(self._solved, candidates))
        size = 1
        while group := list(islice(cases, size)):
            if found := self._first_in(group):
                return tuple(result.grid for result in found)
            size = min(4 * size, self._largest_group())
        return None

    def _largest_group(self) -> int:
        trial, start_up = self._failure.trial, self._record.pace().start_up
        if len(trial.case) > 1 or self._failure.is_flaky:
            return 1
        work = 0 if trial.verdict == RUN_TIME_ERROR else trial.seconds - start_up  # a crash itself takes time
        return int(min(MOST_MAZES, 1 + 4 * start_up / max(work, 1e-6)))

    def _first_in(self, group: list[Case]) -> Case | None:
        if len(group) == 1:
            return group[0] if self._fails(group[0]) else None
        trial = self._attempt(list(chain(*group)))
        if trial.verdict == ACCEPTED:
            return None
        suspect = trial.first_difference if trial.lines else 0
        if suspect and self._fails(group[suspect]):
            return group[suspect]
        return self._first_in(group[: len(group) // 2]) or self._first_in(group[len(group) // 2 :])

    def _fails(self, case: Case) -> bool:
        failure = self._failure
        self._deadline.progress.doing = f"{self._verdict}; shrinking, at {describe_size(failure.trial.case)}"
        for _ in range(_TRIES_IF_FLAKY if failure.is_flaky else 1):
            trial = self._attempt(case)
            if trial.verdict == self._verdict:
                failure.trial = trial
                return True
        return False
