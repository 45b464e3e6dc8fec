"""What a program is sent."""

from itertools import islice
from random import Random

import pytest

from careless import SEARCHES, answers_without_clearing, missed
from measures import measures
from treadlight.backends import solver_named, tunings_for
from treadlight.crosscheck.clock import Clock
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.inputs import drawn_inputs, random_inputs, suite
from treadlight.crosscheck.programs.misreadings import MISREADINGS
from treadlight.puzzles.judge import PUZZLES

PLAN = Plan(solver_named, tunings_for, seed=1, deadline=Clock().end(), time_limit=60)


def first_grids(puzzle, count):
    return [result for _, input in drawn_inputs(puzzle, PLAN._replace(examples=count)) for result in input]


@pytest.mark.parametrize(
    ("puzzle", "extremes"),
    [
        ("ice", {"steps": 86, "blocks": 60, "bearing-blocks": 30, "block-size": 142, "steps-on-a-block": 33}),
        ("roses", {"answer": 10, "moves": 65, "trampled": 40, "imbalance": 7}),
    ],
)
def test_the_first_three_hundred_grids_reach_the_extremes(puzzle, extremes):
    measured = list(map(measures, first_grids(puzzle, 300)))
    assert [name for name, least in extremes.items() if max(grid[name] for grid in measured) < least] == []


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_first_grids_defeat_every_search_that_keeps_too_little_state(puzzle):
    results, rng = first_grids(puzzle, 170)[30:], Random(1)
    for name, search in SEARCHES[puzzle].items():
        assert any(missed(search, result, rng) == 1 for result in results), name


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_each_misread_rule_has_a_test_that_tells_it(puzzle):
    tests = dict(suite(puzzle, PLAN._replace(max_size=9)))
    for misreading in MISREADINGS[puzzle]:
        routes = ((misreading.route(result.grid, 20_000), result) for result in tests[f"rule-{misreading.name}"])
        assert any(route and route.value != result.value for route, result in routes), misreading.name


def test_an_early_input_gets_a_wrong_answer_from_a_search_that_never_clears_its_visited_set():
    pair = dict(islice(suite("roses", PLAN), 3))["visited-set-left-over"]
    for variant in range(100, 120):
        _, answer = answers_without_clearing([result.grid for result in pair], Random(variant))
        assert answer > pair[1].value


def test_every_length_of_input_comes_up():
    inputs = random_inputs("roses", PLAN._replace(max_size=3))
    assert {len(input) for _, input in islice(inputs, 80)} == set(range(1, 41))
