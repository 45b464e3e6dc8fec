"""Solves the public model after a modeller has added to it.

One reduction holds under any added constraint, so long as our rows and our objective stand: only the arcs on a route
worth at most K can be in a solution worth at most K. Symmetry, contraction and slides do not, and are not used.
"""

from collections.abc import Iterator

import numpy as np
from ortools.sat.python.cp_model import CpModel

from treadlight.models.engines import cpsat
from treadlight.models.engines.calls import Outcome, start_stats
from treadlight.models.engines.cpsat import Proto
from treadlight.models.network import Ints, Network
from treadlight.models.public.corridors import best_tour, corridors
from treadlight.models.public.demands import Demands, demands_of
from treadlight.models.public.enumeration import one_for_each_route
from treadlight.models.public.objective import Objective
from treadlight.models.public.original import Original
from treadlight.models.public.waypoints import add_flow_through, avoidable, layered
from treadlight.models.roses.weighted import WeightedBounds
from treadlight.puzzles.attempt import NO_ROUTE, Attempt
from treadlight.puzzles.errors import LimitReached

_NO_GAP = "absolute_gap_limit: 0"  # CP-SAT measures its gap in floats, which cannot tell large sums apart


class ExtendedModel:
    """One solve of a copy of the model as it stands. The attempt holds the bound on the objective, if that is ours."""

    def __init__(self, model: CpModel, original: Original, attempt: Attempt) -> None:
        if problem := model.validate():
            raise ValueError(f"CP-SAT refuses the model: {problem}")
        text = str(model.proto)
        self._is_untouched = original.is_all_of(text)
        self._has_our_rows = original.has_its_rows_in(text)
        self.has_our_objective = self._has_our_rows and original.has_its_objective_in(model.proto)
        self.objective = Objective(model.proto)
        self._model = model.clone()
        self.objective.restate(self._model.proto)
        # A solve that has an objective, or lists solutions, may ignore assumptions. To us they are constraints.
        self._model.proto.constraints.add().bool_and.literals.extend(list(model.proto.assumptions))
        self._model.clear_assumptions()
        self._original, self._attempt = original, attempt
        self.solution: Ints | None = None  # the best so far
        self.stopped_by: LimitReached | None = None

    def optimise(self) -> None:
        """`solution` is then optimal, or None because there is none, unless something stopped the proof."""
        start_stats(self._attempt)
        try:
            if self._has_our_rows:
                self._optimise_within_bounds()
            else:
                self._keep(cpsat.minimise_fully(self._model.proto, self._attempt, _NO_GAP))
        except LimitReached as limit:
            self.stopped_by = None if self._attempt.is_settled() else limit

    def optimal_solutions(self) -> Iterator[Ints]:
        """One for each optimal route. A route may have many, as the modeller's own variables may be free."""
        self.optimise()
        if self.stopped_by is not None:
            raise RuntimeError(str(self.stopped_by))
        if self.solution is None:
            return iter([])
        proto = self._window(self._attempt.value)[0] if self.has_our_objective else self._model.proto
        self.objective.hold(proto, self.solution)
        return one_for_each_route(proto, len(self._original.network), self._attempt)

    def _optimise_within_bounds(self) -> None:
        attempt, masks = self._attempt, self._original.masks
        allowed, waypoints = self._demands()
        network = self._original.network.only(allowed)
        waypoints = self._dearest_first(network, avoidable(network, waypoints))
        self._copies = layered(network, allowed, waypoints)
        self._bounds = WeightedBounds(self._copies.network, masks, attempt)
        if attempt.bound == NO_ROUTE:
            return
        self._bounds.tighten(may_drop_arcs=False)
        if not self._is_untouched:
            tour = network.cells[best_tour(network, waypoints, masks, attempt)]
            self._find_any_route(tour if len(tour) else self._copies.network.cells[self._bounds.cheapest_route()])
        if self.has_our_objective:
            self._widen_until_proved()
        elif attempt.bound < NO_ROUTE:
            self._keep(cpsat.minimise_fully(self._model.proto, attempt, _NO_GAP))

    def _demands(self) -> Demands:
        if self._is_untouched:
            return Demands(np.arange(len(self._original.network)), [])
        return demands_of(self._model.proto, self._original, self._attempt)

    def _dearest_first(self, network: Network, waypoints: list[Ints]) -> list[Ints]:
        """Not all may get a layer."""
        if len(waypoints) > 1:
            least = WeightedBounds(network, self._original.masks, self._attempt, is_whole=False).least
            waypoints.sort(key=lambda arcs: -least[arcs].min())
        return waypoints

    def _find_any_route(self, near: Ints) -> None:
        """In ever wider corridors around some nodes. With no objective and no LP, the solver soon finds one."""
        is_refuted = False
        for arcs in corridors(self._original.network, near, self._attempt):
            corridor = self._on(arcs)
            corridor.proto.clear_objective()
            self._keep(outcome := cpsat.satisfy_briefly(corridor.proto, self._attempt))
            if self.solution is not None:
                return
            is_refuted = outcome.bound == NO_ROUTE
        if is_refuted:  # in the last corridor, which holds every route
            self._attempt.prove(NO_ROUTE)

    def _widen_until_proved(self) -> None:
        attempt = self._attempt
        first = limit = int(attempt.bound)
        while not attempt.is_settled():
            window, left_out = self._window(limit)
            window.objective.domain.extend((attempt.bound, min(left_out, attempt.value) - 1))
            outcome = cpsat.minimise(window, attempt, self._original.tuning)
            attempt.prove(min(outcome.bound, left_out, attempt.value))
            self._keep(outcome)
            limit = min(max(int(attempt.bound), limit + (limit - first) // 2), attempt.value - 1)

    def _window(self, limit: int) -> tuple[Proto, int]:
        """The model on the arcs of the routes within a limit, and what any other route is worth at least."""
        kept, left_out = self._bounds.within(limit, self._original.tuning)
        copies = self._copies.only(kept)
        model = self._on(copies.arcs)
        if copies.layers > 1:
            add_flow_through(model, copies, self._attempt)
        return model.proto, left_out

    def _on(self, arcs: Ints) -> CpModel:
        """A copy of the model in which a route may take only some arcs."""
        model = self._model.clone()
        is_barred = np.ones(len(self._original.network), np.bool_)
        is_barred[arcs] = False
        model.proto.constraints.add().bool_and.literals.extend((~is_barred.nonzero()[0]).tolist())
        return model

    def _keep(self, outcome: Outcome) -> None:
        """Keeps its solution if that is the best so far, and only then obeys the limit that stopped it."""
        found, cost = outcome.values, self.objective.cost
        if found is not None and (self.solution is None or cost(found) < cost(self.solution)):
            self.solution = found
            if self.has_our_objective:
                self._attempt.offer("", cost(found))
        if outcome.stopped_by is not None:
            raise outcome.stopped_by
