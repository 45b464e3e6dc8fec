"""`treadlight compare`."""

import codecs
import csv
from itertools import combinations
from pathlib import Path
from typing import Any

from treadlight.backends import ready_solver, solver_named
from treadlight.commands.console import DONE, FOUND_WRONG, UNPROVED, Console, name_of
from treadlight.commands.files import check_output, whole_file
from treadlight.commands.options import Options
from treadlight.puzzles.attempt import Limits
from treadlight.puzzles.errors import BackendError, FunctionError, UsageError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.result import Result
from treadlight.puzzles.signals import import_whole

type Row = dict[str, Any]  # one grid and backend

_STATS = "labels", "variables", "rows", "solver_calls", "solver_seconds"
_CSV_COLUMNS = "file", "grid", "puzzle", "width", "height", "backend", "status", "value", "bound", "seconds", *_STATS
_HEADINGS = "grids", "proved", "seconds", "slowest", "in solver", "calls"
_PLOT_FORMATS = "svg", "png", "pdf"


def run(options: Options, console: Console) -> int:
    _check_outputs(options)
    backends = [ready_solver(name).name for name in dict.fromkeys(options.backend or ["search", "cpsat"])]
    limits = Limits(options.time_limit, options.memory_limit, workers=options.workers)
    file_width, backend_width = max(map(len, ["<stdin>", *options.files])), max(map(len, ["backend", *backends]))

    def print_line(file: str, backend: str, *numbers: str) -> None:
        console.write(f"{file:{file_width}}  {backend:{backend_width}}  {'  '.join(f'{n:>9}' for n in numbers)}\n")

    rows: list[Row] = []
    status = DONE
    try:
        for index, path in enumerate(options.files):
            file, first_row = name_of(path), len(rows)
            for number, grid in enumerate((grid for batch in console.read(path) for grid in batch), 1):
                place = f"{file}: grid {number}"
                results = [_solve(grid, backend, limits, f"{place}: {backend}", console) for backend in backends]
                rows += [_row(file, number, result) for result in results]
                if any(one.contradicts(other) for one, other in combinations(results, 2)):
                    claims = "; ".join(f"{result.backend}: {result.summary}" for result in results)
                    console.say(f"{place}: the backends disagree ({claims})")
                    status = FOUND_WRONG
            if index == 0:
                print_line("file", "backend", *_HEADINGS)
            for backend in backends:
                print_line(file, backend, *_totals([row for row in rows[first_row:] if row["backend"] == backend]))
    finally:  # Ctrl-C or bad input loses nothing that was finished
        if rows:
            _write_outputs(rows, options)
    return UNPROVED if status == DONE and not all(row["proved"] for row in rows) else status


def _solve(grid: Grid, backend: str, limits: Limits, place: str, console: Console) -> Result:
    console.progress(place)
    try:
        result = solver_named(backend).solve(grid, limits)
    except (BackendError, FunctionError) as error:
        raise type(error)(f"{place}: {error}") from None
    if not result.proved:
        console.say(f"{place}: {result.limit}; {result.summary}")
    return result


def _row(file: str, number: int, result: Result) -> Row:
    place = {"file": file, "grid": number, "width": result.grid.width, "height": result.grid.height}
    return {**place, **result.as_dict(), **result.stats, "proved": result.proved, "moves": None}


def _totals(rows: list[Row]) -> list[str]:
    times, proved = [row["seconds"] for row in rows], sum(row["proved"] for row in rows)
    totals = [f"{len(rows):,}", f"{proved:,}", f"{sum(times):.4f}", f"{max(times, default=0):.4f}"]
    if not any("solver_calls" in row for row in rows):
        return [*totals, "-", "-"]
    in_solver, calls = (sum(row.get(stat, 0) for row in rows) for stat in ("solver_seconds", "solver_calls"))
    return [*totals, f"{in_solver:.4f}", f"{calls:,}"]


def _check_outputs(options: Options) -> None:
    if options.plot is not None:
        if Path(options.plot).suffix[1:].lower() not in _PLOT_FORMATS:
            raise UsageError(f"{options.plot}: the name must end in one of .{', .'.join(_PLOT_FORMATS)}")
        if options.csv is not None and Path(options.csv).resolve() == Path(options.plot).resolve():
            raise UsageError("--csv and --plot name the same file")
        try:
            import_whole("treadlight.pictures.cactus")
        except ModuleNotFoundError:
            raise UsageError("--plot needs matplotlib: pip install matplotlib") from None
    for path in options.csv, options.plot:
        if path is not None:
            check_output(path, options.files)


def _write_outputs(rows: list[Row], options: Options) -> None:
    if options.csv is not None:
        lines = ([f"{x:.6f}" if isinstance(x, float) else x for x in map(row.get, _CSV_COLUMNS)] for row in rows)
        with whole_file(options.csv) as stream:
            text = codecs.getwriter("utf-8")(stream, "surrogateescape")
            csv.writer(text, lineterminator="\n").writerows([_CSV_COLUMNS, *lines])
    if options.plot is not None:
        from treadlight.pictures.cactus import cactus

        times = [(row["backend"], row["seconds"], row["proved"]) for row in rows]
        with whole_file(options.plot) as stream:
            stream.write(cactus(times, Path(options.plot).suffix[1:].lower()))
