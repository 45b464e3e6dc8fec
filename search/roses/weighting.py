"""Weightings of the four walkers, and the choice of the next one to try.

The worst walker tramples at least any weighted average of the four. So under any weighting, the
cheapest route's cost is a lower bound: Lagrangian relaxation.
"""

from typing import Final, final

from mypy_extensions import i64

from treadlight.puzzles.ints import IntList

EVERYONE: Final = 15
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

    def walkers(self) -> i64:
        """The mask of the walkers who have any weight."""
        return i64(self.north > 0) | i64(self.east > 0) << 1 | i64(self.south > 0) << 2 | i64(self.west > 0) << 3


def _group_weighting(mask: i64, total: i64) -> Weighting:
    north, east, south, west = mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3
    share = total // (north + east + south + west)
    return Weighting(share * north, share * east, share * south, share * west)


@final
class Reweighter:
    """Climbs towards the best bound by a cutting-plane method with a shrinking trust region.

    No weighting's bound exceeds what the routes seen so far cost under it, so the next one to try is
    the nearby weighting under which those routes cost most.
    """

    def __init__(self, side: i64) -> None:
        # Longer routes need finer weights, and a multiple of 12 divides among any group of walkers.
        self.best = _group_weighting(EVERYONE, 12 * (side // 12 + 1))
        self._best_cost: i64 = -1
        self._stride = self.best.total // 16 + 1
        self._group: i64 = 0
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

    def propose(self) -> Weighting:
        """Climb while that helps, then weigh each group of walkers alone, and then climb afresh."""
        while self._stride:
            weighting = self._most_promising()
            if weighting is not None:
                return weighting
            self._stride //= 2
        # These bound the whole route poorly, but they expose cells and labels that overload one group.
        self._group += 1
        if self._group < EVERYONE:
            return _group_weighting(self._group, self.best.total)
        self._start_climbing()
        return self.best

    def _start_climbing(self) -> None:
        self._routes.size = 0  # they may have left play
        self._best_cost = -1
        self._stride = self.best.total // 16 + 1
        self._group = 0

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
