"""A user's own function as a backend."""

import json

import pytest

from support import call, own_module
from treadlight import IceMaze, RouteError, solve

MAZE = IceMaze(["SXXG", ".XX."])
TEXT = "4 2\nSXXG\n.XX.\n"
MINE = """
import sys
print("loading")
number = 3

def east(grid):
    print("thinking")
    return "E" * (grid.width - 1)

def detour(grid):
    return "SNEEE"

def divides(grid):
    return 1 / 0

def opens(grid):
    return open("absent.txt")

def exits(grid):
    sys.exit(0)

def melts(grid):
    return "ESENE"

def counts(grid):
    return 3

def dawdles(grid):
    while grid.height > 1:
        try:
            sum(range(1000))
        except Exception:
            pass
    return "E"
"""


@pytest.fixture
def treadlight(tmp_path):
    with own_module(tmp_path, MINE):
        yield lambda *words, stdin=TEXT: call("treadlight", *words, stdin=stdin, cwd=tmp_path)


def test_its_route_is_replayed_and_its_claim_reported():
    result = solve(MAZE, backend=lambda grid: "SNEEE")
    assert (result.status, result.value, result.bound, result.moves, result.stats) == ("optimal", 5, 5, "SNEEE", {})
    assert solve(MAZE, backend=lambda grid: None).status == "infeasible"


@pytest.mark.parametrize(
    ("function", "error"),
    [(lambda grid: 1 / 0, ZeroDivisionError), (lambda grid: "ESENE", RouteError), (lambda grid: 3, RouteError)],
)
def test_python_gets_its_own_exception_or_the_broken_rule(function, error):
    with pytest.raises(error):
        solve(MAZE, backend=function)


@pytest.mark.parametrize("name", ["mine:east", "mine.py:east"])
def test_it_is_found_in_the_current_folder_and_what_it_prints_is_kept_apart(name, treadlight):
    done = treadlight("solve", "--backend", name, "--json")
    assert (done.returncode, done.stderr) == (0, "loading\nthinking\n")
    assert json.loads(done.stdout).items() >= {"backend": name, "value": 3}.items()


@pytest.mark.parametrize("command", [["solve"], ["compare", "-"]])
@pytest.mark.parametrize(
    ("function", "cause"),
    [
        ("divides", "return 1 / 0"),
        ("opens", "FileNotFoundError"),
        ("exits", "SystemExit"),
        ("melts", "move 3 breaks a block"),
        ("counts", "it is 3, not a string"),
    ],
)
def test_a_crash_or_an_illegal_route_is_a_finding(command, function, cause, treadlight):
    done = treadlight(*command, f"--backend=mine:{function}")
    assert (done.returncode, f"grid 1: mine:{function}: " in done.stderr, cause in done.stderr) == (1, True, True)
    assert "bug in treadlight" not in done.stderr
    assert "functions.py" not in done.stderr


def test_compare_tests_the_claim_that_its_route_is_optimal(treadlight):
    done = treadlight("compare", "-", "--backend=search", "--backend=mine:detour")
    assert (done.returncode, "search: the answer is 3; mine:detour: the answer is 5" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent:f", "No module named 'absent'"), ("mine:absent", "no attribute"), ("mine:number", "not a function")],
)
def test_a_name_that_cannot_be_loaded_is_refused_with_the_cause(name, cause, treadlight):
    done = treadlight("solve", "--backend", name)
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True)


def test_the_time_limit_stops_it_and_the_next_grid_is_still_solved(treadlight):
    done = treadlight("solve", "--backend=mine:dawdles", "--time-limit", 0.2, stdin=TEXT + "2 1\nSG\n")
    assert (done.returncode, done.stdout) == (3, "unknown\n1\n")
    assert "grid 1: reached the time limit of 0.2 s" in done.stderr
