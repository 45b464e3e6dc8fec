"""How soon `crosscheck --against` catches each of the tests' wrong solutions, on one core."""

import re
import shlex
from argparse import Namespace

from benchmarks.inputs import Inputs
from benchmarks.timing import one_core, quoted, row, table, time_once
from tests.mistakes import MISTAKES, puzzle_of, wrong_solution


def run(inputs: Inputs, options: Namespace) -> None:
    table(
        "Wrong solutions, with --time 30",
        "mistake",
        "verdict",
        "grids until caught",
        "final size",
        "time, with shrinking",
    )
    with one_core():
        for mistake in (name for name in MISTAKES if options.only in name):
            command = shlex.quote(wrong_solution(mistake, inputs.scratch))
            settings = f"--seed {inputs.seed} --time 30 --out {quoted(inputs.scratch)}"
            timing = time_once(f"crosscheck --puzzle {puzzle_of(mistake)} --against {command} {settings}")
            found = re.search(r"Found after ([\d,]+) .*the input is (.*)\.", timing.output)
            row(mistake, timing.output.partition(":")[0].lower(), *(found.groups() if found else ("", "")), timing)
