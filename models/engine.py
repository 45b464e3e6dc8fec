"""Runs CP-SAT on a model, within an attempt's limits, so that Ctrl-C still works."""

import math
from collections.abc import Callable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import NamedTuple

import psutil
from ortools.sat.python import cp_model

from treadlight.models.formulation import PathFlow
from treadlight.puzzles.attempt import NO_ROUTE, Attempt
from treadlight.puzzles.errors import BackendError, LimitReached
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.replay import replay

# Measured peaks, rounded up: networkx's graph with its distance tables, and CP-SAT with its LP.
BYTES_PER_CELL = 3000
_BYTES_PER_ARC = 8000
_SECONDS_BETWEEN_POLLS = 0.05
_CONFLICTS_FOR_ONE_WORKER = 500


class Outcome(NamedTuple):
    route: list[int] | None
    value: int  # the route's objective
    bound: int  # on this model's objective alone; `NO_ROUTE` if it is infeasible
    stopped_by: LimitReached | None

    def record(self, bound: int, spell: Callable[[list[int]], str], grid: Grid, attempt: Attempt) -> None:
        """Hand over the bound that holds for the whole puzzle, and the route; only then obey a limit."""
        attempt.prove(bound)
        if self.route is not None:
            moves = spell(self.route)
            attempt.offer(moves, replay(grid, moves))
        if self.stopped_by is not None:
            raise self.stopped_by


class QuickModel(cp_model.CpModel):
    """Skips the CamelCase aliases, which take a tenth of the time on a small maze."""

    def _add_pre_pep8_methods(self) -> None:
        pass


def claim(size: int, attempt: Attempt) -> None:
    try:
        attempt.claim(size)
    except LimitReached:
        limit = f"the memory limit of {attempt.limits.megabytes:g} MB"
        raise LimitReached(f"too large to model within {limit} (the search backend needs far less)") from None


@contextmanager
def room_for(arcs: Sized, attempt: Attempt) -> Iterator[None]:
    claim(_BYTES_PER_ARC * len(arcs), attempt)
    yield
    attempt.claim(-_BYTES_PER_ARC * len(arcs))


def minimise(flow: PathFlow, attempt: Attempt, use_lp: bool = True) -> Outcome:
    """One worker settles nearly every model. One that resists it goes to two of opposite tempers."""
    solver = _tuned_solver(use_lp)
    solver.parameters.max_number_of_conflicts = _CONFLICTS_FOR_ONE_WORKER
    first = _run(solver, flow, attempt)
    if first.bound == first.value or first.stopped_by is not None:
        return first
    solver = _tuned_solver(use_lp=True)
    solver.parameters.num_workers = solver.parameters.num_full_subsolvers = 2
    solver.parameters.subsolvers.extend(["max_lp", "no_lp"])
    solver.parameters.use_lns = solver.parameters.use_feasibility_pump = solver.parameters.use_rins_lns = False
    second = _run(solver, flow, attempt)
    if second.bound != second.value and second.stopped_by is None:
        second = second._replace(stopped_by=attempt.out_of_memory())  # CP-SAT's own is its only other limit
    better = first if first.value < second.value else second
    return Outcome(better.route, better.value, max(first.bound, second.bound), second.stopped_by)


def _run(solver: cp_model.CpSolver, flow: PathFlow, attempt: Attempt) -> Outcome:
    stopped_by = None
    with ThreadPoolExecutor(1) as thread:  # the main thread stays free to notice Ctrl-C and the limits
        solving = thread.submit(solver.solve, flow.model)
        try:
            _watch(solving, attempt)
        except LimitReached as limit:
            stopped_by = limit
        finally:
            while not solving.done():  # a stop is lost if the solve has not quite begun
                solver.stop_search()
                wait([solving], 0.005)
    status = solving.result()
    if status == cp_model.MODEL_INVALID:
        raise BackendError(f"CP-SAT refused the model: {flow.model.validate()}")
    if status == cp_model.INFEASIBLE:
        return Outcome(None, NO_ROUTE, NO_ROUTE, stopped_by)
    bound = math.ceil(solver.best_objective_bound - 1e-6)
    if status == cp_model.UNKNOWN:
        return Outcome(None, NO_ROUTE, bound, stopped_by)
    return Outcome(flow.route(solver), round(solver.objective_value), bound, stopped_by)


def _watch(solving: Future[cp_model.CpSolverStatus], attempt: Attempt) -> None:
    memory_at_first = None
    while not wait([solving], _SECONDS_BETWEEN_POLLS).done:
        attempt.poll()
        memory = psutil.Process().memory_info().rss
        memory_at_first = memory_at_first or memory
        growth = memory - memory_at_first
        attempt.claim(growth)
        attempt.claim(-growth)


def _tuned_solver(use_lp: bool) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.catch_sigint_signal = False  # its handler outlives the solve, and then kills Python
    parameters.num_workers = 1  # the default portfolio for two cores has no worker with the full LP
    parameters.linearization_level = 2 if use_lp else 0
    parameters.add_lp_constraints_lazily = False
    # The models arrive reduced, so these cost more than they find. Presolve has also given false proofs.
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.use_sat_inprocessing = False
    return solver
