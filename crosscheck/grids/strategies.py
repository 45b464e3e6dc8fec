"""Hypothesis strategies for grids.

Uniform noise seldom makes a melt limit matter or a route turn back, so a grid starts as a draw from a family.
Then each of its rows, columns, rings and obstacles gets a flag, which lets Hypothesis shrink that part away.
"""

from random import Random

from hypothesis import strategies as st

from treadlight.crosscheck.grids.edits import obstacles, painted
from treadlight.crosscheck.grids.families import FAMILIES, HasRoute, fitting_size, generate
from treadlight.crosscheck.puzzle import Puzzle, puzzle_of
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.symmetry import oriented

_SEEDS = 1 << 20
_MOST_REPAINTED = 6
_MOST_FLAGS = 400  # for each kind of part; beyond this, one flag stands for several parts


def grids(puzzle: Puzzle, max_size: int, has_route: HasRoute | None = None) -> st.SearchStrategy[Grid]:
    """Grids with sides up to `max_size`. Given `has_route`, only those that have one."""
    families = [name for name, family in FAMILIES[puzzle.name].items() if family.solvable or has_route is None]
    sizes = sorted({fitting_size(puzzle.name, size) for size in range(puzzle.smallest_side, max_size + 1)})
    sizes += sizes[len(sizes) // 3 :] * 2  # the smallest sizes have few grids, which would repeat
    strategy = st.builds(
        _family_grid,
        st.just(puzzle),
        st.sampled_from(sorted(sizes)),
        st.sampled_from(families),
        st.integers(0, _SEEDS),
        st.just(has_route or (lambda _: True)),
    )
    pruned = st.builds(_pruned, strategy, _flags(puzzle, max_size))
    return pruned if has_route is None else pruned.filter(has_route)


def prunings(grid: Grid) -> st.SearchStrategy[Grid]:
    """Mostly the grid itself, which then shrinks."""
    return st.builds(_pruned, st.just(grid), _flags(puzzle_of(grid), max(grid.width, grid.height)))


def _family_grid(puzzle: Puzzle, size: int, family: str, seed: int, has_route: HasRoute) -> Grid:
    """In any orientation, and with a few cells repainted, since some families have little variety."""
    rng = Random(f"{size} {family} {seed}")
    grid = oriented(generate(puzzle.name, family, rng, size, has_route), rng.randrange(8))
    for _ in range(rng.randint(0, _MOST_REPAINTED)):
        cell = grid.cell_at(rng.randrange(grid.height), rng.randrange(grid.width))
        repainted = painted(grid, [cell], rng.choice(puzzle.terrain))
        if has_route(repainted):
            grid = repainted
    return grid


def _flags(puzzle: Puzzle, side: int) -> st.SearchStrategy[list[bytes]]:
    """Flags for each kind of line, and last for the obstacles. One draw holds them all, since draws are slow."""
    lines, cells = min(side, _MOST_FLAGS), min(side * side, _MOST_FLAGS)
    total = lines * len(puzzle.cuts) + cells
    return st.binary(min_size=total, max_size=total).map(
        lambda flags: [flags[at : at + lines] for at in range(0, total - cells, lines)] + [flags[-cells:]]
    )


def _pruned(grid: Grid, flags: list[bytes]) -> Grid:
    puzzle, cells = puzzle_of(grid), obstacles(grid)
    *line_flags, obstacle_flags = flags
    cleared = [cell for at, span in _dropped(obstacle_flags, len(cells)) for cell in cells[at : at + span]]
    grid = painted(grid, cleared, ".")
    shortest_side = min(puzzle.smallest_side, grid.width, grid.height)
    for cut, its_flags in zip(puzzle.cuts, line_flags, strict=True):
        for at, span in _dropped(its_flags, cut.parts(grid)):
            smaller = cut.without(grid, at, span)
            if smaller is not None and min(smaller.width, smaller.height) >= shortest_side:
                grid = smaller
    return grid


def _dropped(flags: bytes, parts: int) -> list[tuple[int, int]]:
    """Where each stretch of parts whose flag is zero starts, and its length, from the last to the first.

    Zero is seldom drawn, and is what a flag shrinks to.
    """
    span = max(1, -(-parts // len(flags)))
    return [(at, span) for at in reversed(range(0, parts, span)) if not flags[at // span]]
