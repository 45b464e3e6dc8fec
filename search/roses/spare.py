"""How many more roses each walker may trample, as four lanes of one integer.

A guard bit tops each lane and is lost on an overdraft, so one subtraction compares all four.
A lane holds up to 16,383, and no budget exceeds half the side.
"""

from typing import Final

from mypy_extensions import i64

ALL_WALKERS: Final = 15  # as a mask
_LANE: Final = 15
_ONES: Final = 1 | 1 << _LANE | 1 << 2 * _LANE | 1 << 3 * _LANE
_GUARDS: Final = _ONES << _LANE - 1
_SPREAD: Final = 1 | 1 << _LANE - 1 | 1 << 2 * _LANE - 2 | 1 << 3 * _LANE - 3  # takes a mask's bits to their lanes
MOST_SPARE: Final = (1 << _LANE - 1) - 1


def toll(mask: i64) -> i64:
    """One rose for each walker in a mask."""
    return mask * _SPREAD & _ONES


def of_walker(spare: i64, walker: i64) -> i64:
    return spare >> walker * _LANE & MOST_SPARE


def covers(spare: i64, need: i64) -> bool:
    """Whether every walker has at least as much in `spare` as in `need`."""
    return ((spare | _GUARDS) - need) & _GUARDS == _GUARDS


def greater_for_each(first: i64, second: i64) -> i64:
    guards = ((first | _GUARDS) - second) & _GUARDS
    first_wins = guards - (guards >> _LANE - 1)
    return first & first_wins | second & ~first_wins
