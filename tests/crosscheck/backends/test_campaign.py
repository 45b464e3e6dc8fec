"""`crosscheck` without `--against`."""

import json
import shlex

import pytest

from support import call, own_module, run
from treadlight import parse, read, solve
from treadlight.backends import BACKENDS, solver_named
from treadlight.commands import check_backends
from treadlight.crosscheck.backends import disagreement, examination, sources
from treadlight.crosscheck.backends.properties import PROPERTIES
from treadlight.puzzles.judge import LARGEST_SIDE
from treadlight.search import plain

MINE = """
import os, random, time
from treadlight import solve

random.seed(1)
TUNED = {"ice": {}}  # for a test that puts this module in the place of the search

def right(grid):
    return solve(grid).moves

def shuns_ice(grid):
    return solve(grid.with_rows([row.replace("X", "#") for row in grid.rows])).moves

def goes_straight(grid):
    return "N" * (grid.height // 2 + 1)

def crashes(grid):
    return right(grid) if grid.width < 4 else grid.rows[99]

def aborts(grid):
    return right(grid) if grid.width < 4 else os.abort()

def gives_up_now_and_then(grid):
    return None if random.random() < 0.2 else right(grid)

def counts_its_calls(grid):
    with open("calls.txt", "a") as calls:
        print(*grid.rows, file=calls)
    return right(grid)

def pauses(grid):
    time.sleep(0.5)
    return right(grid)

def is_wrong_and_slow_once_bare(grid):
    if "." in "".join(grid.rows):
        time.sleep(60)
    return None if grid.width > 5 else right(grid)

def hoards(grid):
    return right(grid) if grid.width < 4 else [b"x" * 10**7 for _ in range(100)]

def stalls(grid):
    while grid.width > 3:
        pass
    return right(grid)

def crashes_as_a_backend(grid, attempt):
    raise IndexError("planted")

def finds_no_route_of_3(grid, attempt):
    result = solve(grid)
    if result.value not in (None, 3):
        attempt.offer(result.moves, result.value)
    attempt.prove(attempt.value)
"""


@pytest.fixture
def crosscheck(tmp_path):
    with own_module(tmp_path, MINE):
        yield lambda *options: call("crosscheck", *options, cwd=tmp_path)


def report_of(done, status=0):
    assert done.stderr == "", done.stdout
    assert done.returncode == status, done.stdout
    return json.loads(done.stdout)


def test_a_clean_run_says_what_was_proved_and_leaves_nothing(tmp_path):
    done = run("crosscheck", "--examples", 12, "--seed", 5, "--max-size", 9, cwd=tmp_path)
    assert done.stderr == ""
    assert list(tmp_path.iterdir()) == []
    assert done.returncode == 0
    assert done.stdout.startswith("No disagreement on 12 grids that both backends proved (--seed 5).\n")
    assert len(done.stdout.splitlines()) <= 10


def test_a_seed_gives_the_same_grids_with_any_jobs_and_however_the_module_is_edited(tmp_path):
    def grids(jobs, more_source):
        (tmp_path / "mine.py").write_text(MINE + more_source)
        options = "--backend=mine:counts_its_calls", "--examples=300", "--seed=5", "--max-size=9", "--json"
        report = report_of(run("crosscheck", *options, "--jobs", jobs, cwd=tmp_path))
        assert [tally["longest_side"] for tally in report["puzzles"].values()] == [9, 9]
        assert list(report["puzzles"]["ice"]["properties"]) == list(PROPERTIES)
        calls = sorted((tmp_path / "calls.txt").read_text().splitlines())
        (tmp_path / "calls.txt").unlink()
        return calls

    assert grids(1, "") == grids(2, "CONSTANTS = 7, 12345, b'bytes'")


def test_grids_are_counted_once_and_a_campaign_ends_when_they_run_out(crosscheck):
    report = report_of(crosscheck("--puzzle", "roses", "--max-size", 1, "--examples", 1000, "--json"))
    assert report["proved_by_both"] == report["screened"] == 1


def test_mazes_of_side_two_run_out_too(crosscheck):
    report = report_of(
        crosscheck("--puzzle=ice", "--max-size=2", "--examples=1000", "--backend=search-plain", "--json")
    )
    assert 20 < report["proved_by_both"] == report["screened"] <= 4 * 3 * 3**2


