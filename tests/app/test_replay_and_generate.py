from functools import partial

import pytest

import treadlight
from support import call, drawn
from treadlight import IceMaze, RoseGarden, RouteError, api
from treadlight.commands import replay
from treadlight.puzzles.errors import BackendError
from treadlight.puzzles.judge import input_text

MAZE = IceMaze(["SXXG", "..#.", "...."])
TEXT = f"4 3\n{MAZE}\n3\n...\n.PR\n...\n"


def test_a_legal_route_is_ranked_and_can_be_drawn():
    best, worse = treadlight.replay(MAZE, "s s e,e,e nn"), treadlight.replay(MAZE, "SNSSEEENN")
    assert (best.status, best.value, best.moves) == ("optimal", 7, "SSEEENN")
    assert (worse.status, worse.value, worse.bound) == ("feasible", 9, 7)
    assert "9 steps (the best is 7)" in worse._repr_svg_()


@pytest.mark.parametrize(
    ("grid", "moves", "message"),
    [
        (MAZE, "EEE", "move 2 breaks a block of ice at row 1, column 3, which bears 1 step"),
        (MAZE, "SEE", "move 3 meets the mountain at row 2, column 3"),
        (MAZE, "SW", "move 2 leaves the maze"),
        (MAZE, "S", "after move 1 it stops at row 2, column 1"),
        (MAZE, "SU", "move 2 is 'U'"),
        (RoseGarden(["P"]), "NN", "move 2 comes after"),
    ],
)
def test_an_illegal_route_gets_its_move_and_rule(grid, moves, message):
    with pytest.raises(ValueError, match=message) as raised:
        treadlight.replay(grid, moves)
    assert raised.type is RouteError


@pytest.mark.parametrize(
    ("arguments", "status", "line"),
    [
        ("SSEEENN --grid 1", 0, "Legal: 7 steps, which is optimal."),
        ("SNSSEEENN --grid 1", 0, "Legal: 9 steps, which is not optimal: the best is 7."),
        ("EE --grid 2 --show", 0, "Legal: at most 1 rose, which is optimal."),
        ("W --grid 1 --svg route.svg", 1, "Illegal: move 1 leaves the maze."),
    ],
)
def test_the_command(arguments, status, line, tmp_path):
    done = call("treadlight", "replay", "-", *arguments.split(), stdin=TEXT, cwd=tmp_path)
    assert done.stdout.splitlines()[0] == line
    assert done.stderr == ""
    assert done.returncode == status
    assert ("trampled rose" in done.stdout, list(tmp_path.iterdir())) == ("--show" in arguments, [])


def test_generate_yields_what_the_command_prints():
    printed = call("treadlight", "generate", "roses", "--family", "beds", "--size", 9, "--count", 3, "--seed", 4).stdout
    assert list(treadlight.generate("roses", "beds", size=9, count=3, seed=4)) == treadlight.parse(printed)


@pytest.mark.parametrize(
    "arguments", [("maze",), ("ice", "hedges"), ("roses", "mixed", 4), ("ice", "mixed", 0), ("ice", "mixed", 5, -1)]
)
def test_generate_refuses_bad_arguments_at_once(arguments):
    with pytest.raises(ValueError, match=r"puzzle|family|size|count"):
        treadlight.generate(*arguments)


def test_a_notebook_shows_a_grid_with_no_route_on_it():
    assert ">Ice Maze 4x3</text>" in MAZE._repr_svg_()
    assert "route" not in MAZE._repr_svg_()


def test_moves_must_be_a_string():
    with pytest.raises(TypeError, match="not list"):
        treadlight.replay(MAZE, ["S", "S"])


def test_a_route_that_beats_the_search_is_a_fault_of_ours(monkeypatch):
    no_route = treadlight.solve(IceMaze(["S#G"]))
    monkeypatch.setattr(api, "solve", lambda *_, **__: no_route)
    with pytest.raises(BackendError, match="yet this route is legal and worth 7"):
        treadlight.replay(MAZE, "SSEEENN")


def test_a_route_is_not_called_optimal_if_the_search_was_stopped(monkeypatch):
    garden = drawn("roses", "forks", 301, seed=1)
    monkeypatch.setattr(replay, "replay", partial(treadlight.replay, time_limit=1e-6))
    done = call("treadlight", "replay", "-", "N" * 151, stdin=input_text([garden]))
    assert "and the best is at least" in done.stdout
    assert "optimal" not in done.stdout


def test_the_first_of_several_grids_is_replayed_with_a_note():
    done = call("treadlight", "replay", "-", "SSEEENN", stdin=TEXT)
    assert "holds several grids, and this is the first" in done.stderr
    assert done.stdout.startswith("Legal: 7 steps")


def test_generate_names_a_seed_that_repeats_its_grids():
    first = call("treadlight", "generate", "ice")
    seed = first.stderr.split("--seed ")[1].split()[0]
    assert call("treadlight", "generate", "ice", "--seed", seed).stdout == first.stdout
