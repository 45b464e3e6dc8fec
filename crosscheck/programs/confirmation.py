"""The search gives the expected answers. No program or answer file is blamed until CP-SAT has proved them too."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

from treadlight.crosscheck.answer_files import AnswerCheck, contradiction
from treadlight.crosscheck.cases import Entry
from treadlight.crosscheck.claims import bounds_of, contradict, work_limit
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.verdicts import Input
from treadlight.puzzles.attempt import Limits
from treadlight.puzzles.draft import counted
from treadlight.puzzles.errors import BackendError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.result import Result

_LEAST_SECONDS = 1  # which it gets even when time is up


def second_opinion(grid: Grid, plan: Plan, plain_work: int = 300_000) -> Result:
    """CP-SAT's result. Raises `BackendError` if it and the two searches disagree."""
    limits = Limits(min(plan.time_limit, max(plan.deadline.overtime(plan.time_limit).remaining(), _LEAST_SECONDS)))
    modelled = plan.cpsat.solve(grid, limits)
    results = [plan.search.solve(grid, limits), modelled, plan.plain_search.solve(grid, work_limit(plain_work))]
    for one, other in combinations(results, 2):
        if contradict(one, other):
            raise BackendError(f"by {one.backend} {one.summary}, but by {other.backend} {other.summary}, for {grid!r}")
    return modelled


def solved_cases(
    entries: Iterable[Entry], answers: AnswerCheck, plan: Plan
) -> tuple[list[tuple[str, Input]], list[str]]:
    """Each file as one input, and the doubts that are left. `answers` hears what has been proved of each grid."""
    inputs: dict[str, list[Result]] = {}
    unproved = unconfirmed = 0
    for entry in entries:
        plan.deadline.progress.doing = str(entry.path)
        plan.deadline.check()
        low = high = 0.0
        if entry.grid is not None:
            result = plan.search.solve(entry.grid, plan.deadline.limits(plan.time_limit))
            low, high = bounds_of(result)
            if contradiction(entry, low, high):  # only what both backends have shown is held against a file
                other_low, other_high = bounds_of(second_opinion(entry.grid, plan))
                low, high = min(low, other_low), max(high, other_high)
                unconfirmed += not contradiction(entry, low, high)
            if result.proved:
                inputs.setdefault(str(entry.path), []).append(result)
            else:
                unproved += 1
        answers.add(entry, low, high)
    doubts = []
    if unproved:
        doubts.append(f"left out: {counted(unproved, 'grid')} that the search did not prove in time")
    if unconfirmed:
        doubts.append(f"the search disputes {counted(unconfirmed, 'stated answer')}, but CP-SAT did not confirm that")
    return [(name, tuple(results)) for name, results in inputs.items()], doubts


def proved_tests(drafts: Iterable[tuple[str, Input]], plan: Plan) -> tuple[dict[str, Input], int]:
    """The distinct tests, without the grids that CP-SAT did not prove; and how many of those there were."""
    tests: dict[tuple[Grid, ...], tuple[str, Input]] = {}
    unproved = set()
    opinion = cache(lambda grid: second_opinion(grid, plan, plain_work=0))
    for name, draft in drafts:
        plan.deadline.progress.doing = f"making {name}"
        for result in draft:
            plan.deadline.check()
            if not opinion(result.grid).proved:
                unproved.add(result.grid)
        if input := tuple(result for result in draft if result.grid not in unproved):
            tests.setdefault(tuple(result.grid for result in input), (name, input))
    return dict(tests.values()), len(unproved)
