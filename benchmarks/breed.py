"""Breeds the grids that campaigns and suites keep in store: `python -m benchmarks.breed ice|roses`.

The same installation breeds the same grids. It takes some minutes, and gardens need a C++ compiler.
"""

import ctypes
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations_with_replacement, count, islice
from operator import itemgetter
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.careless import SEARCHES, Search, answers_without_clearing, is_misled, missed, needs_every_direction
from tests.measures import EXTREME_TESTS, measures
from treadlight import Grid, IceMaze, Result, solve
from treadlight.crosscheck.clock import Clock
from treadlight.crosscheck.grids.drawing import Drawer
from treadlight.crosscheck.grids.edits import TERRAIN, painted
from treadlight.crosscheck.grids.families.canvas import below
from treadlight.crosscheck.grids.shrinking import shrink, simplicity
from treadlight.crosscheck.programs.misreadings import MISREADINGS
from treadlight.puzzles.judge import LARGEST_SIDE
from treadlight.puzzles.moves import offset
from treadlight.puzzles.replay import walk

STORE = Path(__file__).parent.parent / "crosscheck" / "grids"

_GRIDS_FOR_A_RULE = 30
_WORK_FOR_A_RULE = 20_000
_DRAWS_FOR_THE_RECORDS = 1000
_MUTANTS_FOR_THE_RECORDS = 150_000
_FOUNDERS = 3  # unrelated grids that defeat each search
_MOST_STATES_IN_CPP = 5000
_VARIANTS_FOR_A_PAIR = 16
_STEPS_FOR_A_PAIR = 100
_STEPS_TO_MISLEAD = 8000
_FIRST_EXCESS = 0.5
_WINDING_DRAWS = 20
# The left road looks as short as the right one until its last steps. No climb gets this far from a random maze.
_TWO_LONG_ROADS = IceMaze(
    [
        ".....S......",
        *[".#########.#", ".....#.....#", "####.#.#####", ".....#.....#"] * 2,
        ".#########.#",
        "..XX.G.....#",
        "#....#######",
    ]
)

Missed = Callable[[Result, int], float]  # given a variant of a search, the share of the best routes that it misses


class Effort(NamedTuple):
    draws: int  # of which the best starts a climb
    variants: int  # that a descendant is scored on
    steps: int  # to a descendant
    descendants: int  # of each founder


_FOR_MAZES = Effort(1, 4, 100, 2)  # their score is 0 or 1, so there is no slope to choose a start by
_FOR_CROWDED_MAZES = Effort(1, 8, 200, 3)
_FOR_GARDENS = Effort(30, 2, 100, 2)
_FOR_THREE_WALKERS = Effort(1500, 12, 500, 12)  # the hardest search to defeat, whose killers defeat most others too
_PATIENCE = 2000


class Breeder(Drawer):
    """Its mutants differ more than a suite's do, since a climb must be able to shift a wall, a block or an end."""

    def mutant(self, parent: Result) -> Result:
        grid, moves, rng, letters = parent.grid, parent.moves, self.rng, TERRAIN[self.puzzle]
        if rng.random() < 0.5:
            *_, cell = walk(grid, moves[: rng.randrange(len(moves))], rng.randrange(1 if self.puzzle == "ice" else 4))
        else:
            cell = grid.cell_at(rng.randrange(grid.height), rng.randrange(grid.width))
        if rng.random() < 0.2:
            grid = self._with_end_moved(grid, cell) if self.puzzle == "ice" else self._for_all_walkers(grid, cell)
        else:
            grid = painted(grid, [cell], letters[below(rng, len(letters))])
            if rng.random() < 0.5:
                beside = cell + offset(below(rng, 4), grid.stride)
                grid = painted(grid, [beside], letters[below(rng, len(letters))])
        return self.solved(grid) or parent

    def _with_end_moved(self, maze: Grid, cell: int) -> Grid:
        cell += offset(below(self.rng, 4), maze.stride) * below(self.rng, 2)
        end, text = "SG"[below(self.rng, 2)], maze.cells.decode()
        if text[cell] not in TERRAIN["ice"]:
            return maze
        text = text.replace(end, ".")
        return IceMaze((text[:cell] + end + text[cell + 1 :]).split())

    def _for_all_walkers(self, garden: Grid, cell: int) -> Grid:
        (row, column), last = garden.position(cell), garden.side - 1
        places = [(row, column), (column, last - row), (last - row, last - column), (last - column, row)]
        return painted(garden, [garden.cell_at(*place) for place in places], ".R"[below(self.rng, 2)])


