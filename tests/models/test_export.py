import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
import pytest
from ortools.linear_solver.python import model_builder
from ortools.sat.python import cp_model

from support import ROOT, TRAPS, call, drawn, random_grids
from treadlight import IceMaze, RoseGarden, read, solve
from treadlight.models import plain
from treadlight.puzzles.judge import grid_text

GRIDS = [
    *(next(read(TRAPS / f"{name}.in")) for name in ("ice-refreezes", "ice-never-steps-back", "roses-average")),
    *map(IceMaze, [["S#G"], ["SXG"], ["S.G"], ["SG"], ["SG."], ["S#.", "G#."], ["S.#G"]]),
    RoseGarden(["P"]),
    *random_grids("ice", 10, range(2, 9)),
    *random_grids("roses", 3, range(3, 8)),
]


def text_of(grid, suffix):
    with TemporaryDirectory() as folder:
        path = Path(folder, f"model{suffix}")
        assert call("treadlight", "export", "-", "-o", path, stdin=grid_text(grid)).returncode == 0
        return path.read_text()


def from_mps(text):
    model, solver = model_builder.Model(), model_builder.Solver("scip")
    assert model.import_from_mps_string(text)
    status = solver.solve(model)
    assert status in (model_builder.SolveStatus.OPTIMAL, model_builder.SolveStatus.INFEASIBLE)
    return round(solver.objective_value) if status == model_builder.SolveStatus.OPTIMAL else None


def by_glpk(path):
    kind = "--lp" if path.suffix == ".lp" else "--freemps"
    report = path.with_suffix(".txt")
    done = subprocess.run(["glpsol", kind, path, "-o", report], capture_output=True, text=True)
    assert "warning" not in done.stdout, done.stdout
    assert done.returncode == 0, done.stdout
    if re.search("HAS NO (PRIMAL |INTEGER )?FEASIBLE SOLUTION", done.stdout):
        return None
    return int(re.search(r"OPTIMAL\nObjective:.* = (\d+)", report.read_text())[1])


def by_cbc(path):
    report = path.with_suffix(".txt")
    done = subprocess.run(["cbc", path, "solve", "solution", report], capture_output=True, text=True)
    assert not re.search(r"[1-9]\d* errors|###|ERROR", done.stdout), done.stdout
    status, value = re.match(
        r"(Optimal|Infeasible|Integer infeasible) - objective value (\S+)", report.read_text()
    ).groups()
    return round(float(value)) if status == "Optimal" else None


@pytest.mark.parametrize("suffix", [".mps", ".lp"])
@pytest.mark.parametrize(("reader", "optimum"), [("glpsol", by_glpk), ("cbc", by_cbc)])
def test_a_strict_reader_finds_the_puzzle_s_optimum(reader, optimum, suffix, tmp_path):
    if shutil.which(reader) is None:
        pytest.skip(f"{reader} is not installed")
    for number, grid in enumerate(GRIDS):
        path = tmp_path / f"{number}{suffix}"
        path.write_text(text_of(grid, suffix))
        assert optimum(path) == solve(grid).value, grid


def test_or_tools_reads_back_the_puzzle_s_optimum():
    for grid in GRIDS:
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        solver.parameters.num_workers = 1
        assert model.proto.parse_text_format(text_of(grid, ".pb.txt"))
        by_cp_sat = round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else None
        assert by_cp_sat == from_mps(text_of(grid, ".mps")) == solve(grid).value, grid


def written_model(grid):
    model = cp_model.CpModel()
    model.proto.parse_text_format(text_of(grid, ".pb.txt"))
    return model


def rows_of(proto):
    """By name, the terms and the sides of each linear row that holds a step."""
    names = [variable.name for variable in proto.variables]
    rows = {}
    for row in proto.constraints:
        if row.has_linear():
            terms = {names[column]: factor for column, factor in zip(row.linear.vars, row.linear.coeffs, strict=True)}
            if any(name.startswith("step_") for name in terms):
                rows[row.name] = terms, list(row.linear.domain)
    return rows


def test_the_export_has_the_rows_of_the_plain_formulation():
    for grid in GRIDS:
        written = rows_of(written_model(grid).proto)
        stated = rows_of(plain.formulate(cp_model.CpModel(), grid.rows).model.proto)
        assert {name: row for name, row in written.items() if not name.startswith(("rise_", "first_"))} == stated


def test_each_solution_of_an_exported_maze_is_one_simple_path():
    model, solver, solutions = written_model(IceMaze(["S...", "....", "...G"])), cp_model.CpSolver(), []
    model.clear_objective()
    solver.parameters.enumerate_all_solutions = True

    class Counter(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            solutions.append(list(self.response_proto.solution))

    solver.solve(model, Counter())
    assert len(solutions) == len(list(nx.all_simple_paths(nx.grid_2d_graph(3, 4), (0, 0), (2, 3))))


@pytest.mark.parametrize("suffix", [".mps", ".lp"])
def test_no_open_side_of_a_row_is_written_as_a_huge_number(suffix):
    for grid in GRIDS:
        assert not re.search(r"\d{10}|\de\+", text_of(grid, suffix)), grid


def test_lp_lines_are_short_enough_for_cplex():
    assert max(map(len, text_of(drawn("roses", "dense", 21), ".lp").splitlines())) <= 255


def test_the_command_exports_the_chosen_grid_with_readable_names(tmp_path):
    done = call("treadlight", "export", TRAPS / "ice-state-left-over.in", "--grid", 2, "-o", tmp_path / "maze.mps")
    text = (tmp_path / "maze.mps").read_text()
    assert from_mps(text) == 5
    assert done.returncode == 0
    assert "step_r0c0_r0c1" in text
    assert "melt_r0c1" in text


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (["-o", "model.txt"], 2, "must end in"),
        (["-o", "m.lp", "--grid", "2"], 2, "there is no grid 2"),
        (["-o", "m.lp", "--memory-limit", "0.1"], 3, "memory limit"),
    ],
)
def test_the_command_refuses_what_it_cannot_do(tmp_path, options, status, cause):
    done = call("treadlight", "export", ROOT / "examples/ice.in", *options, cwd=tmp_path)
    assert list(tmp_path.iterdir()) == []
    assert done.returncode == status
    assert cause in done.stderr
