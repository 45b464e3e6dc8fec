"""Which backends are asked about a grid, under which tunings, and how often."""

import math
from enum import Enum, auto
from typing import NamedTuple

from treadlight.crosscheck.plan import Plan
from treadlight.puzzles.judge import LARGEST_SIDE
from treadlight.puzzles.solver import Solver

type Shares = dict[str, float]  # of the grids, on which each property is asked


class Attention(Enum):
    """What a grid deserves."""

    USUAL = auto()
    TELLING = auto()
    FULL = auto()  # every property, from every backend


class _Habit(NamedTuple):
    """How a backend is asked, under each of its tunings but the one that must prove every grid."""

    usual: Shares
    telling: Shares
    longest_side: dict[str, int]  # tunings are for small grids, and the twins are slow


# The search is a hundred times as quick as CP-SAT, and CP-SAT ten to a hundred times as quick as the plain models.
_SEARCH = {"backends": 1.0, "symmetry": 0.4, "planted": 1.0, "limits": 0.05}
_HABITS = {
    "search": _Habit(_SEARCH, dict.fromkeys(_SEARCH, 1.0), {"ice": 101, "roses": 101}),
    "cpsat": _Habit(
        {"backends": 0.1, "planted": 0.03, "limits": 0.002}, {"backends": 1.0, "planted": 0.1}, {"ice": 41, "roses": 25}
    ),
    "search-plain": _Habit({"backends": 0.03, "planted": 0.02}, {"backends": 1.0}, {"ice": 24, "roses": 21}),
    "cpsat-plain": _Habit({"backends": 0.03, "planted": 0.005}, {"backends": 1.0}, LARGEST_SIDE),
}
_OTHERS = _Habit({"backends": 0.003}, {"backends": 0.05}, {"ice": 13, "roses": 13})
_CPSAT_UNTUNED = {"backends": 1.0, "planted": 0.06, "limits": 0.002}


class Checker(NamedTuple):
    """One backend under one tuning."""

    solver: Solver
    tuning: str
    shares: Shares
    proves_up_to: float = 0  # up to this side it gets the whole time limit, and a missing proof is a doubt
    longest_side: float = math.inf


def checkers_for(puzzle: str, plan: Plan, attention: Attention, is_from_a_file: bool = False) -> list[Checker]:
    """The untuned search comes first, since the properties start from its route."""

    def shares(usual: Shares, telling: Shares) -> Shares:
        if attention == Attention.FULL:
            return dict.fromkeys(usual, 1.0)
        return usual | telling if attention == Attention.TELLING else usual

    proves_up_to = math.inf if is_from_a_file or plan.examples else plan.max_size or LARGEST_SIDE[puzzle]
    search = _HABITS["search"]
    checkers = [Checker(plan.solver("search"), "default", shares(search.usual, search.telling), proves_up_to)]
    if plan.named:
        return checkers + [
            Checker(plan.solver(name), "default", {"backends": 1.0}, proves_up_to) for name in plan.named
        ]
    checkers.append(Checker(plan.solver("cpsat"), "default", shares(_CPSAT_UNTUNED, {"planted": 0.3}), proves_up_to))
    for solver, tuning in plan.tunings(puzzle):
        if solver.name not in plan.provers or tuning != "default":
            usual, telling, longest_side = _HABITS.get(solver.name, _OTHERS)
            checkers.append(Checker(solver, tuning, shares(usual, telling), longest_side=longest_side[puzzle]))
    return checkers
