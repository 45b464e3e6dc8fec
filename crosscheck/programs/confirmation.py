"""The search gives the expected answers. No program or answer file is blamed until CP-SAT has proved them too."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from treadlight.crosscheck.answer_files import AnswerCheck, Entry
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.verdicts import Input, Test
from treadlight.puzzles.attempt import Limits, work_limit
from treadlight.puzzles.errors import BackendError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.result import Result

_LEAST_SECONDS = 1  # which it gets even when time is up


def second_opinion(grid: Grid, plan: Plan, plain_work: int = 300_000) -> Result:
    """CP-SAT's result. Raises `BackendError` if it and the two searches disagree."""
    limits = Limits(min(plan.time_limit, max(plan.clock.end().remaining(), _LEAST_SECONDS)), plan.memory_limit)
    asked = {"search": limits, "cpsat": limits, "search-plain": work_limit(plain_work)}
    results = {name: plan.solver(name).solve(grid, limits) for name, limits in asked.items()}
    for one, other in combinations(results.values(), 2):
        if one.contradicts(other):
            raise BackendError(f"by {one.backend} {one.summary}, but by {other.backend} {other.summary}, for {grid!r}")
    return results["cpsat"]


def tests_in_files(entries: Iterable[Entry], answers: AnswerCheck, doubts: list[str], plan: Plan) -> list[Test]:
    """Each file is one input. `answers` hears what has been proved of each grid."""
    inputs = defaultdict(list)
    for entry in entries:
        plan.clock.doing = str(entry.path)
        result = other = plan.search(entry.grid)
        if entry.contradiction(result.low, result.high):
            other = second_opinion(entry.grid, plan)
        low, high = min(result.low, other.low), max(result.high, other.high)  # what both backends have shown
        answers.add(entry, low, high)
        if other is not result and not entry.contradiction(low, high):
            doubts.append(f"{entry.place}: the search disputes this answer, but CP-SAT did not confirm that")
        if result.proved:
            inputs[str(entry.path)].append(result)
        else:
            doubts.append(f"left out: a grid of {entry.path} that the search did not prove in time")
    return [(name, tuple(results)) for name, results in inputs.items()]


def proved_tests(drafts: Iterable[Test], plan: Plan) -> tuple[dict[str, Input], int]:
    """The distinct tests, without the grids that CP-SAT did not prove; and how many of those there were."""
    tests: dict[tuple[Grid, ...], Test] = {}
    is_proved: dict[Grid, bool] = {}
    for name, draft in drafts:
        plan.clock.doing = f"making {name}"
        for grid in {result.grid for result in draft} - is_proved.keys():
            plan.deadline.check()
            is_proved[grid] = second_opinion(grid, plan, plain_work=0).proved
        if input := tuple(result for result in draft if is_proved[result.grid]):
            tests.setdefault(tuple(result.grid for result in input), (name, input))
    return dict(tests.values()), list(is_proved.values()).count(False)
