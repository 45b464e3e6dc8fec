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
    FIRST = auto()  # telling, and seen by every backend, with time to spare
    FULL = auto()  # every property, from every backend
    SAVED = auto()  # the same with time to spare, since shrinking may leave a grid that only just fits in the usual


class Sides(NamedTuple):
    quick: float = math.inf  # beyond this the shares fall, as the area grows
    longest: float = math.inf
    quick_if_telling: float = 0  # up to here a telling grid keeps its whole share


class _Habit(NamedTuple):
    """How a backend is asked, under each tuning that need not prove every grid."""

    usual: Shares
    telling: Shares  # where they differ
    mazes: Sides
    gardens: Sides
    seconds: float = 0.05  # for a small grid, so that one hard grid cannot use up a campaign


_SEARCH = {"backends": 1.0, "symmetry": 0.4, "planted": 1.0, "limits": 0.05}
_SEARCH_IF_TELLING = {"symmetry": 1.0, "limits": 1.0}
_CPSAT = {"backends": 1.0, "planted": 0.1, "limits": 0.002}
_CPSAT_IF_TELLING = {"planted": 0.3}
# The search is a hundred times as quick as CP-SAT, and CP-SAT ten to a hundred times as quick as the plain models.
_HABITS = {
    "search": _Habit(_SEARCH, _SEARCH_IF_TELLING, Sides(longest=101), Sides(longest=101)),
    # The reductions for large grids run nowhere else. Planted grids show their faults most often, and cost least.
    "cpsat every-reduction": _Habit(
        {"backends": 0.04, "planted": 0.05, "limits": 0.002},
        {"backends": 1.0, "planted": 0.2},
        Sides(12, 41, quick_if_telling=25),
        Sides(11, 25, quick_if_telling=17),
    ),
    "cpsat": _Habit(
        {"backends": 0.04, "planted": 0.02, "limits": 0.002}, {"backends": 0.25}, Sides(12, 41), Sides(11, 25)
    ),
    "search-plain": _Habit({"backends": 0.1, "planted": 0.03}, {"backends": 1.0}, Sides(12, 41), Sides(11, 41), 0.1),
    "cpsat-plain": _Habit({"backends": 0.1}, {"backends": 0.7}, Sides(9, 12), Sides(4, 21), 0.6),
}
_OTHERS = _Habit({"backends": 0.005}, {"backends": 0.08}, Sides(longest=13), Sides(longest=13))
_TIME_TO_SPARE = 4  # times the usual seconds


class Checker(NamedTuple):
    """One backend under one tuning."""

    solver: Solver
    tuning: str
    shares: Shares
    proves_up_to: float = 0  # up to this side it gets the whole time limit, and a missing proof is a doubt
    seconds: float = _OTHERS.seconds  # beyond that side
    sides: Sides = Sides()

    def share(self, name: str, side: int) -> float:
        """Of the grids with this side, on which a property is asked."""
        return 0 if side > self.sides.longest else self.shares.get(name, 0) * min(1, (self.sides.quick / side) ** 2)


def checkers_for(puzzle: str, plan: Plan, attention: Attention, is_from_a_file: bool = False) -> list[Checker]:
    """The untuned search comes first, since the properties start from its route."""

    def shares(usual: Shares, telling: Shares) -> Shares:
        if attention in (Attention.FULL, Attention.SAVED):
            return dict.fromkeys(usual, 1.0)
        return usual if attention == Attention.USUAL else usual | telling

    proves_up_to = math.inf if is_from_a_file or plan.examples else plan.max_size or LARGEST_SIDE[puzzle]
    checkers = [Checker(plan.solver("search"), "default", shares(_SEARCH, _SEARCH_IF_TELLING), proves_up_to)]
    if plan.named:
        return checkers + [
            Checker(plan.solver(name), "default", {"backends": 1.0}, proves_up_to) for name in plan.named
        ]
    sides = Sides(quick=proves_up_to if attention == Attention.USUAL else math.inf)
    checkers.append(
        Checker(plan.solver("cpsat"), "default", shares(_CPSAT, _CPSAT_IF_TELLING), proves_up_to, sides=sides)
    )
    patience = _TIME_TO_SPARE if attention in (Attention.FIRST, Attention.SAVED) else 1
    for solver, tuning in plan.tunings(puzzle):
        if solver.name not in plan.provers or tuning != "default":
            habit = _HABITS.get(f"{solver.name} {tuning}") or _HABITS.get(solver.name, _OTHERS)
            own, sides = shares(habit.usual, habit.telling), habit.mazes if puzzle == "ice" else habit.gardens
            if attention in (Attention.FIRST, Attention.FULL, Attention.SAVED):
                own, sides = own | {"backends": 1.0}, Sides(longest=sides.longest)
            elif attention == Attention.TELLING:
                sides = sides._replace(quick=max(sides.quick, sides.quick_if_telling))
            checkers.append(Checker(solver, tuning, own, seconds=patience * habit.seconds, sides=sides))
    return checkers
