"""The CP-SAT backend, as a whole process with its model building, beside the textbook model."""

import json
from argparse import Namespace

from benchmarks.inputs import Case, Inputs, solve_command
from benchmarks.timing import baseline, row, side_by_side, table, time_once
from treadlight import read
from treadlight.puzzles.judge import answer_line

_SAMPLE = {"ice": 4000, "roses": 250}  # about two minutes each for the textbook model
_LARGEST_SIDE = 301


def run(inputs: Inputs, options: Namespace) -> None:
    table("CP-SAT at the judges' sizes", "input", "treadlight", "textbook", "textbook ÷ treadlight")
    for whole in inputs.cases:
        if whole.fits_judge and whole.count >= _SAMPLE[whole.puzzle]:
            case = inputs.first_of(whole, _SAMPLE[whole.puzzle])
            commands = {"treadlight": solve_command(case, "--backend cpsat"), "textbook": baseline("textbook_cpsat.py")}
            timings = side_by_side(commands, case.path, options.repeats, timeout=3600)
            for name, timing in timings.items():
                case.require(timing.output, name)
            ours, theirs = timings.values()
            row(case.name, ours, theirs, f"{theirs.seconds / ours.seconds:.1f}")

    table("CP-SAT on large grids, with --time-limit 60", "input", "proved", "whole process", "peak MB", "left open")
    for case in sorted(inputs.cases, key=lambda case: case.side):
        if not case.fits_judge and case.side <= _LARGEST_SIDE:
            _large(case)


def _large(case: Case) -> None:
    case.require(time_once(solve_command(case, "--time-limit 30")).output, "the search")
    timing = time_once(solve_command(case, "--backend cpsat --time-limit 60 --json"))
    results = [json.loads(line) for line in timing.output.splitlines()]
    lines, gaps = [], []
    for grid, result, answer in zip(read(case.path), results, case.answers, strict=True):
        if result["status"] in ("optimal", "infeasible"):
            lines.append(answer_line(grid, result["value"]))
            continue
        lines.append("unknown")
        gaps.append(f"between {result['bound']} and {result['value'] or 'no route'}")
        number = next((int(word) for word in answer.split() if word.isdigit()), None)
        if number is not None and not result["bound"] <= number <= (result["value"] or number):
            raise SystemExit(f"CP-SAT's bounds are wrong on {case.name}")
    case.require("\n".join(lines), "CP-SAT")
    row(case.name, f"{case.count - len(gaps)} of {case.count}", timing, f"{timing.megabytes:.0f}", "; ".join(gaps))
