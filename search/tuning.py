"""Thresholds that change the search's speed, never its answers."""

from typing import Final, final

from mypy_extensions import i64


@final
class Tuning:
    """Tests lower these, so that small grids take the paths that otherwise only large ones need."""

    def __init__(
        self, dive_first: bool = True, small_capacity: i64 = 16, first_allowance: i64 = 50, long_rim: i64 = 64
    ) -> None:
        self.dive_first: Final = dive_first  # look for a route as short as the crow flies
        self.small_capacity: Final = small_capacity  # blocks up to this are counted from the start
        self.first_allowance: Final = first_allowance  # a garden search's first work, for each cell of side
        self.long_rim: Final = long_rim  # a clearing with a longer rim is worth scouting


DEFAULT_TUNING: Final = Tuning()
