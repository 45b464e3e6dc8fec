from itertools import islice

import pytest

from treadlight import solve
from treadlight.commands.harness import backends
from treadlight.crosscheck.clock import Deadline
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.inputs import lengths, random_input
from treadlight.crosscheck.puzzle import PUZZLES

PLAN = Plan(backends(), seed=1, examples=None, max_size=None, deadline=Deadline(), time_limit=60, jobs=1)


@pytest.mark.parametrize(
    ("name", "extremes"),
    [
        ("ice", {"steps": 86, "blocks": 60, "bearing-blocks": 30, "block-size": 142, "steps-on-a-block": 33}),
        ("roses", {"answer": 10, "moves": 65, "trampled": 40, "imbalance": 7}),
    ],
)
def test_the_first_two_hundred_grids_reach_the_extremes(name, extremes):
    puzzle = PUZZLES[name]
    inputs = [random_input(PLAN, puzzle, *shape, puzzle.judge_side) for shape in enumerate(islice(lengths(), 10), 1)]
    measures = [puzzle.measure(result, solve) for case in inputs for result in case]
    reached = dict(zip(puzzle.quantities, map(max, zip(*measures, strict=True)), strict=True))
    assert len(measures) <= 200
    assert {quantity: reached[quantity] for quantity in extremes if reached[quantity] < extremes[quantity]} == {}


def test_every_length_of_input_comes_up():
    assert set(islice(lengths(), 90)) == set(range(1, 41))
