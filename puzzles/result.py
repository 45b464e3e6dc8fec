"""The one result type."""

from typing import Final, Literal, final

from mypy_extensions import i64, mypyc_attr

from treadlight.puzzles.attempt import NO_ROUTE
from treadlight.puzzles.grid import SVG_PAINTERS, Grid
from treadlight.puzzles.judge import answer_line

Status = Literal["optimal", "infeasible", "feasible", "unknown"]

_LONGEST_MOVES: Final = 60
_UNCOUNTED: Final = -1


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Result:
    """What a backend found for a grid: `status`, `value`, `bound`, `moves` and `seconds`."""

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
        self._grid: Final = grid
        self._backend: Final = backend
        self._value: Final = value
        self._bound: Final = bound
        self._moves: Final = moves
        self._seconds: Final = seconds
        self._limit: Final = limit
        self._labels: Final = labels  # apart from `stats`, so that the search need not make a dictionary
        self._stats: Final = stats
        self._melt_rule: Final = melt_rule
        self._objective: Final = objective

    @property
    def grid(self) -> Grid:
        return self._grid

    @property
    def puzzle(self) -> str:
        """`ice` or `roses`."""
        return self._grid.puzzle

    @property
    def backend(self) -> str:
        return self._backend

    @property
    def proved(self) -> bool:
        """Whether the status is `optimal` or `infeasible`."""
        return self._limit is None and (self._bound == self._value or self._objective is not None)

    @property
    def status(self) -> Status:
        """`optimal`, `infeasible`, `feasible` (a route without a proof) or `unknown`."""
        if self._value == NO_ROUTE:
            return "infeasible" if self.proved else "unknown"
        return "optimal" if self.proved else "feasible"

    @property
    def value(self) -> int | None:
        """The steps, or the worst walker's roses, of the route found."""
        return None if self._value == NO_ROUTE else self._value

    @property
    def bound(self) -> int | None:
        """The proved lower bound, or `None` where there is no route."""
        return None if self._bound == NO_ROUTE else self._bound

    @property
    def objective(self) -> int | float | None:
        """For a model from `build_model`, the value of its objective at the route."""
        return self._objective

    @property
    def moves(self) -> str | None:
        """The route in the letters `NESW`; in a garden, as the north-facing walker goes."""
        return None if self._value == NO_ROUTE else self._moves

    @property
    def seconds(self) -> float:
        return self._seconds

    @property
    def limit(self) -> str | None:
        """What stopped the proof, in words."""
        return self._limit

    @property
    def stats(self) -> dict[str, int | float]:
        """The work done: `labels` for the search, and the sizes, calls and seconds of a general solver."""
        if self._stats is not None:
            return self._stats.copy()
        return {} if self._labels == _UNCOUNTED else {"labels": self._labels}

    @property
    def melt_rule(self) -> dict[int, int] | None:
        """What a block of each size bears, where a modeller has changed that."""
        return self._melt_rule

    @property
    def answer(self) -> str:
        """The line that the judge expects, or `unknown` without a proof."""
        return answer_line(self._grid, self.value) if self._is_answered() else "unknown"

    @property
    def summary(self) -> str:
        """What is known of the answer, in words."""
        if self._is_answered():
            return "there is no route" if self._value == NO_ROUTE else f"the answer is {self._value}"
        if self.proved:
            return f"the best objective is {self._objective}, on a route whose value is {self._value}"
        if self._value == NO_ROUTE:
            return f"no route was found, and the answer is at least {self._bound} if there is one"
        return f"the answer is at least {self._bound} and at most {self._value}"

    def as_dict(self) -> dict[str, object]:
        """The keys of `treadlight solve --json`."""
        keys = ("puzzle", "backend", "status", "value", "bound", "moves", "seconds", "stats")
        return {key: getattr(self, key) for key in keys}

    def _is_answered(self) -> bool:
        """A route that is optimal for a modeller's own objective proves nothing about the puzzle's."""
        return self._bound == self._value and self._limit is None

    def _fields(self) -> tuple[object, ...]:
        return self._grid, self._backend, self._value, self._bound, self._moves, self._seconds, self._limit

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[object, ...]:
        return Result, (*self._fields(), self._labels, self._stats, self._melt_rule, self._objective)

    def __repr__(self) -> str:
        moves = self.moves
        if moves is not None and len(moves) > _LONGEST_MOVES:
            moves = moves[:_LONGEST_MOVES] + "…"
        return (
            f"Result(puzzle={self.puzzle!r}, backend={self._backend!r}, status={self.status!r}, "
            f"value={self.value}, bound={self.bound}, moves={moves!r}, seconds={self._seconds:.3g})"
        )

    def _repr_svg_(self) -> str:
        return SVG_PAINTERS[-1](self)
