"""The one shrinker, for a disagreement and for a program's failure alike.

Each row, column, ring and obstacle of a grid gets a flag, which is a byte that Hypothesis draws. The part is left out
if its flag is zero, which is seldom drawn, and is what a byte shrinks to.
"""

import os
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, find, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import Flaky, NoSuchExample

from treadlight.crosscheck.clock import Deadline
from treadlight.crosscheck.grids.edits import cropped, obstacles, painted
from treadlight.puzzles.grid import Grid

_MOST_FLAGS = 250
_MOST_LINE_FLAGS = 50
_CORNERS_TRIED = 20
_MOST_CELLS_TO_READ = 25 * 25


def quiet(examples: int, *phases: Phase) -> settings:
    """Settings under which Hypothesis prints nothing, and keeps no cache in the user's folder."""
    set_hypothesis_home_dir(os.devnull)
    return settings(
        max_examples=examples,
        phases=phases,
        database=None,
        deadline=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
        report_multiple_bugs=False,
    )


def flags_for(side: int, most_for_cells: int = _MOST_FLAGS, more: int = 0) -> st.SearchStrategy[bytes]:
    return _flags(more + min(side * side, most_for_cells) + 2 * min(side, _MOST_LINE_FLAGS))


def _flags(count: int) -> st.SearchStrategy[bytes]:
    return st.binary(min_size=count, max_size=count)


def kept[Part](parts: Sequence[Part], flags: bytes) -> list[Part]:
    """Where the parts are many, one flag stands for several."""
    span = -(-len(parts) // len(flags))
    return [part for index, part in enumerate(parts) if flags[index // span]]


def pruned(grid: Grid, flags: bytes) -> Grid:
    """Hypothesis tries the last flags first. Those are for lines, which go more easily while the grid is still full."""
    lines, cells = min(grid.side, _MOST_LINE_FLAGS), obstacles(grid)
    if for_cells := flags[: -2 * lines]:
        grid = painted(grid, set(cells).difference(kept(cells, for_cells)), ".")
    if grid.puzzle == "roses":
        outer = kept(range(grid.side // 2), flags[-lines:])
        rows = columns = [*outer, grid.side // 2, *(grid.side - 1 - line for line in reversed(outer))]
    else:  # the judge's mazes have at least two of each
        rows, columns = kept(range(grid.height), flags[-lines:]), kept(range(grid.width), flags[-2 * lines : -lines])
        rows = rows if len(rows) > 1 else sorted({0, grid.height - 1})
        columns = columns if len(columns) > 1 else sorted({0, grid.width - 1})
    return cropped(grid, rows, columns)


def shrink(grid: Grid, fails: Callable[[Grid], bool], deadline: Deadline) -> Grid:
    """Each grid that `fails` is simpler than the last, so the caller holds the best even if time runs out."""
    return _shrunk(grid, _MOST_FLAGS, fails, deadline)


def shrink_size(grid: Grid, fails: Callable[[Grid], bool], deadline: Deadline) -> Grid:
    """The same, but it drops only rows, columns and rings, which takes far fewer tries."""
    return _shrunk(grid, 0, fails, deadline)


def _shrunk(grid: Grid, most_for_cells: int, fails: Callable[[Grid], bool], deadline: Deadline) -> Grid:
    fails, before = cache(fails), None
    grid = simplest(grid, _corners(grid), simplicity, fails, deadline, _CORNERS_TRIED)
    while grid != before:
        before, prunings = grid, flags_for(grid.side, most_for_cells).map(partial(pruned, grid))
        grid = simplest(grid, prunings, simplicity, fails, deadline)
    return grid


@st.composite
def _corners(draw: st.DrawFn, grid: Grid) -> Grid:
    """A corner of a maze, or the middle of a garden. Where a test is slow, this saves dropping lines one by one."""

    def lines(count: int) -> list[int]:
        length, from_the_end = draw(st.integers(min(2, count), count)), draw(st.booleans())
        return list(range(count - length, count) if from_the_end else range(length))

    if grid.puzzle == "ice":
        return cropped(grid, lines(grid.height), lines(grid.width))
    middle, radius = grid.side // 2, draw(st.integers(0, grid.side // 2))
    inner = list(range(middle - radius, middle + radius + 1))
    return cropped(grid, inner, inner)


def shrink_list[Part](
    parts: tuple[Part, ...], fails: Callable[[tuple[Part, ...]], bool], deadline: Deadline
) -> tuple[Part, ...]:
    sublists = _flags(min(len(parts), _MOST_FLAGS)).map(lambda flags: tuple(kept(parts, flags))).filter(len)
    shorter = simplest(parts, sublists, len, fails, deadline)
    return shrink_list(shorter, fails, deadline) if len(shorter) < len(parts) else parts


def simplicity(grid: Grid) -> tuple[int, int]:
    """Clearing obstacles takes many tries, and helps only on a grid that someone can read."""
    area = grid.width * grid.height
    return area, len(obstacles(grid)) if area <= _MOST_CELLS_TO_READ else 0


def simplest[Example: Hashable](
    best: Example,
    examples: st.SearchStrategy[Example],
    size: Callable[[Example], Any],
    fails: Callable[[Example], bool],
    deadline: Deadline,
    tries: int = 400,
) -> Example:
    """One run of Hypothesis. `fails` is asked only about examples that are smaller than the best so far."""
    known = {best: True}

    def is_known_to_fail(example: Example) -> bool:
        nonlocal best
        deadline.check()
        if example not in known and size(example) < size(best):
            known[example] = fails(example)
            best = example if known[example] else best
        return known.get(example, False)

    with suppress(NoSuchExample, Flaky):
        find(examples, is_known_to_fail, settings=quiet(tries, Phase.generate, Phase.shrink))
    deadline.check()  # Hypothesis takes a run that the deadline has ended for a flaky one
    return best
