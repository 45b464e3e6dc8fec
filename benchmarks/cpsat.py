"""The model backends, as whole processes with their model building, beside the textbook model."""

import json
from argparse import Namespace
from random import Random

import numpy as np

from benchmarks.inputs import Inputs
from benchmarks.patterns import patterned, tiled_maze
from benchmarks.timing import Timing, baseline, duration, quoted, row, table, time_once
from treadlight import Grid, RoseGarden, generate, read, solve
from treadlight.puzzles.judge import grid_text

# Each family, with the grids that treadlight gets, and how many of them the textbook model gets.
_JUDGE_SIZE = [("ice", family, 4000, 200) for family in ("mixed", "noise", "scatter", "floes", "corridors")]
_JUDGE_SIZE += [("roses", "mixed", 1000, 25)]
_LARGE = [("ice", "lanes", 301), ("ice", "corridors", 1001), ("ice", "floes", 1001), ("ice", "scatter", 1001)]
_LARGE += [("roses", "lopsided", 301), ("roses", "hedges", 301), ("roses", "dense", 1001), ("roses", "beds", 1001)]
_SEEDS = 3
_SEARCH_SECONDS = 30
_COLUMNS = "input", "time limit", "proved", "slowest grid", "whole process", "in the solver", "peak MB", "left open"


def run(inputs: Inputs, options: Namespace) -> None:
    if options.cases is not None:
        table("CP-SAT on the given files", *_COLUMNS)
        for path in sorted(options.cases.rglob("*.in")):
            if options.only in str(path):
                _within_a_limit(path.stem, list(read(path)), 60, inputs)
        return

    table("CP-SAT at the judges' sizes, for each grid", "input", "treadlight", "in the solver", "textbook", "ratio")
    for puzzle, family, count, share in _JUDGE_SIZE:
        if options.only in (name := f"{puzzle}-{family}"):
            _beside_the_textbook(name, list(generate(puzzle, family, None, count, options.seed)), share, inputs)

    if options.only in "plain":
        table("The plain model on 15 dense gardens of side 21, with --time-limit 10", "model", "proved", "in all")
        _plain_beside_the_textbook(list(generate("roses", "dense", 21, 15, options.seed)), inputs)

    table(f"CP-SAT on patterned gardens, {_SEEDS} of each", *_COLUMNS)
    for name, (draw, side, larger_side) in _PATTERNS.items():
        for size, seconds in ((side, 10), (larger_side, 30)):
            if options.only in f"patterns/{name}-{size}":
                gardens = [draw(size, options.seed + later) for later in range(_SEEDS)]
                _within_a_limit(f"{name}-{size}", gardens, seconds, inputs)

    table("CP-SAT on large grids", *_COLUMNS)
    for side in (129, 301):
        if options.only in f"large/ice-tiles-{side}":
            _within_a_limit(f"ice-tiles-{side}", [tiled_maze(["..X", ".XX", "X#.", "X.."], side)], 60, inputs)
    for puzzle, family, side in _LARGE:
        if options.only in f"large/{puzzle}-{family}-{side}":
            grids = list(generate(puzzle, family, side, 1, options.seed))
            _within_a_limit(f"{puzzle}-{family}-{side}", grids, 60, inputs)


def _beside_the_textbook(name: str, grids: list[Grid], share: int, inputs: Inputs) -> None:
    timing, results = _solved(grids, "--backend cpsat", inputs)
    ours, theirs = timing.seconds / len(grids), _textbook_seconds(grids[:share], inputs) / share
    in_solver = sum(result["stats"]["solver_seconds"] for result in results) / len(grids)
    row(name, duration(ours), duration(in_solver), f"{duration(theirs)}, on the first {share}", f"{theirs / ours:.0f}×")


def _plain_beside_the_textbook(gardens: list[Grid], inputs: Inputs) -> None:
    """No model is charged for loading its libraries."""
    row("textbook", len(gardens), duration(_textbook_seconds(gardens, inputs)))
    for backend in ("cpsat-plain", "highs-plain", "scip-plain"):
        _, results = _solved(gardens, f"--backend {backend} --time-limit 10", inputs)
        proved = sum(result["status"] == "optimal" for result in results)
        row(backend, proved, duration(sum(result["seconds"] for result in results)))


