"""The `crosscheck` command's arguments."""

import time
from collections.abc import Sequence

from treadlight.commands.console import Console, Parser, positive_integer, positive_number
from treadlight.puzzles.judge import PUZZLES
from treadlight.puzzles.signals import import_whole

BACKEND_SECONDS = 10  # a campaign between the backends
PROGRAM_SECONDS = 30  # a campaign against one program
LIMITS = {"timeout": 10.0, "max_memory": 1024.0, "time_limit": 10.0}  # the defaults, in seconds and megabytes

_EXAMPLES = """examples:
  crosscheck                                   the two backends against each other, for 10 s
  crosscheck --backend mine:solve              a Python function of your own against them
  crosscheck --puzzle ice --against mine.cpp   find a small maze that your program gets wrong
  crosscheck tests/ --judge-limits             check NAME.in files, and the answers beside them"""


def main(arguments: Sequence[str] | None = None) -> int:
    began = time.monotonic()
    console = Console("crosscheck")

    def check() -> int:
        options = _parser().parse_intermixed_args(arguments)
        return int(import_whole("treadlight.commands.checking").run(options, began, console))

    return console.run(check)


def _parser() -> Parser:
    parser = Parser(
        prog="crosscheck",
        description="Check the two backends against each other, or your own program against both.",
        epilog=_EXAMPLES,
    )
    parser.add_version()
    add = parser.add_argument

    def add_limit(name: str, unit: str, about: str) -> None:
        default = LIMITS[name[2:].replace("-", "_")]
        add(name, type=positive_number, default=default, metavar=unit, help=f"{about} (default: {default:g})")

    add("paths", nargs="*", metavar="PATH", help="files, or folders of NAME.in (default: random grids)")
    add("--puzzle", choices=PUZZLES, help="only this puzzle (default: both)")
    add("--examples", type=positive_integer, metavar="N", help="stop once this many distinct grids are answered")
    seconds = f"{BACKEND_SECONDS}, or {PROGRAM_SECONDS} for each program"
    add("--time", type=positive_number, metavar="SECONDS", help=f"stop by then (default: {seconds})")
    add("--seed", type=int, metavar="N", help="repeat a campaign (default: a new one)")
    add("--max-size", type=positive_integer, metavar="N", help="the longest side (default: the judge's, for a program)")
    add("--jobs", type=positive_integer, default=1, metavar="N", help="cores to use (default: 1)")
    add_limit("--time-limit", "SECONDS", "for each grid and backend")
    add("--backend", action="append", default=[], metavar="NAME", help="check this one, or MODULE:FUNCTION; repeatable")
    add("--against", action="append", default=[], metavar="PROGRAM", help="a command or a source file; repeatable")
    add_limit("--timeout", "SECONDS", "processor time for one run of it")
    add_limit("--max-memory", "MB", "its resident memory")
    add("--judge-limits", action="store_true", help="also require that the judge could send each file")
    add("--out", default="failures", metavar="FOLDER", help="where failures are saved (default: failures)")
    add("--json", action="store_true", help="print the report as one JSON object")
    return parser
