"""Attacks the search: hill-climbs on its solving time, and prints the slowest grid found.

    python -m benchmarks.climb ice --size 24 --time 60
    python -m benchmarks.climb ice --size 200 --height 6 --motif 5
    python -m benchmarks.climb roses --size 61 --motif 7 --target 1
    python -m benchmarks.climb ice --start slow.in --shrink

A step repaints a few cells, and is kept unless it makes the grid much quicker. With `--motif`, it repaints them
in every repeat of the motif, which finds costs that multiply. Progress goes to standard error.
"""

import argparse
import sys
from collections.abc import Iterator
from contextlib import suppress
from operator import attrgetter
from random import Random
from time import perf_counter, process_time
from typing import NamedTuple

from treadlight import Grid, IceMaze, RoseGarden, read
from treadlight.crosscheck.grids.edits import TERRAIN
from treadlight.crosscheck.grids.families import FAMILIES
from treadlight.puzzles.attempt import Attempt, Limits
from treadlight.puzzles.errors import LimitReached
from treadlight.puzzles.judge import input_text
from treadlight.search.backend import search

_LANDMARKS = "SGP"
_COST = attrgetter("cost")
_SLIP = 0.9  # a step may fall to this share of the peak, which lets the climb cross dips and timing noise
_GAIN = 1.03  # less than this is no progress
_CUTS_TRIED = 12
_LONGEST_STROKE = 3
_WAIT = 4  # times the target: a solve may then be cut off


class Trial(NamedTuple):
    cost: float  # what is climbed
    seconds: float
    grid: Grid


def tried(grid: Grid, options: argparse.Namespace) -> Trial:
    attempt = Attempt(Limits(_WAIT * options.target))
    began = process_time()
    with suppress(LimitReached):
        search(grid, attempt)
    seconds = process_time() - began
    return Trial(attempt.work if options.by_work else seconds, seconds, grid)


def first_grid(options: argparse.Namespace, rng: Random) -> Grid:
    if options.start:
        return next(read(options.start))
    if options.family:
        return FAMILIES[options.puzzle][options.family].draw(rng, options.size)
    width = options.size
    height = options.height or width
    period = options.motif or width
    tile = [rng.choices(TERRAIN[options.puzzle] + ".", k=period) for _ in range(height)]
    rows = [[tile[y % _row_period(options, height)][x % period] for x in range(width)] for y in range(height)]
    if options.puzzle == "roses":
        rows[height // 2][width // 2] = "P"
        return RoseGarden(map("".join, rows))
    rows[0][0] = "S"
    rows[-1][rng.choice((0, -1))] = "G"
    return IceMaze(map("".join, rows))


def _row_period(options: argparse.Namespace, height: int) -> int:
    """A motif is as tall as the grid if `--height` is given, and otherwise square."""
    return height if options.height or not options.motif else options.motif


def repainted(grid: Grid, options: argparse.Namespace, rng: Random) -> Grid:
    """A neighbour of the grid. Even under `--motif`, some strokes are single: the ends of a road must differ."""
    rows = [list(row) for row in grid.rows]
    for _ in range(rng.choice((1, 1, 2, 4))):
        repeats = options.motif and rng.random() < 0.6
        across, down = (options.motif, _row_period(options, grid.height)) if repeats else (grid.width, grid.height)
        top, left = rng.randrange(down), rng.randrange(across)
        if options.motif and not repeats:
            left = rng.randrange(-options.motif, options.motif) % grid.width
        letter = rng.choice(TERRAIN[grid.puzzle])
        tall, wide = (rng.choice((1, 1, 1, rng.randint(1, _LONGEST_STROKE))) for _ in range(2))
        for y in (y + dy for y in range(top, grid.height, down) for dy in range(tall)):
            for x in (x + dx for x in range(left, grid.width, across) for dx in range(wide)):
                if y < grid.height and x < grid.width and rows[y][x] not in _LANDMARKS:
                    rows[y][x] = letter
    return grid.with_rows(map("".join, rows))


def smaller(grid: Grid, motif: int) -> Iterator[Grid]:
    """The maze without one row or column, or one repeat of the motif. A garden loses a whole ring."""
    rows = grid.rows
    if grid.puzzle == "roses":
        for ring in range(grid.width // 2):
            kept = [index for index in range(grid.width) if index not in (ring, grid.width - 1 - ring)]
            yield RoseGarden("".join(rows[y][x] for x in kept) for y in kept)
        return
    cuts = [rows[:y] + rows[y + motif :] for y in range(grid.height - motif + 1)]
    cuts += [tuple(row[:x] + row[x + motif :] for row in rows) for x in range(grid.width - motif + 1)]
    yield from (IceMaze(cut) for cut in dict.fromkeys(cuts) if {"S", "G"} <= set("".join(cut)))


def climb(options: argparse.Namespace) -> Trial:
    """Stops at the target. With `--shrink`, it cuts the grid down there instead, and climbs again."""
    rng = Random(options.seed)
    deadline = perf_counter() + options.time
    best = peak = here = tried(tried(first_grid(options, rng), options).grid, options)  # the first run warms up
    idle = 0
    while perf_counter() < deadline:
        idle += 1
        if idle > options.patience and best.seconds < options.target:
            peak = here = tried(first_grid(options, rng), options)
            idle = 0
        elif here.seconds >= options.target:
            cuts = list(smaller(here.grid, options.motif or 1))
            if not options.shrink or not cuts:
                break
            sample = rng.sample(cuts, min(len(cuts), _CUTS_TRIED))
            peak = here = max((tried(cut, options) for cut in sample), key=_COST)
        else:
            step = tried(repainted(here.grid, options, rng), options)
            if step.cost > peak.cost and not options.by_work:  # timed again, since noise only ever adds
                step = min(step, tried(step.grid, options), key=_COST)
            if step.cost > _GAIN * peak.cost:
                idle = 0
            if step.cost >= _SLIP * peak.cost:
                here, peak = step, max(peak, step, key=_COST)
        if here.seconds >= options.target or (best.seconds < options.target and here.cost > _GAIN * best.cost):
            best = here
            print(f"{best.grid.width}×{best.grid.height}: {best.seconds:.3g} s", file=sys.stderr)
    return best


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.climb", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("puzzle", choices=TERRAIN)
    add("--size", type=int, default=21, help="the width (default: 21)")
    add("--height", type=int, help="of a maze, if it is not square")
    add("--motif", type=int, metavar="N", help="repeat every N cells")
    add("--family", help="start from a grid of this family, not from noise")
    add("--start", metavar="FILE", help="start from this file's first grid")
    add("--target", type=float, default=1, metavar="SECONDS", help="slow enough (default: 1)")
    add("--shrink", action="store_true", help="look for the smallest grid that reaches the target")
    add("--by-work", action="store_true", help="climb on the search's own count of work, which has no noise")
    add("--patience", type=int, default=1000, metavar="STEPS", help="without progress, to start again (default: 1000)")
    add("--time", type=float, default=60, metavar="SECONDS", help="for the whole climb (default: 60)")
    add("--seed", type=int, default=1)
    _, seconds, grid = climb(parser.parse_args())
    print(f"the slowest, {grid.width}×{grid.height}, took {seconds:.3g} s", file=sys.stderr)
    print(input_text([grid]), end="")


if __name__ == "__main__":
    main()
