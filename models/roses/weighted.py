"""Bounds on a garden from weighted sums of the walkers, which is Lagrangian relaxation.

If no walker tramples more than K roses, no weighted average of them exceeds K. So an arc whose cheapest
route averages more than K is on no route within K. Any weighting will do; good ones cut more.
Weights are whole numbers, so distances are exact.
"""

import math
import operator
from collections.abc import Iterator
from random import Random

import numpy as np
from ortools.linear_solver import pywraplp  # type: ignore[import-untyped]

from treadlight.models.network import Floats, Ints, Mask, Network
from treadlight.models.roses.walkers import TRAMPLES, WALKERS, loads_on
from treadlight.models.tuning import Tuning
from treadlight.puzzles.attempt import NO_ROUTE, Attempt

_RESOLUTION = 1_000_000  # about what the weights add up to
_MOST_WEIGHTINGS = 40
_CLOSE_ENOUGH = 0.05  # roses between the best average so far and the best there can be
_WORTH_DROPPING = 0.3  # the share of arcs that repays making a smaller network
_WORTH_SHAVING = 0.01  # the share of arcs that a weighting must cut, or it has been idle


class WeightedBounds:
    """`least` holds, for each arc of `network`, what the worst walker tramples at least on any route through it."""

    def __init__(self, network: Network, masks: Ints, attempt: Attempt) -> None:
        self.network = network
        self._masks = masks
        self._attempt = attempt
        self._weights = np.ones(WALKERS, np.intp)
        self._sharp: list[Ints] = []  # weightings that have cut many arcs, the latest first
        self.least = self._least_under(self._weights, network)
        attempt.prove(int(self.least.min(initial=NO_ROUTE)))

    def tighten(self, may_drop_arcs: bool) -> Mask:
        """Find the best weights by Kelley's cutting planes, and give the arcs of the routes met on the way.

        With `may_drop_arcs`, those routes count as legal, and arcs that lead only to worse ones leave `network`.
        """
        band, loads, best, trial = np.zeros(len(self.network), np.bool_), [], -1.0, self._weights
        planes = _CuttingPlanes()
        for _ in range(_MOST_WEIGHTINGS):
            route = self.network.cheapest_route(self._costs(trial, self.network))
            band[route] = True
            loads.append(loads_on(self.network.cells[route], self._masks))
            average = int(loads[-1] @ trial) / int(trial.sum())
            self._attempt.prove(math.ceil(average))
            if average > best:
                best, self._weights = average, trial
                self.least = np.maximum(self.least, self._least_under(trial, self.network))
            kept = self.least <= min(load.max() for load in loads)
            if may_drop_arcs and kept.mean() < 1 - _WORTH_DROPPING:
                self.network, self.least, band = self.network.only(kept), self.least[kept], band[kept]
            shares, ceiling = planes.best_shares(loads[-1])
            if ceiling - best < _CLOSE_ENOUGH:
                break
            trial = self._towards(shares, 0.5)  # halfway, as the cutting planes alone swing widely
        return band

    def within(self, limit: int, tuning: Tuning) -> tuple[Mask, int]:
        """The arcs that a route within `limit` may use, and what a route by any other is worth at least."""
        self._attempt.poll()
        marked: Mask = self.least <= limit
        left_out = int(self.least.min(where=~marked, initial=NO_ROUTE))
        survives = self.shave(self.network.only(marked), limit, tuning)
        marked[marked.nonzero()] = survives
        return marked, left_out if survives.all() else limit + 1

    def shave(self, network: Network, limit: int, tuning: Tuning) -> Mask:
        """Of some arcs, those that a route within `limit` may use. They are tried under lopsided weightings,
        each time measuring on the arcs that are left.

        The LP can blend a route that overloads one walker with a route that overloads another. Each of
        those routes fails under a weighting of its own, which the best overall weighting never shows.
        """
        marked, arcs, idle = np.ones(len(network), np.bool_), np.arange(len(network)), 0
        weightings = self._weightings(tuning.patience // 2)
        while len(network) > tuning.small_model and idle < tuning.patience:
            weights = next(weightings)
            kept = self._least_under(weights, network) <= limit
            idle = 0 if kept.mean() < 1 - _WORTH_SHAVING else idle + 1
            if not idle:
                self._sharp = [weights, *(other for other in self._sharp if other is not weights)]
            marked[arcs[~kept]] = False
            network, arcs = network.only(kept), arcs[kept]
        return marked

    def _weightings(self, reused: int) -> Iterator[Ints]:
        """What cut at one limit or exit is likely to cut at the next, so the latest of those come first."""
        yield from self._sharp[:reused]
        rng = Random(len(self._sharp))
        while True:
            shares = np.array([rng.random() ** 3 for _ in range(WALKERS)])
            yield self._towards(shares, min(1, 4 * rng.random() ** 2))  # half wholly random, half nearer the best

    def _towards(self, shares: Floats, part: float) -> Ints:
        """Weights that lie part of the way from the best so far to some others."""
        mixture: Floats = (1 - part) * self._weights / self._weights.sum() + part * shares / shares.sum()
        return (_RESOLUTION * mixture).astype(np.intp)

    def _costs(self, weights: Ints, network: Network) -> Ints:
        self._attempt.poll()
        costs: Ints = (TRAMPLES @ weights)[self._masks[network.cells]]
        return costs

    def _least_under(self, weights: Ints, network: Network) -> Floats:
        least: Floats = np.ceil(network.distances(self._costs(weights, network)).through / weights.sum())
        return least


class _CuttingPlanes:
    """Maximise z, where Σ shares = 1, and z ≤ Σ share · load for each route so far."""

    def __init__(self) -> None:
        self._lp = lp = pywraplp.Solver.CreateSolver("GLOP")
        self._shares, self._z = [lp.NumVar(0, 1, "") for _ in range(WALKERS)], lp.NumVar(0, math.inf, "")
        lp.Add(sum(self._shares) == 1)
        lp.Maximize(self._z)

    def best_shares(self, loads: Ints) -> tuple[Floats, float]:
        """Add a route's loads, and give the shares and z."""
        self._lp.Add(self._z <= sum(map(operator.mul, loads.tolist(), self._shares)))
        self._lp.Solve()
        return np.array([share.solution_value() for share in self._shares]).clip(0), self._z.solution_value()
