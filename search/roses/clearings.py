"""Clearings: connected cells where no walker meets a rose.

Moving inside one is free, so the search treats it as a single place, next to every cell on its rim.
Each is flooded when it is first entered, at a cost of its size.
"""

from typing import Final, final

from mypy_extensions import i32, i64

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.ints import IntList, filled
from treadlight.puzzles.moves import offset
from treadlight.search.roses.field import DROPPED, Field

RIM_END: Final = 0


@final
class Clearings:
    """`rims` holds, for each clearing, its leading cell, the cells on its rim, and `RIM_END`."""

    def __init__(self, field: Field, long_rim: i64, attempt: Attempt) -> None:
        self._field: Final = field
        self._attempt: Final = attempt
        self.rims: Final = IntList(attempt)
        self.rims.push(RIM_END)
        # For a bare cell, where its clearing starts in `rims`; for others, the last rim that it joined.
        self._clearing_of = filled(len(field.masks), 0)
        self._cells_in_play = field.cells_in_play
        self._long_rim: Final = long_rim
        self.unscouted: Final = IntList(attempt)  # the leaders of clearings with long rims
        self._frontier: Final = IntList(attempt)

    def refresh(self) -> bool:
        """Start again if many cells have left play, so that the rims are shorter. Leaders then change."""
        if 4 * self._field.cells_in_play >= 3 * self._cells_in_play:
            return False
        self._cells_in_play = self._field.cells_in_play
        self._clearing_of = filled(len(self._field.masks), 0)
        self.rims.size = 1
        self.unscouted.size = 0
        return True

    def leader(self, cell: i64) -> i64:
        """The cell that stands for a bare cell's clearing: an exit, if it has one."""
        if not self._clearing_of[cell]:
            self._flood(cell)
        return self.rims.items[i64(self._clearing_of[cell])]

    def rim_start(self, leader: i64) -> i64:
        return i64(self._clearing_of[leader]) + 1

    def rim_length(self, leader: i64) -> i64:
        length: i64 = 0
        while self.rims.items[self.rim_start(leader) + length] != RIM_END:
            length += 1
        return length

    def replace_rim(self, leader: i64, some_of_its_cells: list[int]) -> None:
        at = self.rim_start(leader)
        for cell in some_of_its_cells:
            self.rims.items[at] = cell
            at += 1
        self.rims.items[at] = RIM_END

    def _flood(self, first: i64) -> None:
        field = self._field
        clearing = i32(self.rims.size)
        self.rims.push(first)
        self._clearing_of[first] = clearing
        self._frontier.push(first)
        while self._frontier.size:
            self._attempt.spend(1)
            cell = self._frontier.pop()
            if field.is_exit(cell):
                self.rims.items[i64(clearing)] = cell
            for direction in range(4):
                neighbour = cell + offset(direction, field.stride)
                if field.in_play[neighbour] != DROPPED and self._clearing_of[neighbour] != clearing:
                    self._clearing_of[neighbour] = clearing
                    if field.masks[neighbour]:
                        self.rims.push(neighbour)
                    else:
                        self._frontier.push(neighbour)
        leader = self.rims.items[i64(clearing)]
        if self.rims.size - i64(clearing) > self._long_rim and not field.is_exit(leader):
            self.unscouted.push(leader)
        self.rims.push(RIM_END)