def _within_a_limit(name: str, grids: list[Grid], seconds: int, inputs: Inputs) -> None:
    timing, results = _solved(grids, f"--backend cpsat --time-limit {seconds}", inputs)
    unproved = [result for result in results if result["status"] in ("feasible", "unknown")]
    gaps = "; ".join(f"between {result['bound']} and {result['value'] or 'no route'}" for result in unproved)
    slowest = duration(max(result["seconds"] for result in results))
    in_solver = duration(sum(result["stats"]["solver_seconds"] for result in results))
    proved = f"{len(grids) - len(unproved)} of {len(grids)}"
    row(name, f"{seconds} s", proved, slowest, timing, in_solver, f"{timing.megabytes:.0f}", gaps)


def _solved(grids: list[Grid], options: str, inputs: Inputs) -> tuple[Timing, list[dict]]:
    """Times one command, and holds each of its results against the search's."""
    path = inputs.scratch / "modelled.in"
    path.write_text("".join(map(grid_text, grids)))
    timing = time_once(f"treadlight solve --json {options} {quoted(path)}", timeout=3600)
    results = [json.loads(line) for line in timing.output.splitlines()]
    for grid, result in zip(grids, results, strict=True):
        searched = solve(grid, time_limit=_SEARCH_SECONDS)
        if _beats(result["value"], searched.bound) or _beats(searched.value, result["bound"]):
            raise SystemExit(f"solve {options} and the search disagree on {grid!r}")
    return timing, results


def _beats(value: int | None, bound: int | None) -> bool:
    return value is not None and (bound is None or value < bound)


def _textbook_seconds(grids: list[Grid], inputs: Inputs) -> float:
    """Without the time to load its libraries."""
    path, command = inputs.scratch / "textbook.in", baseline("textbook_cpsat.py")
    path.write_text("".join(map(grid_text, grids)))
    timing = time_once(command, path)
    if timing.output.splitlines() != [solve(grid).answer for grid in grids]:
        raise SystemExit("the textbook model and the search disagree")
    return timing.seconds - time_once(command).seconds


def _unbroken_stripes(side: int, seed: int) -> Grid:
    """Solid bands of roses, with a bare row between them."""
    period = Random(seed).randint(5, 9)
    return _garden(np.indices((side, side))[0] % period > 0)


def _hedge_maze(side: int, seed: int) -> Grid:
    """A maze carved depth first, whose hedges and paths are a few cells wide."""
    rng = Random(seed)
    width = rng.randint(2, 4)
    size = side // width + 2
    roses, trail = np.ones((size, size), bool), [(0, 0)]
    roses[0, 0] = False
    while trail:
        down, across = trail[-1]
        beside = [(down - 2, across), (down, across + 2), (down + 2, across), (down, across - 2)]
        if uncarved := [room for room in beside if min(room) >= 0 and max(room) < size and roses[room]]:
            room = rng.choice(uncarved)
            roses[room] = roses[(down + room[0]) // 2, (across + room[1]) // 2] = False
            trail.append(room)
        else:
            trail.pop()
    return _garden(roses.repeat(width, 0).repeat(width, 1)[:side, :side])


def _garden(roses: np.ndarray) -> Grid:
    letters = np.where(roses, "R", ".")
    letters[len(roses) // 2, len(roses) // 2] = "P"
    return RoseGarden(["".join(line) for line in letters])


# How to draw a garden from a side and a seed, a side that gets 10 s, and a larger one that gets 30 s.
_PATTERNS = {
    "stripes": (_unbroken_stripes, 151, 301),
    "broken-stripes": (lambda side, seed: patterned("roses", "stripes", side, seed), 151, 301),
    "caves": (lambda side, seed: patterned("roses", "caves", side, seed), 301, 501),
    "hedge-mazes": (_hedge_maze, 201, 401),
    "forks": (lambda side, seed: next(generate("roses", "forks", side, 1, seed)), 61, 201),
}
