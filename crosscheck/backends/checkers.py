"""Which backends are asked about a grid, under which tunings, and how often."""

import math
from typing import NamedTuple

from treadlight.crosscheck.plan import Plan
from treadlight.puzzles.judge import LARGEST_SIDE
from treadlight.puzzles.solver import Solver

# The share of the grids on which each property is asked of a backend, under each of its tunings.
# The search is a hundred times as quick as CP-SAT, and CP-SAT ten times as quick as the others.
_SHARES = {
    "search": {"backends": 1.0, "symmetry": 0.4, "planted": 1.0, "limits": 0.05},
    "cpsat": {"backends": 0.1, "planted": 0.06, "limits": 0.002},
    "search-plain": {"backends": 0.02, "planted": 0.02},
}
_OTHERS = {"backends": 0.004, "planted": 0.002}
_IF_NAMED = {"backends": 1.0, "symmetry": 0.1, "planted": 0.5}
# Beyond these sides only the untuned search and CP-SAT are asked. Tunings are for small grids, and the twins are slow.
_LONGEST_SIDES = {"search": 101, "cpsat": 24, "search-plain": 41}
_LONGEST_SIDE_OF_OTHERS = 13


class Checker(NamedTuple):
    """One backend under one tuning. `shares` says how often each property is asked of it."""

    solver: Solver
    tuning: str
    shares: dict[str, float]
    proves_up_to: float = 0  # up to this side it gets the whole time limit, and a missing proof is a doubt
    longest_side: float = math.inf

    def always(self) -> Checker:
        """The same, asked every one of its properties on every grid."""
        return self._replace(shares=dict.fromkeys(self.shares, 1.0))


def checkers_for(puzzle: str, plan: Plan, is_from_a_file: bool = False) -> list[Checker]:
    """The untuned search comes first, since the properties start from its route."""
    proves_up_to = math.inf if is_from_a_file else plan.max_size or LARGEST_SIDE[puzzle]
    checkers = [Checker(plan.solver("search"), "default", _SHARES["search"], proves_up_to)]
    if plan.named:
        return checkers + [Checker(plan.solver(name), "default", _IF_NAMED, proves_up_to) for name in plan.named]
    on_every_grid = {"backends": 1.0} if is_from_a_file or plan.examples or plan.max_size else {}  # the user chose them
    checkers.append(Checker(plan.solver("cpsat"), "default", _SHARES["cpsat"] | on_every_grid, proves_up_to))
    for solver, tuning in plan.tunings(puzzle):
        if solver.name not in plan.provers or tuning != "default":
            side = _LONGEST_SIDES.get(solver.name, _LONGEST_SIDE_OF_OTHERS)
            checkers.append(Checker(solver, tuning, _SHARES.get(solver.name, _OTHERS), longest_side=side))
    return checkers
