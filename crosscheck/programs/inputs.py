"""What a program is sent: a suite of tests, and then random inputs."""

from collections.abc import Iterator
from itertools import chain, count, islice
from random import Random

from treadlight.crosscheck.grids.drawing import Drawer
from treadlight.crosscheck.grids.suite import suite_tests
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.verdicts import Test
from treadlight.puzzles.judge import LARGEST_SIDE, MOST_MAZES

_LENGTH_STRIDE = 17  # shares no factor with 39, so every length comes up, and soon one of each kind
_BARREN_INPUTS = 50


def drawn_inputs(puzzle: str, plan: Plan) -> Iterator[Test]:
    """They end once they hold `plan.examples` distinct grids, or no new ones come."""
    seen: set[int] = set()
    barren = 0
    for name, input in chain(suite(puzzle, plan), random_inputs(puzzle, plan)):
        before = len(seen)
        for length, result in enumerate(input, 1):
            seen.add(hash(result.grid))
            if len(seen) == plan.examples:
                yield name, input[:length]
                return
        yield name, input
        barren = barren + 1 if len(seen) == before else 0
        if barren == _BARREN_INPUTS:
            return


def suite(puzzle: str, plan: Plan, purpose: str = "suite") -> Iterator[Test]:
    """Only work is counted, never time, so a seed repeats. At small sizes some tests are empty, and are left out."""
    drawer = Drawer(puzzle, Random(f"{plan.seed}/{purpose}"), plan.search)
    side = plan.max_size or LARGEST_SIDE[puzzle]
    return ((name, tuple(test[:MOST_MAZES])) for name, test in suite_tests(drawer, side) if test)


def random_inputs(puzzle: str, plan: Plan) -> Iterator[Test]:
    """The grids of further suites, cut anew. Every other input is full, and the rest take every length in turn."""
    suites = (suite(puzzle, plan, f"suite {number}") for number in count(2))
    results = (result for tests in suites for _, test in tests for result in test)
    for number in count(1):
        length = 1 + number // 2 * _LENGTH_STRIDE % (MOST_MAZES - 1) if number % 2 else MOST_MAZES
        yield f"input {number} of --seed {plan.seed}", tuple(islice(results, length))
