"""Writes a CP-SAT model whose rows are all linear in the formats that MIP solvers read."""

import math
import re
import textwrap
from itertools import islice

from ortools.linear_solver import pywraplp  # type: ignore[import-untyped]
from ortools.linear_solver.linear_solver_pb2 import MPModelProto  # type: ignore[import-untyped]
from ortools.sat.cp_model_pb2 import CpModelProto

from treadlight.models.engines.cpsat import OPEN_BELOW, Proto

_LONGEST_LINE = 250  # CPLEX allows 560 characters, and some older readers 255


def mps_text(model: MPModelProto) -> str:
    return str(pywraplp.ExportModelAsMpsFormat(model))


def lp_text(model: MPModelProto) -> str:
    text = pywraplp.ExportModelAsLpFormat(model)
    text = re.sub(r"\n 0 <= \w+ <= 1(?=\n)", "", text)  # GLPK warns of each binary that is also given bounds
    wrap = textwrap.TextWrapper(_LONGEST_LINE, subsequent_indent=" ").fill
    return "\n".join(wrap(line) if len(line) > _LONGEST_LINE else line for line in text.split("\n"))


def linear_model(proto: Proto | CpModelProto) -> MPModelProto:
    model = MPModelProto(name=proto.name)
    for variable in proto.variables:
        domain = variable.domain
        model.variable.add(name=variable.name, lower_bound=domain[0], upper_bound=domain[1], is_integer=True)
    for column, cost in zip(proto.objective.vars, proto.objective.coeffs, strict=True):
        model.variable[column].objective_coefficient = cost
    for row in proto.constraints:
        linear, terms = row.linear, len(row.linear.vars)
        lowest, highest = islice(linear.domain, 2)  # to read past the end raises a C++ exception, which is slow
        model.constraint.add(
            name=row.name,
            var_index=islice(linear.vars, terms),
            coefficient=islice(linear.coeffs, terms),
            lower_bound=-math.inf if lowest == OPEN_BELOW else lowest,
            upper_bound=highest,
        )
    # The formats cannot write a sum of no terms, so an empty row or objective gets a column that is always zero.
    empty_rows, is_free = [row for row in model.constraint if not row.var_index], not len(proto.objective.vars)
    if empty_rows or is_free:
        model.variable.add(name="zero", lower_bound=0, upper_bound=0, objective_coefficient=int(is_free))
    for row in empty_rows:
        row.var_index.append(len(model.variable) - 1)
        row.coefficient.append(1)
    return model
