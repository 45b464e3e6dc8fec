"""Weightings of the four walkers, and the choice of the next one to try.

The worst walker tramples at least any weighted average of the four. So under any weighting, the
cheapest route's cost is a lower bound: Lagrangian relaxation.
"""

from typing import Final, final

from mypy_extensions import i64

from treadlight.puzzles.ints import IntList

EVERYONE: Final = 15
_LEANS: Final = bytes([4, 16, 1])  # in sixteenths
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

    def towards(self, other: "Weighting", sixteenths: i64) -> "Weighting":
        rest = 16 - sixteenths
        return Weighting(
            (rest * self.north + sixteenths * other.north) // 16,
            (rest * self.east + sixteenths * other.east) // 16,
            (rest * self.south + sixteenths * other.south) // 16,
            (rest * self.west + sixteenths * other.west) // 16,
        )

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
        self._leans_tried: i64 = 0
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
        """Climb while that helps, and then lean from the top towards each group of walkers in turn."""
        while self._stride:
            weighting = self._most_promising()
            if weighting is not None:
                return weighting
            self._stride //= 2
        # Leaning bounds the whole route less well, but exposes cells and labels that overload one group.
        while self._leans_tried < len(_LEANS) * EVERYONE:
            group = self._leans_tried % EVERYONE + 1
            lean = _LEANS[self._leans_tried // EVERYONE]
            self._leans_tried += 1
            if group & self.best.walkers() == group and group != self.best.walkers():
                return self.best.towards(_group_weighting(group, self.best.total), lean)
        return None

    def start_again(self) -> None:
        """Climb afresh, as the routes seen so far may have left play."""
        self._routes.size = 0
        self._best_cost = -1
        self._stride = self.best.total // 16 + 1
        self._leans_tried = 0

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
