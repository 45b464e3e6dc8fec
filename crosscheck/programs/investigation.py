"""Turns a failing or unfinished run into a finding: shrunk, repeated, explained, and confirmed by CP-SAT."""

import math
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from treadlight.crosscheck.clock import Deadline, OutOfTime
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.confirmation import second_opinion
from treadlight.crosscheck.programs.diagnosis import Diagnosis, Mistake, misread_rule, mistake_in
from treadlight.crosscheck.programs.hints import hint_for
from treadlight.crosscheck.programs.judging import STOPS
from treadlight.crosscheck.programs.shrinking import Shrinker
from treadlight.crosscheck.programs.verdicts import ACCEPTED, TIME_LIMIT, UNFINISHED, Input, Program, Run, size_of
from treadlight.puzzles.judge import MOST_MAZES

_REPEATS = 5
_SECONDS_TO_CONFIRM = 1
_MARGIN = 1.25  # copies run a little faster than the first, with warm caches
_LEAST_SECONDS = 0.03  # shorter runs cannot be told apart
_KILLS = (-9, -15, 128 + 9, 128 + 15)  # SIGKILL and SIGTERM, as we or a shell would see them


@dataclass(eq=False)
class Finding:
    run: Run
    grids_until_found: int
    fully_shrunk: bool = False
    repeats: int = 0  # further runs on the input,
    repeats_that_differed: int = 0  # and how many of them gave another verdict
    hint: str | None = None
    misread: Diagnosis | None = None
    mistake: Mistake | None = None
    doubt: str | None = "the check ended before CP-SAT had confirmed the answers"  # why no one is blamed
    stopped_by: BaseException | None = None


def investigate(program: Program, run: Run, grids_until_found: int, start_up: float, plan: Plan) -> Finding:
    """The finding's run is an accepted one if an unfinished run has been cleared."""
    investigation = _Investigation(program, Finding(run, grids_until_found), start_up, plan)
    for step in investigation.experiment, investigation.conclude:
        try:
            step()
        except STOPS as stop:
            investigation.finding.stopped_by = stop
    return investigation.finding


