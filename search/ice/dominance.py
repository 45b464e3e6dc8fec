"""Pareto fronts of labels, as linked lists.

A label is an index into one list of integers, where its fields lie side by side. It dominates another
label of the same front if it has no more steps and no higher count. Whatever completes the dominated
label completes the other as well, so dropping it loses no optimum.
"""

from typing import Final

from mypy_extensions import i64

from treadlight.puzzles.attempt import Attempt
from treadlight.search.ints import IntList

NONE: Final = -1

# The fields that every label has. The first two are for its owner to name.
NEXT: Final = 2  # in its front
STEPS: Final = 3
COUNTS: Final = 4  # and on: steps taken on each of some blocks


def start_label(labels: IntList, first: i64, second: i64, front: i64, steps: i64) -> i64:
    """Add a label ahead of a front. Its counts are to follow."""
    label, fields = labels.size, labels.room_for(COUNTS)
    fields[label], fields[label + 1], fields[label + NEXT], fields[label + STEPS] = first, second, front, steps
    labels.size = label + COUNTS
    return label


def enter_front(labels: IntList, label: i64, attempt: Attempt) -> bool:
    """Take back the newest label if one in its front dominates it. Otherwise unlink those that it dominates."""
    fields = labels.items
    length = labels.size - label
    previous = label
    other = fields[label + NEXT]
    attempt.labels += 1
    while other != NONE:
        attempt.spend(1 + (length >> 3))
        lower = False
        higher = False
        for field in range(i64(STEPS), length):
            lower |= fields[label + field] < fields[other + field]
            higher |= fields[label + field] > fields[other + field]
        if not lower:
            labels.size = label  # nothing was unlinked, since no label of a front dominates another
            return False
        if higher:
            previous = other
        else:
            fields[previous + NEXT] = fields[other + NEXT]
        other = fields[other + NEXT]
    return True
