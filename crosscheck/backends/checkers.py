"""Which backends are asked about a grid, under which tunings, and how often."""

import math
from typing import NamedTuple

from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.puzzle import Puzzle
from treadlight.puzzles.solver import Solver

DEFAULT = "default"  # the tuning that users get

# The share of the grids on which each property is asked of a backend, under each of its tunings.
# The search is a hundred times as quick as CP-SAT, and CP-SAT ten times as quick as the others.
_SHARES = {
    "search": {"backends": 1.0, "symmetry": 0.3, "planted": 1.0, "limits": 0.1},
    "cpsat": {"backends": 0.15, "planted": 0.06, "limits": 0.004},
    "search-plain": {"backends": 0.05, "planted": 0.02},
}
_SHARES_OF_THE_OTHERS = {"backends": 0.005, "planted": 0.002}
_SHARES_IF_NAMED = {"backends": 1.0, "symmetry": 0.1, "planted": 0.5}
_LONGEST_TUNED_SIDE = 101  # tunings are there to take small grids down the paths of large ones


class Checker(NamedTuple):
    """One backend under one tuning. `shares` says how often each property is asked of it."""

    solver: Solver
    tuning: str
    shares: dict[str, float]
    proves_up_to: float = 0  # up to this side it gets the whole time limit, and a missing proof is a doubt
    longest_side: float = math.inf

    def always(self) -> "Checker":
        """The same, asked every one of its properties on every grid."""
        return self._replace(shares=dict.fromkeys(self.shares, 1.0))

    def on_every_grid(self) -> "Checker":
        """If it is one that must prove grids, the same, asked about each grid as it stands."""
        return self._replace(shares=self.shares | {"backends": 1.0}) if self.proves_up_to else self


def checkers_for(puzzle: Puzzle, plan: Plan, proves_up_to: float) -> list[Checker]:
    """The untuned search comes first, since the properties start from its route."""
    if plan.named:
        named = [Checker(plan.backends.solver(name), DEFAULT, _SHARES_IF_NAMED, math.inf) for name in plan.named]
        return [Checker(plan.search, DEFAULT, _SHARES["search"], math.inf), *named]
    checkers = []
    for name in plan.backends.names:
        solver, shares = plan.backends.solver(name), _SHARES.get(name, _SHARES_OF_THE_OTHERS)
        if name in plan.provers:
            checkers.append(Checker(solver, DEFAULT, shares, proves_up_to))
        else:
            checkers.append(Checker(solver, DEFAULT, shares, longest_side=puzzle.judge_side))
        for tuning, backend in plan.backends.tunings(name, puzzle.name).items():
            checkers.append(Checker(Solver(name, backend), tuning, shares, longest_side=_LONGEST_TUNED_SIDE))
    return checkers
