"""The `treadlight` command's arguments. Each subcommand is a module, loaded only when it is used."""

import gc
import sys
from collections.abc import Sequence

from treadlight.backends import BACKENDS
from treadlight.commands import solve
from treadlight.commands.console import Console
from treadlight.commands.options import Argument, Command, Options, positive_integer, positive_number, read_quickly
from treadlight.puzzles.attempt import DEFAULT_MEMORY_MB
from treadlight.puzzles.judge import PUZZLES
from treadlight.puzzles.signals import import_whole

_GRIDS = "grids of either puzzle, or - for standard input"
_BACKENDS = f"{', '.join(BACKENDS)}, or your own MODULE:FUNCTION"

# The arguments that several subcommands take.
_FILE = Argument("file", metavar="FILE", help=_GRIDS)
_PUZZLE = Argument("puzzle", choices=PUZZLES, help="the puzzle")
_GRID = Argument("--grid", type=positive_integer, metavar="N", help="which grid, counting from 1 (default: 1)")
_TIME_LIMIT = Argument("--time-limit", type=positive_number, metavar="SECONDS", help="for each grid (default: none)")
_MEMORY_LIMIT = Argument(
    "--memory-limit",
    type=positive_number,
    default=DEFAULT_MEMORY_MB,
    metavar="MB",
    help=f"for each grid (default: {DEFAULT_MEMORY_MB})",
)
_WORKERS = Argument("--workers", type=positive_integer, metavar="N", help="threads for cpsat, highs or scip")
_SHOW = Argument("--show", action="store_true", help="draw each grid and route in the terminal")
_SVG = Argument("--svg", metavar="FILE", help="draw each grid and route in one SVG file")
_SEED = Argument("--seed", type=int, metavar="N", help="the same seed gives the same grids (default: a new one)")

_TREADLIGHT = Command(
    "Solve Ice Maze (AOJ 0247) and Be Wary of Roses (UVa 10798) exactly.",
    "example:\n  treadlight generate ice --seed 1 | treadlight solve --show",
)
SUBCOMMANDS = {
    "solve": Command(
        "print each grid's answer, as the judge would",
        "example:\n  treadlight solve examples/ice.in --show",
        Argument("files", nargs="*", default=["-"], metavar="FILE", help=f"{_GRIDS} (default: -)"),
        Argument("--backend", default="search", metavar="NAME", help=f"{_BACKENDS} (default: search)"),
        _TIME_LIMIT,
        _MEMORY_LIMIT,
        _WORKERS,
        Argument("--log", action="store_true", help="print that solver's log on standard error"),
        Argument("--json", action="store_true", help="print one JSON object for each grid"),
        _SHOW,
        _SVG,
    ),
    "compare": Command(
        "time backends side by side",
        "example:\n  treadlight compare examples/*.in --backend cpsat --backend highs",
        Argument("files", nargs="+", metavar="FILE", help=_GRIDS),
        Argument(
            "--backend", action="append", metavar="NAME", help=f"{_BACKENDS}; repeatable (default: search and cpsat)"
        ),
        _TIME_LIMIT,
        _MEMORY_LIMIT,
        _WORKERS,
        Argument("--csv", metavar="FILE", help="write one row for each grid and backend"),
        Argument("--plot", metavar="FILE", help="draw a cactus plot, as .svg, .png or .pdf; needs matplotlib"),
    ),
    "generate": Command(
        "print random grids",
        "example:\n  treadlight generate roses --family hedges --size 21 --seed 1",
        _PUZZLE,
        Argument("--family", default="mixed", metavar="NAME", help="'list' describes them all (default: mixed)"),
        Argument("--size", type=positive_integer, metavar="N", help="the longer side (default: the judge's largest)"),
        Argument("--count", type=positive_integer, default=1, metavar="N", help="how many grids (default: 1)"),
        _SEED,
    ),
    "suite": Command(
        "write a complete set of test data",
        "example:\n  treadlight suite ice -o data --seed 1",
        _PUZZLE,
        _SEED,
        Argument("-o", "--output", required=True, metavar="FOLDER", help="it gets the folders sample and secret"),
        Argument("--max-size", type=positive_integer, metavar="N", help="the longest side (default: the judge's)"),
        Argument("--time", type=positive_number, metavar="SECONDS", help="stop by then (default: no limit)"),
        Argument(
            "--against", action="append", default=[], metavar="PROGRAM", help="a program to defeat too; repeatable"
        ),
    ),
    "replay": Command(
        "check and draw a route of your own",
        "example:\n  treadlight replay examples/roses.in NNNNN --show",
        _FILE,
        Argument("moves", metavar="MOVES", help="the letters NESW, or - to read them from standard input"),
        _GRID,
        _SHOW,
        _SVG,
    ),
    "export": Command(
        "write a grid's model for another solver",
        "example:\n  treadlight export examples/ice.in -o maze.lp",
        _FILE,
        _MEMORY_LIMIT,
        _GRID,
        Argument("-o", "--output", required=True, metavar="MODEL", help="a name that ends in .mps, .lp or .pb.txt"),
    ),
}


def main(arguments: Sequence[str] | None = None) -> int:
    gc.freeze()  # spares the collector every module at exit, a twentieth of a short run
    console = Console("treadlight")
    words = list(sys.argv[1:] if arguments is None else arguments)

    def command() -> int:
        if words[:1] == ["solve"] and (options := read_quickly(SUBCOMMANDS["solve"], words[1:])):
            return solve.run(options, console)
        options = _parsed(words)
        return int(import_whole(f"treadlight.commands.{options.command}").run(options, console))

    return console.run(command)


def _parsed(words: list[str]) -> Options:
    from treadlight.commands.parser import Parser

    parser = Parser(_TREADLIGHT, prog="treadlight")
    parser.add_version()
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, subcommand in SUBCOMMANDS.items():
        subparsers.add_parser(name, help=subcommand.summary, command=subcommand)
    if words and not words[0].isalpha() and {*SUBCOMMANDS, "-h", "--help", "--version"}.isdisjoint(words):
        import shlex

        parser.error(f"the command is missing: try {shlex.join(['treadlight', 'solve', *words])}")
    return parser.parse_args(words, Options())
