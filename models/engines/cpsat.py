"""Runs CP-SAT, through its helper module: `cp_model` loads pandas, and makes an object of every variable."""

import math
import os
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from time import perf_counter

import numpy as np
from ortools.sat.python import cp_model_helper as sat

from treadlight.models.engines.calls import Outcome, count_call, unexplained_stop, watch
from treadlight.models.network import Ints
from treadlight.models.tuning import Tuning
from treadlight.puzzles.attempt import NO_ROUTE, Attempt
from treadlight.puzzles.errors import BackendError, LimitReached

Proto = sat.CpModelProto
Variable = sat.IntegerVariableProto
OPEN_BELOW = -(2**63)  # the lower side of a row that has none

_MOST_WORKERS = 8  # without presolve, false proofs have been reported on ten or more
_BRIEF_WORK = 0.3  # in CP-SAT's deterministic seconds; with a large LP, a conflict can take a long time

# Its SIGINT handler outlives the solve, and then kills Python. False proofs have been reported with presolve.
_ALWAYS = "catch_sigint_signal: false  log_to_stdout: false  cp_model_presolve: false"
# A reduced model is solved in less time than it takes to add rows lazily, to probe, or to look for symmetry.
_LEAN = "add_lp_constraints_lazily: false  cp_model_probing_level: 0  symmetry_level: 0  use_sat_inprocessing: false"
_ONLY_PROPAGATE = """stop_after_root_propagation: true  fill_tightened_domains_in_response: true
    keep_all_feasible_solutions_in_presolve: true"""


def minimise(proto: Proto, attempt: Attempt, tuning: Tuning, may_give_up: bool = False) -> Outcome:
    """A brief try on one worker settles nearly every reduced model. One that resists gets the whole portfolio."""
    first = Outcome()
    if attempt.limits.workers in (None, 1) or may_give_up:
        is_small = len(proto.variables) <= tuning.small_model
        lp = 0 if is_small and not proto.has_objective() else 2
        cuts = int(tuning.early_cuts and not is_small and not may_give_up)  # they prove bounds, and delay routes
        brief = f"max_number_of_conflicts: {tuning.conflicts}  max_deterministic_time: {_BRIEF_WORK}"
        settings = f"{_LEAN}  {_workers(attempt, 1)}  linearization_level: {lp}  cut_level: {cuts}  {brief}"
        first = _run(proto, settings, attempt, is_instant=is_small, may_give_up=True)
        if first.bound >= first.value or first.stopped_by is not None or may_give_up:
            return first
    second = minimise_fully(proto, attempt, _LEAN, default_workers=2)
    better = first if first.value < second.value else second
    return Outcome(better.values, better.value, max(first.bound, second.bound), second.stopped_by)


def minimise_fully(proto: Proto, attempt: Attempt, settings: str = "", default_workers: int | None = None) -> Outcome:
    """CP-SAT's own portfolio of searches, run to the end. By default it has a worker for each core."""
    return _run(proto, f"{_workers(attempt, default_workers or os.process_cpu_count() or 1)}  {settings}", attempt)


def satisfy_briefly(proto: Proto, attempt: Attempt) -> Outcome:
    settings = f"{_LEAN}  num_workers: 1  linearization_level: 0  max_deterministic_time: {_BRIEF_WORK}"
    return _run(proto, settings, attempt, may_give_up=True)


def propagated_bounds(proto: Proto, attempt: Attempt) -> Ints:
    """Each variable's lowest and highest value, in two rows, as far as propagation shows without any search."""
    question = Proto()
    question.copy_from(proto)
    question.clear_objective()  # with one, the bounds would hold only for the best solutions
    question.clear_solution_hint()
    solver = _solver(f"{_LEAN}  num_workers: 1  linearization_level: 0  {_ONLY_PROPAGATE}", attempt)
    response, stopped_by = _solve(solver, question, attempt, is_instant=False)
    if stopped_by is not None:
        raise stopped_by
    if response.status.name == "INFEASIBLE":
        return np.zeros((2, len(proto.variables)), np.intp)
    domains = [variable.domain for variable in response.tightened_variables or proto.variables]
    return np.array([(domain[0], domain[len(domain) - 1]) for domain in domains]).T


def enumerate_solutions(proto: Proto, attempt: Attempt, callback: sat.SolutionCallback) -> Outcome:
    settings = f"{_LEAN}  num_workers: 1  linearization_level: 0  enumerate_all_solutions: true"
    return _run(proto, settings, attempt, callback=callback)


def _workers(attempt: Attempt, by_default: int) -> str:
    return f"num_workers: {min(attempt.limits.workers or by_default, _MOST_WORKERS)}"


def _run(
    proto: Proto,
    settings: str,
    attempt: Attempt,
    is_instant: bool = False,
    may_give_up: bool = False,
    callback: sat.SolutionCallback | None = None,
) -> Outcome:
    solver = _solver(settings, attempt)
    if callback is not None:
        solver.add_solution_callback(callback)
    began = perf_counter()
    response, stopped_by = _solve(solver, proto, attempt, is_instant)
    count_call(attempt, len(proto.variables), len(proto.constraints), perf_counter() - began)

    status = response.status.name
    if status == "MODEL_INVALID":
        raise BackendError(f"CP-SAT refused the model: {response.solution_info}")
    if status == "INFEASIBLE":
        return Outcome(bound=NO_ROUTE)
    if status == "OPTIMAL":
        stopped_by = None
    elif stopped_by is None and not may_give_up:
        stopped_by = unexplained_stop("CP-SAT", status)
    bound = math.ceil(response.best_objective_bound - 1e-6) if math.isfinite(response.best_objective_bound) else 0
    if status == "UNKNOWN":
        return Outcome(bound=bound, stopped_by=stopped_by)
    return Outcome(np.array(list(response.solution)), round(response.objective_value), bound, stopped_by)


def _solver(settings: str, attempt: Attempt) -> sat.SolveWrapper:
    solver = sat.SolveWrapper()
    solver.set_parameters(_parameters(f"{_ALWAYS}  {settings}  log_search_progress: {attempt.limits.log}"))
    if attempt.limits.log:
        solver.add_log_callback(lambda line: print(line, file=sys.stderr))
    return solver


@cache
def _parameters(settings: str) -> sat.SatParameters:
    parameters = sat.SatParameters()
    if not parameters.parse_text_format(settings):
        raise BackendError(f"CP-SAT refused the settings {settings}")
    return parameters


def _solve(
    solver: sat.SolveWrapper, proto: Proto, attempt: Attempt, is_instant: bool
) -> tuple[sat.CpSolverResponse, LimitReached | None]:
    if is_instant:  # starting a thread would take as long
        return solver.solve(proto), None  # type: ignore[no-untyped-call]
    with ThreadPoolExecutor(1) as thread:  # the main thread stays free to notice Ctrl-C and the limits
        solving = thread.submit(solver.solve, proto)
        try:
            stopped_by = watch(lambda seconds: bool(wait([solving], seconds).done), attempt)
        finally:
            while not solving.done():  # a stop is lost if the solve has not quite begun
                solver.stop_search()
                wait([solving], 0.005)
    return solving.result(), stopped_by