class _Investigation:
    def __init__(self, program: Program, finding: Finding, start_up: float, plan: Plan) -> None:
        self.finding = finding
        self._program = program
        self._first = finding.run
        self._start_up = start_up
        self._plan = plan
        self._one_grid = start_up + max(_LEAST_SECONDS, _MARGIN * program.timeout / MOST_MAZES)

    def experiment(self) -> None:
        finding, program, deadline = self.finding, self._program, self._plan.deadline
        if finding.run.verdict in (UNFINISHED, TIME_LIMIT):
            self._time()
        deadline = deadline.overtime()
        deadline = deadline.within(deadline.remaining() - _SECONDS_TO_CONFIRM)
        if finding.run.verdict not in (ACCEPTED, TIME_LIMIT):
            self._first = finding.run
            self._shrink_and_repeat(deadline.within(0.8 * deadline.remaining()))
        run = finding.run
        if run.verdict == ACCEPTED or finding.repeats_that_differed:
            return
        deadline.progress.doing = "looking for the cause"
        seconds = self._one_grid if run.verdict == TIME_LIMIT else _patience(run)
        if program.sanitized and not run.is_sanitized:
            finding.run = run._replace(sanitizer=program.run_sanitized(run.input, deadline, 1 + seconds).sanitizer)
        finding.hint = hint_for(program, finding.run, deadline, seconds)
        if not finding.hint:
            finding.misread = misread_rule(program, run, self._plan._replace(deadline=deadline))

    def conclude(self) -> None:
        finding, run = self.finding, self.finding.run
        self._plan.deadline.progress.doing = "confirming the answers"
        suspects = dict.fromkeys([run.input[run.first_difference].grid, *(r.grid for r in run.input[:MOST_MAZES])])
        # Someone else may have killed or paused it, so these count only once they have happened again.
        is_fragile = run.ending.status in _KILLS or run.ending.idle > self._program.timeout
        has_recurred = run.ending is not self._first.ending or finding.repeats > finding.repeats_that_differed
        if run.verdict == ACCEPTED:
            finding.doubt = None
        elif run.verdict == UNFINISHED:
            finding.doubt = f"one run is in doubt: {run.detail}. A longer --time may show that it hangs"
        elif not has_recurred and (is_fragile or (run.verdict == TIME_LIMIT and finding.repeats)):
            again = "not when it was repeated" if finding.repeats else "there was no time to repeat it"
            finding.doubt = f"one run is in doubt: {run.detail}, but {again}"
        elif not all(second_opinion(grid, self._plan).proved for grid in suspects):
            finding.doubt = f"unconfirmed {run.verdict}: CP-SAT did not prove the answer. Try a longer --time-limit"
        else:
            finding.doubt = None
            finding.mistake = mistake_in(run, finding.misread)

    def _shrink_and_repeat(self, deadline: Deadline) -> None:
        finding, verdict, seconds = self.finding, self.finding.run.verdict, _patience(self.finding.run)
        run_on = self._program.run_sanitized if finding.run.is_sanitized else self._program.run

        def failing(input: Input) -> Run | None:
            run = run_on(input, deadline, seconds)
            if run.verdict == UNFINISHED:
                deadline.check()
            return run if run.verdict == verdict else None

        shrinker = Shrinker(finding.run, failing, self._start_up, self._plan, deadline)
        input, at = finding.run.input, finding.run.first_difference
        with suppress(OutOfTime):
            try:
                shrinker.take_first(part for part in (input[at : at + 1], input[: at + 1]) if part != input)
                shrinker.shrink()
            finally:
                finding.run = shrinker.run
            for _ in range(max(1, min(_REPEATS, int(1 / finding.run.seconds)))):  # about a second's worth
                finding.repeats_that_differed += failing(finding.run.input) is None
                finding.repeats += 1
            finding.fully_shrunk = not finding.repeats_that_differed

    def _time(self) -> None:
        """An input may hold 40 grids, so one grid that costs a fortieth of the limit is enough to pass it.

        That far cheaper test finds the slow grid and shrinks it. Only then is a whole limit spent, on copies of it.
        """
        finding, timeout = self.finding, self._program.timeout
        deadline = self._plan.deadline.overtime(math.inf)
        if deadline.remaining() < timeout and finding.run.verdict == TIME_LIMIT:
            return
        slow, is_smallest = self._slow_part(deadline.within(min(timeout, deadline.remaining() - 1.3 * timeout)))
        for input in dict.fromkeys([slow, slow * (MOST_MAZES // len(slow))] if slow else []):
            if (run := self._in_full(input, deadline)).verdict != ACCEPTED:
                finding.run, finding.fully_shrunk = run, is_smallest
                return
        run = self._in_full(finding.run.input, deadline)
        if finding.run.verdict == TIME_LIMIT and run.verdict == ACCEPTED:
            finding.repeats = finding.repeats_that_differed = 1
        else:
            finding.run = run

    def _slow_part(self, deadline: Deadline) -> tuple[Input, bool]:
        """One grid, or two in a row, or nothing; and whether it is as small as it gets."""

        def slow(input: Input) -> Run | None:
            run = self._program.run(input, deadline, self._one_grid)
            deadline.check()
            return run if run.seconds > self._one_grid else None

        first = self.finding.run
        shrinker = Shrinker(first, slow, self._start_up, self._plan, deadline)
        pairs = (first.input[at : at + 2] for at in range(0, len(first.input) - 1, 2))
        with suppress(OutOfTime):
            if shrinker.take_first(chain(((result,) for result in first.input), pairs)):
                shrinker.shrink()
                return shrinker.run.input, True
        return (() if shrinker.run is first else shrinker.run.input), False

    def _in_full(self, input: Input, deadline: Deadline) -> Run:
        deadline.progress.doing = f"confirming a time limit, on {size_of(input)}"
        run = self._program.run(input, deadline)
        if run.verdict == UNFINISHED:
            raise OutOfTime
        return run


def _patience(run: Run) -> float:
    """An input that takes longer than this would have another verdict anyway, so there is no need to wait it out."""
    return 0.2 + 5 * run.seconds
