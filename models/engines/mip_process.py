"""What runs in the process of HiGHS and SCIP."""

import math
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from time import perf_counter

import numpy as np
from ortools.math_opt.io.python.mps_converter import mps_to_model_proto  # type: ignore[import-untyped]
from ortools.math_opt.python import mathopt  # type: ignore[import-untyped]

from treadlight.models.engines.calls import Outcome
from treadlight.models.engines.cpsat import Proto
from treadlight.models.engines.linear import linear_model
from treadlight.puzzles.attempt import NO_ROUTE

_TOLERANCE = 1e-4  # by which a bound in floating point may overshoot a whole number


def solver(workers: int, log: bool) -> Callable[[str, str, float], tuple[Outcome, str, float]]:
    return partial(_solved, workers=workers, log=log)


def _solved(solver: str, text: str, seconds: float, workers: int, log: bool) -> tuple[Outcome, str, float]:
    """From a model in CP-SAT's text format: the outcome, the solver's word for why it stopped, and its seconds."""
    deadline, proto = perf_counter() + seconds, Proto()
    proto.parse_text_format(text)
    model = mathopt.Model.from_model_proto(mps_to_model_proto(linear_model(proto).mps_text()))

    began = perf_counter()
    time_limit = timedelta(seconds=max(0, deadline - began)) if seconds < 1e9 else None  # more would overflow
    parameters = mathopt.SolveParameters(time_limit=time_limit, relative_gap_tolerance=0, enable_output=log)
    if solver == "HiGHS":
        parameters.highs.int_options["threads"] = workers
        result = mathopt.solve(model, mathopt.SolverType.HIGHS, params=parameters)
    else:
        parameters.gscip.int_params["parallel/maxnthreads"] = workers
        result = mathopt.solve(model, mathopt.SolverType.GSCIP, params=parameters)
    return _outcome(result, model), result.termination.reason.name, perf_counter() - began


def _outcome(result: mathopt.SolveResult, model: mathopt.Model) -> Outcome:
    # Every column has bounds, so no model is unbounded.
    if result.termination.reason.name in ("INFEASIBLE", "INFEASIBLE_OR_UNBOUNDED"):
        return Outcome(bound=NO_ROUTE)
    bound = math.ceil(max(0, result.best_objective_bound()) - _TOLERANCE)
    if not result.has_primal_feasible_solution():
        return Outcome(bound=bound)
    values = np.rint(result.variable_values(list(model.variables()))).astype(np.intp)
    value = round(result.objective_value())
    return Outcome(values, value, value if result.termination.reason.name == "OPTIMAL" else bound)
