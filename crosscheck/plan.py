"""What a campaign has been asked to do, and the backends that it does that with."""

from collections.abc import Callable
from typing import NamedTuple

from treadlight.crosscheck.clock import Deadline
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.result import Result
from treadlight.puzzles.solver import Solver


class Plan(NamedTuple):
    solver: Callable[[str], Solver]  # loads a backend, in whichever process first uses it
    tunings: Callable[[str], list[tuple[Solver, str]]]  # given a puzzle: every backend under each of its tunings
    seed: int
    deadline: Deadline
    time_limit: float  # for each grid and backend
    max_size: int | None = None
    examples: int | None = None
    jobs: int = 1
    named: tuple[str, ...] = ()  # the backends that `--backend` asks to have checked

    def search(self, grid: Grid) -> Result:
        self.deadline.check()
        return self.solver("search").solve(grid, self.deadline.limits(self.time_limit))

    @property
    def provers(self) -> tuple[str, ...]:
        """The backends that must all prove a grid before it counts."""
        return "search", *(self.named or ["cpsat"])
