"""Solves the public model after a modeller has added to it.

One reduction holds under any added constraint, so long as the objective is ours: only the arcs on a route worth
at most K can be in a solution worth at most K. Symmetry, contraction and slides do not, and are not used.
"""

import itertools
from collections.abc import Callable, Iterator

import numpy as np
from ortools.sat.python.cp_model import CpModel, CpSolverSolutionCallback

from treadlight.models import plain
from treadlight.models.engines import cpsat
from treadlight.models.engines.calls import Outcome, start_stats
from treadlight.models.engines.cpsat import Proto
from treadlight.models.network import Ints, Network
from treadlight.models.objective import Objective
from treadlight.models.roses.weighted import WeightedBounds
from treadlight.models.tuning import Tuning
from treadlight.puzzles.attempt import NO_ROUTE, Attempt
from treadlight.puzzles.errors import LimitReached

_SOLUTIONS_AT_A_TIME = 500
_EVERY_WALKER = 0b1111
_NO_GAP = "absolute_gap_limit: 0"  # CP-SAT measures its gap in floats, which cannot tell large sums apart


class ExtendedModel:
    """Made before the modeller has touched the model. Only copies of it are ever changed."""

    def __init__(self, flow: plain.PathFlow, walkers_roses: list[list[plain.Cell]]) -> None:
        self._proto = flow.model.proto
        first_cycle_row = len(self._proto.constraints)
        plain.forbid_cycles(flow)
        self._cycle_rows = range(first_cycle_row, len(self._proto.constraints))
        self._our_objective = str(self._proto.objective)

        number = {cell: index for index, cell in enumerate(flow.graph)}
        tails, heads = np.array([(number[u], number[v]) for u, v in flow.steps], np.intp).reshape(-1, 2).T
        self._network = Network(tails, heads, number[flow.source], number[flow.sink])
        # A maze is bounded like a garden with a rose on every cell. All weightings then agree, so none can shave.
        self._masks = np.full(len(number), 0 if walkers_roses else _EVERY_WALKER)
        self._tuning = Tuning() if walkers_roses else Tuning(patience=0)
        for walker, roses in enumerate(walkers_roses):
            self._masks[[number[cell] for cell in roses]] |= 1 << walker

    def has_our_objective(self) -> bool:
        return self._proto.has_objective() and str(self._proto.objective) == self._our_objective

    def optimise(self, attempt: Attempt) -> Outcome:
        """Proved, unless something stopped it. With another objective, `value` and `bound` mean nothing."""
        start_stats(attempt)
        allowed, best = self._allowed_arcs(), Outcome()
        if problem := CpModel(self._proto).validate():
            raise ValueError(f"CP-SAT refuses the model: {problem}")
        if not self.has_our_objective():
            return self._minimise(self._on(allowed), lambda proto: cpsat.minimise_fully(proto, attempt, _NO_GAP))
        try:
            bounds = self._bounds(allowed, attempt)
            first = limit = int(attempt.bound)
            while not attempt.is_settled():
                kept, left_out = bounds.within(limit, self._tuning)
                window = self._on(allowed[kept])
                window.objective.domain.extend((attempt.bound, min(left_out, attempt.value) - 1))
                outcome = self._minimise(window, lambda proto: cpsat.minimise(proto, attempt, self._tuning))
                attempt.prove(min(outcome.bound, left_out, attempt.value))
                if outcome.value < best.value:
                    best = outcome
                    attempt.offer("", outcome.value)
                if outcome.stopped_by is not None and not attempt.is_settled():
                    raise outcome.stopped_by
                limit = max(int(attempt.bound), limit + (limit - first) // 2)
        except LimitReached as stopped_by:
            return best._replace(bound=attempt.bound, stopped_by=stopped_by)
        return best._replace(bound=attempt.bound, stopped_by=None)

    def optimal_solutions(self, attempt: Attempt) -> Iterator[Ints]:
        """One for each optimal route. A route may have many, as the modeller's own variables may be free."""
        best, arcs = self.optimise(attempt), self._allowed_arcs()
        if best.stopped_by is not None:
            raise RuntimeError(str(best.stopped_by))
        if best.values is None:
            return iter([])
        if self.has_our_objective():
            arcs = arcs[self._bounds(arcs, attempt).within(best.value, self._tuning)[0]]
        proto = self._on(arcs)
        Objective(self._proto).hold(proto, best.values)
        return _one_for_each_route(proto, len(self._network), attempt)

    def _minimise(self, proto: Proto, solve: Callable[[Proto], Outcome]) -> Outcome:
        """The rows against cycles are slow, and few constraints tempt a solution into one. So the model is first
        solved without them, and that settles it if the route alone does as well in the whole model."""
        relaxation = CpModel(proto).clone().proto
        for row in self._cycle_rows:
            relaxation.constraints[row].clear_linear()
        relaxed = solve(relaxation)
        if relaxed.values is None:
            return relaxed
        alone = solve(self._on(self._network.cheapest_route(np.where(relaxed.values[: len(self._network)], 1, np.inf))))
        cost = Objective(proto).cost
        if relaxed.stopped_by is not None or (alone.values is not None and cost(alone.values) <= cost(relaxed.values)):
            return alone._replace(bound=relaxed.bound, stopped_by=relaxed.stopped_by)
        whole = solve(proto)
        best = alone if whole.values is None else whole
        return best._replace(bound=max(relaxed.bound, whole.bound), stopped_by=whole.stopped_by)

    def _bounds(self, arcs: Ints, attempt: Attempt) -> WeightedBounds:
        bounds = WeightedBounds(self._network.only(arcs), self._masks, attempt)
        if attempt.bound < NO_ROUTE:
            bounds.tighten(may_drop_arcs=False)
        return bounds

    def _allowed_arcs(self) -> Ints:
        """All but those in an added row of the form Σ steps ≤ 0, which is how a cell is forbidden."""
        allowed = np.ones(len(self._network), np.bool_)
        for row in itertools.islice(self._proto.constraints, self._cycle_rows.stop, None):
            if row.has_linear() and not len(row.enforcement_literal) and max(row.linear.domain, default=0) <= 0:
                columns = list(row.linear.vars)
                if all(0 <= column < len(allowed) for column in columns) and min(row.linear.coeffs, default=1) > 0:
                    allowed[columns] = False
        return allowed.nonzero()[0]

    def _on(self, arcs: Ints) -> Proto:
        """A copy of the model on only some arcs, with whole numbers in its objective."""
        proto = CpModel(self._proto).clone().proto
        Objective(self._proto).restate(proto)
        for arc in np.setdiff1d(np.arange(len(self._network)), arcs, assume_unique=True).tolist():
            domain = proto.variables[arc].domain
            if domain[0] == 0:  # an arc that the modeller has fixed at 1 stays, which does no harm
                domain[1] = 0
        return proto


class _Collector(CpSolverSolutionCallback):
    def __init__(self) -> None:
        super().__init__()
        self.solutions: list[Ints] = []

    def on_solution_callback(self) -> None:
        self.solutions.append(np.array(list(self.response_proto.solution)))
        if len(self.solutions) >= _SOLUTIONS_AT_A_TIME:
            self.stop_search()


def _one_for_each_route(proto: Proto, arcs: int, attempt: Attempt) -> Iterator[Ints]:
    """Enumerate a batch of solutions, forbid their routes, and go on until there are no more."""
    while (outcome := cpsat.enumerate_solutions(proto, attempt, collector := _Collector())).bound != NO_ROUTE:
        if not collector.solutions:
            raise RuntimeError(f"not every route was listed: {outcome.stopped_by}")
        by_route = {tuple(values[:arcs].nonzero()[0].tolist()): values for values in collector.solutions}
        for steps, values in by_route.items():
            proto.constraints.add().bool_or.literals.extend([~step for step in steps])
            yield values
