"""Weightings of the four walkers, and the climb towards the best one.

The worst walker tramples at least any weighted average of the four. So under any weighting, the
cheapest route's cost is a lower bound: the Lagrangian bound.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from treadlight.search.ints import IntList
from treadlight.search.roses.tuning import FIRST_STRIDES, REACH, WORTHWHILE_GAIN


@final
class Weighting:
    """Every weight is at least 1, as `shave` needs. One garden's all have the same total, so their costs compare."""

    def __init__(self, north: i64, east: i64, south: i64, west: i64) -> None:
        self.north: Final = north
        self.east: Final = east
        self.south: Final = south
        self.west: Final = west
        self.total: Final = north + east + south + west

    def cost(self, north: i64, east: i64, south: i64, west: i64) -> i64:
        return self.north * north + self.east * east + self.south * south + self.west * west

    def lightest(self) -> i64:
        return min(min(self.north, self.east), min(self.south, self.west))

    def leaning(self, walker: int, share: float) -> Weighting | None:
        """Give a walker a share of the others' weight or, if it is negative, give them a share of the walker's."""
        weights: list[int] = [self.north, self.east, self.south, self.west]
        total = sum(weights)
        others = total - weights[walker]
        others_then = others - share * (others if share > 0 else weights[walker] - 1)
        leant = [max(1, int(weight * others_then / others)) for weight in weights]
        leant[walker] += total - sum(leant)
        return None if leant == weights else Weighting(leant[0], leant[1], leant[2], leant[3])


@final
class Climb:
    """Raises the Lagrangian bound by a cutting-plane method with a shrinking trust region.

    No weighting's bound exceeds what the routes seen so far cost under it, so the next one to try is
    the nearby weighting under which those routes cost most.
    """

    def __init__(self, start: Weighting) -> None:
        self.best = start
        self.best_cost: i64 = -1
        self._stride = start.total // FIRST_STRIDES
        self._routes: Final = IntList()  # four counts each

    def record(self, weighting: Weighting, counts: vec[i32]) -> None:
        """Note the counts of the cheapest route under a weighting."""
        for walker in range(4):
            self._routes.push(i64(counts[walker]))
        cost = weighting.cost(i64(counts[0]), i64(counts[1]), i64(counts[2]), i64(counts[3]))
        if cost > self.best_cost:
            self.best = weighting
            self.best_cost = cost

    def propose(self, gap: float) -> Weighting | None:
        least_gain = i64(WORTHWHILE_GAIN * gap * float(self.best.total))
        while self._stride:
            weighting = self._most_promising(self.best_cost + least_gain)
            if weighting is not None:
                return weighting
            self._stride //= 2
        return None

    def _most_promising(self, to_beat: i64) -> Weighting | None:
        best = self.best
        choice: Weighting | None = None
        reach = REACH * self._stride
        for north_strides in range(2 * REACH + 1):
            north = best.north - reach + north_strides * self._stride
            for east_strides in range(2 * REACH + 1):
                east = best.east - reach + east_strides * self._stride
                for south_strides in range(2 * REACH + 1):
                    south = best.south - reach + south_strides * self._stride
                    west = best.total - north - east - south
                    if min(min(north, east), min(south, west)) < 1 or abs(west - best.west) > reach:
                        continue
                    promise = self._cheapest_seen(north, east, south, west)
                    if promise > to_beat:
                        choice = Weighting(north, east, south, west)
                        to_beat = promise
        return choice

    def _cheapest_seen(self, north: i64, east: i64, south: i64, west: i64) -> i64:
        counts = self._routes.items
        cheapest: i64 = 1 << 60
        for at in range(0, self._routes.size, 4):
            cost = north * counts[at] + east * counts[at + 1] + south * counts[at + 2] + west * counts[at + 3]
            cheapest = min(cheapest, cost)
        return cheapest
