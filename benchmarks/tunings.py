"""Looks for cliffs in the search: patterned grids on which some tuning is far quicker than the default.

It is a program of its own, since its libraries would add to the peak memory of every process that the benchmark times.

    python -m benchmarks.tunings --seed 2 --grids 1000
"""

import argparse
from time import process_time

from benchmarks.patterns import PATTERNS, patterned, tiled_maze
from benchmarks.timing import duration, row, table
from treadlight import Grid, Result
from treadlight.puzzles.attempt import Attempt, Limits
from treadlight.puzzles.solver import Backend, Solver
from treadlight.search.backend import TUNED, search

_SIDE = 301
_LARGE_SIDE = 1001
_TARGETS = {129: 1, _SIDE: 1, _LARGE_SIDE: 10}  # seconds for a tiled maze
_TILE = ["..X", ".XX", "X#.", "X.."]  # its routes break one block after another
_MORE_TILINGS = 30  # times as many tiled mazes as other grids, since only one in a few hundred is hard
_SLOW = 0.1  # seconds
_CLIFF = 10  # times as quick
_PATIENCE = 5  # seconds
_REDRAWN_LARGE = 3


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tunings", description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--grids", type=int, default=100, help="of each pattern (default: 100)")
    options = parser.parse_args()

    columns = "grids", f"over {_SLOW} s", "slowest", "its seed", "default ÷ quickest tuning, at most"
    table(
        f"Patterns at side {_SIDE}, in processor time; the target for the last column is under {_CLIFF}", "", *columns
    )
    cliffs, slowest_tilings = [], []
    for puzzle in TUNED:
        for pattern in PATTERNS:
            is_tiled_maze = (puzzle, pattern) == ("ice", "tilings")
            count = options.grids * _MORE_TILINGS if is_tiled_maze else options.grids
            seeds = range(options.seed * count, (options.seed + 1) * count)
            timed = {seed: _timed(patterned(puzzle, pattern, _SIDE, seed), search, _PATIENCE) for seed in seeds}
            ranked = sorted(seeds, key=lambda seed: timed[seed][0], reverse=True)
            leads = {seed: _lead_of_tunings(*timed[seed]) for seed in seeds if timed[seed][0] > _SLOW}
            lead = f"{max(leads.values()):.1f}" if leads else ""
            row(f"{puzzle} {pattern}", f"{count:,}", len(leads), _outcome(*timed[ranked[0]]), ranked[0], lead)
            cliffs += [f"{puzzle} {pattern}, seed {seed}" for seed in leads if leads[seed] >= _CLIFF]
            if is_tiled_maze:
                slowest_tilings = ranked[:_REDRAWN_LARGE]

    table("Tiled mazes, in processor time", "tile", *(f"side {side}, target {_TARGETS[side]} s" for side in _TARGETS))
    _tile_row(f"`{' '.join(_TILE)}`", [tiled_maze(_TILE, side) for side in _TARGETS])
    for seed in slowest_tilings:
        _tile_row(f"seed {seed}, among the slowest", [patterned("ice", "tilings", side, seed) for side in _TARGETS])
    if cliffs:
        raise SystemExit(f"a tuning is {_CLIFF} times as quick as the default on {'; '.join(cliffs)}")


def _tile_row(name: str, mazes: list[Grid]) -> None:
    row(name, *(_outcome(*_timed(maze, search, 2 * _TARGETS[maze.width])) for maze in mazes))


def _timed(grid: Grid, backend: Backend, seconds: float) -> tuple[float, Result]:
    def watch(attempt: Attempt) -> None:
        if process_time() - began > seconds:
            raise attempt.out_of_time()

    began = process_time()
    result = Solver("search", backend).solve(grid, Limits(watcher=watch))
    return process_time() - began, result


def _lead_of_tunings(seconds: float, default: Result) -> float:
    """How many times as quick as the default the quickest tuning is, or 1 if none is quicker."""
    quickest = seconds
    for name, backend in TUNED[default.puzzle].items():
        taken, result = _timed(default.grid, backend, seconds)
        if result.proved and default.proved and result.value != default.value:
            raise SystemExit(f"the tuning {name} disagrees with the default on\n{default.grid}")
        if result.proved:
            quickest = min(quickest, taken)
    return seconds / quickest


def _outcome(seconds: float, result: Result) -> str:
    return duration(seconds) if result.proved else f"open after {duration(seconds)}"


if __name__ == "__main__":
    main()
