import os
import resource
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from ortools.sat.python.cp_model import CpModel

from support import drawn, have_ended, slow, start, wait_until
from treadlight import IceMaze, solve
from treadlight.backends import solver_named
from treadlight.models import plain
from treadlight.models.engines import calls, cpsat, mip_process
from treadlight.models.tuning import Tuning
from treadlight.processes import child, family
from treadlight.puzzles.attempt import Attempt, Limits
from treadlight.puzzles.errors import BackendError, LimitReached
from treadlight.puzzles.judge import grid_text

SOLVERS = {"cpsat": "CP-SAT", "highs": "HiGHS", "scip": "SCIP"}
MAZE = IceMaze(["SXXG", ".XX."])
HARD = drawn("roses", "dense", 51)  # for the plain formulation


def test_the_log_goes_to_standard_error_and_more_workers_change_no_answer(capfd):
    for solver, name in SOLVERS.items():
        for grid in (drawn("roses", "dense", 7), drawn("ice", "lanes", 9), IceMaze(["SXG"])):
            assert solve(grid, f"{solver}-plain", workers=2, log=True).answer == solve(grid).answer
        printed = capfd.readouterr()
        assert printed.out == ""
        assert name in printed.err


@pytest.mark.parametrize("backend", ["cpsat", "cpsat-plain"])
@pytest.mark.parametrize(("workers", "used"), [(1, 1), (2, 2), (3, 3), (64, 8)])
def test_cp_sat_runs_on_the_workers_asked_for_up_to_eight(backend, workers, used, capsys):
    assert solve(MAZE, backend, workers=workers, log=True).value == 3
    assert f"num_workers: {used}" in capsys.readouterr().err


def test_the_plain_model_gets_cp_sat_s_stock_search_without_presolve(capsys):
    solve(MAZE, "cpsat-plain", log=True)
    (line,) = (line for line in capsys.readouterr().err.splitlines() if line.startswith("Parameters:"))
    plumbing = {"Parameters:", "log_search_progress:", "log_to_stdout:", "catch_sigint_signal:", "num_workers:"}
    assert {word for word in line.split() if word.endswith(":")} - plumbing == {"cp_model_presolve:"}


@pytest.mark.parametrize("solver", SOLVERS)
def test_stats_count_the_model_and_the_calls(solver):
    result = solve(IceMaze(["S.G"]), f"{solver}-plain")
    stats = result.stats
    assert 0 < stats.pop("solver_seconds") < result.seconds
    assert stats == {"variables": 2, "rows": 6, "solver_calls": 1}
    assert solve(IceMaze(["S#G"]), solver).stats == {"variables": 0, "rows": 0, "solver_calls": 0, "solver_seconds": 0}


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_route_found_before_the_time_limit_is_not_taken_for_a_bound(solver):
    garden = drawn("roses", "dense", 21)
    result, answer = solve(garden, f"{solver}-plain", time_limit=0.2), solve(garden).value
    assert result.bound <= answer <= (result.value or answer)
    assert result.proved or "time limit" in result.limit


@pytest.mark.parametrize("solver", ["HiGHS", "SCIP"])
def test_a_mip_solver_that_is_stopped_hands_back_its_best_route_and_bound(solver, monkeypatch):
    """It stops at its first solution, which stands for a time limit and does not depend on the machine's speed."""
    garden, parameters = drawn("roses", "dense", 11), mip_process.mathopt.SolveParameters
    monkeypatch.setattr(mip_process.mathopt, "SolveParameters", lambda **ours: parameters(solution_limit=1, **ours))
    flow = plain.formulate(CpModel(), garden.rows)
    outcome, status, _ = mip_process._solved(solver, str(flow.model.proto), 100, 1, False)
    assert (status, flow.route(outcome.values)[-1]) == ("FEASIBLE", plain.OUTSIDE)
    assert outcome.bound <= solve(garden).value < outcome.value


def test_building_a_plain_model_counts_against_the_time_limit():
    result = solve(drawn("roses", "dense", 41), "cpsat-plain", time_limit=1e-6)
    assert (result.status, result.stats["solver_calls"]) == ("unknown", 0)


def test_cp_sat_s_own_memory_counts_against_the_limit(monkeypatch):
    class Growing:
        rss = 0

        def memory_info(self):
            Growing.rss += 10**9
            return self

    monkeypatch.setattr(psutil, "Process", Growing)
    monkeypatch.setattr(calls, "_SECONDS_BETWEEN_POLLS", 0)
    result = solve(drawn("roses", "dense", 21), "cpsat-plain", memory_limit=100)
    assert result.limit == "reached the memory limit of 100 MB"


