"""Writes a CP-SAT model whose rows are all linear in the formats that MIP solvers read."""

import math
import re
import textwrap

from ortools.linear_solver import pywraplp  # type: ignore[import-untyped]
from ortools.linear_solver.linear_solver_pb2 import MPModelProto  # type: ignore[import-untyped]

from treadlight.models.engines.cpsat import OPEN_BELOW, Proto

_LONGEST_LINE = 250  # CPLEX allows 560 characters, and some older readers 255


def mps_text(proto: Proto) -> str:
    return str(pywraplp.ExportModelAsMpsFormat(_linear_model(proto)))


def lp_text(proto: Proto) -> str:
    text = pywraplp.ExportModelAsLpFormat(_linear_model(proto))
    text = re.sub(r"\n 0 <= \w+ <= 1(?=\n)", "", text)  # GLPK warns of each binary that is also given bounds
    wrap = textwrap.TextWrapper(_LONGEST_LINE, subsequent_indent=" ").fill
    return "\n".join(wrap(line) if len(line) > _LONGEST_LINE else line for line in text.split("\n"))


def _linear_model(proto: Proto) -> MPModelProto:
    model = MPModelProto(name=proto.name)
    for variable in proto.variables:
        domain = variable.domain
        model.variable.add(name=variable.name, lower_bound=domain[0], upper_bound=domain[1], is_integer=True)
    for column, cost in zip(proto.objective.vars, proto.objective.coeffs, strict=True):
        model.variable[column].objective_coefficient = cost
    for row in proto.constraints:
        linear = row.linear
        model.constraint.add(
            name=row.name,
            var_index=list(linear.vars),
            coefficient=list(linear.coeffs),
            lower_bound=-math.inf if linear.domain[0] == OPEN_BELOW else linear.domain[0],
            upper_bound=linear.domain[1],
        )
    # The formats cannot write a sum of no terms, so an empty row or objective gets a column that is always zero.
    empty_rows, is_free = [row for row in model.constraint if not row.var_index], not len(proto.objective.vars)
    if empty_rows or is_free:
        model.variable.add(name="zero", lower_bound=0, upper_bound=0, objective_coefficient=int(is_free))
    for row in empty_rows:
        row.var_index.append(len(model.variable) - 1)
        row.coefficient.append(1)
    return model
