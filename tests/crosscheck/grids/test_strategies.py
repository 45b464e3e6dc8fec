"""The public strategies shrink, under Hypothesis alone, to a grid that a person can check by eye."""

from random import Random

import pytest
from hypothesis import find, given, settings

from treadlight import solve
from treadlight.crosscheck.grids.edits import obstacles, thawed
from treadlight.puzzles.judge import SMALLEST_SIDE
from treadlight.strategies import gardens, mazes


def melting_matters(maze):
    return solve(maze).value != solve(thawed(maze)).value


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("strategy", "fails", "most_cells", "most_obstacles"),
    [
        (mazes(), melting_matters, 16, 4),
        (mazes(), lambda maze: maze.width > 9 and melting_matters(maze), 60, 12),
        (gardens(), lambda garden: solve(garden).value >= 2, 49, 10),
    ],
    ids=["melting", "a wide maze", "two roses"],
)
def test_a_failure_shrinks(strategy, fails, most_cells, most_obstacles, seed):
    grid = find(strategy, fails, settings=settings(max_examples=1000, derandomize=False), random=Random(seed))
    assert grid.width * grid.height <= most_cells, grid
    assert len(obstacles(grid)) <= most_obstacles, grid


@given(mazes(max_size=9) | gardens(max_size=9))
def test_grids_are_ones_that_the_judge_could_send(grid):
    assert solve(grid).status == "optimal"
    assert SMALLEST_SIDE[grid.puzzle] <= min(grid.width, grid.height) <= grid.side <= 9


@pytest.mark.parametrize("strategy", [mazes(max_size=101), gardens(max_size=101)])
def test_large_grids_can_be_drawn(strategy):
    quick = settings(max_examples=50, phases=["generate"])
    assert len(obstacles(find(strategy, lambda grid: len(obstacles(grid)) > 1500, settings=quick))) > 1500
