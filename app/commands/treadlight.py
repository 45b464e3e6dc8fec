"""The `treadlight` command's arguments. Each subcommand is a module, loaded only when it is used."""

import gc
import sys
from collections.abc import Sequence

from treadlight.backends import BACKENDS
from treadlight.commands.console import Console, Parser, positive_integer, positive_number
from treadlight.puzzles.attempt import DEFAULT_MEMORY_MB
from treadlight.puzzles.judge import PUZZLES
from treadlight.puzzles.signals import import_whole

_BACKEND_NAMES = f"{', '.join(BACKENDS)}, or your own MODULE:FUNCTION"


def main(arguments: Sequence[str] | None = None) -> int:
    gc.freeze()  # spares the collector every module at exit, a twentieth of a short run
    console = Console("treadlight")
    words = sys.argv[1:] if arguments is None else arguments

    def command() -> int:
        options = _parser(words).parse_args(words)
        return int(import_whole(f"treadlight.commands.{options.command}").run(options, console))

    return console.run(command)


def _parser(words: Sequence[str]) -> Parser:
    """With only the chosen subcommand, if there is one: setting them all up slows every short run."""
    parser = Parser(
        prog="treadlight",
        description="Solve Ice Maze (AOJ 0247) and Be Wary of Roses (UVa 10798) exactly.",
        epilog="example:\n  treadlight generate ice --seed 1 | treadlight solve --show",
    )
    parser.add_version()
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    table = {
        "solve": (_solve_options, "print each grid's answer, as the judge would", "examples/ice.in --show"),
        "compare": (_compare_options, "time backends side by side", "examples/*.in --backend cpsat --backend highs"),
        "generate": (_generate_options, "print random grids", "roses --family hedges --size 21 --seed 1"),
        "suite": (_suite_options, "write a complete set of test data", "ice -o data --seed 1"),
        "replay": (_replay_options, "check and draw a route of your own", "examples/roses.in NNNNN --show"),
        "export": (_export_options, "write a grid's model for another solver", "examples/ice.in -o maze.lp"),
    }
    if words and not {*table, "-h", "--help", "--version"} & {*words} and not words[0].isalpha():  # a file or an option
        import shlex

        parser.error(f"the command is missing: try {shlex.join(['treadlight', 'solve', *words])}")
    for name in table.keys() & words[:1] or table:
        add_options, summary, example = table[name]
        epilog = f"example:\n  treadlight {name} {example}"
        add_options(commands.add_parser(name, help=summary, description=summary, epilog=epilog))
    return parser


def _solve_options(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        default=["-"],
        metavar="FILE",
        help="grids of either puzzle (default: standard input)",
    )
    add("--backend", default="search", metavar="NAME", help=f"{_BACKEND_NAMES} (default: search)")
    _limit_options(parser)
    add("--log", action="store_true", help="print that solver's log on standard error")
    add("--json", action="store_true", help="print one JSON object for each grid")
    _picture_options(parser)


def _compare_options(parser: Parser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="grids of either puzzle, or - for standard input")
    about = f"{_BACKEND_NAMES}; may be repeated (default: search and cpsat)"
    add("--backend", action="append", metavar="NAME", help=about)
    _limit_options(parser)
    add("--csv", metavar="FILE", help="write one row for each grid and backend")
    add("--plot", metavar="FILE", help="draw a cactus plot, as .svg, .png or .pdf; needs matplotlib")


def _generate_options(parser: Parser) -> None:
    add = parser.add_argument
    add("puzzle", choices=PUZZLES)
    add("--family", default="mixed", metavar="NAME", help="'list' describes them all (default: mixed)")
    add("--size", type=positive_integer, metavar="N", help="the longer side (default: the judge's largest)")
    add("--count", type=positive_integer, default=1, metavar="N", help="how many grids (default: 1)")
    add("--seed", type=int, metavar="N", help="the same seed gives the same grids (default: a new one)")


def _suite_options(parser: Parser) -> None:
    add = parser.add_argument
    add("puzzle", choices=PUZZLES)
    add("-o", "--output", required=True, metavar="FOLDER", help="it gets the folders sample and secret")
    add("--max-size", type=positive_integer, metavar="N", help="the longest side (default: the judge's)")
    add("--seed", type=int, metavar="N", help="the same seed gives the same suite (default: a new one)")
    add("--time", type=positive_number, metavar="SECONDS", help="stop by then (default: no limit)")
    add("--against", action="append", default=[], metavar="PROGRAM", help="one to defeat too; may be repeated")


def _replay_options(parser: Parser) -> None:
    _one_grid_options(parser)
    parser.add_argument("moves", metavar="MOVES", help="the letters NESW, or - to read them from standard input")
    _picture_options(parser)


def _picture_options(parser: Parser) -> None:
    parser.add_argument("--show", action="store_true", help="draw each grid and route in the terminal")
    parser.add_argument("--svg", metavar="FILE", help="draw each grid and route in one SVG file")


def _one_grid_options(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="grids of either puzzle, or - for standard input")
    parser.add_argument("--grid", type=positive_integer, metavar="N", help="which grid, counting from 1 (default: 1)")


def _export_options(parser: Parser) -> None:
    _one_grid_options(parser)
    parser.add_argument(
        "-o", "--output", required=True, metavar="MODEL", help="a name that ends in .mps, .lp or .pb.txt"
    )
    _memory_option(parser)


def _limit_options(parser: Parser) -> None:
    parser.add_argument("--time-limit", type=positive_number, metavar="SECONDS", help="for each grid (default: none)")
    _memory_option(parser)
    parser.add_argument("--workers", type=positive_integer, metavar="N", help="threads for cpsat, highs or scip")


def _memory_option(parser: Parser) -> None:
    about = f"for each grid (default: {DEFAULT_MEMORY_MB})"
    parser.add_argument("--memory-limit", type=positive_number, default=DEFAULT_MEMORY_MB, metavar="MB", help=about)
