"""What happens once a program has failed: shrink the input, look for the cause, and confirm the right answers."""

import signal
from contextlib import suppress
from itertools import combinations

from treadlight.crosscheck.claims import contradict, work_limit
from treadlight.crosscheck.clock import OutOfTime
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.diagnosis import diagnose
from treadlight.crosscheck.programs.record import Failure, Record
from treadlight.crosscheck.programs.shrinking import Shrinker
from treadlight.crosscheck.programs.verdicts import FAILURES, TIME_LIMIT
from treadlight.puzzles.attempt import Limits
from treadlight.puzzles.errors import BackendError
from treadlight.puzzles.grid import Grid

_LAST_SECONDS = 1  # kept back for the confirmation, which gets them even when time is up
_SECONDS_FOR_A_SECOND_KIND = 10
_PLAIN_WORK = 300_000


def follow_up(record: Record, plan: Plan) -> None:
    """Following up one failure can bring another kind to light."""
    while pending := [record.failures[kind] for kind in FAILURES if _is_pending(record, kind)]:
        failure = pending[0]
        deadline = plan.deadline.overtime()
        deadline = deadline.within(
            _SECONDS_FOR_A_SECOND_KIND if record.findings() else deadline.remaining() - _LAST_SECONDS
        )
        failure.is_followed_up = True
        with suppress(OutOfTime):
            if failure.trial.verdict != TIME_LIMIT:
                Shrinker(failure, record, plan, deadline).run()
                diagnose(failure, record, plan, deadline)
        confirm(record, plan)


def _is_pending(record: Record, kind: str) -> bool:
    return kind in record.failures and not record.failures[kind].is_followed_up


def confirm(record: Record, plan: Plan) -> None:
    """The search gave the expected answers; no program is blamed until CP-SAT has proved them too."""
    plan.deadline.progress.doing = "confirming the answers"
    for kind, failure in list(record.failures.items()):
        if _was_killed_from_outside(failure):
            record.doubts.append(("something else killed it, and did not when it was repeated", failure.trial))
            del record.failures[kind]
        elif not failure.confirmed:
            grids = dict.fromkeys(result.grid for result in failure.trial.case)
            failure.confirmed = all(second_opinion(grid, plan) for grid in grids)


def second_opinion(grid: Grid, plan: Plan, plain_work: int = _PLAIN_WORK) -> bool:
    """Whether CP-SAT proves the answer. Raises `BackendError` if it and the two searches disagree."""
    limits = Limits(min(plan.time_limit, max(plan.deadline.overtime(plan.time_limit).remaining(), _LAST_SECONDS)))
    modelled = plan.cpsat.solve(grid, limits)
    results = [plan.search.solve(grid, limits), modelled, plan.plain_search.solve(grid, work_limit(plain_work))]
    for one, other in combinations(results, 2):
        if contradict(one, other):
            raise BackendError(f"by {one.backend} {one.summary}, but by {other.backend} {other.summary}, for {grid!r}")
    return modelled.proved


def _was_killed_from_outside(failure: Failure) -> bool:
    is_a_kill = failure.trial.run.status in (-signal.SIGKILL, -signal.SIGTERM)
    return is_a_kill and failure.repeats_that_differed == failure.repeats
