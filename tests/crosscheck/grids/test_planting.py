from random import Random

import pytest

from support import random_grids
from treadlight import RouteError, solve
from treadlight.crosscheck.grids.edits import trodden
from treadlight.crosscheck.grids.planting import planted
from treadlight.pictures.facts import CrossedIce
from treadlight.puzzles.replay import replay, roses_trampled


def plantings(puzzle, count, sizes):
    for result in map(solve, random_grids(puzzle, count, sizes)):
        if result.moves:
            yield result, *planted(result.grid, result.moves, Random(result.moves))[:2]


def test_the_plain_search_finds_the_planted_answer():
    for result, tight, too_tight in [*plantings("ice", 150, range(4, 8)), *plantings("roses", 60, range(5, 10))]:
        assert solve(tight, "search-plain").value == replay(tight, result.moves) == result.value
        if too_tight is not None:
            assert solve(too_tight).status == "infeasible" or solve(too_tight).value >= result.value


def test_the_route_breaks_a_rule_in_a_maze_that_is_too_tight():
    for result, _, too_tight in plantings("ice", 400, range(4, 13)):
        if result.value == 1:
            assert too_tight is None
        else:
            with pytest.raises(RouteError):
                replay(too_tight, result.moves)


def test_the_route_tramples_one_rose_more_in_a_garden_that_is_too_tight():
    for result, tight, too_tight in plantings("roses", 200, range(3, 22)):
        if too_tight is None:
            assert "." not in {chr(tight.cells[cell]) for cell in trodden(tight, result.moves)}
        else:
            assert replay(too_tight, result.moves) == result.value + 1


def test_a_route_often_spends_a_large_block_exactly():
    crossings = [CrossedIce(tight, result.moves, None).crossings() for result, tight, _ in plantings("ice", 100, [30])]
    assert sum(any(10 < one.used == one.capacity for one in blocks) for blocks in crossings) >= 8


def test_all_four_walkers_mostly_stand_at_the_answer():
    loads = [
        {roses_trampled(tight, result.moves, walker) for walker in range(4)}
        for result, tight, _ in plantings("roses", 100, [21])
    ]
    assert sum(len(different) == 1 for different in loads) >= 90
