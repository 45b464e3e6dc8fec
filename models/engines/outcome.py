"""What any solver makes of a model, and the count of its work."""

from typing import NamedTuple

from treadlight.models.network import Ints
from treadlight.puzzles.attempt import NO_ROUTE, Attempt
from treadlight.puzzles.errors import LimitReached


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
