"""Sends a program its tests, and keeps the first failing run of each kind."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import chain, pairwise, tee

from treadlight.crosscheck.clock import SECONDS_TO_FOLLOW_UP, Deadline
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.tally import SECONDS_TO_START, Tally
from treadlight.crosscheck.programs.verdicts import Program, Run, Test, Verdict
from treadlight.crosscheck.workers import parallel_map
from treadlight.puzzles.judge import MOST_MAZES

_SCREENING_SHARE = 1 / 10  # of the timeout
_MUCH_SLOWER = 3  # times
_COLD_RUNS = 5  # the first few may be slow for reasons that pass
_SHARE_AFTER_A_FAILURE = 1 / 4  # of a stage
_SHARE_AFTER_A_SLOW_GRID = 1 / 6  # less, since a whole timeout is still to come
_HOPELESS_RUNS = 8
_PIECES = (0, 2, 5, 10, 20, MOST_MAZES)  # where an input is cut


class Trial:
    """Each step leaves `tally` up to date, even if the clock ends it."""

    def __init__(self, program: Program, tests: Iterator[Test], plan: Plan) -> None:
        self.tally = Tally()
        self._program, self._tests, self._plan = program, tests, plan

    def screen(self) -> Run | None:
        """Sends tests until one fails, or holds a grid so slow that its copies would pass the limit.

        Gives the run on that grid. A run that is slow is stopped early, so that no whole timeout is spent before then.
        """
        tally = self.tally
        while stopped := self._send(self._patience(), stop_at_a_failure=True):
            name, run = stopped
            if slow := self._slow_grid(run):
                self._tests = chain([(name, run.input)], self._tests)
                return slow
            again = _both_builds(self._program, math.inf, self._plan.deadline, (name, run.input))
            tally.add(name, again, self._plan.deadline)
            if tally.runs > _COLD_RUNS and run.seconds > _MUCH_SLOWER * again[0].seconds:
                tally.unfinished[name] = run  # it may hang only now and then
        return None

    def send_in_full(self, deadline: Deadline, stop_at_a_failure: bool) -> None:
        """The tests that are left. Each run gets the whole limit, as at a judge."""
        self._plan = self._plan.until(deadline)
        self._send(math.inf, stop_at_a_failure)

    def seek_a_wrong_answer(self) -> None:
        """Any other failure may hide one. An input on which it hangs or crashes is tried again in pieces."""
        tally, deadline = self.tally, self._plan.deadline
        if deadline.at < math.inf:
            share = _SHARE_AFTER_A_FAILURE if tally.failures else _SHARE_AFTER_A_SLOW_GRID
            deadline = self._plan.clock.stage(SECONDS_TO_FOLLOW_UP).share(share)
        self._tests, ahead = tee(self._tests)
        for input in chain([run.input for run, _ in tally.failures.values()], (input for _, input in ahead)):
            bad_runs = 0
            for part in filter(None, dict.fromkeys([input, *(input[start:end] for start, end in pairwise(_PIECES))])):
                if Verdict.WRONG_ANSWER in tally.failures or (tally.runs >= _HOPELESS_RUNS and not tally.answered):
                    return
                runs = _both_builds(self._program, self._brief(), deadline, ("", part))
                tally.add("", runs, deadline)
                bad_runs += runs[0].verdict not in (Verdict.ACCEPTED, Verdict.OUTPUT_FORMAT)
                if bad_runs in (0, 3):
                    break

    def _send(self, seconds: float, stop_at_a_failure: bool) -> tuple[str, Run] | None:
        """Gives the first run that is stopped after `seconds`, with its test's name."""
        tally, plan = self.tally, self._plan
        if tally.failures and stop_at_a_failure:
            return None
        sent, self._tests = tee(self._tests)  # the workers read ahead
        work = partial(_both_builds, self._program, seconds, plan.deadline)
        with parallel_map(work, sent, plan.jobs, plan.clock.end()) as all_runs:
            for runs, (name, _) in zip(all_runs, self._tests, strict=False):
                tally.add(name, runs, plan.deadline)
                plan.clock.doing = f"{self._program.name}: {len(tally.answered):,} grids answered"
                if tally.failures and stop_at_a_failure:
                    return None
                if runs[0].verdict == Verdict.UNFINISHED:
                    return name, runs[0]
        tally.is_complete = True
        return None

    def _slow_grid(self, run: Run) -> Run | None:
        """The run on the smallest grid of its input that is slow alone, if there is one."""
        seconds = self._program.seconds_for_a_slow_grid(self.tally.start_up)
        for result in sorted(run.input[:MOST_MAZES], key=lambda result: len(result.grid.cells)):
            alone = self._program.run((result,), self._plan.deadline, seconds)
            if alone.verdict == Verdict.UNFINISHED and alone.seconds > seconds:
                return alone
        return None

    def _patience(self) -> float:
        slowest = self.tally.slowest.seconds if self.tally.slowest else SECONDS_TO_START
        return max(_SCREENING_SHARE * self._program.timeout, _MUCH_SLOWER * slowest)

    def _brief(self) -> float:
        """One grid's share of the limit, with time to start."""
        return self._program.timeout / MOST_MAZES + 2 * (self.tally.start_up or SECONDS_TO_START)


def _both_builds(program: Program, seconds: float, deadline: Deadline, test: Test) -> list[Run]:
    """The sanitized build gets the quick inputs."""
    deadline.check()
    end = deadline.clock.end()
    run = program.run(test[1], end, seconds)
    is_quick = run.verdict == Verdict.ACCEPTED and run.seconds < program.timeout / MOST_MAZES
    # Undefined behaviour can make the optimised build loop, so the sanitized one gets an unfinished input too.
    if program.sanitized and end.remaining() > 0 and (is_quick or run.verdict == Verdict.UNFINISHED):
        return [run, program.run_sanitized(run.input, end, math.inf if is_quick else seconds)]
    return [run]
