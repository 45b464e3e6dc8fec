"""Holds a solver, which knows nothing of attempts, to an attempt's time and memory."""

from collections.abc import Callable

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.errors import LimitReached

_SECONDS_BETWEEN_POLLS = 0.05


def claim(size: int, attempt: Attempt) -> None:
    try:
        attempt.claim(size)
    except LimitReached:
        limit = f"the memory limit of {attempt.limits.megabytes:g} MB"
        raise LimitReached(f"too large to model within {limit} (the search backend needs far less)") from None


def require_room(size: int, attempt: Attempt) -> None:
    """For memory that will soon be given back."""
    claim(size, attempt)
    attempt.claim(-size)


def watch(ends_within: Callable[[float], bool], process_id: int, attempt: Attempt) -> LimitReached | None:
    """Wait until a solver ends, or else give the limit that it has reached."""
    memory_at_first = None
    while not ends_within(_SECONDS_BETWEEN_POLLS):
        import psutil  # most solves end before the first poll

        memory = psutil.Process(process_id).memory_info().rss
        memory_at_first = memory_at_first or memory
        try:
            attempt.claim(memory - memory_at_first)
            attempt.poll()
        except LimitReached as limit:
            return limit
        finally:
            attempt.claim(memory_at_first - memory)
    return None
