"""The one result type."""

from typing import Final, Literal, final

from mypy_extensions import i64, mypyc_attr

from treadlight.puzzles.attempt import NO_ROUTE
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import answer_line

Status = Literal["optimal", "infeasible", "feasible", "unknown"]

_LONGEST_MOVES: Final = 60
_UNCOUNTED: Final = -1


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Result:
    """What a backend found for a grid. `app/__init__.py` describes each attribute."""

    def __init__(
        self,
        grid: Grid,
        backend: str,
        value: i64,
        bound: i64,
        moves: str,
        seconds: float,
        limit: str | None,
        labels: i64 = _UNCOUNTED,
        stats: dict[str, int | float] | None = None,
        melt_rule: dict[int, int] | None = None,
        objective: int | float | None = None,
    ) -> None:
        self.grid: Final = grid
        self.puzzle: Final = grid.puzzle
        self.backend: Final = backend
        self.low: Final = bound  # `low ≤ answer ≤ high`, where no route counts as the answer `NO_ROUTE`
        self.high: Final = value
        self.bound: Final[int | None] = None if bound == NO_ROUTE else int(bound)
        self.value: Final[int | None] = None if value == NO_ROUTE else int(value)
        self.moves: Final = None if value == NO_ROUTE else moves
        self.seconds: Final = seconds
        self.limit: Final = limit
        self.melt_rule: Final = melt_rule  # what a block of each size bears, where a modeller has changed that
        self.objective: Final = objective
        # A route that is optimal for a modeller's own objective is proved, but does not answer the puzzle.
        self._is_answered: Final = limit is None and bound == value
        self.proved: Final = self._is_answered or (limit is None and objective is not None)
        self._labels: Final = labels  # apart from `stats`, so that the search need not make a dictionary
        self._stats: Final = stats

    @property
    def status(self) -> Status:
        if self.value is None:
            return "infeasible" if self.proved else "unknown"
        return "optimal" if self.proved else "feasible"

    @property
    def stats(self) -> dict[str, int | float]:
        if self._stats is not None:
            return self._stats.copy()
        return {} if self._labels == _UNCOUNTED else {"labels": self._labels}

    @property
    def answer(self) -> str:
        """The line that the judge expects, or `unknown` without a proof."""
        return answer_line(self.grid, self.value) if self._is_answered else "unknown"

    @property
    def summary(self) -> str:
        """What is known of the answer, in words."""
        if self._is_answered:
            return "there is no route" if self.value is None else f"the answer is {self.value}"
        if self.proved:
            return f"the best objective is {self.objective}, on a route whose value is {self.value}"
        if self.value is None:
            return f"no route was found, and the answer is at least {self.bound} if there is one"
        return f"the answer is at least {self.bound} and at most {self.value}"

    def contradicts(self, other: Result) -> bool:
        """Whether either has a route that the other has proved impossible."""
        return self.low > other.high or other.low > self.high

    def as_dict(self) -> dict[str, object]:
        """The keys of `treadlight solve --json`."""
        keys = ("puzzle", "backend", "status", "value", "bound", "moves", "seconds", "stats")
        return {key: getattr(self, key) for key in keys}

    def _fields(self) -> tuple[object, ...]:
        return self.grid, self.backend, self.high, self.low, self.moves or "", self.seconds, self.limit

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[object, ...]:
        return Result, (*self._fields(), self._labels, self._stats, self.melt_rule, self.objective)

    def __repr__(self) -> str:
        moves = self.moves
        if moves is not None and len(moves) > _LONGEST_MOVES:
            moves = moves[:_LONGEST_MOVES] + "…"
        return (
            f"Result(puzzle={self.puzzle!r}, backend={self.backend!r}, status={self.status!r}, "
            f"value={self.value}, bound={self.bound}, moves={moves!r}, seconds={self.seconds:.3g})"
        )
