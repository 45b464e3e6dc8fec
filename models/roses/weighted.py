"""Bounds on a garden from weighted sums of the walkers, which is Lagrangian relaxation.

If no walker tramples more than K roses, no weighted average of them exceeds K. So an arc whose cheapest
route averages more than K is on no route within K. Any weighting will do; good ones cut more.
Weights are whole numbers, so distances are exact.
"""

import math
from collections.abc import Iterator
from itertools import combinations_with_replacement, islice
from random import Random
from typing import NamedTuple

import numpy as np

from treadlight.models.network import Floats, Ints, Mask, Network
from treadlight.models.roses.walkers import TRAMPLES, WALKERS, loads_on
from treadlight.models.tuning import Tuning
from treadlight.puzzles.attempt import NO_ROUTE, Attempt

_RESOLUTION = 1_000_000  # about what the weights add up to
_SHARES = np.diff(list(combinations_with_replacement(range(41), 3)), prepend=0, append=40) / 40  # all, in fortieths
_MOST_WEIGHTINGS = 40
_CLOSE_ENOUGH = 0.05  # roses between the best average so far and the best there can be
_VARIED_ROUTES = 8
_LEAN = 0.1  # from the best weights to random ones, for a varied route
_NOISE = 0.3  # the most that its arcs are made dearer by
_WORTH_DROPPING = 0.3  # the share of arcs that repays making a smaller network
_WORTH_SHAVING = 0.01  # the share of arcs that a weighting must cut, or it has been idle


class Within(NamedTuple):
    arcs: Ints  # those that a route within a limit may use
    left_out: int  # what a route by any other is worth at least


class WeightedBounds:
    """`least` holds, for each arc of `network`, what the worst walker tramples at least on any route through it.

    If the network `is_whole`, which means that it holds an optimal route, its bounds are proved for the garden.
    """

    def __init__(self, network: Network, masks: Ints, attempt: Attempt, is_whole: bool = True) -> None:
        self.network = network
        self._masks = masks
        self._attempt = attempt
        self._is_whole = is_whole
        self.heaviest = np.zeros(WALKERS, np.intp)  # each walker's most roses, on the routes that `tighten` has met
        self._weights = np.ones(WALKERS, np.intp)
        self._sharp: list[Ints] = []  # weightings that have cut many arcs, the latest first
        self.least = self._least_under(self._weights, network)
        self._prove(int(self.least.min(initial=NO_ROUTE)))

    def tighten(self, may_drop_arcs: bool) -> Mask:
        """Find the best weights by Kelley's cutting planes, and give the arcs of the routes met on the way.

        With `may_drop_arcs`, those routes count as legal, and arcs that lead only to worse ones leave `network`.
        """
        band, loads, best, trial = np.zeros(len(self.network), np.bool_), [], -1.0, self._weights
        ceilings = np.full(len(_SHARES), np.inf)  # under each weighting, the least average of the routes so far
        for _ in range(_MOST_WEIGHTINGS):
            route = self.network.cheapest_route(self._costs(trial, self.network))
            band[route] = True
            loads.append(loads_on(self.network.cells[route], self._masks))
            average = int(loads[-1] @ trial) / int(trial.sum())
            self._prove(math.ceil(average))
            self.heaviest = np.maximum(self.heaviest, loads[-1])
            if average > best:
                best, self._weights = average, trial
                self.least = np.maximum(self.least, self._least_under(trial, self.network))
            kept = self.least <= min(load.max() for load in loads)
            if may_drop_arcs and kept.mean() < 1 - _WORTH_DROPPING:
                self.network, self.least, band = self.network.only(kept), self.least[kept], band[kept]
            ceilings = np.minimum(ceilings, _SHARES @ loads[-1])
            if ceilings.max() - best < _CLOSE_ENOUGH:
                break
            trial = self._towards(_SHARES[ceilings.argmax()], 0.5)  # halfway, as the cutting planes alone swing widely
        if len({tuple(load) for load in loads}) == 1:  # perhaps one route, which would leave a solver no choice
            band[self.network.route_apart_from(band, self._costs(self._weights, self.network))] = True
        return band

    def cheapest_route(self) -> Ints:
        """Under the best weights so far, with the fewest arcs among ties."""
        return self.network.cheapest_route(self._costs(self._weights, self.network) + 1)

    def varied_routes(self) -> Mask:
        """The arcs of several routes that are nearly the cheapest. Noise makes them part and meet again."""
        network = self.network
        rng, band = np.random.default_rng(len(network)), np.zeros(len(network), np.bool_)
        for _ in range(_VARIED_ROUTES):
            costs = self._costs(self._towards(rng.random(WALKERS), _LEAN), network) + 1
            band[network.cheapest_route(costs * rng.uniform(1, 1 + _NOISE, len(network)))] = True
        return band

    def within(self, limit: int, tuning: Tuning) -> Within:
        self._attempt.poll()
        marked: Mask = self.least <= limit
        left_out = int(self.least.min(where=~marked, initial=NO_ROUTE))
        arcs = self.shave(self.network, marked.nonzero()[0], limit, tuning)
        return Within(arcs, left_out if len(arcs) == marked.sum() else limit + 1)

    def shave(self, network: Network, arcs: Ints, limit: int, tuning: Tuning, rounds: int | None = None) -> Ints:
        """Of some arcs, those that a route within `limit` may use. They are tried under lopsided weightings,
        each time measuring on the arcs that are left.

        The LP can blend a route that overloads one walker with a route that overloads another. Each of
        those routes fails under a weighting of its own, which the best overall weighting never shows.
        """
        network, idle = network.only(arcs), 0
        for weights in islice(self._weightings(tuning.patience // 2), rounds):
            if len(network) <= tuning.small_model or idle >= tuning.patience:
                break
            kept = self._least_under(weights, network) <= limit
            idle = 0 if kept.mean() < 1 - _WORTH_SHAVING else idle + 1
            if not idle:
                self._sharp = [weights, *(other for other in self._sharp if other is not weights)]
            network, arcs = network.only(kept), arcs[kept]
        return arcs

    def _prove(self, bound: int) -> None:
        if self._is_whole:
            self._attempt.prove(bound)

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
        through = network.distances(self._costs(weights, network), self._attempt).through
        return np.ceil(through / int(weights.sum()))
