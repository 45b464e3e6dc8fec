"""The `crosscheck` command's arguments."""

import time
from collections.abc import Sequence

from treadlight.commands.console import Console
from treadlight.commands.options import Argument, Command, Options, positive_integer, positive_number
from treadlight.commands.parser import Parser
from treadlight.puzzles.attempt import DEFAULT_MEMORY_MB
from treadlight.puzzles.judge import PUZZLES
from treadlight.puzzles.signals import import_whole

BACKEND_SECONDS = 10  # a campaign between the backends
PROGRAM_SECONDS = 30  # a campaign against one program


def _limit(name: str, default: float, unit: str, about: str) -> Argument:
    return Argument(name, type=positive_number, default=default, metavar=unit, help=f"{about} (default: {default:g})")


TIME_LIMIT = _limit("--time-limit", 10.0, "SECONDS", "for each grid and backend")
MEMORY_LIMIT = _limit("--memory-limit", DEFAULT_MEMORY_MB, "MB", "for each grid and backend")
TIMEOUT = _limit("--timeout", 10.0, "SECONDS", "processor time for one run of it")
MAX_MEMORY = _limit("--max-memory", 1024.0, "MB", "its resident memory")

_CROSSCHECK = Command(
    "Check the two backends against each other, or your own program against both.",
    """examples:
  crosscheck                                   the two backends against each other, for 10 s
  crosscheck --backend mine:solve              a Python function of your own against them
  crosscheck --puzzle ice --against mine.cpp   find a small maze that your program gets wrong
  crosscheck tests/ --judge-limits             check NAME.in files, and the answers beside them""",
    Argument("paths", nargs="*", metavar="PATH", help="files, or folders of NAME.in (default: random grids)"),
    Argument("--puzzle", choices=PUZZLES, help="only this puzzle (default: both)"),
    Argument("--examples", type=positive_integer, metavar="N", help="stop once this many distinct grids are answered"),
    Argument(
        "--time",
        type=positive_number,
        metavar="SECONDS",
        help=f"stop by then (default: {BACKEND_SECONDS}, or {PROGRAM_SECONDS} for each program)",
    ),
    Argument("--seed", type=int, metavar="N", help="repeat a campaign (default: a new one)"),
    Argument(
        "--max-size", type=positive_integer, metavar="N", help="the longest side (default: the judge's, for a program)"
    ),
    Argument("--jobs", type=positive_integer, metavar="N", help="cores to use (default: all, or 1 for code of yours)"),
    TIME_LIMIT,
    MEMORY_LIMIT,
    Argument(
        "--backend", action="append", default=[], metavar="NAME", help="check this one, or MODULE:FUNCTION; repeatable"
    ),
    Argument(
        "--against", action="append", default=[], metavar="PROGRAM", help="a command or a source file; repeatable"
    ),
    TIMEOUT,
    MAX_MEMORY,
    Argument("--judge-limits", action="store_true", help="also require that the judge could send each file"),
    Argument("--out", default="failures", metavar="FOLDER", help="where failures are saved (default: failures)"),
    Argument("--json", action="store_true", help="print the report as one JSON object"),
)


def main(arguments: Sequence[str] | None = None) -> int:
    began = time.monotonic()
    console = Console("crosscheck")

    def check() -> int:
        parser = Parser(_CROSSCHECK, prog="crosscheck")
        parser.add_version()
        options = parser.parse_intermixed_args(arguments, Options())
        return int(import_whole("treadlight.commands.checking").run(options, began, console))

    return console.run(check)
