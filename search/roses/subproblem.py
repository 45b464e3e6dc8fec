"""One question: is there a route through this graph that is within a budget, and better than the best so far?

Invariant: if there was one, then one as good is still in play, and none is better than the bound.
Each cut keeps that for the graph as it then stands, so they may come in any order. docs/search.md has the argument.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from treadlight.puzzles.attempt import NO_ROUTE
from treadlight.search.roses.branching import Fork
from treadlight.search.roses.contraction import Contraction
from treadlight.search.roses.field import Field
from treadlight.search.roses.graph import Graph
from treadlight.search.roses.labelling import EXHAUSTED, GAVE_UP
from treadlight.search.roses.sweep import Estimate, shave, sweep
from treadlight.search.roses.tuning import CONTRACT_BELOW, ESTIMATES_MEMORY, LEAN, SHAVE_AGAIN_BELOW, SLIGHT_LEAN
from treadlight.search.roses.weighting import Climb, Weighting


@final
class Subproblem:
    def __init__(self, field: Field, graph: Graph, weighting: Weighting, budget: i64, is_whole: bool) -> None:
        self.field: Final = field
        self.graph = graph
        self._budget: Final = budget
        self._is_whole: Final = is_whole  # so its bound holds for the garden, as a branch's does not
        self._bound = field.attempt.bound
        self._climb = Climb(weighting)
        self._estimates: Final[list[Estimate]] = []  # newest first
        self.effort = 1.0  # multiplies the allowances

    def trial(self, budget: i64) -> Subproblem:
        """The same routes, in a graph of their own to shave at a lower budget."""
        self._estimates.clear()
        return Subproblem(self.field, Contraction(self.graph).run(), self._climb.best, budget, True)

    def branch(self, fork: Fork, side: bool) -> Subproblem:
        branch = Subproblem(self.field, fork.branch(side), self._climb.best, self._budget, False)
        branch.effort = self.effort * self.field.tuning.branch_growth
        branch.prove(self._bound)
        branch.shave()
        return branch

    def budget(self) -> i64:
        return min(self._budget, self.field.best - 1)

    def is_open(self) -> bool:
        return self._bound <= self.budget()

    def prove(self, bound: i64) -> None:
        """Routes over budget may have left play, so nothing is proved beyond it."""
        self._bound = max(self._bound, min(bound, self.budget() + 1))
        if self._is_whole:
            self.field.attempt.prove(self._bound)

    def gap(self) -> float:
        """How far the Lagrangian bound lies below the least value that is over budget, in roses."""
        return float(self.budget() + 1) - float(self._climb.best_cost) / float(self._climb.best.total)

    def climb(self, dive_work: i64) -> None:
        """Shave under better and better weightings, with a dive under each if it is allowed any work."""
        self._climb = Climb(self._climb.best)  # the routes that the last one saw may have left play
        weighting = self._climb.best
        for _ in range(self._most_sweeps()):
            self._sweep(weighting, dive_work)
            if not self.is_open() or (proposal := self._climb.propose(self.gap())) is None:
                return
            weighting = proposal

    def shave(self) -> None:
        """Climb and lean, for as long as that drops many nodes."""
        while self.is_open():
            nodes = self.graph.nodes_in_play
            self.climb(0)
            self._lean()
            if float(self.graph.nodes_in_play) >= SHAVE_AGAIN_BELOW * float(nodes):
                return

    def dive(self, allowance: i64) -> None:
        """Run the label search at the bound. Where it gives up, try half way to the budget, for half as long."""
        search = self.field.search
        budget = self._bound
        while budget <= self.budget():
            outcome = search.run(self.graph, self._estimates, self.graph.source, budget, allowance, True)
            if outcome == GAVE_UP:
                budget = (budget + self.budget()) // 2 + 1
                allowance //= 2
            elif outcome == EXHAUSTED:
                budget += 1
                self.prove(budget)
            else:
                self.field.consider(self.graph, search.labels.trace(outcome))

    def fork(self) -> Fork | None:
        """Where to part the routes that the bound blends, which are the cheapest under weightings near the best."""
        best = self._climb.best
        estimate, route = sweep(self.graph, best, self.budget() * best.total)
        others = [sweep(self.graph, best.leaning(walker, SLIGHT_LEAN) or best, 0)[1] for walker in range(4)]
        fork = Fork(self.graph, estimate, self.field.stride, self.field.tuning.also_inside)
        return fork if fork.place_between([route, *others]) else None

    def _most_sweeps(self) -> int:
        return int(self.effort * float(self.field.tuning.most_sweeps))

    def _lean(self) -> None:
        """Leaning to a walker, or away, gives a worse bound, but exposes nodes and labels that overload some."""
        for lean in range(min(8, self._most_sweeps())):
            if not self.is_open():
                return
            share = min(1.0, LEAN * math.sqrt(self.gap() / float(self.budget() + 1)))
            weighting = self._climb.best.leaning(lean % 4, share if lean < 4 else -share)
            if weighting is not None:
                self._sweep(weighting, 0)

    def _sweep(self, weighting: Weighting, dive_work: i64) -> None:
        field, graph = self.field, self.graph
        affordable = int(ESTIMATES_MEMORY * float(field.attempt.limits.bytes)) // (4 * graph.size())
        while self._estimates and len(self._estimates) >= min(affordable, field.tuning.most_estimates):
            self._estimates.pop()
        horizon = i64(0) if dive_work else self.budget() * weighting.total  # most dives end it, so sweep little
        estimate, route = sweep(graph, weighting, horizon)
        if not route.size:
            self.prove(NO_ROUTE)
            return
        self._estimates.insert(0, estimate)
        self._climb.record(weighting, graph.counts(route))
        field.consider(graph, route)
        self.prove((estimate.ahead(graph.source) + weighting.total - 1) // weighting.total)
        if dive_work:
            self.dive(dive_work)
        if self.is_open():
            shave(graph, estimate, self.budget())
            if float(graph.nodes_in_play) < CONTRACT_BELOW * float(graph.size()):
                contraction = Contraction(graph)
                self.graph = contraction.run()
                for index, older in enumerate(self._estimates):
                    self._estimates[index] = contraction.carried(older)
