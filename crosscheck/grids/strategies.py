"""Hypothesis strategies for grids.

Uniform noise seldom makes a melt limit matter or a route turn back, so a grid starts as a draw from a family.
Each of its rows, columns, rings and obstacles then gets a flag, which lets Hypothesis shrink that part away.
"""

from collections.abc import Sequence
from random import Random

from hypothesis import assume
from hypothesis import strategies as st

from treadlight.crosscheck.claims import work_limit
from treadlight.crosscheck.grids.edits import obstacles, painted
from treadlight.crosscheck.grids.families import FAMILIES, fitting_size
from treadlight.crosscheck.puzzle import Puzzle, puzzle_of
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.replay import route_cells
from treadlight.puzzles.solver import Solver
from treadlight.puzzles.symmetry import oriented

Shape = tuple[str, int]  # a puzzle, and the longer side

# In these families routes turn back or return to a block. They show faults far more often, so they count for more.
_WEIGHTS = {"labyrinth": 10} | dict.fromkeys(["noise", "weave", "strip", "hairpins", "ladder", "lopsided", "forks"], 4)
_MOST_OBSTACLES_ADDED = 20
_WORK_PER_CELL = 300  # for each search that shapes a grid; it is counted, not timed, so that a draw repeats

# One string of bytes holds the seed and all the flags. Given several draws of one type, Hypothesis copies them
# over each other, and then half of its examples are repeats.
_SEED_BYTES = 3
_LINE_FLAGS = 24
_OBSTACLE_FLAGS = 250
_BYTES = _SEED_BYTES + 2 * _LINE_FLAGS + _OBSTACLE_FLAGS
_FLAGS = st.binary(min_size=_BYTES, max_size=_BYTES)


def shapes_up_to(puzzle: Puzzle, max_size: int) -> list[Shape]:
    """In order of size. The smallest are listed least often, since they have few grids."""
    sizes = sorted({fitting_size(puzzle.name, size) for size in range(puzzle.smallest_side, max_size + 1)})
    return [(puzzle.name, size) for size in sizes for _ in range(min(size, 5) ** 2 // 4 or 1)]


@st.composite
def grids(draw: st.DrawFn, shapes: Sequence[Shape], search: Solver, solvable: bool) -> Grid:
    """Grids of these shapes, or smaller. If `solvable`, only those that have a route."""
    puzzle, size = draw(st.sampled_from(shapes))
    flags = draw(_FLAGS)
    rng = Random(flags[:_SEED_BYTES])
    families = [name for name, family in FAMILIES[puzzle].items() if family.solvable or not solvable]
    [family] = rng.choices(families, [_WEIGHTS.get(name, 1) for name in families])
    grid = oriented(FAMILIES[puzzle][family].draw(rng, size), rng.randrange(8))
    grid = _pruned(_with_detours(grid, search, rng), flags)
    assume(not solvable or _route(grid, search))
    return grid


def prunings(grid: Grid) -> st.SearchStrategy[Grid]:
    """The grid itself, or nearly, which then shrinks."""
    return _FLAGS.map(lambda flags: _pruned(grid, flags))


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


def _pruned(grid: Grid, flags: bytes) -> Grid:
    """The grid without the parts whose flags are zero, which is seldom drawn and is what a flag shrinks to."""
    puzzle, cells = puzzle_of(grid), obstacles(grid)
    cleared = [cell for at, span in _dropped(flags[-_OBSTACLE_FLAGS:], len(cells)) for cell in cells[at : at + span]]
    grid = painted(grid, cleared, ".")
    shortest_side = min(puzzle.smallest_side, grid.width, grid.height)
    for number, cut in enumerate(puzzle.cuts):
        first = _SEED_BYTES + number * _LINE_FLAGS
        for at, span in _dropped(flags[first : first + _LINE_FLAGS], cut.parts(grid)):
            smaller = cut.without(grid, at, span)
            if smaller is not None and min(smaller.width, smaller.height) >= shortest_side:
                grid = smaller
    return grid


def _dropped(flags: bytes, parts: int) -> list[tuple[int, int]]:
    """Where each stretch of dropped parts starts, and its length, last first. A flag may stand for several."""
    span = max(1, -(-parts // len(flags)))
    return [(at, span) for at in reversed(range(0, parts, span)) if not flags[at // span]]
