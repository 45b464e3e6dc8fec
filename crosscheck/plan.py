"""What a campaign has been asked to do."""

from collections.abc import Callable
from typing import NamedTuple

from treadlight.crosscheck.clock import Deadline
from treadlight.puzzles.solver import Backend, Solver


class Backends(NamedTuple):
    """How the harness reaches the backends. Each is loaded when first used, by whichever process uses it."""

    names: tuple[str, ...]
    solver: Callable[[str], Solver]
    tunings: Callable[[str, str], dict[str, Backend]]  # given a backend and a puzzle


class Plan(NamedTuple):
    backends: Backends
    seed: int
    examples: int | None
    max_size: int | None
    deadline: Deadline
    time_limit: float  # for each grid and backend
    jobs: int
    named: tuple[str, ...] = ()  # the backends that `--backend` asks to have checked

    @property
    def search(self) -> Solver:
        return self.backends.solver("search")

    @property
    def cpsat(self) -> Solver:
        return self.backends.solver("cpsat")

    @property
    def plain_search(self) -> Solver:
        return self.backends.solver("search-plain")

    @property
    def provers(self) -> tuple[str, ...]:
        """The backends that must all prove a grid before it counts."""
        return "search", *(self.named or ["cpsat"])