def test_each_puzzle_is_checked_however_few_grids_are_asked_for(crosscheck):
    report = report_of(crosscheck("--examples", 1, "--seed", 1, "--json"))
    assert [sum(tally["proved_by_both"].values()) for tally in report["puzzles"].values()] == [1, 1]


def test_a_puzzle_that_was_not_checked_is_a_doubt(crosscheck):
    done = crosscheck("--time", 1e-6)
    assert done.stdout.startswith("In doubt")
    assert "No disagreement" not in done.stdout
    assert done.returncode == 3
    assert all(f"--puzzle {puzzle}" in done.stdout for puzzle in ("ice", "roses"))


def test_no_property_turns_the_longest_legal_maze_into_an_error(crosscheck, tmp_path):
    (tmp_path / "long.in").write_text(f"4001 2\nS{'.' * 3999}G\n{'#' * 4001}\n")
    assert crosscheck("long.in", "--time-limit", 100).returncode == 0


def test_a_right_function_passes_within_the_judges_sizes(crosscheck):
    report = report_of(crosscheck("--backend=mine:right", "--examples", 100, "--seed", 1, "--json"))
    assert report["proved_by_both"] == report["screened"] == 100
    mazes, gardens = (tally["longest_side"] for tally in report["puzzles"].values())
    assert mazes == 12
    assert gardens == 21


@pytest.mark.parametrize(
    ("puzzle", "function", "most_cells", "says"),
    [
        ("ice", "shuns_ice", 12, ""),
        ("roses", "goes_straight", 25, "route NN"),
        ("ice", "crashes", 8, "rows[99]"),
        ("ice", "aborts", 8, "signal 6"),
    ],
)
def test_a_wrong_function_is_blamed_on_a_small_grid_that_shows_it_again(puzzle, function, most_cells, says, crosscheck):
    options = f"--puzzle={puzzle}", f"--backend=mine:{function}", "--examples=500", "--seed=1"
    found = report_of(crosscheck(*options, "--json"), status=1)["disagreement"]
    [grid] = parse(found["input"])
    assert found["at_fault"] == f"mine:{function}"
    assert found["fully_shrunk"]
    assert grid.width * grid.height <= most_cells
    again = crosscheck(*shlex.split(found["saved"]["repeat"])[1:])
    assert says in again.stdout
    assert again.returncode == 1
    assert again.stdout.startswith(f"Wrong: mine:{function}")


def test_a_function_that_is_slow_on_barer_grids_gets_its_size_shrunk_and_no_more(crosscheck, monkeypatch):
    monkeypatch.setattr(disagreement, "_LEAST_SECONDS_FOR_A_TRY", 0.3)
    monkeypatch.setattr(disagreement, "_MOST_SECONDS_IN_VAIN", 0)
    done = crosscheck("--backend=mine:is_wrong_and_slow_once_bare", "--puzzle=roses", "--max-size=11", "--seed=1")
    assert "\n    7\n    RRRRRRR\n" in done.stdout
    assert "It keeps spare obstacles, since mine:is_wrong_and_slow_once_bare is much slower" in done.stdout
    assert "only sometimes" not in done.stdout
    assert done.returncode == 1


def test_a_function_that_is_wrong_only_sometimes_is_called_so(crosscheck):
    done = crosscheck("--backend=mine:gives_up_now_and_then", "--puzzle=ice", "--seed=1")
    assert done.stdout.startswith("Wrong: mine:gives_up_now_and_then")
    assert "fails only sometimes" in done.stdout


@pytest.mark.parametrize(("examples", "jobs"), [(7, 1), (200, 2)])
def test_a_function_is_asked_once_about_each_of_the_examples_and_no_others(examples, jobs, tmp_path, crosscheck):
    assert crosscheck("--backend=mine:counts_its_calls", "--examples", examples, "--jobs", jobs).returncode == 0
    calls = (tmp_path / "calls.txt").read_text().splitlines()
    assert len(calls) == len(set(calls)) == examples


def test_a_campaign_that_time_ends_among_the_telling_grids_is_in_doubt(crosscheck):
    done = crosscheck("--backend=mine:pauses", "--puzzle=ice", "--time", 1.5)
    assert done.stdout.startswith("In doubt")
    assert done.returncode == 3


