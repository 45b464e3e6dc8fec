"""The inner loop of `treadlight solve`, compiled because a small maze takes only microseconds."""

from collections.abc import Callable

from treadlight.puzzles.attempt import Limits
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.result import Result
from treadlight.puzzles.solver import Solver

type Listener = Callable[[Result], None]


def add_answers(
    grids: list[Grid], solver: Solver, limits: Limits, as_json: bool, lines: list[str], report: Listener, of_all: bool
) -> None:
    """`report` hears of each result without a proof, or of all."""
    for grid in grids:
        result = solver.solve(grid, limits)
        lines.append(_json_line(result) if as_json else result.answer)
        if of_all or not result.proved:
            report(result)


def _json_line(result: Result) -> str:
    # `json.dumps` would take longer than the search, and no field can hold a character that needs escaping.
    moves = "null" if result.moves is None else f'"{result.moves}"'
    return (
        f'{{"puzzle": "{result.puzzle}", "backend": "{result.backend}", "status": "{result.status}", '
        f'"value": {_json_number(result.value)}, "bound": {_json_number(result.bound)}, '
        f'"moves": {moves}, "seconds": {_json_seconds(result.seconds)}, "stats": {_json_stats(result.stats)}}}'
    )


def _json_stats(stats: dict[str, int | float]) -> str:
    text = ""
    for name, number in stats.items():
        text += f'{", " if text else ""}"{name}": {_json_seconds(number) if isinstance(number, float) else str(number)}'
    return f"{{{text}}}"


def _json_number(number: int | None) -> str:
    return "null" if number is None else str(number)


def _json_seconds(seconds: float) -> str:
    microseconds = int(seconds * 1e6 + 0.5)
    return f"{microseconds // 1_000_000}.{str(1_000_000 + microseconds % 1_000_000)[1:]}"
