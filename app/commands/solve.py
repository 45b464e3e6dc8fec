"""`treadlight solve`."""

import sys

from treadlight.backends import ready_solver
from treadlight.commands.answers import add_answers
from treadlight.commands.console import DONE, UNPROVED, Console, name_of
from treadlight.commands.options import Options
from treadlight.commands.painters import Painter, open_painters
from treadlight.puzzles.attempt import Attempt, Limits
from treadlight.puzzles.errors import BackendError, FunctionError
from treadlight.puzzles.result import Result


def run(options: Options, console: Console) -> int:
    screen = sys.stderr if options.json else sys.stdout  # with --json, standard output stays one object to a line
    with open_painters(screen if options.show else None, options.svg, options.files) as painters:
        return max(_solve_file(path, options, console, painters) for path in options.files)


def _solve_file(path: str, options: Options, console: Console, painters: list[Painter]) -> int:
    lines: list[str] = []  # answers that have not been printed yet
    name, printed, status = name_of(path), 0, DONE

    def flush() -> None:
        nonlocal printed
        printed += len(lines)
        text, lines[:] = "\n".join([*lines, ""]), []
        console.write(text)

    def watch(attempt: Attempt) -> None:
        flush()  # earlier answers need not wait for a slow grid
        so_far = f"{attempt.seconds():.0f} s, the answer is at least {attempt.bound}"
        console.progress(f"{name}: grid {printed + 1}: {so_far}")

    def report(result: Result) -> None:
        nonlocal status
        flush()
        if not result.proved:
            status = UNPROVED
            console.say(f"{name}: grid {printed}: {result.limit}; {result.summary}")
        for paint in painters:
            paint(result)

    solver = ready_solver(options.backend)
    limits = Limits(options.time_limit, options.memory_limit, watch, workers=options.workers, log=options.log)
    for grids in console.read(path):
        try:
            add_answers(grids, solver, limits, options.json, lines, report, bool(painters) or solver.name != "search")
        except (BackendError, FunctionError) as error:
            raise type(error)(f"{name}: grid {printed + len(lines) + 1}: {solver.name}: {error}") from None
        finally:
            flush()
        console.progress(f"{name}: {printed:,} grids solved")
    return status
