"""Lower bounds on the steps from each cell to the goal.

They are exact for a maze in which small blocks freeze afresh whenever they are left, and large ones never
break. The search is breadth-first, over a cell and the run of steps on ice that led to it. A cell is
searched again only with a shorter run, so at most `small_capacity` times.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, mypyc_attr, u8

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.blocks import Blocks
from treadlight.puzzles.draft import ICE
from treadlight.puzzles.grid import IceMaze
from treadlight.puzzles.moves import offset
from treadlight.puzzles.vectors import filled
from treadlight.search.ints import IntList

FAR: Final = 1 << 30  # the distance of a cell that has not been reached

_RUN_BITS: Final = 8
_LONGEST_RUN: Final = (1 << _RUN_BITS) - 1
_RUN_TO_BEAT: Final = bytes([_LONGEST_RUN if chr(code) in ".XS" else 0 for code in range(256)])


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Distances:
    def __init__(self, maze: IceMaze, blocks: Blocks, small_capacity: i64, attempt: Attempt) -> None:
        assert small_capacity < _LONGEST_RUN - 1, "a run one step too long must fit a byte, below the mark for no run"
        self.steps: Final = filled(len(maze.cells), FAR)
        self._maze: Final = maze
        self._blocks: Final = blocks
        self._small_capacity: Final = small_capacity
        self._attempt: Final = attempt
        self._shortest_run = vec[u8](maze.cells.translate(_RUN_TO_BEAT))
        self._layer = IntList(attempt)  # each entry is `cell << _RUN_BITS | run`
        self._next_layer = IntList(attempt)
        self._distance: i32 = 0
        self._layer.push(maze.goal << _RUN_BITS)

    def reach(self, cell: i64) -> i64:
        """Search only as far as one cell, and return its distance."""
        while self._layer.size and self.steps[cell] == FAR:
            self._add_layer()
        return i64(self.steps[cell])

    def complete(self) -> vec[i32]:
        self.reach(0)  # off the grid, so never reached
        return self.steps

    def complete_within(self, cells: IntList) -> vec[i32]:
        """The distances if every other cell were a mountain."""
        self._shortest_run = vec[u8](bytes(len(self.steps)))
        for index in range(cells.size):
            self._shortest_run[cells.items[index]] = _LONGEST_RUN
        return self.complete()

    def _add_layer(self) -> None:
        cells, stride, shortest_run = self._maze.cells, self._maze.stride, self._shortest_run
        blocks, capacities, steps = self._blocks, self._blocks.capacity, self.steps
        layer, next_layer = self._layer, self._next_layer
        self._attempt.spend(layer.size)
        entries, next_entries = layer.items, next_layer.room_for(4 * layer.size)
        found: i64 = 0
        for index in range(layer.size):
            cell, run = entries[index] >> _RUN_BITS, entries[index] & _LONGEST_RUN
            capacity = i64(capacities[blocks.at(cell)])
            if run > capacity:
                continue
            steps[cell] = min(steps[cell], self._distance)
            run *= i64(capacity <= self._small_capacity)
            for direction in range(4):
                # No branch here: the entry is always written, and is kept only if its run is the shortest yet.
                neighbour = cell + offset(direction, stride)
                next_run = (run + 1) * i64(cells[neighbour] == ICE)
                to_beat = i64(shortest_run[neighbour])
                next_entries[found] = neighbour << _RUN_BITS | next_run
                found += i64(next_run < to_beat)
                shortest_run[neighbour] = u8(min(next_run, to_beat))
        next_layer.size = found
        self._layer, self._next_layer = next_layer, layer
        self._distance += 1
