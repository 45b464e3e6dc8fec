import pytest

from support import drawn, hard_garden
from treadlight import solve
from treadlight.crosscheck.grids.families import FAMILIES


@pytest.mark.parametrize(("puzzle", "family"), [(puzzle, name) for puzzle in FAMILIES for name in FAMILIES[puzzle]])
def test_every_family_is_proved_at_side_101_from_either_end(puzzle, family):
    grid = drawn(puzzle, family, 101)
    first, mirrored = solve(grid), solve(grid.oriented(5))
    assert first.proved
    assert first.value == mirrored.value


def test_a_million_cells_are_solved_within_400_megabytes():
    assert solve(drawn("ice", "moat", 1001), memory_limit=400).status == "infeasible"
    assert solve(drawn("roses", "dense", 1001), memory_limit=400).status == "optimal"


def test_the_memory_limit_leaves_a_bound_and_a_route():
    result = solve(hard_garden(), memory_limit=70)
    assert result.status == "feasible"
    assert 0 < result.bound < result.value
    assert "memory limit of 70 MB" in result.limit


@pytest.mark.parametrize(("puzzle", "family"), [("ice", "lanes"), ("ice", "weave"), ("roses", "slope")])
def test_bounds_hold_wherever_a_limit_cuts_in(puzzle, family):
    grid = drawn(puzzle, family, 301, seed=1)
    answer = solve(grid).value
    results = [solve(grid, memory_limit=1.2**power) for power in range(20)]
    assert {"unknown", "feasible", "optimal"} == {result.status for result in results}
    for result in results:
        assert result.bound <= answer <= (result.value or answer)
