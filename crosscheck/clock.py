"""A campaign's deadline."""

import math
import time
from dataclasses import dataclass

from treadlight.puzzles.attempt import Attempt, Limits


class OutOfTime(Exception):
    """The campaign's time ran out. Whatever was under way counts for nothing."""


@dataclass(frozen=True)
class Deadline:
    at: float = math.inf  # on the monotonic clock, which all processes share

    @staticmethod
    def after(seconds: float) -> "Deadline":
        return Deadline(time.monotonic() + seconds)

    def remaining(self) -> float:
        return self.at - time.monotonic()

    def check(self, _: Attempt | None = None) -> None:
        if self.remaining() <= 0:
            raise OutOfTime

    def limits(self, seconds: float) -> Limits:
        """Limits for one grid, which also end a solve at this deadline."""
        return Limits(seconds, watcher=self.check)
