"""The telling grids defeat each kind of mistake, whatever the seed."""

from functools import cache
from random import Random

import pytest

from careless import is_misled, needs_every_direction
from measures import measures
from treadlight import solve
from treadlight.crosscheck.grids.drawing import Drawer
from treadlight.crosscheck.grids.telling import telling_grids
from treadlight.crosscheck.programs.misreadings import MISREADINGS
from treadlight.pictures.facts import CrossedIce
from treadlight.puzzles.judge import LARGEST_SIDE, PUZZLES

pytestmark = pytest.mark.parametrize("seed", range(3))


@cache
def telling(puzzle, seed):
    return list(map(solve, telling_grids(Drawer(puzzle, Random(seed), solve), LARGEST_SIDE[puzzle])))


def first(puzzle, seed):
    """Those that a slow solver gets to, if they have a route."""
    return [result for result in telling(puzzle, seed)[:25] if result.moves]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_they_are_about_seventy_and_differ_by_seed(puzzle, seed):
    ours, others = ({result.grid for result in telling(puzzle, number)} for number in (seed, seed + 1))
    assert 60 <= len(ours) <= 80
    assert len(ours & others) < len(ours) / 2


@pytest.mark.parametrize(
    ("puzzle", "quantity", "least"),
    [("ice", "steps", 86), ("ice", "steps-on-a-block", 33), ("roses", "answer", 10), ("roses", "moves", 65)],
)
def test_the_first_reach_the_extremes(puzzle, quantity, least, seed):
    assert max(measures(result)[quantity] for result in first(puzzle, seed)) >= least


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_one_of_the_first_needs_every_direction(puzzle, seed):
    assert any(needs_every_direction(result) for result in first(puzzle, seed) if result.grid.side <= 11)


@pytest.mark.parametrize(("puzzle", "weight"), [("ice", 1.07), ("roses", 1.2)])
def test_one_of_the_first_misleads_an_estimate_that_is_a_little_too_high(puzzle, weight, seed):
    assert any(is_misled(result, weight) for result in first(puzzle, seed))
    assert not any(is_misled(result, 1) for result in first(puzzle, seed)[:8])


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_each_misread_rule_is_told(puzzle, seed):
    small = [result for result in telling(puzzle, seed) if result.grid.side <= 9]
    for misreading in MISREADINGS[puzzle]:
        routes = ((misreading.route(result.grid, 20_000), result) for result in small)
        assert any(route and route.value != result.value for route, result in routes), misreading.name


def test_a_maze_has_no_route_and_another_spends_a_large_block_exactly(seed):
    assert "infeasible" in {result.status for result in telling("ice", seed)[:25]}
    blocks = (CrossedIce(result.grid, result.moves, None).crossings() for result in first("ice", seed))
    assert any(16 < one.used == one.capacity for crossings in blocks for one in crossings)
