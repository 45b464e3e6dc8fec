from unittest.mock import patch

import pytest

from support import drawn, random_grids
from treadlight import IceMaze, RoseGarden, solve
from treadlight.models.backend import TUNED
from treadlight.models.ice.splitting import split
from treadlight.puzzles.attempt import Limits
from treadlight.puzzles.errors import LimitReached
from treadlight.puzzles.solver import Solver

TUNINGS = [(puzzle, name) for puzzle in TUNED for name in TUNED[puzzle]]


def tuned(puzzle, name):
    return Solver(name, TUNED[puzzle][name])


@pytest.mark.parametrize("puzzle", ["ice", "roses"])
def test_the_reduced_and_the_plain_formulation_agree(puzzle):
    for grid in random_grids(puzzle, 50, range(2, 9)):
        plain = solve(grid, "cpsat-plain", workers=1)
        assert plain.proved
        for reduced in (solve(grid, "cpsat"), *(tuned(puzzle, name).solve(grid, Limits()) for name in TUNED[puzzle])):
            assert (reduced.status, reduced.value) == (plain.status, plain.value), grid


@pytest.mark.parametrize("count", [30, pytest.param(3000, marks=pytest.mark.soak)])
@pytest.mark.parametrize(("puzzle", "name"), TUNINGS)
def test_every_tuning_agrees_with_the_search_at_the_judge_s_size(puzzle, name, count):
    for grid in random_grids(puzzle, count, range(11, 20)):
        assert tuned(puzzle, name).solve(grid, Limits()).answer == solve(grid).answer, grid


@pytest.mark.parametrize("backend", ["cpsat", "highs", "scip"])
@pytest.mark.parametrize(
    ("puzzle", "family"), [("ice", "corridors"), ("ice", "lanes"), ("roses", "hedges"), ("roses", "lopsided")]
)
def test_side_61_is_proved(puzzle, family, backend):
    grid = drawn(puzzle, family, 61)
    assert solve(grid, backend).answer == solve(grid).answer


def test_stripes_are_proved_one_exit_at_a_time_without_the_whole_portfolio(capsys):
    rows = [("R" if row % 7 else ".") * 81 for row in range(81)]
    rows[40] = rows[40][:40] + "P" + rows[40][41:]
    assert solve(RoseGarden(rows), "cpsat", log=True).answer == "At most 37 rose(s) trampled."
    assert "num_workers: 2" not in capsys.readouterr().err


def test_a_tiling_is_split_in_all_its_tiles_at_once():
    rows = [(row * 23)[:69] for row in ["..X", ".XX", "X#.", "X.."] * 18][:69]
    maze = IceMaze(["S" + rows[0][1:], *rows[1:-1], rows[-1][:-1] + "G"])
    with patch("treadlight.models.ice.solve.split", wraps=split) as rounds:
        assert solve(maze, "cpsat").answer == solve(maze).answer
    assert 0 < rounds.call_count < 40  # there are nearly 400 tiles


@pytest.mark.parametrize(("puzzle", "name"), TUNINGS)
def test_bounds_hold_wherever_a_limit_cuts_in(puzzle, name):
    for grid in random_grids(puzzle, 5, range(11, 16)):
        answer = solve(grid).value
        for polls in range(0, 60, 3):
            remaining = iter(range(polls))

            def stop(_, remaining=remaining):
                if next(remaining, None) is None:
                    raise LimitReached("stopped")

            result = tuned(puzzle, name).solve(grid, Limits(watcher=stop))
            if result.proved:
                assert result.value == answer
                break
            assert result.value is None if answer is None else result.bound <= answer <= (result.value or answer)


def test_a_grid_too_large_to_model_names_the_limit_and_the_other_backend():
    result = solve(IceMaze(["S" + "." * 999, *["." * 1000] * 998, "." * 999 + "G"]), "cpsat", memory_limit=200)
    assert result.status == "unknown"
    assert "200 MB" in result.limit
    assert "search" in result.limit
