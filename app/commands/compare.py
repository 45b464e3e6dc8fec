"""`treadlight compare`."""

import csv
import io
from argparse import Namespace
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from treadlight.backends import solver_named
from treadlight.commands.console import DONE, FOUND_WRONG, UNPROVED, Console
from treadlight.commands.files import check_output, whole_file
from treadlight.crosscheck.claims import contradict
from treadlight.puzzles.attempt import Limits
from treadlight.puzzles.errors import BackendError, FunctionError, UsageError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.signals import import_whole

_DEFAULT_BACKENDS = ["search", "cpsat"]
_PLOT_FORMATS = ("svg", "png", "pdf")
_HEADINGS = ("grids", "proved", "seconds", "slowest", "in solver", "calls")


class Row(NamedTuple):
    """One line of the CSV file. The last five fields are a result's stats."""

    file: str
    grid: int
    puzzle: str
    width: int
    height: int
    backend: str
    status: str
    value: int | None
    bound: int | None
    seconds: float
    labels: float | None = None
    variables: float | None = None
    rows: float | None = None
    solver_calls: float | None = None
    solver_seconds: float | None = None

    @property
    def proved(self) -> bool:
        return self.status in ("optimal", "infeasible")


def run(options: Namespace, console: Console) -> int:
    writers = _writers(options)
    comparison = _Comparison(options, console)
    try:
        for path in options.files:
            comparison.add_file(path)
    finally:  # Ctrl-C or bad input loses nothing that was finished
        for path, write in writers.items() if comparison.rows else ():
            content = write(comparison.rows)
            with whole_file(path) as stream:
                stream.write(content)
    if comparison.disagreements:
        return FOUND_WRONG
    return DONE if all(row.proved for row in comparison.rows) else UNPROVED


def _writers(options: Namespace) -> dict[str, Callable[[list[Row]], bytes]]:
    writers: dict[str, Callable[[list[Row]], bytes]] = {}
    if options.csv is not None:
        writers[options.csv] = _csv_bytes
    if options.plot is not None:
        kind = Path(options.plot).suffix[1:].lower()
        if kind not in _PLOT_FORMATS:
            raise UsageError(f"{options.plot}: the name must end in one of .{', .'.join(_PLOT_FORMATS)}")
        if options.csv is not None and Path(options.csv).resolve() == Path(options.plot).resolve():
            raise UsageError("--csv and --plot name the same file")
        try:
            cactus = import_whole("treadlight.pictures.cactus").cactus
        except ModuleNotFoundError:
            raise UsageError("--plot needs matplotlib: pip install matplotlib") from None
        writers[options.plot] = lambda rows: cactus([(row.backend, row.seconds, row.proved) for row in rows], kind)
    for path in writers:
        check_output(path, options.files)
    return writers


def _csv_bytes(rows: list[Row]) -> bytes:
    text = io.StringIO()
    lines = ([f"{field:.6f}" if isinstance(field, float) else field for field in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows([Row._fields, *lines])
    return text.getvalue().encode(errors="surrogateescape")


class _Comparison:
    def __init__(self, options: Namespace, console: Console) -> None:
        self._console = console
        self._solvers = [solver_named(name) for name in dict.fromkeys(options.backend or _DEFAULT_BACKENDS)]
        self._limits = Limits(options.time_limit, options.memory_limit, workers=options.workers)
        self._file_width = max(len("<stdin>"), *map(len, options.files))
        self._backend_width = max(len("backend"), *(len(solver.name) for solver in self._solvers))
        self._has_header = False
        self.rows: list[Row] = []
        self.disagreements = 0

    def add_file(self, path: str) -> None:
        name, first_row = "<stdin>" if path == "-" else path, len(self.rows)
        for number, grid in enumerate((grid for batch in self._console.read(path) for grid in batch), 1):
            self._add_grid(grid, name, number)
        if not self._has_header:
            self._print("file", "backend", *_HEADINGS)
            self._has_header = True
        for solver in self._solvers:
            self._print(
                name, solver.name, *_totals([row for row in self.rows[first_row:] if row.backend == solver.name])
            )

    def _add_grid(self, grid: Grid, name: str, number: int) -> None:
        results = []
        for solver in self._solvers:
            self._console.progress(f"{name}: grid {number}: {solver.name}")
            try:
                result = solver.solve(grid, self._limits)
            except (BackendError, FunctionError) as error:
                raise type(error)(f"{name}: grid {number}: {solver.name}: {error}") from None
            results.append(result)
            place = name, number, grid.puzzle, grid.width, grid.height
            found = result.backend, result.status, result.value, result.bound, result.seconds
            stats = map(result.stats.get, Row._field_defaults)
            self.rows.append(Row(*place, *found, *stats))
            if not result.proved:
                self._console.say(f"{name}: grid {number}: {solver.name}: {result.limit}; {result.summary}")
        if any(contradict(one, other) for one, other in combinations(results, 2)):
            self.disagreements += 1
            claims = "; ".join(f"{result.backend}: {result.summary}" for result in results)
            self._console.say(f"{name}: grid {number}: the backends disagree ({claims})")

    def _print(self, file: str, backend: str, *numbers: str) -> None:
        columns = [
            file.ljust(self._file_width),
            backend.ljust(self._backend_width),
            *(text.rjust(9) for text in numbers),
        ]
        self._console.write("  ".join(columns) + "\n")


def _totals(rows: list[Row]) -> list[str]:
    times = [row.seconds for row in rows]
    totals = [
        f"{len(rows):,}",
        f"{sum(row.proved for row in rows):,}",
        f"{sum(times):.4f}",
        f"{max(times, default=0):.4f}",
    ]
    if all(row.solver_calls is None for row in rows):
        return [*totals, "-", "-"]
    in_solver, calls = sum(row.solver_seconds or 0 for row in rows), sum(row.solver_calls or 0 for row in rows)
    return [*totals, f"{in_solver:.4f}", f"{calls:,}"]
