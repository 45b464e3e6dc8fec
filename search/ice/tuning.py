"""Thresholds that change the maze search's speed, never its answers. Work is what `Attempt.spend` counts."""

from typing import Final, NamedTuple


class Tuning(NamedTuple):
    # Whether to look for a route greedily first.
    dives: bool = True
    # Blocks up to this capacity are counted from the start. It is at most 253, since a run must fit a byte.
    small_capacity: int = 250
    # The rest are amounts of work for each cell. So much may be lost before all small blocks are widened.
    patience: int = 4
    # The label search has this much alone; few mazes need more.
    head_start: int = 150
    # The first turn is long enough for the narrow joins.
    first_turn: int = 400


MAZE_TUNING: Final = Tuning()
# `crosscheck` runs these too, so that small mazes take the paths that otherwise only hard ones need.
MAZE_TUNINGS: Final = {
    "forgetful": Tuning(dives=False, small_capacity=0),
    "no-dives": Tuning(dives=False),
    "decomposed": Tuning(small_capacity=0, head_start=0),
    "in-turns": Tuning(small_capacity=2, patience=0, head_start=0, first_turn=120),
}
