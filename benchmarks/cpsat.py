"""The model backends, as whole processes with their model building, beside the textbook model.

`--only judge`, `--only plain`, `--only waypoints`, `--only sweep` and `--only large` each pick one part.
"""

import json
from argparse import Namespace
from itertools import islice, product
from random import Random
from unittest.mock import patch

import networkx as nx

from benchmarks.inputs import Inputs
from benchmarks.patterns import PATTERNS, patterned, tiled_maze
from benchmarks.timing import Timing, baseline, duration, quoted, row, table, time_once
from treadlight import Grid, build_model, generate, read, solve
from treadlight.crosscheck.grids.families import FAMILIES
from treadlight.models.reduced import Modeller
from treadlight.puzzles.judge import grid_text

# How many grids treadlight gets, and how many of them the textbook model gets.
_COUNTS = {"ice": (4000, 200), "roses": (2000, 25)}
_JUDGE_SIZE = [*(("ice", family) for family in ["mixed", *FAMILIES["ice"]]), ("roses", "mixed")]
_SWEPT_SIDES = 51, 83, 115, 151, 201, 299
_SWEEP_SECONDS = 10
_LARGE = [("ice", "lanes", 501), ("ice", "serpent", 701), ("roses", "forks", 301)]
_LARGE += [(puzzle, family, 1001) for puzzle in FAMILIES for family in FAMILIES[puzzle]]
_LARGE_SECONDS = 30
_SEEDS = 3
_WITH_WAYPOINTS = 20
_COLUMNS = "input", "proved", "slowest grid", "whole process", "in the solver", "peak MB", "left open"


def run(inputs: Inputs, options: Namespace) -> None:
    columns = "input", "treadlight", "in the solver", "textbook", "ratio", "the solver had a choice"
    table("CP-SAT at the judges' sizes, for each grid", *columns)
    if options.cases is not None:
        _given_files(inputs, options)
        return
    for puzzle, family in _JUDGE_SIZE:
        if options.only in f"judge/{puzzle}-{family}":
            grids = list(generate(puzzle, family, None, _COUNTS[puzzle][0], options.seed))
            _beside_the_textbook(f"{puzzle}-{family}", grids, inputs)

    if options.only in "plain":
        table("The plain model on 15 dense gardens of side 21, with --time-limit 10", "model", "proved", "in all")
        _plain_beside_the_textbook(list(generate("roses", "dense", 21, 15, options.seed)), inputs)
    if options.only in "waypoints":
        _waypoints(options.seed)
    _sweep(inputs, options)
    _large_grids(inputs, options)


def _given_files(inputs: Inputs, options: Namespace) -> None:
    paths = [path for path in sorted(options.cases.rglob("*.in")) if options.only in str(path)]
    for path in paths:
        if path.parent.name == "judge":
            _beside_the_textbook(path.stem, list(read(path)), inputs)
    table(f"CP-SAT on the given files, with {_LARGE_SECONDS} s for each grid", *_COLUMNS)
    for path in paths:
        _within_a_limit(path.stem, dict(enumerate(read(path), 1)), _LARGE_SECONDS, inputs)


def _waypoints(seed: int) -> None:
    table("The public model with required cells, in 10 s", "grids", "cells", "a route or none", "proved", "the slowest")
    for (puzzle, family), cells in product([("roses", "dense"), ("ice", "scatter")], range(5)):
        rng, results = Random(f"{seed} {cells}"), []
        for grid in generate(puzzle, family, None, _WITH_WAYPOINTS, seed):
            whole, terrain = build_model(grid), "".join(grid.rows)
            for place in rng.sample([place for place, letter in enumerate(terrain) if letter in ".XR"], cells):
                whole.model.add(whole.visits(*divmod(place, grid.width)) == 1)
            results.append(whole.solve(time_limit=10))
        known, proved = sum(one.status != "unknown" for one in results), sum(one.proved for one in results)
        row(f"{len(results)} `{family}`", cells, known, proved, duration(max(one.seconds for one in results)))


def _sweep(inputs: Inputs, options: Namespace) -> None:
    """Every family and pattern, to find what stalls. A grid that is left open is named by its side and seed."""
    table(f"CP-SAT at sides {_SWEPT_SIDES[0]} to {_SWEPT_SIDES[-1]}, with {_SWEEP_SECONDS} s for each", *_COLUMNS)
    shapes = [(side, seed) for seed, side in enumerate(_SWEPT_SIDES * _SEEDS, options.seed * 100)]
    for puzzle, families in FAMILIES.items():
        for name in families:
            if options.only in f"sweep/{puzzle}-{name}":
                grids = {shape: next(generate(puzzle, name, shape[0], 1, shape[1])) for shape in shapes}
                _within_a_limit(f"{puzzle} `{name}`", grids, _SWEEP_SECONDS, inputs)
        for name in PATTERNS:
            if options.only in f"sweep/{puzzle}-{name}":
                grids = {shape: patterned(puzzle, name, *shape) for shape in shapes}
                _within_a_limit(f"{puzzle}, {name}", grids, _SWEEP_SECONDS, inputs)


