"""An integer linear model as a sparse matrix, and the formats in which solvers read one."""

import re
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from ortools.linear_solver.python.model_builder_helper import ModelBuilderHelper
from scipy.sparse import csr_matrix

from treadlight.models.engines.cpsat import OPEN_BELOW, Proto
from treadlight.models.network import Ints

_OPEN_ABOVE = 2**63 - 1
_LINE = re.compile(r".{1,249}(?= |$)")  # CPLEX allows 560 characters, and some older readers 255


class Terms(NamedTuple):
    """Each is a coefficient times a column, in a row. One number may stand for all of its kind."""

    rows: ArrayLike
    columns: ArrayLike
    coefficients: ArrayLike = 1


class LinearModel:
    """Minimise Σ cost · column. Columns and rows are added a family at a time."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._column_names: list[str] = []
        self._row_names: list[str] = []
        self._columns = np.empty((3, 0), np.intp)  # the lowest value, the highest and the cost
        self._rows = np.empty((2, 0), np.intp)  # the lowest sum and the highest
        self._terms: list[Ints] = [np.empty((3, 0), np.intp)]

    def add_columns(self, names: list[str], lowest: ArrayLike, highest: ArrayLike, costs: ArrayLike = 0) -> Ints:
        """Gives their numbers."""
        numbers = len(self._column_names) + np.arange(len(names))
        self._column_names += names
        self._columns = np.hstack([self._columns, _table(numbers, lowest, highest, costs)[1:]])
        return numbers

    def add_rows(self, names: list[str], lowest: ArrayLike, highest: ArrayLike, *terms: Terms) -> None:
        """The terms count these rows from 0."""
        first = len(self._row_names)
        self._terms += [_table(np.add(first, rows), columns, factors) for rows, columns, factors in terms]
        self._row_names += names
        self._rows = np.hstack([self._rows, _table(np.arange(len(names)), lowest, highest)[1:]])

    def mps_text(self) -> str:
        return str(self._builder().export_to_mps_string())

    def lp_text(self) -> str:
        text = self._builder().export_to_lp_string()
        text = re.sub(r"\n 0 <= \w+ <= 1(?=\n)", "", text)  # GLPK warns of each binary that is also given bounds
        return "\n".join("\n".join(_LINE.findall(line)) if len(line) > 250 else line for line in text.split("\n"))

    def cp_sat_text(self) -> str:
        proto, matrix = Proto(), self._matrix()
        proto.name = self._name
        for name, domain in zip(self._column_names, self._columns[:2].T.tolist(), strict=True):
            variable = proto.variables.add()
            variable.name = name
            variable.domain.extend(domain)
        columns, factors, spans = matrix.indices.tolist(), matrix.data.tolist(), pairwise(matrix.indptr.tolist())
        for name, domain, (start, end) in zip(self._row_names, self._rows.T.tolist(), spans, strict=True):
            row = proto.constraints.add()
            row.name, linear = name, row.linear
            linear.vars.extend(columns[start:end])
            linear.coeffs.extend(factors[start:end])
            linear.domain.extend(domain)
        costs = self._columns[2]
        proto.objective.vars.extend(costs.nonzero()[0].tolist())
        proto.objective.coeffs.extend(costs[costs != 0].tolist())
        return str(proto)

    def _matrix(self) -> csr_matrix:
        rows, columns, coefficients = np.hstack(self._terms)
        matrix = csr_matrix((coefficients, (rows, columns)), (len(self._row_names), len(self._column_names)))
        matrix.eliminate_zeros()
        return matrix

    def _builder(self) -> ModelBuilderHelper:
        # The formats cannot write a sum of no terms, so an empty row or objective gets a column that is always zero.
        matrix = self._matrix()
        empty_rows, is_free = (matrix.getnnz(axis=1) == 0).nonzero()[0], not self._columns[2].any()
        if len(empty_rows) or is_free:
            self._terms.append(_table(empty_rows, self.add_columns(["zero"], 0, 0, is_free), 1))
            matrix = self._matrix()
        lowest = np.where(self._rows[0] == OPEN_BELOW, -np.inf, self._rows[0])
        highest = np.where(self._rows[1] == _OPEN_ABOVE, np.inf, self._rows[1])
        builder = ModelBuilderHelper()
        builder.set_name(self._name)
        least, most, costs = self._columns.astype(float)
        matrix = matrix.astype(float)
        builder.fill_model_from_sparse_data(least, most, costs, lowest, highest, matrix)  # type: ignore[arg-type]
        for column, name in enumerate(self._column_names):
            builder.set_var_name(column, name)
            builder.set_var_integrality(column, True)
        for row, name in enumerate(self._row_names):
            builder.set_constraint_name(row, name)
        return builder


def linear_model(proto: Proto) -> LinearModel:
    """From a CP-SAT model whose rows are all linear."""
    model, costs = LinearModel(proto.name), np.zeros(len(proto.variables), np.intp)
    costs[list(proto.objective.vars)] = list(proto.objective.coeffs)
    # To read past the end of a list raises a C++ exception, which is slow.
    domains = np.array([list(islice(variable.domain, 2)) for variable in proto.variables]).reshape(-1, 2)
    model.add_columns([""] * len(domains), domains[:, 0], domains[:, 1], costs)
    sums = [row.linear for row in proto.constraints]
    lengths = [len(total.vars) for total in sums]
    columns = [column for total in sums for column in islice(total.vars, len(total.vars))]
    factors = [factor for total in sums for factor in islice(total.coeffs, len(total.coeffs))]
    domains = np.array([list(islice(total.domain, 2)) for total in sums]).reshape(-1, 2)
    terms = Terms(np.arange(len(sums)).repeat(lengths), columns, factors)
    model.add_rows([""] * len(sums), domains[:, 0], domains[:, 1], terms)
    return model


def _table(*lines: ArrayLike) -> Ints:
    return np.array(np.broadcast_arrays(*lines), np.intp)
