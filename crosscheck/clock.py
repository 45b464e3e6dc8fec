"""When a campaign ends.

Three things end it, wherever it has got to: the user's `--time`, a signal such as Ctrl-C, and a lost worker. The
`Clock` knows of all three.

Until then it goes through stages, such as sending grids and shrinking a failure. Each has a `Deadline`, after which it
begins nothing new. A stage lasts its usual seconds, or as long as it needs if the user gave `--time`. A solve or a run
whose verdict counts is never cut short by a stage's deadline, but only by the end.
"""

import math
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from typing import NamedTuple

from treadlight.puzzles import signals

SECONDS_TO_FOLLOW_UP = 30  # the usual stage after a failure


class OutOfTime(Exception):
    """A stage's time ran out, or the campaign's."""


class WorkerLost(Exception):
    """A process of ours died, or stopped answering."""


class Clock:
    """It also shows what is under way, with a count of seconds that moves even while one run takes long."""

    def __init__(self, end: float = math.inf, show: Callable[[str], None] | None = None) -> None:
        self._end = end  # on the monotonic clock, which all processes share
        self._stops: list[BaseException] = []
        self._show, self._began, self._owner = show, time.monotonic(), os.getpid()
        self.doing = "starting"

    def end(self) -> Deadline:
        return Deadline(self._end, self)

    def stage(self, usual_seconds: float) -> Deadline:
        return self.end() if self._end < math.inf else Deadline(time.monotonic() + usual_seconds, self)

    def turn(self, turns_left: int) -> Clock:
        """The clock for one of several programs. What one leaves of `--time`, the others share."""
        part = copy(self)
        part._end = self.end().share(1 / turns_left).at
        return part

    @property
    def stopped_by(self) -> BaseException | None:
        """What has ended the campaign before its time. Every deadline has then passed."""
        return signals.stop_asked() or next(iter(self._stops), None)

    @contextmanager
    def keeping_what_was_found(self) -> Iterator[None]:
        """A deadline, Ctrl-C or a lost worker ends just this block, so that the rest can confirm and report."""
        try:
            with suppress(OutOfTime):
                yield
        except (KeyboardInterrupt, WorkerLost) as stop:
            self._stops.append(stop)

    def check_for_a_stop(self) -> None:
        if self._show is not None and os.getpid() == self._owner:  # a worker shows nothing
            self._show(f"{time.monotonic() - self._began:.0f} s: {self.doing}")
        signals.let_ctrl_c_through()
        if self.stopped_by is not None:
            raise OutOfTime


class Deadline(NamedTuple):
    at: float
    clock: Clock

    def remaining(self) -> float:
        return -math.inf if self.clock.stopped_by else self.at - time.monotonic()

    def check(self, _: object = None) -> None:
        self.clock.check_for_a_stop()
        if self.remaining() <= 0:
            raise OutOfTime

    def share(self, share: float) -> Deadline:
        """An earlier one, after a share of the time that is left."""
        return self.within(share * self.remaining())

    def within(self, seconds: float) -> Deadline:
        """The same, unless that is further off than so many seconds."""
        return Deadline(min(self.at, time.monotonic() + seconds), self.clock)
