"""What a campaign sends a program: small inputs first, then the extremes, and then inputs of every length."""

from collections.abc import Iterator
from itertools import count
from random import Random

from treadlight.crosscheck.grids.breeding import Breeder
from treadlight.crosscheck.grids.families.canvas import below, between
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.puzzle import Puzzle
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import MOST_MAZES
from treadlight.puzzles.result import Result
from treadlight.puzzles.symmetry import oriented

# The opening rounds: so many grids, with sides up to this share of the largest.
_OPENING = ((1, 0.25), (2, 0.25), (5, 0.34), (12, 0.42), (20, 0.5), (MOST_MAZES, 0.6), (3, 1.0), (20, 0.8))
_ROUNDS_OF_EXTREMES = 2
_ROUNDS_BETWEEN_EXTREMES = 100
_STEPS_TO_THE_EXTREMES = 12_000
_LENGTH_STRIDE = 17  # shares no factor with 39, so every length comes up, and soon one of each kind

_LARGEST_SHARE = 0.4
_BRED_SHARE = 0.3
_MUTANTS_PER_CLIMB = 4
_STEPS_PER_MUTANT = 25


def lengths() -> Iterator[int]:
    yield from (length for length, _ in _OPENING)
    yield from [MOST_MAZES] * _ROUNDS_OF_EXTREMES
    for turn in count():
        yield 1 + turn * _LENGTH_STRIDE % (MOST_MAZES - 1)
        yield MOST_MAZES


def breeder_for(plan: Plan, puzzle: Puzzle, rng: Random) -> Breeder:
    limits = plan.deadline.limits(plan.time_limit)

    def solve(grid: Grid) -> Result:
        plan.deadline.check()
        return plan.search.solve(grid, limits)

    return Breeder(puzzle, rng, solve)


def random_input(plan: Plan, puzzle: Puzzle, number: int, length: int, largest: int) -> list[Result]:
    """The input of a round, counted from 1. All its grids have routes."""
    rng = Random(f"{plan.seed}/{number}")
    breeder = breeder_for(plan, puzzle, rng)
    results: list[Result] = []
    spell, turn = divmod(number - len(_OPENING) - 1, _ROUNDS_BETWEEN_EXTREMES)
    if spell < 0:
        largest = min(largest, max(3, round(min(largest, 2 * puzzle.judge_side) * _OPENING[number - 1][1])))
    elif turn < _ROUNDS_OF_EXTREMES:
        extremes = breeder.extremes(largest, _STEPS_TO_THE_EXTREMES).values()
        boundaries = puzzle.boundaries(largest)[turn::_ROUNDS_OF_EXTREMES]
        grids = list(dict.fromkeys([*boundaries, *(result.grid for result in extremes)]))[:length]
        results += filter(None, (breeder.solved(oriented(grid, below(rng, 8))) for grid in grids))

    def draw() -> Result:
        smallest = puzzle.smallest_side
        return breeder.draw(largest if rng.random() < _LARGEST_SHARE else between(rng, smallest, largest))

    while len(results) < int(_BRED_SHARE * length):
        results += breeder.tipping_point(draw()) if rng.random() < 0.3 else _climbed(breeder, draw(), rng)
    while len(results) < length:
        results.append(draw())
    rng.shuffle(results)
    return results[:length]


def _climbed(breeder: Breeder, best: Result, rng: Random) -> Iterator[Result]:
    aim = breeder.any_aim()
    for _ in range(_MUTANTS_PER_CLIMB):
        best = breeder.climb(best, aim, _STEPS_PER_MUTANT)
        grid = breeder.hemmed_in(best) if rng.random() < 0.2 else best.grid
        yield breeder.solved(oriented(grid, below(rng, 8))) or best