def _large_grids(inputs: Inputs, options: Namespace) -> None:
    table(f"CP-SAT on large grids, with {_LARGE_SECONDS} s for each", *_COLUMNS)
    seeds = range(options.seed, options.seed + _SEEDS)
    if options.only in "large/ice-tiles-301":
        _within_a_limit("ice-tiles-301", {"": tiled_maze(["..X", ".XX", "X#.", "X.."], 301)}, _LARGE_SECONDS, inputs)
    for puzzle, patterns in ("ice", ("diagonals", "targets")), ("roses", ("hedge-mazes", "dots", "bricks", "fractals")):
        for name in patterns:
            if options.only in f"large/{puzzle}-{name}-401":
                grids = {seed: patterned(puzzle, name, 401, seed) for seed in seeds}
                _within_a_limit(f"{puzzle}-{name}-401", grids, _LARGE_SECONDS, inputs)
    for puzzle, family, side in _LARGE:
        if options.only in f"large/{puzzle}-{family}-{side}":
            tried = seeds[:1] if side > 1000 else seeds
            grids = {seed: next(generate(puzzle, family, side, 1, seed)) for seed in tried}
            _within_a_limit(f"{puzzle}-{family}-{side}", grids, _LARGE_SECONDS, inputs)


def _beside_the_textbook(name: str, grids: list[Grid], inputs: Inputs) -> None:
    timing, results = _solved(grids, "--backend cpsat", inputs)
    sample = grids[: _COUNTS[grids[0].puzzle][1]]
    ours, theirs = timing.seconds / len(grids), _textbook_seconds(sample, inputs) / len(sample)
    in_solver = sum(result["stats"]["solver_seconds"] for result in results) / len(grids)
    choice = sum(map(_solver_has_a_choice, sample)) / len(sample)
    row(name, duration(ours), duration(in_solver), duration(theirs), f"{theirs / ours:.1f}×", f"{choice:.0%}")


def _solver_has_a_choice(grid: Grid) -> bool:
    """Whether any model that the solver gets holds two routes."""
    with patch.object(Modeller, "solve", autospec=True, side_effect=Modeller.solve) as calls:
        solve(grid, "cpsat")
    for call in calls.call_args_list:
        network = call.args[1].network
        graph = nx.DiGraph(zip(network.tails.tolist(), network.heads.tolist(), strict=True))
        if len(graph) and len(list(islice(nx.shortest_simple_paths(graph, network.source, network.sink), 2))) == 2:
            return True
    return False


def _plain_beside_the_textbook(gardens: list[Grid], inputs: Inputs) -> None:
    """No model is charged for loading its libraries."""
    row("textbook", len(gardens), duration(_textbook_seconds(gardens, inputs)))
    for backend in ("cpsat-plain", "highs-plain", "scip-plain"):
        _, results = _solved(gardens, f"--backend {backend} --time-limit 10", inputs)
        proved = sum(result["status"] == "optimal" for result in results)
        row(backend, proved, duration(sum(result["seconds"] for result in results)))


def _within_a_limit(name: str, grids: dict[object, Grid], seconds: int, inputs: Inputs) -> None:
    timing, results = _solved(list(grids.values()), f"--backend cpsat --time-limit {seconds}", inputs)
    unproved = [
        f"{key}: " + ("out of memory" if result["seconds"] < seconds else f"{result['bound']} to {result['value']}")
        for key, result in zip(grids, results, strict=True)
        if result["status"] in ("feasible", "unknown")
    ]
    slowest = duration(max(result["seconds"] for result in results))
    in_solver = duration(sum(result["stats"]["solver_seconds"] for result in results))
    proved = f"{len(grids) - len(unproved)} of {len(grids)}"
    row(name, proved, slowest, timing, in_solver, f"{timing.megabytes:.0f}", "; ".join(unproved))


def _solved(grids: list[Grid], options: str, inputs: Inputs) -> tuple[Timing, list[dict]]:
    """Times one command, and holds each of its results against the search's."""
    path = inputs.scratch / "modelled.in"
    path.write_text("".join(map(grid_text, grids)))
    timing = time_once(f"treadlight solve --json {options} {quoted(path)}", timeout=3600)
    results = [json.loads(line) for line in timing.output.splitlines()]
    for grid, result in zip(grids, results, strict=True):
        searched = solve(grid, time_limit=_LARGE_SECONDS)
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
