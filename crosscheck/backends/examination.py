"""Asks the backends about one grid, and stops at the first claims that cannot both be true."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from treadlight.crosscheck.backends.checkers import Checker
from treadlight.crosscheck.backends.properties import PROPERTIES, Question
from treadlight.crosscheck.claims import bounds_of, contradict
from treadlight.crosscheck.clock import OutOfTime
from treadlight.crosscheck.plan import Plan
from treadlight.puzzles.errors import FunctionError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.result import Result

# The time for a solve that need not end in a proof, so that one hard grid cannot use up a campaign.
_SECONDS = 0.08
_SECONDS_PER_CELL = 0.000_04


class Claim(NamedTuple):
    backend: str
    tuning: str
    change: str
    grid: Grid  # as it was solved
    outcome: Result | str  # or what went wrong


@dataclass(eq=False)
class Disagreement(AssertionError):
    grid: Grid
    property: str
    claims: list[Claim]  # two that contradict each other, or one that is false by itself, such as a crash

    def __reduce__(self) -> tuple[object, ...]:
        return Disagreement, (self.grid, self.property, self.claims)


@dataclass
class Examined:
    """What was checked on one grid."""

    grid: Grid
    results: list[Result] = field(default_factory=list)  # for the grid as it stands
    properties: set[str] = field(default_factory=set)
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))  # by backend
    unproved: Result | None = None  # although it had the whole time limit

    def is_proved_by(self, backends: Iterable[str]) -> bool:
        return {result.backend for result in self.results if result.proved}.issuperset(backends)

    def bounds(self, backends: Iterable[str]) -> tuple[float, float]:
        """The highest bound that all these backends have proved, and the value of the best route."""
        claims = [(result.backend, *bounds_of(result)) for result in self.results]
        lows = [max((low for backend, low, _ in claims if backend == name), default=0) for name in backends]
        return min(lows), min(high for _, _, high in claims)


def examine(grid: Grid, checkers: list[Checker], plan: Plan, names: Iterable[str] = PROPERTIES) -> Examined:
    """Raises `Disagreement` unless the named properties hold. Every choice follows from the grid, so it repeats."""
    examined, side = Examined(grid), max(grid.width, grid.height)
    first = _ask(checkers[0], Question(grid), plan, examined)
    if isinstance(first.outcome, str):
        raise Disagreement(grid, "replay", [first])
    agreed = [first]
    for name in names:
        rng = Random(name.encode() + grid.cells)
        questions = PROPERTIES[name](first.outcome, Random(rng.random()))
        lots = [(one, rng.random()) for one in checkers if side <= one.longest_side]
        for question in questions:
            claims = agreed if question.keeps_the_answer else []
            for checker, lot in lots:
                if lot >= question.weight * checker.shares.get(name, 0):
                    continue
                examined.properties.add(name)
                if question.change or checker is not checkers[0]:
                    claims.append(_ask(checker, question, plan, examined))
                if at_odds := _at_odds(claims):
                    raise Disagreement(grid, name, at_odds)
        if examined.unproved:  # each further question would take the whole time limit too
            break
    return examined


def _ask(checker: Checker, question: Question, plan: Plan, examined: Examined) -> Claim:
    grid, backend = question.grid, checker.solver.name
    must_prove = question.limits is None and max(grid.width, grid.height) <= checker.proves_up_to
    if must_prove:
        limits = plan.deadline.overtime(math.inf).limits(plan.time_limit)
    else:
        limits = plan.deadline.limits(min(_SECONDS + _SECONDS_PER_CELL * len(grid.cells), plan.time_limit))
    try:
        result = checker.solver.solve(grid, question.limits or limits)
    except (OutOfTime, MemoryError):
        raise
    except Exception as error:  # any crash is a finding, and so is a route that does not replay
        words = str(error) if isinstance(error, FunctionError) else f"{type(error).__name__}: {error}"
        return Claim(backend, checker.tuning, question.change, grid, words)
    examined.seconds[backend] += result.seconds
    if not question.change:
        examined.results.append(result)
    if must_prove and not result.proved:
        examined.unproved = result
    return Claim(backend, checker.tuning, question.change, grid, result)


def _at_odds(claims: list[Claim]) -> list[Claim]:
    """The latest claim, with an earlier one that it contradicts; or nothing, if it fits them all."""
    *earlier, latest = claims
    if isinstance(latest.outcome, str):
        return [latest]
    for other in earlier:
        assert isinstance(other.outcome, Result)
        if contradict(other.outcome, latest.outcome):
            return [other, latest]
        if other.outcome.proved:  # all later claims have been held against this one
            break
    return []
