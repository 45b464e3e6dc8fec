import re

import pytest
from ortools.linear_solver.python import model_builder
from ortools.sat.python import cp_model

from support import ROOT, TRAPS, run
from treadlight import IceMaze, RoseGarden, build_model, read, solve
from treadlight.models.export import WRITERS

GRIDS = [
    *(next(read(TRAPS / f"{name}.in")) for name in ("ice-refreezes", "ice-never-steps-back", "roses-average")),
    IceMaze(["S#G"]),
    IceMaze(["SXG"]),
    RoseGarden(["P"]),
]


def by_scip(program):
    solver = model_builder.Solver("scip")
    status = solver.solve(program)
    assert status in (model_builder.SolveStatus.OPTIMAL, model_builder.SolveStatus.INFEASIBLE)
    return round(solver.objective_value) if status == model_builder.SolveStatus.OPTIMAL else None


def from_mps(text):
    program = model_builder.Model()
    assert program.import_from_mps_string(text)
    return by_scip(program)


def from_lp(text):
    """OR-Tools writes the common LP dialect but reads only one of its own, so translate."""
    objective, rows, bounds, integers = re.fullmatch(
        r".*Minimize\n Obj:(.*)Subject to\n(.*)Bounds\n(.*?)(?:(?:Binaries|Generals)\n(.*))?End\n", text, re.DOTALL
    ).groups("")
    names = [word for word in integers.split() if word != "Generals"]
    statements = [f"min: {objective}", *rows.splitlines(), *bounds.splitlines()]
    program = model_builder.Model()
    assert program.import_from_lp_string(";".join(statements + [f"int: {', '.join(names)}"] * bool(names)) + ";")
    return by_scip(program)


def from_cp_sat_text(text):
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert model.proto.parse_text_format(text)
    return round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else None


@pytest.mark.parametrize("grid", GRIDS, ids=str)
@pytest.mark.parametrize(("suffix", "optimum"), [(".mps", from_mps), (".lp", from_lp), (".pb.txt", from_cp_sat_text)])
def test_an_exported_model_has_the_puzzle_s_optimum(grid, suffix, optimum):
    assert optimum(WRITERS[suffix](build_model(grid).model)) == solve(grid).value


def test_the_command_exports_the_chosen_grid_with_readable_names(tmp_path):
    done = run("treadlight", "export", TRAPS / "ice-state-left-over.in", "--grid", 2, "-o", tmp_path / "maze.mps")
    text = (tmp_path / "maze.mps").read_text()
    assert (done.returncode, from_mps(text)) == (0, 5)
    assert "step_r0c0_r0c1" in text
    assert "melt_r0c1" in text


@pytest.mark.parametrize(
    ("options", "cause"), [(["-o", "model.txt"], "must end in"), (["-o", "m.lp", "--grid", "2"], "there is no grid 2")]
)
def test_the_command_refuses_what_it_cannot_do(tmp_path, options, cause):
    done = run("treadlight", "export", ROOT / "examples/ice.in", *options, cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert cause in done.stderr
