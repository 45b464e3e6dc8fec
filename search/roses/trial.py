"""Branch and bound, within one trial budget.

A subproblem gets a short label search, and if that does not end it, it is split in two. Where a
route makes many small choices in a row, as through hedges, splitting only multiplies the work.
So as the tree grows, the label search has longer and longer tries at the whole trial.
"""

from mypy_extensions import i64

from treadlight.search.roses.scout import scout
from treadlight.search.roses.subproblem import Subproblem
from treadlight.search.roses.tuning import ARCS_PER_WORK, RETRY_GROWTH, RETRY_SHARE, SAME_GAP, USUAL_TREE, Tuning


def settle(trial: Subproblem) -> None:
    """Find the best route, if there is one within the trial's budget."""
    tuning, attempt = trial.field.tuning, trial.field.attempt
    trial.shave()
    if trial.is_open():
        scout(trial.graph, trial.field.search, trial.budget(), tuning.long_rim)
        trial.shave()
    tree_began = attempt.work
    pending = _work_on(trial, tuning)
    visited: i64 = 1
    while pending and trial.is_open():
        pending += _work_on(pending.pop(), tuning)
        visited += 1
        if pending and not visited & visited - 1:  # at each doubling
            retry_began = attempt.work
            share = RETRY_SHARE * min(1.0, float(visited) / USUAL_TREE)
            trial.dive(int(share * float(retry_began - tree_began)))
            tree_began += attempt.work - retry_began


def _work_on(problem: Subproblem, tuning: Tuning) -> list[Subproblem]:
    """End a shaved subproblem, or return the branches that take its place."""
    while problem.is_open():
        budget = problem.budget()
        problem.dive(int(problem.effort * float(problem.graph.arcs_in_play // ARCS_PER_WORK + tuning.least_work)))
        if problem.is_open() and problem.budget() == budget:  # if not, a better route lets shaving drop more
            began = problem.field.attempt.work
            fork = problem.fork() if problem.gap() > tuning.narrow_gap else None
            if fork is not None:
                branches = [problem.branch(fork, True), problem.branch(fork, False)]
                branches = [branch for branch in branches if branch.is_open()]
                if any(_is_no_easier(branch, problem) for branch in branches):
                    problem.dive(problem.field.attempt.work - began)  # for as long as the split took
                return branches if problem.is_open() else []
            problem.effort *= RETRY_GROWTH
        problem.shave()
    return []


def _is_no_easier(branch: Subproblem, parent: Subproblem) -> bool:
    return branch.graph.nodes_in_play > parent.graph.nodes_in_play and branch.gap() > SAME_GAP * parent.gap()
