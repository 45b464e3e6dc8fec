"""Runs a backend on a grid, and trusts nothing that it can check."""

from collections.abc import Callable
from typing import Final, final

from treadlight.puzzles.attempt import NO_ROUTE, Attempt, Limits
from treadlight.puzzles.errors import BackendError, LimitReached, RouteError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.replay import replay
from treadlight.puzzles.result import Result

type Backend = Callable[[Grid, Attempt], None]


@final
class Solver:
    """A named backend: a function that offers routes and proves bounds until the two meet."""

    def __init__(self, name: str, backend: Backend) -> None:
        self.name: Final = name
        self._backend: Final = backend

    def solve(self, grid: Grid, limits: Limits) -> Result:
        attempt = Attempt(limits)
        limit: str | None = None
        try:
            try:
                self._backend(grid, attempt)
            except LimitReached as reached:
                limit = None if attempt.is_settled() else str(reached)
            worth = attempt.value if attempt.value == NO_ROUTE else replay(grid, attempt.moves, attempt.blocks)
        except RouteError as error:
            raise BackendError(f"its route is illegal: {error}") from error
        if worth != attempt.value:
            raise BackendError(f"its route is not worth the {attempt.value} that it claims")
        if attempt.bound > attempt.value:
            raise BackendError(f"its route is worth {attempt.value}, which it has proved impossible")
        if limit is None and not attempt.is_settled():
            raise BackendError("it stopped with neither a proof nor a limit reached")
        value, bound, seconds = attempt.value, attempt.bound, attempt.seconds()
        return Result(grid, self.name, value, bound, attempt.moves, seconds, limit, attempt.labels, attempt.stats)
