"""A complete set of test data, made with no wrong program in hand."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from random import Random

from treadlight.crosscheck.grids.breeding import pick
from treadlight.crosscheck.grids.families.canvas import below, between
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.diagnosis import telling_grids, tells
from treadlight.crosscheck.programs.follow_up import second_opinion
from treadlight.crosscheck.programs.inputs import breeder_for
from treadlight.crosscheck.programs.misreadings import MISREADINGS, Misreading
from treadlight.crosscheck.puzzle import Puzzle
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import MOST_MAZES
from treadlight.puzzles.result import Result
from treadlight.puzzles.symmetry import oriented

SAMPLE = "sample"

_FEWEST_GRIDS = 6  # in a file of a larger edition
_STEPS_TO_THE_EXTREMES = 60_000
_STEPS_OF_A_CLIMB = 150
_DRAWS_FOR_A_TELLING_GRID = 12


class SuiteMaker:
    """Only work is counted, never time, so a seed repeats."""

    def __init__(self, puzzle: Puzzle, plan: Plan) -> None:
        self._puzzle = puzzle
        self._plan = plan
        self._rng = Random(f"{plan.seed}/suite")
        self._breeder = breeder_for(plan, puzzle, self._rng)
        self._side = plan.max_size or puzzle.judge_side
        self._length = max(_FEWEST_GRIDS, min(MOST_MAZES, MOST_MAZES * puzzle.judge_side**2 // self._side**2))
        self._is_proved: dict[Grid, bool] = {}

    def tests(self) -> dict[str, list[Result]]:
        """By name, from tiny to full size. Both backends have proved every answer."""
        tests: dict[str, list[Result]] = {}
        for name, results in self._drafts():
            self._plan.deadline.progress.doing = f"making {name}"
            case = list(islice(filter(self._proved, results), MOST_MAZES))
            if case and all(_grids(case) != _grids(other) for other in tests.values()):
                tests[name] = case
        return tests

    def left_out(self) -> int:
        """Grids that CP-SAT did not prove within the time limit."""
        return sum(not proved for proved in self._is_proved.values())

    def _drafts(self) -> Iterator[tuple[str, Iterable[Result]]]:
        puzzle, side, rng = self._puzzle, self._side, self._rng
        small = min(side, 5)
        yield SAMPLE, [self._breeder.draw(small), self._telling(small)]
        boundaries = list(filter(None, map(self._breeder.solved, dict.fromkeys(puzzle.boundaries(side)))))
        yield "one-smallest-grid", boundaries[:1]
        yield "boundaries", boundaries
        yield "small", self._distinct(lambda: self._telling(between(rng, puzzle.smallest_side, small)))
        for name, misreading in {misreading.name: misreading for misreading in MISREADINGS[puzzle.name]}.items():
            yield f"rule-{name}", self._against(misreading)
        yield "state-left-over", self._alternating()
        yield "mixed-sizes", self._distinct(lambda: self._telling(between(rng, small, side)))
        yield from self._extremes()
        yield "full-size", self._distinct(lambda: self._telling(side))
        yield "few-optimal-routes", self._distinct(self._hemmed_in)
        yield "slow-wandering", self._distinct(lambda: self._breeder.draw(side, puzzle.slow_families[:1]))
        yield "slow-many-states", self._distinct(lambda: self._telling(side, puzzle.slow_families))

    def _distinct(self, make: Callable[[], Result]) -> list[Result]:
        return _unique(make() for _ in range(self._length))

    def _telling(self, size: int, families: tuple[str, ...] = ()) -> Result:
        """A grid on which the puzzle's own rule is at work, if one turns up."""
        for _ in range(_DRAWS_FOR_A_TELLING_GRID):
            result = self._breeder.draw(size, families)
            if self._telling_quantity(result):
                return result
        return self._breeder.climb(result, self._telling_quantity, _STEPS_OF_A_CLIMB)

    def _telling_quantity(self, result: Result) -> int:
        return self._breeder.measures(result)[self._puzzle.quantities.index(self._puzzle.telling[0])]

    def _hemmed_in(self) -> Result:
        best = self._breeder.climb(self._telling(self._side), self._breeder.any_aim(), _STEPS_OF_A_CLIMB)
        return self._breeder.solved(self._breeder.hemmed_in(best)) or best

    def _against(self, misreading: Misreading) -> list[Result]:
        """Small grids that tell it from the true rule, and full-size ones where the plain search can say so."""
        small = telling_grids(misreading, [], self._breeder, self._rng, self._length // 2, self._side)
        edges = chain.from_iterable(self._breeder.tipping_point(self._telling(self._side)) for _ in range(self._length))
        return _unique([*small, *(result for result in edges if tells(misreading, result))])[: self._length]

    def _alternating(self) -> list[Result]:
        """A large grid, then a small one that what it leaves behind would spoil, and now and then one twice."""
        case: list[Result] = []
        while len(case) < self._length:
            small = self._telling(between(self._rng, min(self._side, 4), min(self._side, 7)))
            case += [self._telling(self._side), small, small][: 2 + (below(self._rng, 3) == 0)]
        return case[: self._length]

    def _extremes(self) -> Iterator[tuple[str, list[Result]]]:
        """Each record in several orientations, and then the records that it shares with other quantities."""
        records = self._breeder.extremes(self._side, _STEPS_TO_THE_EXTREMES)
        for title, quantities in self._puzzle.extreme_tests.items():
            alone = [records[quantity] for quantity in quantities]
            paired = [records[name] for name in records if set(name.split("-and-")) & set(quantities)]
            turned = (self._breeder.solved(oriented(pick(self._rng, alone).grid, way)) for way in range(1, 8))
            yield f"most-{title}", _unique([*alone, *paired, *filter(None, turned)])[: self._length]

    def _proved(self, result: Result) -> bool:
        if result.grid not in self._is_proved:
            self._plan.deadline.check()
            self._is_proved[result.grid] = second_opinion(result.grid, self._plan, plain_work=0)
        return self._is_proved[result.grid]


def _unique(results: Iterable[Result]) -> list[Result]:
    return list({result.grid: result for result in results}.values())


def _grids(case: list[Result]) -> list[Grid]:
    return [result.grid for result in case]
