"""Gathers what the solvers claim about one grid, and stops at the first two claims that cannot both be true."""

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from treadlight.crosscheck.claims import bounds_of
from treadlight.crosscheck.clock import OutOfTime
from treadlight.crosscheck.grids.breeding import pick
from treadlight.crosscheck.plan import DEFAULT, Member, Plan
from treadlight.crosscheck.puzzle import puzzle_of
from treadlight.puzzles.attempt import Limits
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.result import Result

Option = TypeVar("Option")

# Seconds for a solve that need not end in a proof, so that one hard grid cannot use up a campaign.
_ALLOWANCE = 0.08
_ALLOWANCE_PER_CELL = 0.000_04
_SEARCH_SHARE = 0.05  # of that, for the search under a tuning
_THOROUGH_FACTOR = 10


class Claim(NamedTuple):
    """Someone's claim that `low ≤ answer ≤ high`. No route counts as an infinite answer."""

    backend: str
    tuning: str
    change: str  # what was done to the grid or the run, in words
    grid: Grid  # as it was solved
    low: float
    high: float
    words: str


class Finding(NamedTuple):
    grid: Grid
    property: str
    claims: list[Claim]  # two that contradict each other, or one that is false by itself, such as a crash


class Disagreement(AssertionError):
    @property
    def finding(self) -> Finding:
        finding: Finding = self.args[0]
        return finding


class Examination:
    """With an `rng` it takes one of each property's options, and without one it is thorough, and takes all."""

    def __init__(self, grid: Grid, plan: Plan, rng: Random | None = None) -> None:
        self.grid = grid
        self.plan = plan
        self.rng = rng
        self.puzzle = puzzle_of(grid)
        self.cells = grid.width * grid.height
        self.property = "replay"
        self.low, self.high = 0.0, math.inf
        self.claims: list[Claim] = []
        self.proved_by: dict[str, bool] = {}  # whether each solver that was asked for a proof has given one
        self.seconds: dict[str, float] = {}
        self.properties: list[str] = []
        self.searched = self.ask(plan.panel[0], must_prove=True)

    def some(self, options: Sequence[Option]) -> Sequence[Option]:
        return options if self.rng is None or not options else [pick(self.rng, options)]

    def takes(self, share: float) -> bool:
        return self.rng is None or self.rng.random() < share

    def tunings(self, member: Member) -> list[str]:
        return list(member.tunings(self.puzzle.name))

    def allowance(self, member: Member) -> float:
        seconds = (_ALLOWANCE + _ALLOWANCE_PER_CELL * self.cells) * (_THOROUGH_FACTOR if self.rng is None else 1)
        return min(seconds * _SEARCH_SHARE if member is self.plan.panel[0] else seconds, self.plan.time_limit)

    def ask(
        self,
        member: Member,
        tuning: str = DEFAULT,
        change: str = "",
        grid: Grid | None = None,
        limits: Limits | None = None,
        must_prove: bool = False,
    ) -> Result:
        """Solve the grid, or another that must have the same answer."""
        grid = grid or self.grid
        solver = member.tunings(self.puzzle.name)[tuning]
        limits = limits or self.plan.deadline.limits(self.plan.time_limit if must_prove else self.allowance(member))
        try:
            result = solver.solve(grid, limits)
        except (OutOfTime, MemoryError):
            raise
        except Exception as error:  # any crash is a finding, and so is a route that does not replay
            crash = Claim(member.name, tuning, change, grid, 0, math.inf, f"{type(error).__name__}: {error}")
            raise Disagreement(Finding(self.grid, self.property, [crash])) from error
        if not change:
            self._note(member.name, result.proved, result.seconds)
        low, high = bounds_of(result)
        if low > self.low or high < self.high or self.rng is None:  # wording a claim costs as much as a search
            self._hear(Claim(member.name, tuning, change, grid, low, high, result.summary))
        return result

    def check(self, name: str, rule: Callable[["Examination"], bool]) -> None:
        """`rule` returns whether it applied to this grid."""
        self.property = name
        if rule(self):
            self.properties.append(name)

    def _note(self, solver: str, proved: bool, seconds: float) -> None:
        self.proved_by[solver] = proved or self.proved_by.get(solver, False)
        self.seconds[solver] = self.seconds.get(solver, 0) + seconds

    def _hear(self, claim: Claim) -> None:
        for earlier in self.claims:
            if claim.low > earlier.high or claim.high < earlier.low:
                raise Disagreement(Finding(self.grid, self.property, [earlier, claim]))
        self.claims.append(claim)
        self.low, self.high = max(self.low, claim.low), min(self.high, claim.high)
