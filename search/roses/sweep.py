"""Dijkstra's algorithm over the cells in play, under one weighting.

Costs sit on cells, so a cell's distance is final when it is first touched, and small integer costs
let a ring of buckets be the queue. A sweep costs O(cells in play + greatest distance).
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.ints import IntList, filled
from treadlight.puzzles.moves import offset
from treadlight.search.roses.field import DROPPED, UNSEEN, Field
from treadlight.search.roses.weighting import Weighting

_NO_CELL: Final = 0


@final
class Estimate:
    """For each cell, at least what the rest of a route from there costs under a weighting."""

    def __init__(self, weighting: Weighting, distances: vec[i32], cheapest: i64) -> None:
        self.weighting: Final = weighting
        self.cheapest: Final = cheapest  # from the plinth
        self._distances: Final = distances

    def ahead(self, cell: i64) -> i64:
        # The sweep stopped at the plinth, and whatever it had not reached costs as much or more.
        return min(i64(self._distances[cell]), self.cheapest)


@final
class Sweeper:
    def __init__(self, field: Field, total_weight: i64, attempt: Attempt) -> None:
        self._field: Final = field
        self._attempt: Final = attempt
        self._mask_costs: Final = filled(16, 0)
        ring: i64 = 1
        while ring <= total_weight:
            ring *= 2
        self._buckets: Final = filled(ring, _NO_CELL)
        self._next_in_bucket: Final = filled(len(field.masks), _NO_CELL)
        self._towards_exit: Final = filled(len(field.masks), _NO_CELL)
        self._queued: i64 = 0
        self._distance: i64 = 0

    def estimate(self, weighting: Weighting, route: IntList) -> Estimate | None:
        """Sweep from the exits to the plinth, and put the cheapest route in `route`, if any is left."""
        field = self._field
        stride = field.stride
        distances = self._begin(weighting)
        for cell in range(stride, 2 * stride):
            if distances[cell] == UNSEEN:
                distances[cell] = 0
                self._push(cell, self._cost(cell))
        while distances[field.plinth] >= UNSEEN:
            if not self._queued:
                return None
            cell = self._pop()
            for direction in range(4):
                neighbour = cell + offset(direction, stride)
                if distances[neighbour] == UNSEEN:
                    distances[neighbour] = i32(self._distance)
                    self._towards_exit[neighbour] = i32(cell)
                    self._push(neighbour, self._distance + self._cost(neighbour))
        route.size = 0
        route.push(field.plinth)
        while not field.is_exit(route.last()):
            route.push(i64(self._towards_exit[route.last()]))
        return Estimate(weighting, distances, self._distance)

    def drop_cells(self, estimate: Estimate, budget: i64) -> None:
        """Take out of play each cell whose cheapest route costs more than four walkers within budget."""
        field = self._field
        limit = budget * estimate.weighting.total
        distances = self._begin(estimate.weighting)
        distances[field.plinth] = 0
        self._push(field.plinth, 0)
        field.cells_in_play = 0
        while self._queued:
            cell = self._pop()
            field.cells_in_play += 1
            for direction in range(4):
                neighbour = cell + offset(direction, field.stride)
                if distances[neighbour] == UNSEEN:
                    distance = self._distance + self._cost(neighbour)
                    if distance + estimate.ahead(neighbour) <= limit:
                        distances[neighbour] = i32(distance)
                        self._push(neighbour, distance)
        in_play = field.in_play
        for cell in range(len(distances)):
            in_play[cell] = UNSEEN if distances[cell] < UNSEEN else DROPPED

    def _begin(self, weighting: Weighting) -> vec[i32]:
        for mask in range(16):
            self._mask_costs[mask] = i32(weighting.cost(mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3))
        for bucket in range(len(self._buckets)):
            self._buckets[bucket] = _NO_CELL
        self._queued = 0
        self._distance = 0
        self._attempt.spend(len(self._field.in_play) // 16)
        return self._field.in_play[:]

    def _cost(self, cell: i64) -> i64:
        return i64(self._mask_costs[i64(self._field.masks[cell])])

    def _push(self, cell: i64, distance: i64) -> None:
        bucket = distance & (len(self._buckets) - 1)
        self._next_in_bucket[cell] = self._buckets[bucket]
        self._buckets[bucket] = i32(cell)
        self._queued += 1

    def _pop(self) -> i64:
        last_bucket = len(self._buckets) - 1
        while self._buckets[self._distance & last_bucket] == _NO_CELL:
            self._distance += 1
        cell = i64(self._buckets[self._distance & last_bucket])
        self._buckets[self._distance & last_bucket] = self._next_in_bucket[cell]
        self._queued -= 1
        self._attempt.spend(1)
        return cell
