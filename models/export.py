"""Writes a model in formats that other solvers read."""

from collections.abc import Callable, Sequence
from functools import cache

from ortools.linear_solver.python.model_builder_helper import ModelBuilderHelper
from ortools.sat.python.cp_model import CpModel

from treadlight.puzzles.errors import BackendError

_UNBOUNDED = 2**62  # CP-SAT writes an open side as the end of its integer range


def _as_linear_program(model: CpModel) -> ModelBuilderHelper:
    program = ModelBuilderHelper()
    program.set_name(model.name)
    for variable in model.proto.variables:
        column = program.add_var()
        lowest, highest = variable.domain[0], variable.domain[1]
        program.set_var_name(column, variable.name)
        program.set_var_lower_bound(column, lowest)
        program.set_var_upper_bound(column, highest)
        program.set_var_integrality(column, True)

    @cache
    def zero() -> int:
        """The LP format cannot write a sum of no terms, so an empty row or objective gets this one."""
        column = program.add_var()
        program.set_var_name(column, "zero")
        program.set_var_lower_bound(column, 0)
        program.set_var_upper_bound(column, 0)
        return column

    for constraint in model.proto.constraints:
        if not constraint.has_linear():
            raise BackendError(f"the constraint {constraint.name} is not linear")
        row = program.add_linear_constraint()
        linear = constraint.linear
        lowest, highest = linear.domain[0], linear.domain[1]
        program.set_constraint_name(row, constraint.name)
        program.set_constraint_lower_bound(row, lowest if lowest > -_UNBOUNDED else -float("inf"))
        program.set_constraint_upper_bound(row, highest if highest < _UNBOUNDED else float("inf"))
        for column, coefficient in _terms(linear.vars, linear.coeffs) or [(zero(), 1)]:
            program.add_term_to_constraint(row, column, coefficient)
    objective = model.proto.objective
    for column, coefficient in _terms(objective.vars, objective.coeffs) or [(zero(), 1)]:
        program.set_var_objective_coefficient(column, coefficient)
    return program


def _terms(columns: Sequence[int], coefficients: Sequence[int]) -> list[tuple[int, int]]:
    # By index, since iterating over these containers ends in a C++ exception, which is slow.
    return [(columns[index], coefficients[index]) for index in range(len(columns))]


WRITERS: dict[str, Callable[[CpModel], str]] = {
    ".mps": lambda model: _as_linear_program(model).export_to_mps_string(),
    ".lp": lambda model: _as_linear_program(model).export_to_lp_string(),
    ".pb.txt": lambda model: str(model.proto),
}
