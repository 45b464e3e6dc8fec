"""Hypothesis strategies for grids.

Uniform noise seldom makes a melt limit matter or a route turn back, so a grid starts as a draw from a family.
Each of its rows, columns, rings and obstacles then gets a flag, which lets Hypothesis shrink that part away.
"""

from collections.abc import Sequence
from random import Random

from hypothesis import strategies as st

from treadlight.crosscheck.grids.drawing import stored_up_to
from treadlight.crosscheck.grids.edits import TERRAIN, obstacles, painted, thawed, trodden
from treadlight.crosscheck.grids.families import FAMILIES, fitting_size
from treadlight.crosscheck.grids.shrinking import flags_for, pruned
from treadlight.puzzles.attempt import work_limit
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.solver import Solver

type Shape = tuple[str, int]  # a puzzle, and the longer side

# In these families routes turn back or return to a block. They show faults far more often, so they count for more.
_WEIGHTS = {"labyrinth": 10} | dict.fromkeys(["noise", "weave", "strip", "hairpins", "ladder", "lopsided", "forks"], 4)
_STORED_SHARE = 0.1  # these were bred against searches that keep too little state
_THAWED_SHARE = 0.3  # of the mazes; these leave room to plant a large block
_MOST_OBSTACLES_ADDED = 20
_WORK_PER_CELL = 300  # for each search that shapes a grid; it is counted, not timed, so that a draw repeats
_SEED_BYTES = 3
_MOST_CELL_FLAGS = 64  # Hypothesis allows an example 8 kB, and a list of 40 grids must fit


def shapes_up_to(puzzle: str, max_size: int, count: int = 11) -> list[Shape]:
    """Evenly spread, with the smallest first. Among 11 or fewer, Hypothesis shrinks by trying new grids of each."""
    smallest = min(3, max_size)  # smaller grids are so few that they would repeat; pruning still makes them
    sizes = (smallest + (max_size - smallest) * (step + 1) // count for step in range(count))
    return [(puzzle, fitting_size(puzzle, size)) for size in sizes]


@st.composite
def grids(draw: st.DrawFn, shapes: Sequence[Shape], search: Solver, solvable: bool) -> Grid:
    """Grids of these shapes, or smaller. If `solvable`, only those that have a route."""
    puzzle, size = draw(st.sampled_from(shapes))
    # One draw holds the seed and the flags. Hypothesis copies draws of one type over each other, which makes repeats.
    flags = draw(flags_for(size, _MOST_CELL_FLAGS, _SEED_BYTES))
    rng = Random(flags[:_SEED_BYTES])
    while True:  # rather than `assume`, under which a long list of grids would hardly ever be drawn whole
        whole = _whole_grid(puzzle, size, search, solvable, rng).oriented(rng.randrange(8))
        if not solvable or _route(whole, search):
            break
    grid = pruned(whole, flags[_SEED_BYTES:])
    return grid if not solvable or _route(grid, search) else painted(grid, obstacles(grid), ".")


def _whole_grid(puzzle: str, size: int, search: Solver, solvable: bool, rng: Random) -> Grid:
    if rng.random() < _STORED_SHARE and (stored := stored_up_to(puzzle, "too-little-state", size)):
        return rng.choice(stored)
    families = [name for name, family in FAMILIES[puzzle].items() if family.solvable or not solvable]
    [family] = rng.choices(families, [_WEIGHTS.get(name, 1) for name in families])
    grid = _with_detours(FAMILIES[puzzle][family].draw(rng, size), search, rng)
    return thawed(grid) if puzzle == "ice" and rng.random() < _THAWED_SHARE else grid


def _with_detours(grid: Grid, search: Solver, rng: Random) -> Grid:
    """Drops obstacles on the best route, one by one, as long as a route is left. With none, it repaints cells."""
    terrain, moves = TERRAIN[grid.puzzle], _route(grid, search)
    for _ in range(int(_MOST_OBSTACLES_ADDED * rng.random() ** 2)):
        if moves:
            cell = rng.choice(trodden(grid, moves))
        else:
            cell = grid.cell_at(rng.randrange(grid.height), rng.randrange(grid.width))
        changed = painted(grid, [cell], rng.choice(terrain[1:] if moves else terrain))
        if (detour := _route(changed, search)) or not moves:
            grid, moves = changed, detour
    return grid


def _route(grid: Grid, search: Solver) -> str | None:
    try:
        return search.solve(grid, work_limit(_WORK_PER_CELL * len(grid.cells))).moves
    except Exception:  # a fault in the search is for the properties to report
        return None
