"""The public strategies shrink, under Hypothesis alone, to a grid that a person can check by eye."""

from random import Random

import numpy as np
import pytest
from hypothesis import HealthCheck, find, given, settings
from hypothesis import strategies as st

from support import slow
from treadlight import solve
from treadlight.crosscheck.grids.edits import obstacles, thawed
from treadlight.crosscheck.grids.strategies import grids
from treadlight.puzzles.judge import SMALLEST_SIDE
from treadlight.puzzles.solver import Solver
from treadlight.strategies import gardens, mazes


def melting_matters(maze):
    return solve(maze).value != solve(thawed(maze)).value


@pytest.mark.parametrize("seed", [0, slow(1), slow(2)])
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


@pytest.mark.parametrize("strategy", [mazes(), gardens()], ids=["mazes", "gardens"])
def test_a_whole_input_for_the_judge_can_be_drawn_as_a_list(strategy):
    @settings(max_examples=15, suppress_health_check=[HealthCheck.too_slow])
    @given(st.lists(strategy, min_size=40))
    def all_have_routes(grids):
        assert all(solve(grid).status == "optimal" for grid in grids)

    all_have_routes()


def test_the_size_may_be_any_kind_of_whole_number():
    assert find(mazes(np.int64(8)), lambda maze: maze.side == 8).side == 8
    with pytest.raises(TypeError):
        gardens(7.5)


def test_a_size_too_small_for_the_puzzle_is_refused():
    with pytest.raises(ValueError, match="max_size must be at least 2, not 1"):
        mazes(max_size=1)


def test_a_search_that_crashes_does_not_stop_the_drawing():
    strategy = grids([("ice", 5)], Solver("search", lambda grid, attempt: 1 / 0), solvable=False)
    assert find(strategy, lambda maze: "X" in str(maze)).puzzle == "ice"
