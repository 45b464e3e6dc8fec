"""Shortens a clearing's rim to the cells that are worth leaving it by.

A route that leaves a clearing next reaches another clearing or an exit. That stretch can be swapped
for any other between the same two that is no worse for any walker. So one search from the clearing,
which stops at those places, finds every way out that an optimal route needs. Between two hedges that
leaves a handful of cells out of thousands.
"""

from typing import Final, final

from mypy_extensions import i64

from treadlight.puzzles.attempt import Attempt
from treadlight.search.roses.budgeted import BEATEN, FIELDS, NONE, PARENT, PLACE, RIVAL, BudgetedSearch
from treadlight.search.roses.clearings import Clearings
from treadlight.search.roses.field import Field
from treadlight.search.roses.weighting import EVERYONE

_WORK_PER_RIM_CELL: Final = 150


@final
class Scout(BudgetedSearch):
    def __init__(self, field: Field, clearings: Clearings, attempt: Attempt) -> None:
        super().__init__(field, clearings, [], False, attempt)

    def shorten_rim(self, leader: i64, budget: i64) -> None:
        """Gives up, and changes nothing, where the roses beyond the rim are too deep."""
        allowance = _WORK_PER_RIM_CELL * self._clearings.rim_length(leader)
        self.begin_at(leader, budget, EVERYONE)
        self._work = 0
        while not self._agenda.is_empty():
            if self._work > allowance:
                return
            label = self._agenda.take()
            if self._labels.items[label + RIVAL] != BEATEN and not self._is_arrival(label):
                self._expand(label)
        self._clearings.replace_rim(leader, self._first_steps())

    def _is_arrival(self, label: i64) -> bool:
        place = self._labels.items[label + PLACE]
        has_left = self._labels.items[label + PARENT] != NONE
        return has_left and (not self._field.masks[place] or self._field.is_exit(place))

    def _first_steps(self) -> list[int]:
        fields = self._labels.items
        cells: set[int] = set()
        for arrival in range(0, self._labels.size, FIELDS):
            if fields[arrival + RIVAL] != BEATEN and self._is_arrival(arrival):
                label = arrival
                while fields[label + PARENT]:  # the clearing itself is label 0
                    label = fields[label + PARENT]
                cells.add(fields[label + PLACE])
        return sorted(cells)
