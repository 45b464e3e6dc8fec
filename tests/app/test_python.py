import json
import pickle
import sys

import pytest

import treadlight
from support import TRAPS, call, run
from treadlight import IceMaze, InputError, RoseGarden, read, solve

MAZE = IceMaze(["SXXG", ".XX."])


@pytest.mark.parametrize("trap", sorted(TRAPS.glob("*.in")), ids=lambda path: path.stem)
def test_no_trap_catches_a_backend(trap, backend):
    assert [solve(grid, backend).answer for grid in read(trap)] == trap.with_suffix(".out").read_text().splitlines()


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        (MAZE, ("optimal", 3, 3, "EEE")),
        (IceMaze(["S", "G"]), ("optimal", 1, 1, "S")),
        (IceMaze(["SXG"]), ("infeasible", None, None, None)),
        (IceMaze(["S#G"]), ("infeasible", None, None, None)),
        (IceMaze(["SX.XG", "#XXX#"]), ("optimal", 4, 4, "EEEE")),
        (IceMaze(["SX.X.XG", "#XXXXX#"]), ("optimal", 6, 6, "EEEEEE")),
    ],
)
def test_a_result_s_fields(grid, expected, backend):
    result = solve(grid, backend=backend, time_limit=60)
    assert (result.status, result.value, result.bound, result.moves) == expected
    assert (result.grid, result.backend, result.limit) == (grid, backend, None)
    assert result.seconds > 0


def test_the_smallest_garden_is_left_in_one_move(backend):
    result = solve(RoseGarden(["P"]), backend)
    assert (result.status, result.value, len(result.moves)) == ("optimal", 0, 1)


def test_grids_are_immutable_values():
    assert {MAZE, IceMaze(" s x x g\n\n.xx.".splitlines())} == {MAZE}
    assert MAZE != IceMaze(["SXXG", "...."]) != "SXXG"
    assert (MAZE.rows, MAZE.width, MAZE.height) == (("SXXG", ".XX."), 4, 2)
    for name in ("puzzle", "rows", "width", "height"):
        with pytest.raises(AttributeError):
            setattr(MAZE, name, None)


def test_grids_and_results_can_be_pickled():
    for value in (MAZE, RoseGarden(["P"]), solve(MAZE), solve(IceMaze(["SXG"]))):
        assert pickle.loads(pickle.dumps(value)) == value


def test_a_result_as_a_dictionary_is_what_the_command_prints(backend):
    printed = json.loads(call("treadlight", "solve", "--backend", backend, "--json", stdin="4 2\nSXXG\n.XX.\n").stdout)
    ours = pickle.loads(pickle.dumps(solve(MAZE, backend))).as_dict()
    for result in (printed, ours):
        result["seconds"] = result["stats"]["solver_seconds"] = 0
    assert json.dumps(ours) == json.dumps(printed)


def test_reprs_and_docstrings_are_useful():
    assert repr(MAZE) == "IceMaze(['SXXG', '.XX.'])"
    assert "status='optimal', value=3, bound=3, moves='EEE'" in repr(solve(MAZE))
    assert all(getattr(treadlight, name).__doc__ for name in treadlight.__all__)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: IceMaze("SG"), TypeError, "not one string"),
        (lambda: IceMaze(None), TypeError, "list of strings"),
        (lambda: IceMaze([["S", "G"]]), TypeError, "each row must be a string"),
        (lambda: IceMaze([]), InputError, "at least one row"),
        (lambda: IceMaze(["SG", "."]), InputError, "row 2: the row is too short"),
        (lambda: IceMaze(["S.\n.G"]), InputError, "line break"),
        (lambda: RoseGarden([".P."]), InputError, "square"),
        (lambda: solve(["SG"]), TypeError, "IceMaze or a RoseGarden"),
        (lambda: solve(MAZE, "sat"), ValueError, "choose from search, cpsat"),
        (lambda: solve(MAZE, time_limit=-1), ValueError, "time_limit must be above zero"),
        (lambda: solve(MAZE, time_limit=float("nan")), ValueError, "time_limit must be above zero"),
        (lambda: solve(MAZE, memory_limit="1"), TypeError, "memory_limit must be a number"),
        (lambda: solve(MAZE, workers=0), ValueError, "workers must be above zero"),
        (lambda: solve(MAZE, workers=1.5), TypeError, "workers must be a whole number"),
        (lambda: treadlight.parse(TRAPS), TypeError, "use read"),
    ],
)
def test_wrong_arguments_get_clear_errors(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_the_search_loads_no_heavy_library():
    heavy = "{'ortools', 'hypothesis', 'networkx', 'numpy', 'scipy', 'PIL'}"
    script = "import sys; from treadlight.commands.treadlight import main; main(['solve']); "
    script += f"print({heavy} & set(sys.modules))"
    assert run(sys.executable, "-c", script, stdin="2 1\nSG\n").stdout == "1\nset()\n"


def test_a_result_s_repr_cuts_a_long_route_short():
    assert len(repr(result := solve(IceMaze(["S" + "." * 999 + "G"])))) < 300
    assert "EEE…" in repr(result)
