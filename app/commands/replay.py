"""`treadlight replay`."""

import sys

from treadlight.api import replay
from treadlight.commands.console import DONE, FOUND_WRONG, UNPROVED, Console
from treadlight.commands.options import Options
from treadlight.commands.painters import open_painters
from treadlight.pictures.facts import worth
from treadlight.puzzles.errors import RouteError, UsageError


def run(options: Options, console: Console) -> int:
    if options.file == options.moves == "-":
        raise UsageError("only one of FILE and MOVES can come from standard input")
    try:
        with open_painters(sys.stdout if options.show else None, options.svg, [options.file]) as painters:
            grid = console.read_one(options.file, options.grid)
            result = replay(grid, sys.stdin.read() if options.moves == "-" else options.moves)
            ranking = "which is optimal" if result.proved else f"which is not optimal: the best is {result.bound}"
            if result.limit:
                ranking = f"and the best is at least {result.bound}: the search {result.limit}"
            console.write(f"Legal: {worth(result)}, {ranking}.\n")
            for paint in painters:
                paint(result)
    except RouteError as error:
        console.write(f"Illegal: {error}.\n")
        return FOUND_WRONG
    return UNPROVED if result.limit else DONE
