"""What a campaign has checked on one puzzle, counted in distinct grids. `--json` prints these fields."""

from dataclasses import dataclass, field

from treadlight.crosscheck.backends.examination import Examined
from treadlight.crosscheck.backends.properties import PROPERTIES
from treadlight.crosscheck.puzzle import puzzle_of

_SIZES = "small", "judge", "beyond"
_SMALL_SIDE = 7


@dataclass
class BackendTally:
    proved: int = 0
    unproved: int = 0  # its bounds were still checked
    seconds: float = 0


@dataclass
class PuzzleTally:
    screened: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_SIZES, 0))
    proved_by_both: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_SIZES, 0))
    longest_side: int = 0
    solvers: dict[str, BackendTally] = field(default_factory=dict)
    properties: dict[str, int] = field(default_factory=lambda: dict.fromkeys(PROPERTIES, 0))

    def add(self, examined: Examined, provers: tuple[str, ...]) -> None:
        side = max(examined.grid.width, examined.grid.height)
        size = "small" if side <= _SMALL_SIDE else "judge" if side <= puzzle_of(examined.grid).judge_side else "beyond"
        self.screened[size] += 1
        self.proved_by_both[size] += examined.is_proved_by(provers)
        self.longest_side = max(self.longest_side, side)
        for name in examined.properties:
            self.properties[name] += 1
        for backend, seconds in examined.seconds.items():
            tally = self.solvers.setdefault(backend, BackendTally())
            tally.seconds = round(tally.seconds + seconds, 6)
            if examined.is_proved_by([backend]):
                tally.proved += 1
            elif any(result.backend == backend for result in examined.results):
                tally.unproved += 1
