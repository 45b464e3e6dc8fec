"""What a result claims about a grid's answer, and when two such claims cannot both be true."""

import math

from treadlight.puzzles.attempt import Attempt, Limits
from treadlight.puzzles.errors import LimitReached
from treadlight.puzzles.result import Result


def bounds_of(result: Result) -> tuple[float, float]:
    """The least and the most that the answer can be. No route counts as an infinite answer."""
    bound, value = result.bound, result.value
    return math.inf if bound is None else bound, math.inf if value is None else value


def contradict(one: Result, other: Result) -> bool:
    """Whether either has a route that the other has proved impossible."""
    (low, high), (other_low, other_high) = bounds_of(one), bounds_of(other)
    return low > other_high or other_low > high


def work_limit(work: int) -> Limits:
    """Limits that count a search's work rather than its time, so that it always stops at the same point."""

    def stop(_: Attempt) -> None:
        raise LimitReached(f"stopped after {work:,} units of work")

    return Limits(watcher=stop, work_between_polls=work)