def against_rules(drawer: Drawer) -> Iterator[tuple[str, Result]]:
    """Small grids on which a misread rule gives another answer."""
    for misreading in MISREADINGS[drawer.puzzle]:
        found = {}
        while len(found) < _GRIDS_FOR_A_RULE:
            result = drawer.mutant(drawer.telling(drawer.rng.randint(3, 9)))
            route = misreading.route(result.grid, _WORK_FOR_A_RULE)
            if route is not None and route.value != result.value:
                found[result.grid] = result
        yield from ((f"rule-{misreading.name}", result) for result in found.values())


def records(drawer: Drawer) -> Iterator[tuple[str, Result]]:
    """The best grid for each quantity, and for the product of each two. Every mutant competes for all the records."""
    puzzle, rng = drawer.puzzle, drawer.rng
    test_of = {quantity: test for test, quantities in EXTREME_TESTS[puzzle].items() for quantity in quantities}
    pairs = sorted(combinations_with_replacement(test_of, 2), key=lambda pair: pair[0] != pair[1])
    scores, holders = dict.fromkeys(pairs, 0), {}

    def consider(result: Result) -> None:
        measured = measures(result)
        for first, second in pairs:
            score = (measured[first] + 1) * (measured[second] + 1)
            if score >= scores[first, second]:  # of equals, the newest stays, so that a record can drift
                scores[first, second], holders[first, second] = score, result

    for result in drawer.boundaries(LARGEST_SIDE[puzzle]):
        consider(result)
    for _ in range(_DRAWS_FOR_THE_RECORDS):
        consider(drawer.draw(LARGEST_SIDE[puzzle]))
    for _ in range(_MUTANTS_FOR_THE_RECORDS):
        consider(drawer.mutant(holders[rng.choice(pairs[: len(test_of)] if rng.random() < 0.5 else pairs)]))
    yield from ((test_of[first], result) for (first, _), result in holders.items())


def killers(drawer: Drawer) -> Iterator[tuple[str, Result]]:
    """Grids that defeat searches which keep too little state: a few founders for each, and their descendants."""
    for name, search in SEARCHES[drawer.puzzle].items():
        test, draws = ("many-blocks", _crowded(drawer)) if "bits" in name else ("too-little-state", _draws(drawer))
        if name == "three walkers":
            share, effort = _three_walkers_in_cpp(), _FOR_THREE_WALKERS
        elif test == "many-blocks":
            share, effort = partial(_in_python, search), _FOR_CROWDED_MAZES
        else:
            share, effort = partial(_in_python, search), _FOR_MAZES if drawer.puzzle == "ice" else _FOR_GARDENS
        for killer in islice(filter(None, (_founder(drawer, draws, share, effort) for _ in count())), _FOUNDERS):
            for _ in range(effort.descendants):  # each meets new variants, so the later ones defeat most of them
                score = _scorer(share, effort.variants, drawer.rng)
                best = score(killer)
                for _ in range(effort.steps):
                    mutant = drawer.mutant(killer)
                    if mutant.grid != killer.grid and (new := score(mutant)) >= best:
                        killer, best = mutant, new
                yield test, killer
        print(f"defeated: {name}", file=sys.stderr)


def _founder(drawer: Drawer, draws: Iterator[Result], share: Missed, effort: Effort) -> Result | None:
    """A grid that defeats one variant of the search, if hill climbing finds one."""
    score = _scorer(share, 1, drawer.rng)
    best, result = max(((score(draw), draw) for draw in islice(draws, effort.draws)), key=itemgetter(0))
    steps_without_gain = 0
    while best < 1 and steps_without_gain < _PATIENCE * best:
        mutant = drawer.mutant(result)
        steps_without_gain += 1
        if mutant.grid != result.grid and (new := score(mutant)) >= best:
            if new > best:
                steps_without_gain = 0
            result, best = mutant, new
    return result if best == 1 else None


def _scorer(share: Missed, variants: int, rng: Random) -> Callable[[Result], float]:
    first = rng.randrange(1, 10**6)
    return lambda result: fmean(share(result, variant) for variant in range(first, first + variants))


def _in_python(search: Search, result: Result, variant: int) -> float:
    """A search numbers a maze's blocks in reading order, so the variant also turns the maze."""
    turned = solve(result.grid.oriented(variant % 8)) if result.puzzle == "ice" else result
    return missed(search, turned, Random(variant))


def _three_walkers_in_cpp() -> Missed:
    with TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("three_walkers.cpp"), f"{folder}/three_walkers.so"
        subprocess.run(["c++", "-O2", "-shared", "-fPIC", "-o", library, source], check=True)
        search = ctypes.CDLL(library).missed
    search.restype = ctypes.c_double
    return lambda result, variant: search(
        "".join(result.grid.rows).encode(), result.grid.width, result.value, variant, _MOST_STATES_IN_CPP
    )


