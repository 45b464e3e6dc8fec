"""Ways to misread the rules, each as the plain search's rules with one part changed."""

from collections.abc import Callable
from typing import NamedTuple

from treadlight.puzzles.attempt import Attempt, work_limit
from treadlight.puzzles.errors import LimitReached
from treadlight.puzzles.grid import Grid
from treadlight.search.plain import Cell, Counts, GardenRules, Label, MazeRules, best_route


class Misreading(NamedTuple):
    name: str  # two forms of one mistake share it
    belief: str  # completes "It answers as if ..."
    rules: type[MazeRules] | type[GardenRules]
    answer: Callable[[Label], int] = lambda route: route.value

    def route(self, grid: Grid, work: int) -> Label | None:
        """The best route under this misreading. None if there is none, or if finding it takes more work."""
        attempt = Attempt(work_limit(work))
        try:
            route = best_route(self.rules(grid, attempt), attempt)
        except LimitReached:
            return None
        return route and route._replace(value=self.answer(route))


def _bearing(steps: Callable[[int], int]) -> type[MazeRules]:
    return type("Bearing", (MazeRules,), {"capacity": staticmethod(steps)})


class _Diagonal(MazeRules):
    touching = (*MazeRules.touching, (1, -1), (1, 1))


class _Refreezes(MazeRules):
    def step(self, counts: Counts, cell: Cell) -> Counts | None:
        return super().step(counts if self.letter(cell) == "X" else self.zeros, cell)


def _walkers(*kept: int) -> type[GardenRules]:
    """Of a cell's eight images, 0 to 3 are its quarter turns, and 4 to 7 are those mirrored in the main diagonal."""

    class Walkers(GardenRules):
        def walkers(self, y: int, x: int) -> list[Cell]:
            turns = super().walkers(y, x)
            images = [*turns, *((column, row) for row, column in turns)]
            return [images[image] for image in kept]

    return Walkers


def _one_count(tally: Callable[[Counts], int]) -> type[GardenRules]:
    class OneCount(GardenRules):
        def roses(self, cell: Cell) -> Counts:
            return (tally(super().roses(cell)),)

    return OneCount


_TURNS = "they are quarter turns"
_AVERAGE = "the walkers' average counted, rounded {}; it is the worst walker who counts"

MISREADINGS = {
    "ice": (
        Misreading("rounds-up", "half a block were rounded up; it is rounded down", _bearing(lambda n: (n + 1) // 2)),
        Misreading("exactly-half", "a block broke at exactly half, not beyond it", _bearing(lambda n: (n - 1) // 2)),
        Misreading("one-step-more", "every block bore one step more than it does", _bearing(lambda n: n // 2 + 1)),
        Misreading("diagonal-blocks", "ice that touches at a corner were one block; only an edge joins it", _Diagonal),
        Misreading("refreezes", "a block refroze once it was left; its steps add up over the whole walk", _Refreezes),
        Misreading("never-melts", "ice never melted", _bearing(lambda n: n)),
    ),
    "roses": (
        Misreading("mirrored", f"the walkers' routes were mirrored in the axes; {_TURNS}", _walkers(0, 7, 2, 5)),
        Misreading("transposed", f"the walkers' routes were mirrored in the diagonals; {_TURNS}", _walkers(0, 4, 2, 6)),
        Misreading("three-walkers", "there were three walkers, not four", _walkers(0, 1, 2)),
        Misreading("opposite-walkers", "there were only two walkers, back to back", _walkers(0, 2)),
        Misreading("adjacent-walkers", "there were only two walkers, a quarter turn apart", _walkers(0, 1)),
        Misreading("one-walker", "there were one walker, not four", _walkers(0)),
        Misreading("union", "a step cost a rose whenever any walker met one; each has a count", _one_count(max)),
        Misreading("average", _AVERAGE.format("up"), _one_count(sum), lambda route: (route.total + 3) // 4),
        Misreading("average", _AVERAGE.format("up"), GardenRules, lambda route: (route.total + 3) // 4),
        Misreading("average-down", _AVERAGE.format("down"), _one_count(sum), lambda route: route.total // 4),
    ),
}
