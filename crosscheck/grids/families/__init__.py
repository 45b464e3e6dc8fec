"""Named kinds of random grid, for `generate`, `crosscheck` and the benchmark alike."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import index
from random import Random
from typing import NamedTuple

from treadlight.crosscheck.grids.edits import obstacles, painted
from treadlight.crosscheck.grids.families import decoys, ice, returns, roses, snakes
from treadlight.crosscheck.grids.families.canvas import below
from treadlight.puzzles.draft import MAX_SIDE
from treadlight.puzzles.errors import UsageError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import LARGEST_SIDE, SMALLEST_SIDE

type HasRoute = Callable[[Grid], bool]


class Family(NamedTuple):
    draw: Callable[[Random, int], Grid]
    about: str
    solvable: bool = True


FAMILIES = {
    "ice": {
        "noise": Family(ice.noise, "any height, any densities, the ends anywhere"),
        "decoy": Family(decoys.decoy, "a false shortcut, a long real road, and an open region to wander in"),
        "scatter": Family(ice.scatter, "random ice and mountains; a few sprawling blocks"),
        "floes": Family(ice.floes, "many small blocks, packed tight"),
        "dominoes": Family(ice.dominoes, "blocks of two, which bear one step each"),
        "chequers": Family(ice.chequers, "lone cells of ice; as many blocks as will fit"),
        "corridors": Family(ice.corridors, "a carved maze with loops, mostly iced over"),
        "lanes": Family(ice.lanes, "long straight blocks, each a shortcut for half its length"),
        "serpent": Family(ice.serpent, "one road that winds through every row"),
        "snake": Family(snakes.snake, "one road with no ice, packed as tightly as a route can be"),
        "rink": Family(ice.rink, "one huge block, and walls that make the route use much of it"),
        "weave": Family(ice.weave, "a winding road that meets each block again much later"),
        "ladder": Family(ice.ladder, "two long blocks that must share the route almost evenly"),
        "strip": Family(returns.strip, "a road out and back, which must share every block"),
        "hairpins": Family(returns.hairpins, "a road out and back; each block bears one of its two shortcuts"),
        "folds": Family(returns.folds, "a road through the whole maze, sharing blocks with its turns on both sides"),
        "tangle": Family(returns.tangle, "small blocks and mountains, so dense that few routes are left"),
        "comb": Family(returns.comb, "no route: the way out needs a block that the way back needs", solvable=False),
        "moat": Family(ice.moat, "no route: one thin block cuts off the goal", solvable=False),
        "pockets": Family(ice.pockets, "no route: one long block, with places to rest", solvable=False),
    },
    "roses": {
        "noise": Family(roses.noise, "uniform, at any density"),
        "courtyard": Family(roses.courtyard, "an open middle inside a thick hedge"),
        "sparse": Family(partial(roses.uniform, share=0.25), "uniform, at 25%"),
        "dense": Family(partial(roses.uniform, share=0.6), "uniform, at 60%"),
        "thicket": Family(roses.thicket, "nearly or wholly full; the largest answers"),
        "slope": Family(roses.slope, "density rises across the garden, so the walkers differ"),
        "beds": Family(roses.beds, "3×3 beds, with wide clearings"),
        "hedges": Family(roses.hedges, "concentric hedges with gaps; weighted bounds fall short"),
        "lopsided": Family(roses.lopsided, "a few large patches, off centre"),
        "forks": Family(roses.forks, "an open middle, then narrow lanes that each load different walkers"),
        "pinwheel": Family(roses.pinwheel, "exactly one walker meets a rose at every step"),
        "labyrinth": Family(roses.labyrinth, "a winding path that turns back towards the plinth"),
    },
}
MIXED = "mixed"
_PATIENCE = 50
_SOLVABLE = {puzzle: [name for name in named if named[name].solvable] for puzzle, named in FAMILIES.items()}


def fitting_size(puzzle: str, size: int) -> int:
    """The largest size up to `size` that the puzzle's families can draw."""
    return max(2, size) if puzzle == "ice" else (size - 1) | 1


def seeded_grids(
    puzzle: str, name: str, size: int | None, count: int, seed: int | None, has_route: HasRoute
) -> Iterator[Grid]:
    """Refuses bad arguments at once, and then draws one grid at a time."""
    if puzzle not in FAMILIES:
        raise UsageError(f"unknown puzzle {puzzle!r}: choose from {', '.join(FAMILIES)}")
    if name != MIXED and name not in FAMILIES[puzzle]:
        raise UsageError(f"{puzzle} has no family {name!r}: choose from {', '.join([MIXED, *FAMILIES[puzzle]])}")
    side = LARGEST_SIDE[puzzle] if size is None else index(size)
    if not SMALLEST_SIDE[puzzle] <= side <= MAX_SIDE:
        raise UsageError(f"the size must be at least {SMALLEST_SIDE[puzzle]}, and at most {MAX_SIDE}")
    if side != fitting_size(puzzle, side):
        raise UsageError("the size must be odd for a garden")
    if index(count) < 0:
        raise UsageError("the count must not be negative")
    rng = Random(None if seed is None else str(index(seed)))  # as numbers, -1 and 1 would be the same seed
    return (generate(puzzle, name, rng, side, has_route) for _ in range(count))


def generate(puzzle: str, name: str, rng: Random, size: int, has_route: HasRoute) -> Grid:
    """One grid of a family, redrawn until it has a route unless the family says otherwise.

    `MIXED` picks any solvable family, in any orientation.
    """
    if name == MIXED:
        name = _SOLVABLE[puzzle][below(rng, len(_SOLVABLE[puzzle]))]
        return generate(puzzle, name, rng, size, has_route).oriented(below(rng, 8))
    family = FAMILIES[puzzle][name]
    grid = family.draw(rng, size)
    failures = 0
    while puzzle == "ice" and family.solvable and not has_route(grid):
        failures += 1
        grid = family.draw(rng, size)
        if failures > _PATIENCE:  # clearing a rising share of the obstacles ends every run of bad luck
            share = (failures - _PATIENCE) / _PATIENCE
            grid = painted(grid, [cell for cell in obstacles(grid) if rng.random() < share], ".")
    return grid