def _draws(drawer: Drawer) -> Iterator[Result]:
    while True:
        if drawer.puzzle == "ice":
            result = drawer.telling(drawer.rng.randint(6, 12))
        else:
            result = drawer.telling(drawer.rng.randint(13, 16), ["forks"])
        yield drawer.hemmed_in(result) if drawer.rng.random() < 0.7 else result


def _crowded(drawer: Drawer) -> Iterator[Result]:
    """A small maze, walled off from as many blocks as fit beside it. They fill a key, and cost a search no time."""
    rng, side = drawer.rng, LARGEST_SIDE["ice"]
    while True:
        core = drawer.telling(rng.randint(4, 7)).grid
        length = rng.choice([1, 2, 2])
        rows = ["".join("X#"[(x // length + y) % 2] for x in range(side)) for y in range(side)]
        for y, row in enumerate([*core.rows, "#" * core.width]):
            rows[y] = row + "#" + rows[y][core.width + 1 :]
        yield drawer.turned(solve(IceMaze(rows)))


def spoiled_pair(drawer: Drawer) -> Iterator[tuple[str, Result]]:
    """Two gardens, of which the first leaves a visited set that closes the best routes of the second, but not all.

    On random gardens, a search that never clears its set nearly always finds no way out, and so hangs or crashes.
    """
    rng = drawer.rng

    def is_spoiled(pair: list[Result], variant: int) -> bool:
        _, answer = answers_without_clearing([result.grid for result in pair], Random(variant))
        return answer not in (None, pair[1].value)

    def score(pair: list[Result]) -> int:
        return sum(is_spoiled(pair, variant) for variant in range(_VARIANTS_FOR_A_PAIR))

    draws = ([drawer.draw(7) for _ in range(2)] for _ in count())
    while drawer.puzzle == "roses":
        pair = next(pair for pair in draws if is_spoiled(pair, rng.randrange(_VARIANTS_FOR_A_PAIR)))
        best = score(pair)
        for _ in range(_STEPS_FOR_A_PAIR):
            mutants = rng.choice([[drawer.mutant(pair[0]), pair[1]], [pair[0], drawer.mutant(pair[1])]])
            if best < _VARIANTS_FOR_A_PAIR and (new := score(mutants)) >= best:
                pair, best = mutants, new
        if best == _VARIANTS_FOR_A_PAIR:
            yield from (("visited-set-left-over", result) for result in pair)
            return


def misleading(drawer: Drawer) -> Iterator[tuple[str, Result]]:
    """Grids that mislead A* whose estimate is only a little too high. Each climb lowers the excess that it takes."""
    draws = (drawer.mutant(drawer.telling(LARGEST_SIDE[drawer.puzzle])) for _ in count())
    founders = [solve(_TWO_LONG_ROADS)] * 2 if drawer.puzzle == "ice" else []
    founders += islice((draw for draw in draws if is_misled(draw, 1 + _FIRST_EXCESS)), _FOUNDERS)
    for result in founders:
        excess = _FIRST_EXCESS
        for _ in range(_STEPS_TO_MISLEAD):
            while is_misled(result, 1 + 0.95 * excess):
                excess *= 0.95
            mutant = drawer.mutant(drawer.mutant(result))
            result = mutant if is_misled(mutant, 1 + excess) else result
        print(f"misled: an estimate that is {excess:.1%} too high", file=sys.stderr)
        yield "estimate-too-high", result


def winding(drawer: Drawer) -> Iterator[tuple[str, Result]]:
    """Small grids on which every best route needs all four directions."""

    def is_winding(grid: Grid) -> bool:
        return bool(result := drawer.solved(grid)) and needs_every_direction(result)

    family = "snake" if drawer.puzzle == "ice" else "labyrinth"
    draws = (drawer.draw(drawer.rng.randint(7, 15), [family]).grid for _ in count())
    shrunk = {shrink(grid, is_winding, Clock().end()) for grid in islice(filter(is_winding, draws), _WINDING_DRAWS)}
    smallest = sorted(shrunk, key=lambda grid: (simplicity(grid), grid.rows))[:_FOUNDERS]
    yield from (("every-direction", solve(grid)) for grid in smallest)


def main(puzzle: str) -> None:
    lines = []
    for breed in killers, spoiled_pair, records, against_rules, misleading, winding:
        drawer = Breeder(puzzle, Random(breed.__name__), solve)
        lines += [f"{test} {' '.join(result.grid.rows)}\n" for test, result in breed(drawer)]
    (STORE / f"stored-{puzzle}.txt").write_text("".join(dict.fromkeys(lines)))


if __name__ == "__main__":
    main(sys.argv[1])
