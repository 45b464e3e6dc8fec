"""What the calls of all solvers share: the outcome, the count of the work, and the limits on time and memory."""

from collections.abc import Callable
from typing import NamedTuple

from treadlight.models.network import Ints
from treadlight.puzzles.attempt import NO_ROUTE, Attempt
from treadlight.puzzles.errors import LimitReached

_SECONDS_BETWEEN_POLLS = 0.05


class Outcome(NamedTuple):
    values: Ints | None = None  # of each column, in the best solution found
    value: int = NO_ROUTE  # that solution's objective
    bound: int = 0  # on this model's objective alone; `NO_ROUTE` if it is infeasible
    stopped_by: LimitReached | None = None


def unexplained_stop(solver: str, status: str) -> LimitReached:
    return LimitReached(f"{solver} stopped without a proof, with the status {status}")


def start_stats(attempt: Attempt) -> None:
    attempt.stats = {"variables": 0, "rows": 0, "solver_calls": 0, "solver_seconds": 0.0}


def count_call(attempt: Attempt, variables: int, rows: int, seconds: float) -> None:
    """The sizes that are kept are those of the model with the most variables."""
    stats = attempt.stats
    assert stats is not None
    stats["variables"], stats["rows"] = max((stats["variables"], stats["rows"]), (variables, rows))
    stats["solver_calls"] += 1
    stats["solver_seconds"] += seconds


def require_room(size: int, attempt: Attempt) -> None:
    if size > attempt.room():
        limit = f"the memory limit of {attempt.limits.megabytes:g} MB"
        raise LimitReached(f"too large to model within {limit} (the search backend needs far less)")


def claim(size: int, attempt: Attempt) -> None:
    """For memory that is kept to the end."""
    require_room(size, attempt)
    attempt.claim(size)


def watch(ends_within: Callable[[float], bool], attempt: Attempt) -> LimitReached | None:
    """Wait until a solver in this process ends, or else give the limit that it has reached."""
    memory_at_first = None
    while not ends_within(_SECONDS_BETWEEN_POLLS):
        import psutil  # most solves end before the first poll

        memory = psutil.Process().memory_info().rss
        memory_at_first = memory_at_first or memory
        try:
            attempt.require(memory - memory_at_first)
            attempt.poll()
        except LimitReached as limit:
            return limit
    return None
