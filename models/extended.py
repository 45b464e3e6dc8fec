"""Solves the public model after a modeller has added to it.

One reduction holds under any added constraint, so long as the objective is ours: only the arcs on a route worth
at most K can be in a solution worth at most K. Symmetry, contraction and slides do not, and are not used.
"""

import itertools
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from ortools.sat.python.cp_model import CpModel, CpSolverSolutionCallback

from treadlight.models import plain
from treadlight.models.engines import cpsat
from treadlight.models.engines.cpsat import Proto
from treadlight.models.engines.outcome import Outcome
from treadlight.models.network import Ints, Mask, Network
from treadlight.models.objective import Objective
from treadlight.models.roses.weighted import WeightedBounds
from treadlight.models.tuning import Tuning
from treadlight.puzzles.attempt import NO_ROUTE, Attempt
from treadlight.puzzles.errors import LimitReached

_SOLUTIONS_AT_A_TIME = 500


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
        self._masks = np.zeros(len(number), np.intp) if walkers_roses else None
        for walker, roses in enumerate(walkers_roses):
            self._masks[[number[cell] for cell in roses]] |= 1 << walker  # type: ignore[index]

    def has_our_objective(self) -> bool:
        return self._proto.has_objective() and str(self._proto.objective) == self._our_objective

    def optimise(self, attempt: Attempt) -> Outcome:
        """Proved, unless something stopped it. With another objective, `value` and `bound` mean nothing."""
        proto = self._restricted(self._proto, ~self._forbidden_arcs())
        if problem := CpModel(proto).validate():
            raise ValueError(f"CP-SAT refuses the model: {problem}")
        if not self.has_our_objective():
            return self._minimise(proto, partial(cpsat.minimise_exactly, attempt=attempt))
        best = Outcome()
        try:
            bounds = _ArcBounds(self._network, self._masks, ~self._forbidden_arcs(), attempt)
            first = limit = int(attempt.bound)
            while not attempt.is_settled():
                attempt.poll()
                kept, left_out = bounds.within(limit)
                proto = self._restricted(self._proto, kept)
                proto.objective.domain.extend((attempt.bound, min(left_out, attempt.value) - 1))
                outcome = self._minimise(proto, partial(cpsat.minimise, attempt=attempt, tuning=Tuning()))
                attempt.prove(min(outcome.bound, left_out, attempt.value))
                if outcome.values is not None:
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
        best = self.optimise(attempt)
        if best.stopped_by is not None:
            raise RuntimeError(str(best.stopped_by))
        if best.values is None:
            return iter([])
        kept = ~self._forbidden_arcs()
        if self.has_our_objective():
            kept, _ = _ArcBounds(self._network, self._masks, kept, attempt).within(best.value)
        proto = self._restricted(self._proto, kept)
        Objective(self._proto).hold(proto, best.values)
        return _one_for_each_route(proto, len(kept), attempt)

    def _minimise(self, proto: Proto, solve: Callable[[Proto], Outcome]) -> Outcome:
        """The rows against cycles are slow, and few constraints tempt a solution into one. So the model is first
        solved without them, and that settles it if the route alone does as well in the whole model."""
        relaxation = Proto()
        relaxation.copy_from(proto)
        for row in self._cycle_rows:
            relaxation.constraints[row].clear_linear()
        relaxed = solve(relaxation)
        if relaxed.values is None:
            return relaxed
        is_on_route = np.isin(np.arange(len(self._network)), self._network.route_in(relaxed.values))
        alone = solve(self._restricted(proto, is_on_route))
        cost = Objective(proto).cost
        if relaxed.stopped_by is not None or (alone.values is not None and cost(alone.values) <= cost(relaxed.values)):
            return alone._replace(bound=relaxed.bound, stopped_by=relaxed.stopped_by)
        whole = solve(proto)
        best = alone if whole.values is None else whole
        return best._replace(bound=max(relaxed.bound, whole.bound), stopped_by=whole.stopped_by)

    def _forbidden_arcs(self) -> Mask:
        """Those in an added row of the form Σ steps ≤ 0, which is how a cell is forbidden."""
        forbidden = np.zeros(len(self._network), np.bool_)
        for row in itertools.islice(self._proto.constraints, self._cycle_rows.stop, None):
            if row.has_linear() and not len(row.enforcement_literal) and max(row.linear.domain, default=0) <= 0:
                columns = list(row.linear.vars)
                if all(0 <= column < len(forbidden) for column in columns) and min(row.linear.coeffs, default=1) > 0:
                    forbidden[columns] = True
        return forbidden

    def _restricted(self, original: Proto, kept: Mask) -> Proto:
        """A copy with only some of the arcs, and with whole numbers in its objective."""
        proto = Proto()
        proto.copy_from(original)
        Objective(original).restate(proto)
        for arc in (~kept).nonzero()[0].tolist():
            domain = proto.variables[arc].domain
            if domain[0] == 0:  # an arc that the modeller has fixed at 1 stays, which does no harm
                domain.clear()
                domain.extend((0, 0))
        return proto


class _ArcBounds:
    """What a route through each allowed arc is worth at least. Making one proves a bound on all routes."""

    def __init__(self, network: Network, masks: Ints | None, allowed: Mask, attempt: Attempt) -> None:
        self._allowed = allowed
        network = network.only(allowed)
        self._weighted = None if masks is None else WeightedBounds(network, masks, attempt)
        if self._weighted is not None and attempt.bound < NO_ROUTE:
            self._weighted.tighten(may_drop_arcs=False)
        self._least = network.distances(network.lengths).through if self._weighted is None else self._weighted.least
        attempt.prove(int(self._least.min(initial=NO_ROUTE)))

    def within(self, limit: int) -> tuple[Mask, int]:
        """The arcs that a route within `limit` may use, and what a route by any other is worth at least."""
        marked: Mask = self._least <= limit
        left_out = int(self._least.min(where=~marked, initial=NO_ROUTE))
        if self._weighted is not None:
            shaved = self._weighted.within(limit, Tuning())
            marked, left_out = shaved, left_out if (shaved == marked).all() else limit + 1
        kept = self._allowed.copy()
        kept[self._allowed] = marked
        return kept, left_out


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
    while True:
        collector = _Collector()
        outcome = cpsat.enumerate_solutions(proto, attempt, collector)
        if outcome.bound == NO_ROUTE:
            return
        if not collector.solutions:
            raise RuntimeError(f"not every route was listed: {outcome.stopped_by}")
        by_route = {tuple(values[:arcs].nonzero()[0].tolist()): values for values in collector.solutions}
        for steps, values in by_route.items():
            proto.constraints.add().bool_or.literals.extend([~step for step in steps])
            yield values
