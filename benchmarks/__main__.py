"""Times treadlight beside its peers and baselines, and prints Markdown tables."""

import argparse
import platform
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.inputs import Inputs
from benchmarks.timing import output_of

# Each is imported when its turn comes, since a child's peak memory never reads below this process's own.
SUITES = ["search", "cpsat", "interfaces", "mistakes", "faults"]


def named_command(text: str) -> tuple[str, str]:
    name, _, command = text.partition("=")
    if not command:
        raise argparse.ArgumentTypeError(f"expected NAME=COMMAND, not {text!r}")
    return name, command


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)} (default: all)")
    add("--cases", type=Path, metavar="FOLDER", help="use its NAME.in and NAME.out files, not generated grids")
    add("--peer", type=named_command, action="append", default=[], metavar="NAME=COMMAND", help="a judge's solution")
    add("--only", default="", metavar="TEXT", help="only the inputs whose names hold this")
    add("--seed", type=int, default=1, help="for generated grids (default: 1)")
    add("--repeats", type=int, default=5, help="interleaved runs of each quick command (default: 5)")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")

    print(f"{output_of('treadlight --version').strip()}, Python {platform.python_version()}, {platform.machine()}")
    with tempfile.TemporaryDirectory() as scratch:
        inputs = Inputs(Path(scratch), options.cases, options.seed, options.only)
        for name in options.suites or SUITES:
            import_module(f"benchmarks.{name}").run(inputs, options)


main()
