"""The public functions."""

import io
import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from treadlight.backends import solver_named
from treadlight.puzzles.attempt import DEFAULT_MEMORY_MB, NO_ROUTE, Attempt, Limits, checked_limits
from treadlight.puzzles.errors import BackendError, FunctionError, LimitReached, RouteError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.replay import replay as worth_of
from treadlight.puzzles.result import Result
from treadlight.puzzles.signals import import_whole
from treadlight.puzzles.streams import read_file, read_stream

if TYPE_CHECKING:
    from treadlight.models.public.whole import WholeModel

_POLLS_TO_FIND_A_ROUTE = 500


def solve(
    grid: Grid,
    backend: str | Callable[[Grid], str | None] = "search",
    time_limit: float | None = None,
    memory_limit: float = DEFAULT_MEMORY_MB,
    workers: int | None = None,
    log: bool = False,
) -> Result:
    """Solve an `IceMaze` or a `RoseGarden` with `search`, `cpsat`, `highs` or `scip`, or with your own function.

    Each of the four has a plain twin, such as `cpsat-plain`, with no reduction. A general solver runs on `workers`
    threads, and with `log` it prints its log to standard error; the search has one thread and no log.
    Your function takes the grid, and returns the moves of an optimal route, or None if there is no route.

    `time_limit` is in seconds and `memory_limit` in megabytes. On reaching either, the result holds the
    proved bound and the best route so far. Every route has been replayed against the rules.
    """
    _require_grid(grid)
    if callable(backend) or ":" in backend:
        from treadlight.functions import solver_here
        from treadlight.processes.function import loaded

        solver = solver_here(backend) if callable(backend) else solver_here(loaded(backend), backend)
    else:
        solver = solver_named(backend)
    try:
        return solver.solve(grid, checked_limits(time_limit, memory_limit, workers, log))
    except FunctionError as error:
        cause = error.__cause__ or error
    raise cause  # the function's own exception, or a `RouteError`


def read(path: str | os.PathLike[str]) -> Iterator[Grid]:
    """Yield the grids of a file in the judges' formats, one by one. Raises `InputError` at a fault."""
    batches = read_file(os.fspath(path), _warn)
    return (grid for batch in batches for grid in batch)


def parse(text: str | bytes) -> list[Grid]:
    """The grids in some text in the judges' formats. Raises `InputError` if there is a fault."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"text must be a string, not {type(text).__name__}; for a file, use read()")
    stream = io.BytesIO(text.encode(errors="replace") if isinstance(text, str) else text)
    return [grid for batch in read_stream(stream, "<text>", _warn) for grid in batch]


def generate(
    puzzle: str, family: str = "mixed", size: int | None = None, count: int = 1, seed: int | None = None
) -> Iterator[Grid]:
    """Yield the grids that `treadlight generate` prints, for the puzzle `ice` or `roses`.

    `size` is the longer side, and the judge's largest by default. The same `seed` gives the same grids.
    """
    from treadlight.crosscheck.grids.families import seeded_grids

    return seeded_grids(puzzle, family, size, count, seed, has_route)


def replay(grid: Grid, moves: str, time_limit: float | None = 10) -> Result:
    """Check a route of your own, in the letters `NESW`. Raises `RouteError`, which names the move and the rule.

    The result's `value` is what the route is worth, and its `bound` is the grid's answer, unless the search
    for that reaches `time_limit`. So its `status` is `optimal` or `feasible`.
    """
    _require_grid(grid)
    if not isinstance(moves, str):
        raise TypeError(f"moves must be a string of the letters NESW, not {type(moves).__name__}")
    moves = "".join(moves.replace(",", " ").upper().split())
    for number, letter in enumerate(moves, 1):
        if letter not in "NESW":
            raise RouteError(f"move {number} is {letter!r}, which is not one of N, E, S and W")
    value, best = worth_of(grid, moves), solve(grid, time_limit=time_limit)
    if best.bound is None or best.bound > value:
        raise BackendError(f"by search {best.summary}, yet this route is legal and worth {value}")
    return Result(grid, "replay", value, best.bound, moves, best.seconds, best.limit if best.bound < value else None)


def build_model(grid: Grid, capacity: Callable[[int], int] | None = None) -> WholeModel:
    """The unreduced CP-SAT model of a grid, to extend and solve. It admits the legal routes that enter no cell twice.

    `capacity` is another melt rule: from the number of cells in a block, it gives the steps that the block bears.
    """
    _require_grid(grid)
    whole: WholeModel = import_whole("treadlight.models.public.whole").WholeModel(grid, capacity)
    return whole


def has_route(grid: Grid) -> bool:
    """Whether the search soon finds any route. Work is counted, not timed, so the answer repeats."""
    polls = 0

    def stop_early(attempt: Attempt) -> None:
        nonlocal polls
        polls += 1
        if attempt.value != NO_ROUTE or polls > _POLLS_TO_FIND_A_ROUTE:
            raise LimitReached("no proof was wanted")

    return solver_named("search").solve(grid, Limits(watcher=stop_early)).value is not None


def _require_grid(grid: object) -> None:
    if not isinstance(grid, Grid):
        raise TypeError(f"grid must be an IceMaze or a RoseGarden, not {type(grid).__name__}")


def _warn(note: str) -> None:
    import warnings

    warnings.warn(note, stacklevel=2)
