"""Hypothesis strategies for grids.

Uniform noise seldom makes a melt limit matter or a route turn back, so a grid starts as a draw from a family.
Each of its rows, columns, rings and obstacles then gets a flag, which lets Hypothesis shrink that part away.
"""

from collections.abc import Sequence
from random import Random

from hypothesis import assume
from hypothesis import strategies as st

from treadlight.crosscheck.claims import work_limit
from treadlight.crosscheck.grids.drawing import stored_up_to
from treadlight.crosscheck.grids.edits import obstacles, painted, thawed
from treadlight.crosscheck.grids.families import FAMILIES, fitting_size
from treadlight.crosscheck.puzzle import puzzle_of
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.replay import route_cells
from treadlight.puzzles.solver import Solver
from treadlight.puzzles.symmetry import oriented

Shape = tuple[str, int]  # a puzzle, and the longer side

# In these families routes turn back or return to a block. They show faults far more often, so they count for more.
_WEIGHTS = {"labyrinth": 10} | dict.fromkeys(["noise", "weave", "strip", "hairpins", "ladder", "lopsided", "forks"], 4)
_STORED_SHARE = 0.1  # these were bred against searches that keep too little state
_THAWED_SHARE = 0.3  # of the mazes; these leave room to plant a large block
_MOST_OBSTACLES_ADDED = 20
_WORK_PER_CELL = 300  # for each search that shapes a grid; it is counted, not timed, so that a draw repeats

_SEED_BYTES = 3
_MOST_OBSTACLE_FLAGS = 250
_MOST_LINE_FLAGS = 50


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
    flags = draw(_flags(size))
    rng = Random(flags[:_SEED_BYTES])
    grid = _pruned(oriented(_whole_grid(puzzle, size, search, solvable, rng), rng.randrange(8)), flags)
    assume(not solvable or _route(grid, search))
    return grid


def prunings(grid: Grid) -> st.SearchStrategy[Grid]:
    """The grid itself, or nearly, which then shrinks."""
    return _flags(max(grid.width, grid.height)).map(lambda flags: _pruned(grid, flags))


def _whole_grid(puzzle: str, size: int, search: Solver, solvable: bool, rng: Random) -> Grid:
    if rng.random() < _STORED_SHARE and (stored := stored_up_to(puzzle, "too-little-state", size)):
        return rng.choice(stored)
    families = [name for name, family in FAMILIES[puzzle].items() if family.solvable or not solvable]
    [family] = rng.choices(families, [_WEIGHTS.get(name, 1) for name in families])
    grid = _with_detours(FAMILIES[puzzle][family].draw(rng, size), search, rng)
    return thawed(grid) if puzzle == "ice" and rng.random() < _THAWED_SHARE else grid


def _with_detours(grid: Grid, search: Solver, rng: Random) -> Grid:
    """Drops obstacles on the best route, one by one, as long as a route is left. With none, it repaints cells."""
    puzzle, moves = puzzle_of(grid), _route(grid, search)
    for _ in range(int(_MOST_OBSTACLES_ADDED * rng.random() ** 2)):
        if moves:
            cell = rng.choice(route_cells(grid, moves, rng.randrange(puzzle.walkers)))
        else:
            cell = grid.cell_at(rng.randrange(grid.height), rng.randrange(grid.width))
        changed = painted(grid, [cell], rng.choice(puzzle.terrain[1:] if moves else puzzle.terrain))
        if (detour := _route(changed, search)) or not moves:
            grid, moves = changed, detour
    return grid


def _route(grid: Grid, search: Solver) -> str | None:
    try:
        return search.solve(grid, work_limit(_WORK_PER_CELL * len(grid.cells))).moves
    except Exception:  # a fault in the search is for the properties to report
        return None


def _flags(side: int) -> st.SearchStrategy[bytes]:
    count = _SEED_BYTES + min(side * side, _MOST_OBSTACLE_FLAGS) + 2 * min(side, _MOST_LINE_FLAGS)
    return st.binary(min_size=count, max_size=count)


def _pruned(grid: Grid, flags: bytes) -> Grid:
    """The grid without the parts whose flags are zero, which is seldom drawn and is what a flag shrinks to.

    Hypothesis tries the last flags first. Those are for lines, which can go more easily while the grid is still full.
    """
    puzzle, cells = puzzle_of(grid), obstacles(grid)
    lines = min(max(grid.width, grid.height), _MOST_LINE_FLAGS)
    obstacle_flags, line_flags = flags[_SEED_BYTES : -2 * lines], (flags[-lines:], flags[-2 * lines : -lines])
    cleared = [cell for at, span in _dropped(obstacle_flags, len(cells)) for cell in cells[at : at + span]]
    grid = painted(grid, cleared, ".")
    shortest_side = min(puzzle.smallest_side, grid.width, grid.height)
    for cut, its_flags in zip(puzzle.cuts, line_flags, strict=False):
        for at, span in _dropped(its_flags, cut.parts(grid)):
            smaller = cut.without(grid, at, span)
            if smaller is not None and min(smaller.width, smaller.height) >= shortest_side:
                grid = smaller
    return grid


def _dropped(flags: bytes, parts: int) -> list[tuple[int, int]]:
    """Where each stretch of dropped parts starts, and its length, last first. A flag may stand for several."""
    span = max(1, -(-parts // len(flags)))
    return [(at, span) for at in reversed(range(0, parts, span)) if not flags[at // span]]
