"""What the public model adds to the formulation of `plain.py`, so that any constraint on it means what it says."""

from collections.abc import Callable
from itertools import product

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from treadlight.models import plain
from treadlight.models.plain import Cell
from treadlight.puzzles.grid import Grid


class Formulation:
    """Each solution is one simple path, and each variable is exactly what its name says of that path."""

    def __init__(self, model: CpModel, grid: Grid, capacity: Callable[[int], int]) -> None:
        model.name = grid.puzzle
        self.flow = plain.formulate(model, grid.rows, capacity)
        self.roses = plain.roses_by_walker(grid.rows) if grid.puzzle == "roses" else []
        self._paid = [model.get_int_var_from_proto_index(index) for index in model.proto.objective.vars]
        if self.roses:
            model.add_max_equality(self.objective(), self.walkers()).with_name("worst_walker")
        self.never = model.new_int_var(0, 0, "never")
        self.visits = {cell: self._visit(cell) for cell in product(range(grid.height), range(grid.width))}
        self.numbers = {node: index for index, node in enumerate(self.flow.graph)}
        self._add_circuit()

    def objective(self) -> LinearExpr:
        """Sums are made afresh, since `copy.deepcopy` cannot copy one."""
        return self._paid[0] if self.roses else LinearExpr.sum(self._paid)

    def walkers(self) -> list[LinearExpr]:
        return [self.flow.entering(roses) for roses in self.roses]

    def _visit(self, cell: Cell) -> IntVar:
        flow, name = self.flow, plain.name(cell)
        if cell not in flow.graph:
            return self.never
        if cell == flow.source:
            return flow.model.new_int_var(1, 1, f"visits_{name}")
        visit = flow.model.new_bool_var(f"visits_{name}")
        flow.model.add(flow.entering([cell]) == visit).with_name(f"enters_{name}")
        return visit

    def _add_circuit(self) -> None:
        """A flow could meet a required cell with a cycle apart from its path. A circuit allows only one cycle: the
        route, closed by an arc from its end to its start. A node that it leaves out has a loop instead."""
        flow, number = self.flow, self.numbers
        steps = [(number[u], number[v], step) for (u, v), step in flow.steps.items()]
        loops = [(number[v], number[v], ~self.visits[v]) for v in flow.graph if v not in (flow.source, flow.sink)]
        closing = number[flow.sink], number[flow.source], self.visits[flow.source]
        flow.model.add_circuit([*steps, *loops, closing]).with_name("route")
