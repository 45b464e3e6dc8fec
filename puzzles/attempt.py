"""What a backend works within, and where it records what it has found so far."""

from collections.abc import Callable
from time import perf_counter
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from treadlight.puzzles import signals
from treadlight.puzzles.blocks import Blocks
from treadlight.puzzles.errors import LimitReached

DEFAULT_MEMORY_MB: Final = 2000
MEGABYTE: Final = 1_000_000
NO_ROUTE: Final = 1 << 40  # the value before any route is found, and the bound once none can be
_WORK_BETWEEN_POLLS: Final = 100_000
_CLOCK: Final[Callable[[], float]] = perf_counter  # so that compiled code need not look it up for every grid


@final
class Limits:
    """Seconds and megabytes for one grid. `watcher` is called now and then during a long attempt.

    `workers` and `log` are for a general solver: its threads, if not its own choice, and whether it prints its log.
    """

    def __init__(
        self,
        seconds: float | None = None,
        megabytes: float = DEFAULT_MEMORY_MB,
        watcher: Callable[[Attempt], None] | None = None,
        work_between_polls: i64 = _WORK_BETWEEN_POLLS,
        workers: int | None = None,
        log: bool = False,
    ) -> None:
        self.seconds: Final = float("inf") if seconds is None else seconds
        self.megabytes: Final = megabytes
        self.bytes: Final[i64] = int(min(megabytes * MEGABYTE, 2.0**60))
        self.watcher: Final = watcher
        self.work_between_polls: Final = work_between_polls
        self.workers: Final = workers
        self.log: Final = log


def work_limit(work: int) -> Limits:
    """Limits that count a search's work rather than its time, so that it always stops at the same point."""

    def stop(_: Attempt) -> None:
        raise LimitReached(f"stopped after {work:,} units of work")

    return Limits(watcher=stop, work_between_polls=work)


def checked_limits(time_limit: object, memory_limit: object, workers: object, log: object) -> Limits:
    """Limits from the arguments of a public function."""
    seconds = None if time_limit is None else _positive("time_limit", time_limit)
    if workers is not None and not (isinstance(workers, int) and _positive("workers", workers)):
        raise TypeError(f"workers must be a whole number, not {type(workers).__name__}")
    return Limits(seconds, _positive("memory_limit", memory_limit), workers=workers, log=bool(log))


def _positive(name: str, number: object) -> float:
    if isinstance(number, bool) or not isinstance(number, int | float):
        raise TypeError(f"{name} must be a number, not {type(number).__name__}")
    if not number > 0:
        raise ValueError(f"{name} must be above zero, not {number}")
    return float(number)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Attempt:
    """One backend's run on one grid. `bound ≤ answer ≤ value` holds whenever a limit stops it."""

    def __init__(self, limits: Limits) -> None:
        self.limits: Final = limits
        self.began = _CLOCK()
        self.bound: i64 = 0
        self.value: i64 = NO_ROUTE
        self.moves = ""
        self.labels: i64 = 0  # made by a search
        self.stats: dict[str, int | float] | None = None  # kept by a backend that has more to tell than labels
        self.work: i64 = 0  # all that `spend` has counted
        self.blocks: Blocks | None = None  # a maze's, if the backend made them; the replay need not flood them again
        self._claimed: i64 = 0
        self._next_poll = limits.work_between_polls

    def prove(self, bound: i64) -> None:
        """Record that no route is better than `bound`."""
        self.bound = max(self.bound, bound)

    def offer(self, moves: str, value: i64) -> None:
        """Record a route, if it is the best so far."""
        if value < self.value:
            self.moves = moves
            self.value = value

    def is_settled(self) -> bool:
        return self.bound >= self.value

    def seconds(self) -> float:
        return _CLOCK() - self.began

    def spend(self, work: i64) -> None:
        """Count work, in cells or labels touched, and poll once enough has been done."""
        self.work += work
        if self.work > self._next_poll:
            self.poll()

    def poll(self) -> None:
        """Give Ctrl-C, the watcher and the time limit their turn."""
        self._next_poll = self.work + self.limits.work_between_polls
        signals.let_ctrl_c_through()
        if self.limits.watcher is not None:
            self.limits.watcher(self)
        if self.seconds() >= self.limits.seconds:
            raise self.out_of_time()

    def claim(self, size: i64) -> None:
        """Count `size` more bytes, before they are allocated. A negative size gives bytes back."""
        self._claimed += size
        if self._claimed > self.limits.bytes and size > 0:
            raise LimitReached(f"reached the memory limit of {self.limits.megabytes:g} MB")

    def require(self, size: i64) -> None:
        """Check that `size` more bytes fit, without counting them."""
        if size > self.room():
            self.claim(size)

    def room(self) -> i64:
        """The bytes that may still be claimed."""
        return self.limits.bytes - self._claimed

    def out_of_time(self) -> LimitReached:
        return LimitReached(f"reached the time limit of {self.limits.seconds:g} s")
