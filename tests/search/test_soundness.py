"""Every cut is sound: with thresholds so low that small grids take every path, the answers stay right."""

import pytest

from support import random_grids
from treadlight import solve
from treadlight.puzzles.attempt import Limits
from treadlight.puzzles.solver import Solver
from treadlight.search.backend import TUNED, search

COUNTS = [1000, pytest.param(100_000, marks=pytest.mark.soak)]


def answers(grid):
    results = [Solver("search", tuned).solve(grid, Limits()) for tuned in (search, *TUNED[grid.puzzle].values())]
    assert all(result.proved for result in results), grid
    return {result.value for result in results}


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize(("puzzle", "sizes"), [("ice", range(3, 8)), ("roses", range(3, 12))])
def test_every_tuning_agrees_with_the_plain_search(puzzle, sizes, count):
    for grid in random_grids(puzzle, count, sizes):
        assert answers(grid) == {solve(grid, "search-plain").value}, grid


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("puzzle", ["ice", "roses"])
def test_the_tunings_agree_beyond_the_plain_search_s_reach(puzzle, count):
    for grid in random_grids(puzzle, count // 5, range(12, 32)):
        assert len(answers(grid)) == 1, grid