def test_the_telling_grids_outlast_the_usual_seconds(crosscheck, monkeypatch):
    monkeypatch.setattr(check_backends, "BACKEND_SECONDS", 0)
    report = report_of(crosscheck("--backend=mine:right", "--json"))
    assert report["proved_by_both"] == report["telling_grids"] > 100


def test_both_plain_twins_see_both_puzzles_at_the_judges_largest_sides(monkeypatch):
    asked = set()

    def ask(checker, question, *rest, ask=examination._ask):
        asked.add((checker.solver.name, question.grid.puzzle, question.grid.side))
        return ask(checker, question, *rest)

    monkeypatch.setattr(examination, "_ask", ask)
    done = call("crosscheck", "--examples", 2, "--jobs", 1)
    assert "by search-plain   by cpsat-plain" in done.stdout
    assert asked >= {(twin, *shape) for twin in ("search-plain", "cpsat-plain") for shape in LARGEST_SIDE.items()}


def test_the_memory_limit_holds_for_a_function(crosscheck):
    done = crosscheck("--backend=mine:hoards", "--memory-limit", 50)
    assert "mine:hoards reached the memory limit of 50 MB" in done.stdout
    assert done.returncode == 3


def test_a_doubt_whose_grid_cannot_be_saved_says_so(crosscheck):
    done = crosscheck("--backend=mine:stalls", "--time-limit", 0.1, "--out", "mine.py/failures")
    assert "Its input was not saved" in done.stdout
    assert "None" not in done.stdout


def test_a_function_that_stalls_is_a_doubt_and_its_grid_is_saved(crosscheck, tmp_path):
    done = crosscheck("--backend=mine:stalls", "--time-limit", 0.3, "--examples", 500, "--seed", 1)
    assert "mine:stalls reached the time limit" in done.stdout
    assert done.returncode == 3
    [saved] = tmp_path.glob("failures/*")
    assert saved.name in done.stdout
    assert crosscheck(saved, "--backend=mine:right").returncode == 0


def test_a_saved_case_holds_the_true_answer_when_the_plain_search_is_at_fault(crosscheck, monkeypatch, tmp_path):
    monkeypatch.setattr(plain.MazeRules, "capacity", lambda self, cells: 0)
    (tmp_path / "thin.in").write_text("3 2\nSXG\n#X#\n")
    assert crosscheck("thin.in", "--jobs=1").returncode == 1
    [saved] = tmp_path.glob("failures/*.out")
    assert saved.read_text() == solve(next(read(saved.with_suffix(".in")))).answer + "\n" != "-1\n"


def test_a_search_that_crashes_while_the_grids_are_made_is_a_finding(crosscheck, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(BACKENDS, "search", "mine:crashes_as_a_backend")
    solver_named.cache_clear()
    done = crosscheck("--puzzle=ice", "--max-size=3", "--jobs=1", "--seed=1")
    assert "search: IndexError: planted" in done.stdout
    assert done.returncode == 1


def test_a_new_backend_takes_one_line(crosscheck, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(BACKENDS, "new", "mine:finds_no_route_of_3")
    (tmp_path / "three.in").write_text("4 2\nS..G\n....\n")
    found = report_of(crosscheck("three.in", "--json"), status=1)["disagreement"]
    assert [claim["backend"] for claim in found["claims"]] == ["search", "new"]


def test_a_search_that_crashes_only_once_is_no_clean_run(crosscheck, monkeypatch):
    monkeypatch.setattr(sources, "work_limit", lambda work: 1 / 0)
    done = crosscheck("--puzzle=ice", "--max-size=3", "--backend=search")
    assert "the search failed on IceMaze" in done.stderr
    assert done.returncode == 3


@pytest.mark.slow
def test_a_backend_that_time_finds_stuck_is_a_doubt_and_its_grid_is_saved(crosscheck, tmp_path):
    done = crosscheck("--backend=mine:stalls", "--puzzle=ice", "--time", 1, "--time-limit", 1.5)
    assert "had been at one grid for" in done.stdout
    assert len(list(tmp_path.glob("failures/*.in"))) == 1
    assert done.returncode == 3


@pytest.mark.slow
def test_time_that_ends_before_the_first_telling_grid_promises_no_estimate(crosscheck):
    done = crosscheck("--backend=mine:stalls", "--puzzle=ice", "--time", 0.5, "--time-limit", 100)
    assert "ran out after 0 of the" in done.stdout
    assert "would take" not in done.stdout
