"""Thresholds that change the maze search's speed, never its answers. Work is what `Attempt.spend` counts."""

from typing import Final, final

from mypy_extensions import i64


@final
class Tuning:
    def __init__(
        self,
        dives: bool = True,
        small_capacity: i64 = 250,
        patience: i64 = 4,
        head_start: i64 = 150,
        first_turn: i64 = 400,
    ) -> None:
        # Whether to look for a route greedily first.
        self.dives: Final = dives
        # Blocks up to this capacity are counted from the start.
        self.small_capacity: Final = small_capacity
        # The rest are amounts of work for each cell. So much may be lost before all small blocks are widened.
        self.patience: Final = patience
        # The label search has this much alone; few mazes need more.
        self.head_start: Final = head_start
        # The first turn is long enough for the narrow joins.
        self.first_turn: Final = first_turn


MAZE_TUNING: Final = Tuning()
# `crosscheck` runs these too, so that small mazes take the paths that otherwise only hard ones need.
MAZE_TUNINGS: Final = {
    "forgetful": Tuning(dives=False, small_capacity=0),
    "no-dives": Tuning(dives=False),
    "decomposed": Tuning(small_capacity=0, head_start=0),
    "in-turns": Tuning(small_capacity=2, patience=0, head_start=0, first_turn=120),
}
