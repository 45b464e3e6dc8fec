"""The `treadlight` command's arguments. Each subcommand is a module, loaded only when it is used."""

import gc
import sys
from collections.abc import Sequence
from typing import Any

from treadlight.backends import BACKENDS
from treadlight.commands.console import Console, Parser, positive_integer, positive_number
from treadlight.puzzles.attempt import DEFAULT_MEMORY_MB
from treadlight.puzzles.judge import PUZZLES
from treadlight.puzzles.signals import import_whole

_SUMMARIES_AND_EXAMPLES = {
    "solve": ("print each grid's answer, as the judge would", "examples/ice.in --show"),
    "compare": ("time backends side by side", "examples/*.in --backend cpsat --backend highs"),
    "generate": ("print random grids", "roses --family hedges --size 21 --seed 1"),
    "suite": ("write a complete set of test data", "ice -o data --seed 1"),
    "replay": ("check and draw a route of your own", "examples/roses.in NNNNN --show"),
    "export": ("write a grid's model for another solver", "examples/ice.in -o maze.lp"),
}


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
    if words and not words[0].isalpha() and {*_SUMMARIES_AND_EXAMPLES, "-h", "--help", "--version"}.isdisjoint(words):
        import shlex

        parser.error(f"the command is missing: try {shlex.join(['treadlight', 'solve', *words])}")
    for name in _SUMMARIES_AND_EXAMPLES.keys() & words[:1] or _SUMMARIES_AND_EXAMPLES:
        summary, example = _SUMMARIES_AND_EXAMPLES[name]
        epilog = f"example:\n  treadlight {name} {example}"
        _add_options(name, commands.add_parser(name, help=summary, description=summary, epilog=epilog))
    return parser


def _add_options(command: str, parser: Parser) -> None:
    def add(commands: str, names: str, about: str, **settings: Any) -> None:
        if command in commands.split():
            parser.add_argument(*names.split(), help=about, **settings)

    grids = "grids of either puzzle, or - for standard input"
    backends = f"{', '.join(BACKENDS)}, or your own MODULE:FUNCTION"
    number, seconds = {"type": positive_integer, "metavar": "N"}, {"type": positive_number, "metavar": "SECONDS"}
    megabytes = {"type": positive_number, "metavar": "MB", "default": DEFAULT_MEMORY_MB}

    add("solve", "files", f"{grids} (default: -)", nargs="*", default=["-"], metavar="FILE")
    add("compare", "files", grids, nargs="+", metavar="FILE")
    add("replay export", "file", grids, metavar="FILE")
    add("replay", "moves", "the letters NESW, or - to read them from standard input", metavar="MOVES")
    add("generate suite", "puzzle", "the puzzle", choices=PUZZLES)

    add("solve", "--backend", f"{backends} (default: search)", default="search", metavar="NAME")
    add("compare", "--backend", f"{backends}; repeatable (default: search and cpsat)", action="append", metavar="NAME")
    add("solve compare", "--time-limit", "for each grid (default: none)", **seconds)
    add("solve compare export", "--memory-limit", f"for each grid (default: {DEFAULT_MEMORY_MB})", **megabytes)
    add("solve compare", "--workers", "threads for cpsat, highs or scip", **number)
    add("solve", "--log", "print that solver's log on standard error", action="store_true")
    add("solve", "--json", "print one JSON object for each grid", action="store_true")
    add("replay export", "--grid", "which grid, counting from 1 (default: 1)", **number)
    add("solve replay", "--show", "draw each grid and route in the terminal", action="store_true")
    add("solve replay", "--svg", "draw each grid and route in one SVG file", metavar="FILE")
    add("compare", "--csv", "write one row for each grid and backend", metavar="FILE")
    add("compare", "--plot", "draw a cactus plot, as .svg, .png or .pdf; needs matplotlib", metavar="FILE")
    add("export", "-o --output", "a name that ends in .mps, .lp or .pb.txt", required=True, metavar="MODEL")

    add("generate", "--family", "'list' describes them all (default: mixed)", default="mixed", metavar="NAME")
    add("generate", "--size", "the longer side (default: the judge's largest)", **number)
    add("generate", "--count", "how many grids (default: 1)", default=1, **number)
    add("generate suite", "--seed", "the same seed gives the same grids (default: a new one)", type=int, metavar="N")
    add("suite", "-o --output", "it gets the folders sample and secret", required=True, metavar="FOLDER")
    add("suite", "--max-size", "the longest side (default: the judge's)", **number)
    add("suite", "--time", "stop by then (default: no limit)", **seconds)
    add("suite", "--against", "a program to defeat too; repeatable", action="append", default=[], metavar="PROGRAM")
