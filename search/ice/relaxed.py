"""A* for the shortest route that breaks no block *as far as it remembers*.

A label is a route's last cell, with its counts for the blocks that the cell remembers. Forgetting
only lowers a count, so for every legal route some label is kept that is as short and has counts as
low. Hence the length found is a lower bound, and finding nothing proves that there is no route.

All routes share one parity, so the priority queue is a stack for every second length. The cost is the
labels made, times the labels kept in their cells.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.blocks import Blocks
from treadlight.puzzles.grid import IceMaze
from treadlight.puzzles.ints import IntList, filled
from treadlight.puzzles.moves import offset
from treadlight.search.ice.distances import FAR
from treadlight.search.ice.memory import END, Memory

# A label is an index into one list, where its fields lie side by side.
_CELL: Final = 0
_PARENT: Final = 1
_RIVAL: Final = 2  # the next label kept in the same cell
_STEPS: Final = 3
_COUNTS: Final = 4

_NONE: Final = -1


@final
class RelaxedSearch:
    def __init__(self, maze: IceMaze, blocks: Blocks, distances: vec[i32], memory: Memory, attempt: Attempt) -> None:
        self._maze: Final = maze
        self._blocks: Final = blocks
        self._distances: Final = distances
        self._memory: Final = memory
        self._attempt: Final = attempt
        self._labels: Final = IntList(attempt)
        self._kept: Final = filled(len(maze.cells), _NONE)
        self._reached: Final = IntList(attempt)
        # The fewest steps of a label with no counts, which beats every label that takes as many.
        self._closed_at: Final = filled(len(maze.cells), FAR)
        self._shortest: Final = i64(distances[maze.start])
        # Moves still to try, as 4 * label + direction. Stack `n` leads to no less than `shortest + 2n`.
        self._stacks: Final = [IntList(attempt)]

    def find(self, route: IntList) -> bool:
        """Put the shortest route's cells in `route`, or return False if none beats the best so far."""
        self._clear()
        self._queue_moves(self._new_label(_NONE, self._maze.start, 0), 0)
        level: i64 = 0
        while level < len(self._stacks):
            self._attempt.prove(self._shortest + 2 * level)
            if self._attempt.is_settled():
                break
            label = self._search_level(level)
            if label != _NONE:
                self._trace(label, route)
                return True
            level += 1
        return False

    def _search_level(self, level: i64) -> i64:
        """Work off one stack, and return the label that reaches the goal, if any."""
        stack = self._stacks[level]
        while stack.size:
            move = stack.pop()
            parent = move >> 2
            cell = self._labels.items[parent + _CELL] + offset(move & 3, self._maze.stride)
            steps = self._labels.items[parent + _STEPS] + 1
            if steps < i64(self._closed_at[cell]):
                label = self._new_label(parent, cell, steps)
                if label != _NONE:
                    if cell == self._maze.goal:
                        return label
                    self._queue_moves(label, level)
        return _NONE

    def _clear(self) -> None:
        while self._reached.size:
            cell = self._reached.pop()
            self._kept[cell] = _NONE
            self._closed_at[cell] = FAR
        self._labels.size = 0
        for stack in self._stacks:
            stack.size = 0

    def _queue_moves(self, label: i64, level: i64) -> None:
        cell = self._labels.items[label + _CELL]
        steps = self._labels.items[label + _STEPS] + 1
        for direction in range(4):
            # Stepping straight back is allowed: it may stand in for a route that this label beat.
            neighbour = cell + offset(direction, self._maze.stride)
            distance = i64(self._distances[neighbour])
            if distance != FAR and steps < i64(self._closed_at[neighbour]):
                due = max(level, (steps + distance - self._shortest) >> 1)
                while due >= len(self._stacks):
                    self._stacks.append(IntList(self._attempt))
                self._stacks[due].push(4 * label + direction)

    def _new_label(self, parent: i64, cell: i64, steps: i64) -> i64:
        """Step from a label to a cell. Gives `_NONE` if a block breaks, or a kept label is as good."""
        labels = self._labels
        label = labels.size
        self._attempt.spend(1)
        labels.push(cell)
        labels.push(parent)
        labels.push(i64(self._kept[cell]))
        labels.push(steps)
        total = self._push_counts(parent, cell, self._attempt.bound - steps)
        if total == _NONE or not self._beats_rivals(label):
            labels.size = label
            return _NONE
        if self._kept[cell] == _NONE:
            self._reached.push(cell)
        self._kept[cell] = i32(label)
        if not total:
            self._closed_at[cell] = i32(steps)
        return label

    def _push_counts(self, parent: i64, cell: i64, steps_left: i64) -> i64:
        """Carry over the counts that the cell remembers. Returns their sum, or `_NONE` for a break."""
        memory = self._memory
        total: i64 = 0
        entry = memory.first(cell)
        while entry != END:
            block = memory.block(entry)
            count = self._count(parent, block)
            if block == self._blocks.at(cell):
                count += 1
                if count > self._blocks.capacity.items[block]:
                    return _NONE
            if count and not memory.can_still_break(block, count, steps_left):
                count = 0
            self._labels.push(count)
            total += count
            entry = memory.after(entry)
        return total

    def _count(self, label: i64, block: i64) -> i64:
        if label == _NONE:
            return 0
        field = label + _COUNTS
        entry = self._memory.first(self._labels.items[label + _CELL])
        while entry != END:
            if self._memory.block(entry) == block:
                return self._labels.items[field]
            field += 1
            entry = self._memory.after(entry)
        return 0

    def _beats_rivals(self, label: i64) -> bool:
        """Whether the newest label is lower than each rival somewhere. Drops the rivals that it replaces."""
        fields = self._labels.items
        width = self._labels.size - label
        previous = label
        rival = fields[label + _RIVAL]
        while rival != _NONE:
            self._attempt.spend(1)
            lower = False
            higher = False
            for field in range(i64(_STEPS), width):
                lower |= fields[label + field] < fields[rival + field]
                higher |= fields[label + field] > fields[rival + field]
            if not lower:
                return False  # no rival was dropped before this one, as none beats another
            if higher:
                previous = rival
            else:
                fields[previous + _RIVAL] = fields[rival + _RIVAL]
            rival = fields[rival + _RIVAL]
        return True

    def _trace(self, label: i64, route: IntList) -> None:
        route.size = 0
        while label != _NONE:
            route.push(self._labels.items[label + _CELL])
            label = self._labels.items[label + _PARENT]
        route.reverse()
