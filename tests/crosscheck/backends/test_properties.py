"""The properties that `crosscheck` runs, on the strategy that it runs them on."""

import pytest
from hypothesis import given, settings

from treadlight import BackendError, IceMaze
from treadlight.backends import solver_named, tunings_for
from treadlight.crosscheck.backends.checkers import Attention, checkers_for
from treadlight.crosscheck.backends.examination import examine
from treadlight.crosscheck.backends.second_replay import replay_plainly
from treadlight.crosscheck.backends.sources import campaign_strategy
from treadlight.crosscheck.clock import Clock
from treadlight.crosscheck.plan import Plan
from treadlight.puzzles.judge import PUZZLES

PLAN = Plan(solver_named, tunings_for, seed=0, deadline=Clock().end(), time_limit=100)


@pytest.mark.parametrize("examples", [100, pytest.param(10_000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_properties_hold(puzzle, examples):
    checkers = checkers_for(puzzle, PLAN, Attention.USUAL)

    @settings(max_examples=examples)
    @given(campaign_strategy([puzzle], PLAN))
    def they_hold(grid):
        found = examine(grid, checkers, PLAN)
        assert found.at_odds == []
        assert found.unproved is None
        assert not found.is_cut_off

    they_hold()


def test_the_second_replay_has_blocks_of_its_own():
    replay_plainly(IceMaze(["SXXG", ".XX."]), "EEE")
    with pytest.raises(BackendError, match="move 2 of its route EEE is illegal"):
        replay_plainly(IceMaze(["SXXG", ".X.."]), "EEE")
