"""The search, as a whole process on one core, beside peers and the networkx baseline."""

import json
import statistics
from argparse import Namespace

from benchmarks.inputs import Case, Inputs, solve_command
from benchmarks.timing import (
    EXAMPLES,
    baseline,
    duration,
    one_core,
    output_of,
    quoted,
    row,
    side_by_side,
    table,
    time_once,
)

_START_UP = 'python -c "import argparse, json"'
_PEER_SECONDS = 25
_TIME_LIMIT = "--time-limit 30"
_MANY_MAZES = 10_000


def peers_for(puzzle: str, options: Namespace) -> dict[str, str]:
    """The peers that solve this puzzle, going by its example."""
    example = EXAMPLES / f"{puzzle}.in"
    answer = output_of(f"treadlight solve {quoted(example)}").split()
    return {name: command for name, command in options.peer if time_once(command, example, 2).output.split() == answer}


def run(inputs: Inputs, options: Namespace) -> None:
    with one_core():
        table("Search at the judges' sizes", "input", "grids", "treadlight", "÷ Python's start-up", "peers")
        peers = {puzzle: peers_for(puzzle, options) for puzzle in ("ice", "roses")}
        for case in inputs.cases:
            if case.fits_judge:
                _small(case, peers[case.puzzle], options.repeats)
                if case.count >= _MANY_MAZES:
                    _small(inputs.turned(case), peers[case.puzzle], options.repeats)
        columns = "whole process", "peak MB", "solving", "solving ÷ side 301", "networkx", "networkx ÷ treadlight"
        table("Search on large grids", "input", *columns)
        solving_at_301: dict[str, float] = {}
        for case in sorted(inputs.cases, key=lambda case: case.side):
            if not case.fits_judge:
                _large(case, solving_at_301, options.repeats)


def _small(case: Case, peers: dict[str, str], repeats: int) -> None:
    commands = {"treadlight": solve_command(case), "start-up": _START_UP}
    timings = side_by_side(
        commands | {f"peer {name}": peers[name] for name in peers}, case.path, repeats, _PEER_SECONDS
    )
    ours = timings["treadlight"]
    case.require(ours.output, "treadlight")
    notes = []
    for name in peers:
        theirs = timings[f"peer {name}"]
        verdict = f"{theirs.seconds / ours.seconds:.2f}× ours" if case.agrees_with(theirs.output) else "wrong"
        notes.append(f"{name}: {theirs}" + ("" if theirs.timed_out else f", {verdict}"))
    row(case.name, f"{case.count:,}", ours, f"{ours.seconds / timings['start-up'].seconds:.2f}", "; ".join(notes))


def _large(case: Case, solving_at_301: dict[str, float], repeats: int) -> None:
    commands = {"treadlight": solve_command(case, _TIME_LIMIT)}
    if case.side > 1000 and case.count == 1:
        commands["networkx"] = baseline("networkx_baseline.py")
    timings = side_by_side(commands, case.path, repeats)
    ours = timings["treadlight"]
    case.require(ours.output, "treadlight")
    runs = [_results(case) for _ in range(repeats if ours.seconds < 1 else 1)]
    solving = statistics.median(sum(result["seconds"] for result in results) for results in runs)
    if ours.status:
        bounds = "; ".join(f"between {result['bound']} and {result['value']}" for result in runs[0])
        row(case.name, ours, f"{ours.megabytes:.0f}", f"not proved: {bounds}", "", "", "")
        return
    family = case.name.rpartition("-")[0]
    if case.side == 301:
        solving_at_301[family] = solving
    growth = f"{solving / solving_at_301[family]:.1f}" if case.side == 1001 and family in solving_at_301 else ""
    theirs = timings.get("networkx")
    ratio = f"{theirs.seconds / ours.seconds:.0f}" if theirs else ""
    row(case.name, ours, f"{ours.megabytes:.0f}", duration(solving), growth, theirs or "", ratio)


def _results(case: Case) -> list[dict]:
    return [json.loads(line) for line in time_once(solve_command(case, f"{_TIME_LIMIT} --json")).output.splitlines()]
