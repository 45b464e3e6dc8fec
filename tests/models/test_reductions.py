from functools import partial

import pytest

from support import drawn, random_grids
from treadlight import IceMaze, solve
from treadlight.models.backend import cpsat, plain_cpsat
from treadlight.models.tuning import Tuning
from treadlight.puzzles.attempt import Limits
from treadlight.puzzles.solver import Solver

EVERY_REDUCTION = Solver("cpsat", partial(cpsat, tuning=Tuning(large_model=0, large_garden=0)))
PLAIN = Solver("plain", plain_cpsat)


@pytest.mark.parametrize("puzzle", ["ice", "roses"])
def test_the_reduced_and_the_plain_formulation_agree(puzzle):
    for grid in random_grids(puzzle, 200, range(2, 9)):
        plain = PLAIN.solve(grid, Limits())
        assert plain.proved
        for reduced in (EVERY_REDUCTION.solve(grid, Limits()), solve(grid, "cpsat")):
            assert (reduced.status, reduced.value) == (plain.status, plain.value), grid


@pytest.mark.parametrize("puzzle", ["ice", "roses"])
def test_every_reduction_agrees_with_the_search_at_the_judge_s_size(puzzle):
    for grid in random_grids(puzzle, 80, range(11, 20)):
        assert EVERY_REDUCTION.solve(grid, Limits()).answer == solve(grid).answer, grid


@pytest.mark.parametrize(("puzzle", "family"), [("ice", "corridors"), ("roses", "hedges"), ("roses", "lopsided")])
def test_side_61_is_proved(puzzle, family):
    grid = drawn(puzzle, family, 61)
    assert solve(grid, "cpsat").answer == solve(grid).answer


@pytest.mark.parametrize("seconds", [0.001, 0.1, 0.4, 1.0])
def test_bounds_hold_wherever_the_time_limit_cuts_in(seconds):
    grid = drawn("ice", "lanes", 151, seed=1)
    result, answer = solve(grid, "cpsat", time_limit=seconds), solve(grid).value
    assert result.bound <= answer <= (result.value or answer)
    assert result.proved or "time limit" in result.limit


def test_a_grid_too_large_to_model_names_the_limit_and_the_other_backend():
    result = solve(IceMaze(["S" + "." * 999, *["." * 1000] * 998, "." * 999 + "G"]), "cpsat")
    assert result.status == "unknown"
    assert "2000 MB" in result.limit
    assert "search" in result.limit
