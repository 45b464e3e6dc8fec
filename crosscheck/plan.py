"""What a campaign has been asked to do, and the backends that it does that with."""

import math
from collections.abc import Callable
from typing import NamedTuple

from treadlight.crosscheck.clock import Clock, Deadline
from treadlight.puzzles.attempt import DEFAULT_MEMORY_MB, Limits
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.result import Result
from treadlight.puzzles.solver import Solver


class Plan(NamedTuple):
    solver: Callable[[str], Solver]  # loads a backend, in whichever process first uses it
    tunings: Callable[[str], list[tuple[Solver, str]]]  # given a puzzle: every backend under each of its tunings
    seed: int
    deadline: Deadline  # of the stage that is under way
    time_limit: float  # for each grid and backend
    memory_limit: float = DEFAULT_MEMORY_MB
    max_size: int | None = None
    examples: int | None = None
    jobs: int = 1
    named: tuple[str, ...] = ()  # the backends that `--backend` asks to have checked

    @property
    def clock(self) -> Clock:
        return self.deadline.clock

    @property
    def provers(self) -> tuple[str, ...]:
        """The backends that must all prove a grid before it counts."""
        return "search", *(self.named or ["cpsat"])

    def until(self, deadline: Deadline) -> Plan:
        return self._replace(deadline=deadline)

    def limits(self, seconds: float = math.inf, workers: int | None = None) -> Limits:
        """For one grid: the time limit, or fewer seconds. They also end a solve at the deadline."""
        return Limits(min(seconds, self.time_limit), self.memory_limit, self.deadline.check, workers=workers)

    def search(self, grid: Grid) -> Result:
        self.deadline.check()
        return self.solver("search").solve(grid, self.limits())
