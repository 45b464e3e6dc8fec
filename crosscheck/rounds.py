"""Runs a campaign's rounds on several cores. Results come in order, so a seed repeats with any `jobs`."""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import repeat
from multiprocessing.pool import AsyncResult
from typing import TypeVar

Outcome = TypeVar("Outcome")


def round_sizes(examples: int | None, size: int) -> Iterator[int]:
    if examples is None:
        return repeat(size)
    return (min(size, examples - done) for done in range(0, examples, size))


def in_order(rounds: Iterable[Callable[[], Outcome]], jobs: int) -> Generator[Outcome, None, None]:
    """Close the generator to stop the workers."""
    if jobs == 1:
        yield from (play() for play in rounds)
        return
    with multiprocessing.Pool(jobs, _prepare_worker) as pool:
        pending: deque[AsyncResult[Outcome]] = deque()
        for play in rounds:
            pending.append(pool.apply_async(play))
            if len(pending) > 2 * jobs:
                yield pending.popleft().get()
        while pending:
            yield pending.popleft().get()


def exit_cleanly_when_killed() -> None:
    """Unwind on a kill or a hang-up, so that no program under test outlives us."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda received, _: sys.exit(128 + received))


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    exit_cleanly_when_killed()
