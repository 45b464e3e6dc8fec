"""Shrinking a disagreement, and what the report says of it."""

import pytest

from support import call
from treadlight import IceMaze, RoseGarden, solve
from treadlight.backends import solver_named
from treadlight.crosscheck.backends import disagreement
from treadlight.crosscheck.backends.checkers import Attention, checkers_for
from treadlight.crosscheck.backends.disagreement import Disagreement
from treadlight.crosscheck.backends.examination import examine
from treadlight.crosscheck.clock import Clock, OutOfTime
from treadlight.crosscheck.plan import Plan
from treadlight.puzzles.attempt import NO_ROUTE
from treadlight.puzzles.solver import Solver
from treadlight.search import plain
from treadlight.search.backend import search


def disagreement_of(backend, grid, property="backends", in_place_of="cpsat"):

    def solver(name):
        return Solver(name, backend) if name == in_place_of else solver_named(name)

    plan = Plan(solver, lambda puzzle: [], seed=0, deadline=Clock().end(), time_limit=100)
    found = examine(grid, checkers_for(grid.puzzle, plan, Attention.FULL), plan, [property])
    assert found.at_odds
    return Disagreement(found, plan)


def test_a_fault_that_shows_on_a_planted_grid_is_shrunk_from_that_grid():
    def fails_on_ice(grid, attempt):
        return attempt.prove(NO_ROUTE) if "X" in str(grid) else search(grid, attempt)

    found = disagreement_of(fails_on_ice, IceMaze(["S.....", "......", ".....G"]), "planted")
    found.shrink()
    assert found.found.properties == ["backends"]
    assert sorted("".join(found.found.grid.rows)) == [".", "G", "S", "X"]


def test_a_slow_backend_is_not_asked_about_a_grid_that_has_only_become_easier(monkeypatch):
    answers = []

    def allows_one_rose(grid, attempt):
        answers.append((grid.side, solve(grid).value))
        return attempt.prove(NO_ROUTE) if solve(grid).value > 1 else search(grid, attempt)

    monkeypatch.setattr(disagreement, "_SLOW_SECONDS", 0)
    monkeypatch.setattr(disagreement, "shrink_size", lambda *_: None)
    found = disagreement_of(allows_one_rose, RoseGarden(["RRRRR", "RRRRR", "RRPRR", "RRRRR", "RRRRR"]))
    found.shrink()
    assert found.is_fully_shrunk
    assert str(found.found.grid).count("R") < 10
    assert {answer for side, answer in answers if side == 5} == {2}


def test_a_slow_backend_s_grid_is_still_tried_if_the_search_crashes_on_it(monkeypatch):
    def crashes_unless_all_roses(grid, attempt):
        return 1 / 0 if "." in str(grid) else attempt.prove(NO_ROUTE)

    monkeypatch.setattr(disagreement, "_SLOW_SECONDS", 0)
    monkeypatch.setattr(disagreement, "shrink_size", lambda *_: None)
    monkeypatch.setattr(disagreement, "shrink", lambda grid, fails, _: fails(RoseGarden(["...", ".P.", "..."])))
    found = disagreement_of(crashes_unless_all_roses, RoseGarden(["RRR", "RPR", "RRR"]), in_place_of="search")
    found.shrink()
    assert found.found.at_odds[0].outcome.startswith("ZeroDivisionError")


def test_a_saved_grid_shows_its_fault_again_though_the_backend_now_takes_longer_than_a_try_may(monkeypatch, tmp_path):
    def is_slow_and_wrong(rules, attempt):
        attempt.began -= 0.2  # twice what the plain search usually gets
        attempt.poll()

    monkeypatch.setattr(plain, "best_route", is_slow_and_wrong)
    (tmp_path / "saved.in").write_text("2 2\nSG\n..\n")
    monkeypatch.setattr(Disagreement, "shrink", lambda self: None)
    assert "search-plain: there is no route" in call("crosscheck", "saved.in", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("stage", "words"),
    [("shrink_size", "Shrinking was cut short"), ("shrink", "The grid's size is shrunk. It may keep spare obstacles")],
)
def test_the_report_says_where_time_ended_the_shrinking(stage, words, monkeypatch, tmp_path):
    def run_out(*_):
        raise OutOfTime

    monkeypatch.setattr(disagreement, stage, run_out)
    monkeypatch.setattr(plain.MazeRules, "capacity", lambda self, cells: 0)
    (tmp_path / "thin.in").write_text("3 2\nSXG\n#X#\n")
    done = call("crosscheck", "thin.in", "--backend=search-plain", cwd=tmp_path)
    assert words in done.stdout
    assert done.returncode == 1
