"""Asks the backends about one grid, and stops at the first claims that cannot both be true."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from treadlight.crosscheck.backends.checkers import Checker
from treadlight.crosscheck.backends.properties import PROPERTIES, Question
from treadlight.crosscheck.backends.second_replay import replay_plainly
from treadlight.crosscheck.clock import OutOfTime
from treadlight.crosscheck.plan import Plan
from treadlight.puzzles.errors import FunctionError, UsageError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.result import Result

_SECONDS_PER_CELL = 0.000_04  # on top of a checker's own, for a solve that need not end in a proof


class Claim(NamedTuple):
    backend: str
    tuning: str
    change: str
    grid: Grid  # as it was solved
    outcome: Result | str  # or what went wrong


@dataclass
class Examination:
    grid: Grid
    results: list[Result] = field(default_factory=list)  # for the grid as it stands
    properties: list[str] = field(default_factory=list)  # those that were asked, in order
    # Each of these ends the examination, and the campaign.
    at_odds: list[Claim] = field(default_factory=list)  # two that contradict each other, or one such as a crash
    unproved: Result | None = None  # although it had the whole time limit
    is_cut_off: bool = False  # by the deadline
    seconds: float = 0

    def has_passed(self) -> bool:
        """Whether every backend that was asked has proved an answer, and all agree."""
        is_answered = self.unproved is None and all(result.proved for result in self.results)
        return is_answered and not self.at_odds and not self.is_cut_off


def examine(grid: Grid, checkers: list[Checker], plan: Plan, properties: Iterable[str] = PROPERTIES) -> Examination:
    """Every choice follows from the grid, so it repeats."""
    examination, began = Examination(grid), time.monotonic()
    try:
        plan.deadline.check()
        examination.at_odds = _first_at_odds(examination, checkers, plan, properties)
    except OutOfTime:
        examination.is_cut_off = True
    examination.seconds = time.monotonic() - began
    return examination


def _first_at_odds(found: Examination, checkers: list[Checker], plan: Plan, properties: Iterable[str]) -> list[Claim]:
    first = _ask(checkers[0], Question(found.grid), plan, found)
    if isinstance(first.outcome, str):
        return [first]
    agreed = [first]
    for name in properties:
        rng = Random(name.encode() + found.grid.cells)
        questions = PROPERTIES[name](first.outcome, Random(rng.random()))  # the same, whoever is asked
        lots = [(checker, rng.random()) for checker in checkers]
        for question in questions:
            claims = agreed if question.keeps_the_answer else []
            for checker in (one for one, lot in lots if lot < question.weight * one.share(name, found.grid.side)):
                if name not in found.properties:
                    found.properties.append(name)
                if question.change or checker is not checkers[0]:
                    claims.append(_ask(checker, question, plan, found))
                if at_odds := _at_odds(claims):
                    return at_odds
        if found.unproved:  # each further question would take the whole time limit too
            break
    return []


def _ask(checker: Checker, question: Question, plan: Plan, found: Examination) -> Claim:
    grid = question.grid
    must_prove = question.limits is None and grid.side <= checker.proves_up_to
    if must_prove:
        limits = plan.until(plan.clock.end()).limits()
    else:
        limits = plan.limits(checker.seconds + _SECONDS_PER_CELL * len(grid.cells), workers=1)
    try:
        result = checker.solver.solve(grid, question.limits or limits)
        if result.backend == "search" and result.puzzle == "ice" and result.moves:
            replay_plainly(grid, result.moves)
    except OutOfTime, MemoryError, UsageError:
        raise
    except Exception as error:  # any crash is a finding, and so is a route that does not replay
        plan.clock.check_for_a_stop()  # but not what a library has made of Ctrl-C
        words = str(error) if isinstance(error, FunctionError) else f"{type(error).__name__}: {error}"
        return Claim(checker.solver.name, checker.tuning, question.change, grid, words)
    if not question.change:
        found.results.append(result)
    if must_prove and not result.proved:
        found.unproved = result
    return Claim(checker.solver.name, checker.tuning, question.change, grid, result)


def _at_odds(claims: list[Claim]) -> list[Claim]:
    """The latest claim, with an earlier one that it contradicts; or nothing, if it fits them all."""
    *earlier, latest = claims
    if isinstance(latest.outcome, str):
        return [latest]
    for other in earlier:
        if isinstance(other.outcome, Result) and other.outcome.contradicts(latest.outcome):
            return [other, latest]
    return []
