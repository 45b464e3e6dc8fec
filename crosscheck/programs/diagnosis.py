"""Says why an answer is wrong: by a route, and by the rule that the program has misread."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from treadlight.crosscheck.clock import Deadline
from treadlight.crosscheck.grids.breeding import Breeder, pick
from treadlight.crosscheck.grids.families.canvas import between
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.inputs import breeder_for
from treadlight.crosscheck.programs.misreadings import MISREADINGS, Label, Misreading
from treadlight.crosscheck.programs.record import Diagnosis, Failure, Record
from treadlight.crosscheck.programs.verdicts import WRONG_ANSWER, Trial, numbers_in
from treadlight.crosscheck.puzzle import puzzle_of
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import MOST_MAZES
from treadlight.puzzles.result import Result

_EFFORT = 20_000
_EFFORT_FOR_A_PICTURE = 300_000
_SMALL_SIDES = (4, 9)
_TELLING_GRIDS = 2 * MOST_MAZES
_FEWEST_TELLING_GRIDS = 20
_ORDINARY_GRIDS = MOST_MAZES
_TRIES_FOR_EACH_GRID = 50


class Mistake(NamedTuple):
    """One wrong number, and if it is too low, a route that would earn it under a misread rule."""

    result: Result
    claimed: int
    is_too_low: bool
    illegal_moves: str | None = None


def mistake_in(trial: Trial, misread: str | None) -> Mistake | None:
    at = trial.first_difference
    if trial.verdict != WRONG_ANSWER or len(trial.lines) != len(trial.case):
        return None
    numbers, result = numbers_in(trial.lines[at : at + 1]), trial.case[at]
    if len(numbers) != 1 or len(numbers[0]) > 30 or int(numbers[0]) == result.value:
        return None
    claimed, grid = int(numbers[0]), result.grid
    if claimed < 0 or (result.value is not None and claimed > result.value):
        return Mistake(result, claimed, is_too_low=False)
    misreadings = sorted(MISREADINGS[grid.puzzle], key=lambda misreading: misreading.name != misread)
    routes = (route_under(misreading, grid, _EFFORT_FOR_A_PICTURE) for misreading in misreadings)
    moves = next((route.moves for route in routes if route and route.value == claimed), None)
    return Mistake(result, claimed, True, moves)


@lru_cache(maxsize=1 << 12)
def route_under(misreading: Misreading, grid: Grid, work: int = _EFFORT) -> Label | None:
    return misreading.route(grid, work)


def tells(misreading: Misreading, result: Result) -> bool:
    """Whether the misreading is known to give another number."""
    route = route_under(misreading, result.grid)
    return route is not None and route.value != result.value


def telling_grids(
    misreading: Misreading, known: list[Result], breeder: Breeder, rng: Random, count: int, max_size: int
) -> list[Result]:
    """Small grids on which a misreading gives another answer: fresh ones, and mutants of those found."""
    found: dict[Grid, Result] = {}
    for _ in range(_TRIES_FOR_EACH_GRID * count):
        parents = [*known, *found.values()]
        if parents and rng.random() < 0.3:
            result = breeder.solved(breeder.mutant(pick(rng, parents)))
        else:
            result = _small_draw(breeder, rng, max_size)
        if result is not None and tells(misreading, result):
            found[result.grid] = result
        if len(found) == count:
            break
    return list(found.values())


def diagnose(failure: Failure, record: Record, plan: Plan, deadline: Deadline) -> None:
    """Name a misreading only if it alone gives the program's answer on every grid tried."""
    if len(failure.trial.case) > 1 or failure.is_flaky or failure.trial.verdict != WRONG_ANSWER:
        return
    [first] = failure.trial.case
    puzzle, rng = puzzle_of(first.grid), Random(plan.seed)
    breeder = breeder_for(plan._replace(deadline=deadline), puzzle, rng)
    deadline.progress.doing = "looking for a misread rule"
    answers = {first.grid: _Answer(first, numbers_in(failure.trial.lines))}

    def ask(results: list[Result]) -> None:
        for at in range(0, len(results), MOST_MAZES):
            trial = record.attempt(results[at : at + MOST_MAZES], deadline, 1 + 10 * record.longest)
            deadline.check()
            lines = trial.lines if len(trial.lines) == len(trial.case) else [""] * len(trial.case)
            answers.update({r.grid: _Answer(r, numbers_in([line])) for r, line in zip(trial.case, lines, strict=True)})

    standing = list(MISREADINGS[puzzle.name])
    for misreading in MISREADINGS[puzzle.name]:
        standing = [other for other in standing if _agrees(other, answers.values())]
        if misreading in standing:
            largest = plan.max_size or puzzle.judge_side
            ordinary = [_small_draw(breeder, rng, largest) for _ in range(_ORDINARY_GRIDS)]
            telling = telling_grids(misreading, [first], breeder, rng, _TELLING_GRIDS, largest)
            ask([result for result in ordinary + telling if route_under(misreading, result.grid)])
    standing = [other for other in standing if _agrees(other, answers.values())]
    if len({other.name for other in standing}) == 1:
        tried = [answer.right for answer in answers.values() if route_under(standing[0], answer.right.grid)]
        wrong = sum(tells(standing[0], result) for result in tried)
        if wrong >= _FEWEST_TELLING_GRIDS:
            failure.misreading = Diagnosis(standing[0].name, standing[0].belief, len(tried), wrong)


class _Answer(NamedTuple):
    right: Result
    numbers: list[str]  # that the program printed


def _agrees(misreading: Misreading, answers: Iterable[_Answer]) -> bool:
    """Where a misreading leaves no route, programs print anything, so such a grid says nothing."""
    routes = ((route_under(misreading, answer.right.grid), answer.numbers) for answer in answers)
    return all(route is None or numbers == [str(route.value)] for route, numbers in routes)


def _small_draw(breeder: Breeder, rng: Random, max_size: int) -> Result:
    return breeder.draw(min(max_size, between(rng, *_SMALL_SIDES)))