@pytest.mark.parametrize("backend", ["highs-plain", "scip-plain"])
def test_a_mip_solver_s_own_memory_counts_against_the_limit(backend, monkeypatch):
    monkeypatch.setattr(family, "resident_bytes", lambda *_: 10**9)
    monkeypatch.setattr(child, "_SECONDS_BETWEEN_LOOKS", 0)
    result = solve(drawn("roses", "dense", 21), backend, memory_limit=100)
    assert result.limit == "reached the memory limit of 100 MB"


def test_an_unexplained_stop_gives_cp_sat_s_status(monkeypatch):
    monkeypatch.setattr(cpsat, "_ALWAYS", f"{cpsat._ALWAYS}  max_number_of_conflicts: 0")
    result = solve(drawn("roses", "dense", 11), "cpsat-plain", workers=1)
    assert result.limit == "CP-SAT stopped without a proof, with the status UNKNOWN"


def test_a_solver_s_process_that_dies_is_reported_and_replaced(monkeypatch):
    child.end_all()
    assert solve(MAZE, "highs").value == 3

    def kill(_):
        for keeper in psutil.Process().children():
            for server in keeper.children():
                server.kill()

    monkeypatch.setattr(child, "_SECONDS_BETWEEN_LOOKS", 0)
    result = solver_named("highs-plain").solve(drawn("roses", "dense", 15), Limits(watcher=kill))
    assert result.limit == "HiGHS's process ended, with the status -9"
    assert solve(MAZE, "highs").value == 3


def test_a_solver_s_process_starts_despite_odd_import_paths_and_many_open_files(monkeypatch):
    child.end_all()
    monkeypatch.setattr(sys, "path", [Path("here"), b"there", *sys.path])
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    files = [os.open(os.devnull, os.O_RDONLY) for _ in range(1100)]
    try:
        assert solve(MAZE, "scip").value == solve(MAZE, "highs").value == 3
    finally:
        for file in files:
            os.close(file)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


@pytest.mark.parametrize("ending", [slow(signal.SIGINT), signal.SIGKILL])
def test_a_solver_s_process_ends_with_the_command(ending):
    with start("treadlight", "solve", "--backend=scip-plain") as command:
        command.stdin.write((grid_text(MAZE) + grid_text(HARD)).encode())
        command.stdin.flush()
        assert command.stdout.readline() == b"3\n"
        keeper, server = psutil.Process(command.pid).children(recursive=True)
        idle_seconds = server.cpu_times().user
        wait_until(lambda: server.cpu_times().user > idle_seconds + 0.05)
        command.send_signal(ending)
        wait_until(lambda: have_ended([keeper, server]))


def test_threads_may_solve_at_once():
    grids = [drawn("roses", "dense", 9, seed) for seed in range(8)]
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(lambda grid: solve(grid, "scip").value, grids)) == [solve(grid).value for grid in grids]


def test_a_model_or_a_setting_that_cp_sat_refuses_is_a_fault_of_ours(monkeypatch):
    proto = cpsat.Proto()
    proto.variables.add()  # with no domain
    calls.start_stats(attempt := Attempt(Limits()))
    with pytest.raises(BackendError, match="refused the model"):
        cpsat.minimise(proto, attempt, Tuning(), may_give_up=False)
    monkeypatch.setattr(cpsat, "_ALWAYS", "no_such_setting: 1")
    with pytest.raises(BackendError, match="refused the settings"):
        solve(MAZE, "cpsat-plain")


def test_a_mip_solver_that_is_stopped_before_any_route_gives_only_a_bound():
    flow = plain.formulate(CpModel(), drawn("roses", "dense", 11).rows)
    outcome, _, _ = mip_process._solved("SCIP", str(flow.model.proto), 1e-6, 1, False)
    assert outcome.values is None
    assert outcome.bound == 0


def test_a_limit_that_stops_the_solver_on_a_reduced_model_is_reported(monkeypatch):
    def stopped(*arguments, minimise=cpsat.minimise):
        return minimise(*arguments)._replace(bound=0, stopped_by=LimitReached("was stopped"))

    monkeypatch.setattr(cpsat, "minimise", stopped)
    result = solve(IceMaze(["SXXXG", ".###.", "....."]), "cpsat")
    assert result.limit == "was stopped"


def test_a_child_that_has_grown_past_the_next_limit_is_replaced():
    service = child.Service("treadlight.processes.function:loaded", ("operator:mul",))
    with child.child_for(service, lambda: None) as first:
        assert len(first.ask(lambda: None, b"x", 20_000_000)) == 20_000_000
    with child.child_for(service, lambda: None, most_growth=10_000_000) as second:
        assert second is not first
        second.end()
    assert family.descendants(first._keeper.pid) == []
