"""Ways to misread the rules, each as the plain search's rules with one part changed."""

from dataclasses import dataclass

from treadlight.crosscheck.claims import work_limit
from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.errors import LimitReached
from treadlight.puzzles.grid import Grid
from treadlight.search.plain import Cell, Counts, GardenRules, MazeRules, best_route
from treadlight.search.plain import Label as Label


@dataclass(frozen=True)
class Misreading:
    name: str  # two forms of one mistake share it
    belief: str  # completes "It answers as if ..."
    rules: type[MazeRules] | type[GardenRules]

    def route(self, grid: Grid, work: int) -> Label | None:
        """The best route under this misreading. None if there is none, or if finding it takes more work."""
        attempt = Attempt(work_limit(work))
        try:
            route = best_route(self.rules(grid, attempt), attempt)
        except LimitReached:
            return None
        if route is not None and self.rules is _AverageOfTheBestRoute:
            return route._replace(value=(route.total + 3) // 4)
        return route


class _RoundsUp(MazeRules):
    def capacity(self, cells: int) -> int:
        return (cells + 1) // 2


class _ExactlyHalf(MazeRules):
    def capacity(self, cells: int) -> int:
        return (cells - 1) // 2


class _OneStepMore(MazeRules):
    def capacity(self, cells: int) -> int:
        return cells // 2 + 1


class _Diagonal(MazeRules):
    touching = (*MazeRules.touching, (1, -1), (1, 1))


class _Refreezes(MazeRules):
    def step(self, counts: Counts, cell: Cell) -> Counts | None:
        return super().step(counts if self.letter(cell) == "X" else self.zeros, cell)


class _NeverMelts(MazeRules):
    def step(self, counts: Counts, cell: Cell) -> Counts | None:
        return None if self.letter(cell) == "#" else counts


class _Mirrored(GardenRules):
    def walkers(self, y: int, x: int) -> list[Cell]:
        return [(y, x), (y, self.last - x), (self.last - y, self.last - x), (self.last - y, x)]


class _Transposed(GardenRules):
    def walkers(self, y: int, x: int) -> list[Cell]:
        return [(y, x), (x, y), (self.last - y, self.last - x), (self.last - x, self.last - y)]


def _only(kept: slice) -> type[GardenRules]:
    class Fewer(GardenRules):
        def walkers(self, y: int, x: int) -> list[Cell]:
            return super().walkers(y, x)[kept]

    return Fewer


class _Union(GardenRules):
    def roses(self, cell: Cell) -> Counts:
        return (max(super().roses(cell)),)


class _Average(GardenRules):
    def roses(self, cell: Cell) -> Counts:
        return (sum(super().roses(cell)),)

    def value(self, moves: str, counts: Counts) -> int:
        return (counts[0] + 3) // 4


class _AverageDown(_Average):
    def value(self, moves: str, counts: Counts) -> int:
        return counts[0] // 4


class _AverageOfTheBestRoute(GardenRules):
    """It finds the right route, and then reports the wrong number for it."""


_AVERAGE = "the walkers' average counted, rounded up; it is the worst walker who counts"

MISREADINGS = {
    "ice": (
        Misreading("rounds-up", "a block of n cells bore (n + 1) // 2 steps; half is rounded down", _RoundsUp),
        Misreading("exactly-half", "a block broke at exactly half its cells; it breaks only beyond half", _ExactlyHalf),
        Misreading("one-step-more", "every block bore one step more than it does", _OneStepMore),
        Misreading("diagonal-blocks", "ice that touches at a corner were one block; only an edge joins it", _Diagonal),
        Misreading("refreezes", "a block refroze once it was left; its steps add up over the whole walk", _Refreezes),
        Misreading("never-melts", "ice never melted", _NeverMelts),
    ),
    "roses": (
        Misreading(
            "mirrored",
            "the walkers' routes were mirror images, left to right and top to bottom; they are quarter turns",
            _Mirrored,
        ),
        Misreading(
            "transposed", "two walkers' routes were mirrored in the diagonals; they are quarter turns", _Transposed
        ),
        Misreading("three-walkers", "there were three walkers, not four", _only(slice(3))),
        Misreading("opposite-walkers", "there were only two walkers, back to back", _only(slice(0, 4, 2))),
        Misreading("adjacent-walkers", "there were only two walkers, a quarter turn apart", _only(slice(2))),
        Misreading("one-walker", "there were one walker, not four", _only(slice(1))),
        Misreading(
            "union", "a step cost a rose whenever any walker met one; each walker has a count of their own", _Union
        ),
        Misreading("average", _AVERAGE, _Average),
        Misreading("average", _AVERAGE, _AverageOfTheBestRoute),
        Misreading(
            "average-down",
            "the walkers' average counted, rounded down; it is the worst walker who counts",
            _AverageDown,
        ),
    ),
}
