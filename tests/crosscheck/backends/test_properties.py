"""The properties that `crosscheck` runs, on the strategy that it runs them on."""

import pytest
from hypothesis import given, settings

from treadlight.commands.harness import backends
from treadlight.crosscheck.backends.batches import campaign_grids
from treadlight.crosscheck.backends.checkers import checkers_for
from treadlight.crosscheck.backends.examination import examine
from treadlight.crosscheck.clock import Deadline
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.puzzle import PUZZLES

PLAN = Plan(backends(), seed=0, examples=None, max_size=None, deadline=Deadline(), time_limit=100, jobs=1)


@pytest.mark.parametrize("examples", [100, pytest.param(10_000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("puzzle", PUZZLES.values(), ids=PUZZLES)
def test_the_properties_hold(puzzle, examples):
    checkers = checkers_for(puzzle.name, PLAN)

    @settings(max_examples=examples)
    @given(campaign_grids([puzzle], PLAN))
    def they_hold(grid):
        assert examine(grid, checkers, PLAN).unproved is None

    they_hold()
