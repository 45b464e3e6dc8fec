"""A* over labels that count only the blocks that their cell remembers: decremental state-space relaxation.

Forgetting only lowers a count, so for every legal route some label is kept that is as short and has
counts as low. Hence the length found is a lower bound, and finding nothing proves that there is no
route. If the route found breaks a block, more cells remember that block, and the search starts again.

The cost is the labels made, times the labels in their fronts. That is exponential in the number of
blocks that one cell must remember; most mazes need one or two.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from treadlight.puzzles.attempt import NO_ROUTE, Attempt
from treadlight.puzzles.blocks import Blocks
from treadlight.puzzles.grid import IceMaze
from treadlight.puzzles.moves import offset
from treadlight.puzzles.vectors import filled
from treadlight.search.ice.buckets import BucketQueue
from treadlight.search.ice.distances import FAR
from treadlight.search.ice.dominance import COUNTS, NONE, STEPS, enter_front, start_label
from treadlight.search.ice.memory import END, NgMemory
from treadlight.search.ice.tuning import Tuning
from treadlight.search.ints import IntList, spell

_CELL: Final = 0
_PARENT: Final = 1


@final
class LabelSearch:
    def __init__(self, maze: IceMaze, blocks: Blocks, distances: vec[i32], tuning: Tuning, attempt: Attempt) -> None:
        self._maze: Final = maze
        self._blocks: Final = blocks
        self._distances = distances
        self._memory: Final = NgMemory(maze, blocks, distances, tuning, attempt)
        self._attempt: Final = attempt
        self._labels: Final = IntList(attempt)
        self._fronts: Final = filled(len(maze.cells), NONE)
        self._reached: Final = IntList(attempt)  # the cells that have a front
        # The fewest steps of a label with no counts, which dominates every label that takes as many.
        self._closed_at: Final = filled(len(maze.cells), FAR)
        self._shortest: Final = i64(distances[maze.start])
        # Moves to try, as `4 * label + direction`. Routes share one parity, so key `n` stands for `shortest + 2n`.
        self._queue: Final = BucketQueue(attempt)
        self._route: Final = IntList(attempt)
        self._began: i64 = 0  # the attempt's work at the last restart
        self.restart(distances)

    def restart(self, distances: vec[i32]) -> None:
        """Start again, on the cells that have a distance. They must hold a shortest route."""
        self._distances = distances
        self._began = self._attempt.work
        while self._reached.size:
            cell = self._reached.pop()
            self._fronts[cell] = NONE
            self._closed_at[cell] = FAR
        self._labels.size = 0
        self._queue.clear()
        self._queue_moves(self._extend(NONE, self._maze.start, 0), 0)

    def run(self, work: i64, memory: i64) -> None:
        """Search on until the maze is settled, this much more work is done, or the labels fill so many bytes."""
        attempt = self._attempt
        last_work = attempt.work + work
        while attempt.work < last_work and 8 * self._labels.size < memory:
            key = self._queue.lowest_key() if self._queue.size else i64(NO_ROUTE)
            attempt.prove(min(self._shortest + 2 * key, attempt.value))
            if attempt.is_settled():
                return
            move = self._queue.pop()
            parent = move >> 2
            cell = self._labels.items[parent + _CELL] + offset(move & 3, self._maze.stride)
            label = self._extend(parent, cell, self._labels.items[parent + STEPS] + 1)
            if label != NONE:
                if cell == self._maze.goal:
                    self._check_route(label)
                else:
                    self._queue_moves(label, key)

    def _check_route(self, label: i64) -> None:
        route = self._route
        route.size = 0
        while label != NONE:
            route.push(self._labels.items[label + _CELL])
            label = self._labels.items[label + _PARENT]
        route.reverse()
        if not self._memory.remember_breaks(route, self._attempt.work - self._began):
            self._attempt.offer(spell(route), route.size - 1)
        self.restart(self._distances)

    def _queue_moves(self, label: i64, key: i64) -> None:
        cell = self._labels.items[label + _CELL]
        steps = self._labels.items[label + STEPS] + 1
        for direction in range(4):
            # Stepping straight back is allowed: it may stand in for a route that this label dominated.
            neighbour = cell + offset(direction, self._maze.stride)
            distance = i64(self._distances[neighbour])
            if distance != FAR and steps < i64(self._closed_at[neighbour]):
                self._queue.push(max(key, (steps + distance - self._shortest) >> 1), 4 * label + direction)

    def _extend(self, parent: i64, cell: i64, steps: i64) -> i64:
        """Step from a label to a cell. Gives `NONE` if a block breaks, or the new label is dominated."""
        if steps >= i64(self._closed_at[cell]):
            return NONE
        labels = self._labels
        label = start_label(labels, cell, parent, i64(self._fronts[cell]), steps)
        total = self._push_counts(parent, cell)
        self._attempt.spend(labels.size - label - STEPS)
        if total == NONE:
            labels.size = label
            return NONE
        if not enter_front(labels, label, self._attempt):
            return NONE
        if self._fronts[cell] == NONE:
            self._reached.push(cell)
        self._fronts[cell] = i32(label)
        if not total:
            self._closed_at[cell] = i32(steps)
        return label

    def _push_counts(self, parent: i64, cell: i64) -> i64:
        """Carry over the parent's counts that the cell remembers. Returns their sum, or `NONE` for a break."""
        memory, labels = self._memory, self._labels
        underfoot = self._blocks.at(cell)
        total: i64 = 0
        field = parent + COUNTS
        parents_entry = i64(END) if parent == NONE else memory.first(labels.items[parent + _CELL])
        entry = memory.first(cell)
        while entry != END:
            block = memory.block(entry)
            while memory.block(parents_entry) > block:
                parents_entry = memory.after(parents_entry)
                field += 1
            count = i64(block == underfoot)
            if memory.block(parents_entry) == block:
                count += labels.items[field]
            if count > i64(self._blocks.capacity[block]):
                return NONE
            labels.push(count)
            total += count
            entry = memory.after(entry)
        return total
