"""What a campaign has checked on one puzzle, counted in distinct grids. `--json` prints these fields."""

from treadlight.crosscheck.backends.examination import Examination
from treadlight.crosscheck.backends.properties import PROPERTIES
from treadlight.puzzles.judge import LARGEST_SIDE

_SMALL_SIDE = 7


class PuzzleTally:
    def __init__(self) -> None:
        self.screened = {"small": 0, "judge": 0, "beyond": 0}
        self.proved_by_both = self.screened.copy()
        self.longest_side = 0
        self.solvers: dict[str, dict[str, float]] = {}  # where one left a grid unproved, its bounds were still checked
        self.properties = dict.fromkeys(PROPERTIES, 0)

    def add(self, found: Examination, both: tuple[str, ...]) -> None:
        side, provers = found.grid.side, {result.backend for result in found.results if result.proved}
        size = "small" if side <= _SMALL_SIDE else "judge" if side <= LARGEST_SIDE[found.grid.puzzle] else "beyond"
        self.screened[size] += 1
        self.proved_by_both[size] += provers.issuperset(both)
        self.longest_side = max(self.longest_side, side)
        for name in found.properties:
            self.properties[name] += 1
        for backend in {result.backend for result in found.results}:
            tally = self.solvers.setdefault(backend, {"proved": 0, "unproved": 0, "seconds": 0})
            tally["proved" if backend in provers else "unproved"] += 1
            tally["seconds"] += sum(result.seconds for result in found.results if result.backend == backend)
