"""Weightings of the four walkers, and the choice of the next one to try.

The worst walker tramples at least any weighted average of the four. So under any weighting, the
cheapest route's cost is a lower bound: Lagrangian relaxation.
"""

from typing import Final, final

from mypy_extensions import i64

from treadlight.puzzles.ints import IntList

_REACH: Final = 2  # strides, each way, that one walker's weight may move in one round


@final
class Weighting:
    def __init__(self, north: i64, east: i64, south: i64, west: i64) -> None:
        self.north: Final = north
        self.east: Final = east
        self.south: Final = south
        self.west: Final = west
        self.total: Final = north + east + south + west

    def cost(self, north: i64, east: i64, south: i64, west: i64) -> i64:
        return self.north * north + self.east * east + self.south * south + self.west * west


@final
class Reweighter:
    """Climbs towards the best bound by a cutting-plane method with a shrinking trust region.

    No weighting's bound exceeds what the routes seen so far cost under it, so the next one to try is
    the nearby weighting under which those routes cost most.
    """

    def __init__(self, side: i64) -> None:
        share = side // 4 + 2  # longer routes need finer weights
        self.best = Weighting(share, share, share, share)
        self._best_cost: i64 = -1
        self._stride: i64 = max(1, share // 4)
        self._routes: Final = IntList()  # four counts each

    def record(self, weighting: Weighting, counts: tuple[i64, i64, i64, i64]) -> None:
        """Note the counts of the cheapest route under a weighting."""
        north, east, south, west = counts
        self._routes.push(north)
        self._routes.push(east)
        self._routes.push(south)
        self._routes.push(west)
        cost = weighting.cost(north, east, south, west)
        if cost > self._best_cost:
            self.best = weighting
            self._best_cost = cost

    def propose(self) -> Weighting | None:
        """The next weighting, or `None` when none nearby can beat the best."""
        while True:
            weighting = self._most_promising()
            if weighting is not None or self._stride == 1:
                return weighting
            self._stride //= 2

    def _most_promising(self) -> Weighting | None:
        best = self.best
        choice: Weighting | None = None
        to_beat = self._best_cost
        reach = _REACH * self._stride
        for north_strides in range(2 * _REACH + 1):
            north = best.north - reach + north_strides * self._stride
            for east_strides in range(2 * _REACH + 1):
                east = best.east - reach + east_strides * self._stride
                for south_strides in range(2 * _REACH + 1):
                    south = best.south - reach + south_strides * self._stride
                    west = best.total - north - east - south
                    if min(min(north, east), min(south, west)) < 0 or abs(west - best.west) > reach:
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
