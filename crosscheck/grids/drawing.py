"""Solved grids to test a program on: draws from the families, the stored grids, and mutants of both."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from random import Random

from treadlight.crosscheck.grids.edits import TERRAIN, hemmed_in, painted, thawed, trodden
from treadlight.crosscheck.grids.families import MIXED, fitting_size, generate
from treadlight.crosscheck.grids.families.canvas import Canvas
from treadlight.puzzles.grid import Grid, IceMaze, RoseGarden
from treadlight.puzzles.replay import roses_trampled
from treadlight.puzzles.result import Result

_DRAWS_FOR_A_TELLING_GRID = 30


@cache
def stored_grids(puzzle: str) -> dict[str, list[Grid]]:
    """Grids too rare to draw, by what they test. `benchmarks/breed.py` has bred them, and writes one to a line."""
    grids: dict[str, list[Grid]] = defaultdict(list)
    for line in Path(__file__).with_name(f"stored-{puzzle}.txt").read_text("ascii").splitlines():
        name, *rows = line.split()
        grids[name].append(IceMaze(rows) if puzzle == "ice" else RoseGarden(rows))
    return dict(grids)


def stored_names(puzzle: str, prefix: str) -> list[str]:
    return [name for name in stored_grids(puzzle) if name.startswith(prefix)]


def stored_up_to(puzzle: str, name: str, size: int) -> list[Grid]:
    return [grid for grid in stored_grids(puzzle).get(name, []) if grid.side <= size]


class Drawer:
    """Every result that it returns has a route, proved optimal."""

    def __init__(self, puzzle: str, rng: Random, solve: Callable[[Grid], Result]) -> None:
        self.puzzle = puzzle
        self.rng = rng
        self._solve = solve

    def solved(self, grid: Grid) -> Result | None:
        result = self._solve(grid)
        return result if result.status == "optimal" else None

    def draw(self, size: int, families: Sequence[str] = (MIXED,)) -> Result:
        name, rng = self.puzzle, self.rng
        while True:
            grid = generate(name, rng.choice(families), rng, fitting_size(name, size), lambda g: bool(self.solved(g)))
            if result := self.solved(grid.oriented(rng.randrange(8))):
                return result

    def telling(self, size: int, families: Sequence[str] = (MIXED,)) -> Result:
        """A maze whose route melting lengthens, or a garden whose walkers differ, if one turns up."""
        for _ in range(_DRAWS_FOR_A_TELLING_GRID):
            result = self.draw(size, families)
            if self.puzzle == "ice":
                if self._solve(thawed(result.grid)).value != result.value:
                    break
            elif len({roses_trampled(result.grid, result.moves or "", walker) for walker in range(4)}) > 1:
                break
        return result

    def stored(self, name: str, size: int) -> list[Result]:
        return list(filter(None, map(self.solved, stored_up_to(self.puzzle, name, size))))

    def turned(self, parent: Result) -> Result:
        return self.solved(parent.grid.oriented(self.rng.randrange(8))) or parent

    def mutant(self, parent: Result) -> Result:
        """Half the changes fall on the route, since only those can force it to change."""
        grid, rng = parent.grid, self.rng
        cell = rng.choice(trodden(grid, parent.moves or "") if rng.random() < 0.5 else range(len(grid.cells)))
        return self.solved(painted(grid, [cell], rng.choice(TERRAIN[self.puzzle]))) or parent

    def hemmed_in(self, parent: Result) -> Result:
        """The same answer, with fewer routes to it."""
        return self.solved(hemmed_in(parent.grid, parent.moves or "", self.rng.random(), self.rng)) or parent

    def boundaries(self, side: int) -> list[Result]:
        """The grids at the corners of what is legal: smallest, narrowest, emptiest and fullest."""
        if self.puzzle == "roses":
            sides = [fitting_size("roses", size) for size in (1, min(side, 3), side)]
            grids: list[Grid] = [Canvas(side, side, letter).garden() for side in sides for letter in ".R"]
        else:
            shapes, last = [(2, 2), (side, 2), (2, side), (side, side)], side - 1
            grids = [Canvas(*shape, letter).corner_to_corner() for shape in shapes for letter in ".X"]
            grids.append(Canvas(side, side, "#").maze((last, last), (last, last - 1)))
            grids.append(Canvas(side, side, "X").maze((last, 0), (last - 1, 0)))
        return list(filter(None, map(self.solved, dict.fromkeys(grids))))
