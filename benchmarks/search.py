"""The search, as a whole process on one core, beside peers and the networkx baseline.

`--only start-up`, `--only shapes`, `--only seeds-301`, `--only seeds-1001` and `--only patterns` each pick one part.
"""

import json
import statistics
import subprocess
import sys
from argparse import Namespace

from benchmarks.inputs import Case, Inputs, solve_command
from benchmarks.timing import (
    EXAMPLES,
    Timing,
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
from treadlight.crosscheck.grids.families import FAMILIES

_PEER_SECONDS = 5
_TIME_LIMIT = "--time-limit 10"
_MANY_MAZES = 10_000
_TARGETS = {f"ice-{family}-12": "3×" for family in ("noise", "floes", "scatter")}
_TARGETS |= {"ice-corridors-12": "2.5×", "judge/ice-mixed": "4×", "judge/roses-mixed": "12×"}
_TARGETS |= {"slowest/ice-36": "200 ms"}
_START_UP_RUNS = 10  # for each repeat; a run is so short that it is noisy
_BESIDE_NETWORKX = ("ice-scatter-1001", "roses-dense-1001")  # it takes as long on every family
_SEEDS_AT_301 = 5
_SEEDS_AT_1001 = 3
_HARDEST_AT_1001 = ("hedges", "lopsided", "forks")


def peers_for(puzzle: str, options: Namespace) -> dict[str, str]:
    """The peers that solve this puzzle, going by its example."""
    example = EXAMPLES / f"{puzzle}.in"
    answer = output_of(f"treadlight solve {quoted(example)}").split()
    return {name: command for name, command in options.peer if time_once(command, example, 2).output.split() == answer}


def run(inputs: Inputs, options: Namespace) -> None:
    with one_core():
        if options.only in "start-up":
            _start_up(options.repeats)
        _at_the_judges_sizes(inputs, options)
        _large_grids(inputs, options)
        table("Search on hard shapes", "input", "whole process", "target", "peak MB")
        for case in inputs.hard_shapes():
            timing, outcome = _one_run(case)
            row(case.name, outcome, _TARGETS.get(case.name, ""), f"{timing.megabytes:.0f}")
        _every_family(inputs)
        _hardest_families(inputs)
        if options.only in "patterns" and options.cases is None:
            command = [sys.executable, "-m", "benchmarks.tunings", "--seed", str(options.seed)]
            if status := subprocess.call(command, cwd=EXAMPLES.parent):
                raise SystemExit(status)


def _start_up(repeats: int) -> None:
    table("Start-up", "one small maze", "python -c pass", "ratio", "target")
    commands = {"ours": "treadlight solve", "bare": "python -c pass"}
    ours, bare = side_by_side(commands, EXAMPLES / "ice.in", _START_UP_RUNS * repeats).values()
    row(ours, bare, f"{ours.seconds / bare.seconds:.2f}", "at most 2.5")


def _at_the_judges_sizes(inputs: Inputs, options: Namespace) -> None:
    table("Search at the judges' sizes", "input", "grids", "treadlight", "peers", "target")
    peers = {puzzle: peers_for(puzzle, options) for puzzle in ("ice", "roses")}
    for case in inputs.cases:
        if case.fits_judge:
            timed = inputs.turned(case) if case.count >= _MANY_MAZES else case
            ours, notes = _beside_peers(timed, peers[case.puzzle], options.repeats)
            row(timed.name, f"{timed.count:,}", ours, "; ".join(notes), _TARGETS.get(case.name, ""))


def _beside_peers(case: Case, peers: dict[str, str], repeats: int) -> tuple[Timing, list[str]]:
    commands = {"treadlight": solve_command(case)} | {f"peer {name}": peers[name] for name in peers}
    timings = side_by_side(commands, case.path, repeats, _PEER_SECONDS)
    ours = timings["treadlight"]
    case.require(ours.output, "treadlight")
    notes = []
    for name in peers:
        theirs = timings[f"peer {name}"]
        verdict = f"{theirs.seconds / ours.seconds:.2f}× ours" if case.agrees_with(theirs.output) else "wrong"
        notes.append(f"{name}: {theirs}" if theirs.timed_out else f"{name}: {theirs}, {verdict}")
    return ours, notes


def _large_grids(inputs: Inputs, options: Namespace) -> None:
    """Of generated grids, only the largest: the smaller ones have a table by seed."""
    table("Search on large grids", "input", "whole process", "peak MB", "networkx", "networkx ÷ treadlight")
    for case in sorted(inputs.cases, key=lambda case: case.side):
        if case.side > 1000 or (options.cases and not case.fits_judge):
            ours = time_once(solve_command(case, _TIME_LIMIT))
            case.require(ours.output, "treadlight")
            beside = "", ""
            if case.name.endswith(_BESIDE_NETWORKX):
                theirs = time_once(baseline("networkx_baseline.py"), case.path)
                beside = theirs, f"{theirs.seconds / ours.seconds:.0f}"
            row(case.name, f"open after {ours}" if ours.status else ours, f"{ours.megabytes:.0f}", *beside)


def _every_family(inputs: Inputs) -> None:
    table(f"Every family at side 301, over {_SEEDS_AT_301} seeds", "family", "proved", "median", "slowest", "its seed")
    for puzzle, families in FAMILIES.items():
        for family in families:
            if runs := [_one_run(case) for case in inputs.over_seeds(puzzle, family, 301, _SEEDS_AT_301)]:
                seconds = [timing.seconds for timing, _ in runs]
                slowest = seconds.index(max(seconds))
                proved = sum(not timing.status for timing, _ in runs)
                median = duration(statistics.median(seconds))
                row(f"{puzzle} `{family}`", proved, median, runs[slowest][1], inputs.seed + slowest)


def _hardest_families(inputs: Inputs) -> None:
    seeds = (f"seed {inputs.seed + later}" for later in range(_SEEDS_AT_1001))
    table("The hardest gardens at side 1001", "family", *seeds)
    for family in _HARDEST_AT_1001:
        if cases := inputs.over_seeds("roses", family, 1001, _SEEDS_AT_1001):
            row(f"`{family}`", *(_one_run(case)[1] for case in cases))


def _one_run(case: Case) -> tuple[Timing, str]:
    """The timing, and for a table either the time or, without a proof, the bound and the best route."""
    timing = time_once(solve_command(case, f"{_TIME_LIMIT} --json"))
    result = json.loads(timing.output)
    return timing, f"{result['bound']} to {result['value']} after {timing}" if timing.status else str(timing)
