"""Search for a route on which no walker tramples more than a budget.

A label is a place, and the room that each walker has left. A label is cut when a walker's room is
overdrawn, when some estimate says that the room cannot pay for the way out, or when another label in
the same place has as much room for all four. None of these can cut the last route within budget.
The cost is the labels made, times the labels kept in their places.
"""

from typing import Final

from mypy_extensions import i32, i64

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.ints import IntList, filled
from treadlight.puzzles.moves import offset
from treadlight.search.roses.agenda import Agenda
from treadlight.search.roses.clearings import RIM_END, Clearings
from treadlight.search.roses.field import DROPPED, Field
from treadlight.search.roses.sweep import Estimate

FOUND: Final = 0
IMPOSSIBLE: Final = 1
PAUSED: Final = 2

# The four rooms share one integer, 15 bits each. A guard bit tops each lane and is lost on an
# overdraft, so one subtraction compares all four.
_LANE: Final = 15
_ONES: Final = 1 | 1 << _LANE | 1 << 2 * _LANE | 1 << 3 * _LANE
_GUARDS: Final = _ONES << _LANE - 1
_ROOM_BITS: Final = (1 << _LANE - 1) - 1
_HEAVIEST: Final = 1 << 13  # above any walker's weight

# A label is an index into one list, where its fields lie side by side.
PLACE: Final = 0
ROOM: Final = 1
PARENT: Final = 2
RIVAL: Final = 3  # the next label kept in the same place
FIELDS: Final = 4

NONE: Final = -1
BEATEN: Final = -2


class BudgetedSearch:
    """Can be paused, and resumed after cells have left play or estimates have changed."""

    def __init__(
        self, field: Field, clearings: Clearings, estimates: list[Estimate], depth_first: bool, attempt: Attempt
    ) -> None:
        self._field: Final = field
        self._estimates: Final = estimates
        self._attempt: Final = attempt
        self._clearings: Final = clearings
        self._labels: Final = IntList(attempt)
        self._agenda: Final = Agenda(depth_first, attempt)
        self._kept: Final = filled(len(field.masks), NONE)
        self._work: i64 = 0
        self._last_to_cut: i64 = 0
        self.budget: i64 = NONE
        self.walkers: i64 = 0

    def begin(self, budget: i64, walkers: i64) -> None:
        """Count only the roses of the walkers in a mask. Leaving one out can only let more routes pass."""
        self.begin_at(self._field.plinth, budget, walkers)

    def begin_at(self, bare_cell: i64, budget: i64, walkers: i64) -> None:
        for label in range(0, self._labels.size, FIELDS):
            self._kept[self._labels.items[label + PLACE]] = NONE
        self._labels.size = 0
        self._agenda.clear()
        self.budget = budget
        self.walkers = walkers
        self._enter(bare_cell, budget * _ONES, NONE)

    def run(self, allowance: i64, route: IntList) -> i64:
        """Search on for `allowance` more work. On `FOUND`, `route` holds a cell from each place."""
        labels = self._labels
        self._work = 0
        while not self._agenda.is_empty():
            if self._work > allowance:
                return PAUSED
            label = self._agenda.take()
            if self._field.is_exit(labels.items[label + PLACE]):
                self._trace(label, route)
                return FOUND
            if labels.items[label + RIVAL] != BEATEN:
                self._expand(label)
        return IMPOSSIBLE

    def _expand(self, label: i64) -> None:
        place = self._labels.items[label + PLACE]
        room = self._labels.items[label + ROOM]
        if self._field.masks[place]:
            for direction in range(4):
                self._enter(place + offset(direction, self._field.stride), room, label)
        else:
            at = self._clearings.rim_start(place)
            while self._clearings.rims.items[at] != RIM_END:
                self._enter(self._clearings.rims.items[at], room, label)
                at += 1

    def _enter(self, cell: i64, room: i64, parent: i64) -> None:
        self._work += 1
        self._attempt.spend(1)
        if self._field.in_play[cell] == DROPPED:
            return
        mask = i64(self._field.masks[cell])
        toll = _lanes(mask & self.walkers)
        if not _covers(room, toll):
            return
        room -= toll
        if self._last_to_cut < len(self._estimates) and _spare(self._estimates[self._last_to_cut], cell, room) < 0:
            return  # the likeliest cut, so it is tried first
        place = cell if mask else self._clearings.leader(cell)
        if not self._beats_rivals(place, room):
            return
        margin = self._margin(cell, room)  # if this cuts the label, it would cut the rivals just dropped too
        if margin >= 0:
            label = self._labels.size
            self._labels.push(place)
            self._labels.push(room)
            self._labels.push(parent)
            self._labels.push(i64(self._kept[place]))
            self._kept[place] = i32(label)
            self._agenda.add(label, margin)

    def _margin(self, cell: i64, room: i64) -> i64:
        """What the tightest estimate leaves to spare."""
        north, east, south, west = _unpacked(room)
        least = _HEAVIEST * (north + east + south + west)
        for index, estimate in enumerate(self._estimates):
            least = min(least, _spare(estimate, cell, room))
            if least < 0:
                self._last_to_cut = index
                break
        return least

    def _beats_rivals(self, place: i64, room: i64) -> bool:
        """Whether no label here has as much room for every walker. Drops those that `room` replaces."""
        fields = self._labels.items
        previous: i64 = NONE
        rival = i64(self._kept[place])
        while rival != NONE:
            self._work += 1
            self._attempt.spend(1)
            following = fields[rival + RIVAL]
            if _covers(fields[rival + ROOM], room):
                return False
            if not _covers(room, fields[rival + ROOM]):
                previous = rival
            else:
                fields[rival + RIVAL] = BEATEN
                if previous == NONE:
                    self._kept[place] = i32(following)
                else:
                    fields[previous + RIVAL] = following
            rival = following
        return True

    def _trace(self, label: i64, route: IntList) -> None:
        route.size = 0
        while label != NONE:
            route.push(self._labels.items[label + PLACE])
            label = self._labels.items[label + PARENT]


def _unpacked(room: i64) -> tuple[i64, i64, i64, i64]:
    return room & _ROOM_BITS, room >> _LANE & _ROOM_BITS, room >> 2 * _LANE & _ROOM_BITS, room >> 3 * _LANE


def _spare(estimate: Estimate, cell: i64, room: i64) -> i64:
    north, east, south, west = _unpacked(room)
    return estimate.weighting.cost(north, east, south, west) - estimate.ahead(cell)


def _lanes(mask: i64) -> i64:
    return mask & 1 | (mask & 2) << _LANE - 1 | (mask & 4) << 2 * _LANE - 2 | (mask & 8) << 3 * _LANE - 3


def _covers(room: i64, need: i64) -> bool:
    return ((room | _GUARDS) - need) & _GUARDS == _GUARDS
