"""Tests programs on the grids that files hold. A file is one input, or several if it has over 40 grids."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from treadlight.crosscheck.answer_files import AnswerCheck, contradiction
from treadlight.crosscheck.cases import Entry
from treadlight.crosscheck.claims import bounds_of
from treadlight.crosscheck.clock import OutOfTime
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.pool import Pool
from treadlight.crosscheck.programs.follow_up import follow_up, second_opinion
from treadlight.crosscheck.programs.record import Record
from treadlight.crosscheck.programs.timeouts import Settling
from treadlight.crosscheck.programs.verdicts import ACCEPTED, WRONG_ANSWER, Program, Trial
from treadlight.puzzles.judge import MOST_MAZES


class _Round(NamedTuple):
    bounds: list[tuple[Entry, float, float]]
    trials: dict[Program, Trial]
    is_complete: bool


class FileCheck:
    """One program stops at its first wrong answer. Several get every file, so that they can be compared."""

    def __init__(self, records: list[Record], plan: Plan, pool: Pool) -> None:
        self._records = records
        self._plan = plan
        self._pool = pool
        self.answers = AnswerCheck()
        self.unproved = 0  # grids left out, since the search did not prove them
        self.is_complete = False

    def run(self, entries: Iterator[Entry]) -> None:
        rounds = takewhile(lambda _: not self._is_decided(), self._rounds(entries))
        for played in self._pool.in_order(rounds, self._plan.deadline):
            self._note(played)
            if not played.is_complete:
                break
        else:
            self.is_complete = True
        for record in self._records:
            follow_up(record, self._plan)
            with suppress(OutOfTime):
                Settling(record, self._plan).run()
            follow_up(record, self._plan)

    def _is_decided(self) -> bool:
        return len(self._records) == 1 and WRONG_ANSWER in self._records[0].failures

    def _rounds(self, entries: Iterator[Entry]) -> Iterator[tuple[str, Callable[[], _Round]]]:
        for path, file in groupby(entries, lambda entry: entry.path):
            while batch := list(islice(file, MOST_MAZES)):
                yield str(path), partial(_round, self._plan, self._allowances(), batch)

    def _allowances(self) -> dict[Program, float]:
        """Once a lone program has timed out, the other files can add only a wrong answer, so they are hurried."""
        is_hurried = len(self._records) == 1 and self._records[0].timeouts
        return {record.program: record.pace().allowance if is_hurried else math.inf for record in self._records}

    def _note(self, played: _Round) -> None:
        for entry, low, high in played.bounds:
            if entry.grid is not None and contradiction(entry, low, high):  # a file is not blamed on one word either
                second_opinion(entry.grid, self._plan)
            self.answers.add(entry, low, high)
            self.unproved += low < high
        for record in self._records:
            if trial := played.trials.get(record.program):
                record.suspect(record.note(trial, count_grids=True))
                test = str(played.bounds[0][0].path)
                record.tests[test] = max(record.tests.get(test, trial), trial, key=_badness)
                self._plan.deadline.progress.doing = test


def _badness(trial: Trial) -> tuple[bool, float]:
    return trial.verdict != ACCEPTED, trial.run.seconds


def _round(plan: Plan, allowances: dict[Program, float], entries: list[Entry]) -> _Round:
    played = _Round([], {}, False)
    limits = plan.deadline.limits(plan.time_limit)
    with suppress(OutOfTime):
        case = []
        for entry in entries:
            result = entry.grid and plan.search.solve(entry.grid, limits)
            low, high = bounds_of(result) if result else (0, 0)
            played.bounds.append((entry, low, high))
            case += [result] if result and result.proved else []
        for program, seconds in allowances.items() if case else []:
            played.trials[program] = program.attempt(case, plan.deadline, seconds, sanitize=True)
        plan.deadline.check()
        return played._replace(is_complete=True)
    return played
