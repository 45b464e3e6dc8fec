"""A campaign's deadline, and its line of progress."""

import math
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import replace
from dataclasses import dataclass, field

from treadlight.puzzles.attempt import Attempt, Limits

_SECONDS_TO_FOLLOW_UP = 30


class OutOfTime(Exception):
    """The campaign's time ran out."""


class WorkerLost(Exception):
    """A process of ours died, or stopped answering."""


class Progress:
    """Shows what is under way, with a count of seconds that moves even while one run takes long."""

    def __init__(self, show: Callable[[str], None] | None = None) -> None:
        self._show = show
        self.doing = "starting"
        self.stopped_by: BaseException | None = None  # every deadline has then passed
        self._began, self._owner = time.monotonic(), os.getpid()

    def refresh(self) -> None:
        if self._show is not None and os.getpid() == self._owner:  # a worker shows nothing
            self._show(f"{time.monotonic() - self._began:.0f} s: {self.doing}")


@dataclass(frozen=True)
class Deadline:
    at: float = math.inf  # on the monotonic clock, which all processes share
    is_firm: bool = False  # the user set it
    progress: Progress = field(default_factory=Progress)

    def remaining(self) -> float:
        return -math.inf if self.progress.stopped_by else self.at - time.monotonic()

    @contextmanager
    def keeping_what_was_found(self) -> Iterator[None]:
        """The deadline, Ctrl-C or a lost worker ends just this block, so that the rest can confirm and report."""
        try:
            with suppress(OutOfTime):
                yield
        except (KeyboardInterrupt, WorkerLost) as stop:
            self.progress.stopped_by = stop

    def check(self, _: Attempt | None = None) -> None:
        self.progress.refresh()
        if self.remaining() <= 0:
            raise OutOfTime

    def limits(self, seconds: float) -> Limits:
        """Limits for one grid, which also end a solve at this deadline."""
        return Limits(seconds, watcher=self.check)

    def share(self, share: float) -> Deadline:
        """An earlier one, after a share of the time that is left."""
        return replace(self, at=time.monotonic() + share * self.remaining())

    def overtime(self, seconds: float = _SECONDS_TO_FOLLOW_UP) -> Deadline:
        """For finishing what was begun, which may outlast the campaign unless the user set its end."""
        return self if self.is_firm else replace(self, at=time.monotonic() + seconds)
