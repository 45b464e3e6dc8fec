"""Sends a program its tests, and keeps the first failing run of each kind."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice, pairwise, tee

from treadlight.crosscheck.clock import Deadline, OutOfTime
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.verdicts import Input, Program, Run, Test, Verdict
from treadlight.crosscheck.workers import parallel_map
from treadlight.puzzles.judge import MOST_MAZES

_FIRST_TESTS = 5
_SHARE_AFTER_A_FAILURE = 1 / 4  # of the time left
_HOPELESS_RUNS = 8
_PIECES = (0, 2, 5, 10, 20, MOST_MAZES)  # where an input is cut
_SECONDS_TO_START = 0.3  # at most, even for Java


@dataclass
class Tally:
    answered: set[int] = field(default_factory=set)  # the grids' hashes
    runs: int = 0
    sanitized_runs: int = 0
    start_up: float = 0  # the quickest run that ended
    slowest: Run | None = None  # of those accepted
    most_bytes: int = 0
    tests: dict[str, dict[str, object]] = field(default_factory=dict)  # each one's verdict and processor time
    failures: dict[Verdict, tuple[Run, int]] = field(default_factory=dict)  # each with the grids answered until then
    unfinished: dict[str, Run] = field(default_factory=dict)
    is_complete: bool = False  # no test was left unsent

    def add(self, name: str, runs: list[Run], deadline: Deadline) -> None:
        """The usual build's run comes first. If the deadline cut it short, it counts only if it was already long."""
        run, usual = runs[0], self.slowest.seconds if self.slowest else 0
        is_cut_short = run.verdict == Verdict.UNFINISHED and deadline.remaining() <= 0
        if is_cut_short and run.seconds < _SECONDS_TO_START + 3 * usual:
            raise OutOfTime
        self.runs += 1
        self.sanitized_runs += sum(other.verdict == Verdict.ACCEPTED for other in runs[1:])
        failure = next((one for one in runs if one.has_failed), None)
        self.tests[name] = {"verdict": (failure or run).verdict, "seconds": round(run.ending.seconds, 3)}
        self.unfinished.pop(name, None)
        if run.verdict == Verdict.UNFINISHED:
            self.unfinished[name] = run
        if run.ending.status is not None:
            self.start_up = min(self.start_up or math.inf, run.seconds)
        if run.verdict in (Verdict.ACCEPTED, Verdict.WRONG_ANSWER, Verdict.OUTPUT_FORMAT):
            self.answered.update(hash(result.grid) for result in run.input)
        if run.verdict == Verdict.ACCEPTED:
            self.slowest = max(self.slowest or run, run, key=lambda run: run.ending.seconds)
            self.most_bytes = max(self.most_bytes, run.ending.bytes)
        if failure:
            self.failures.setdefault(failure.verdict, (failure, max(1, len(self.answered))))
        if is_cut_short:
            raise OutOfTime


def judge(program: Program, tests: Iterator[Test], plan: Plan, every_test: bool = False) -> Tally:
    """Stops at a wrong answer, unless `every_test` is asked for. Any other failure may hide one, so it looks on."""
    tally = Tally()
    with plan.deadline.keeping_what_was_found():
        plan.deadline.check()
        # The first tests are small. If one hangs it is put off, so that a wrong answer on the next is not missed.
        for name, input in islice(tests, 0 if every_test else _FIRST_TESTS):
            if Verdict.WRONG_ANSWER not in tally.failures:
                runs = _both_builds(program, _brief(program, tally), plan.deadline, (name, input))
                tally.add(name, runs, plan.deadline)
        if not tally.failures:
            put_off = [(name, run.input) for name, run in tally.unfinished.items()]
            tests = _in_full(program, chain(put_off, tests), tally, plan, every_test)
        if tally.failures and not every_test:
            suspects = [run for run, _ in tally.failures.values()] + list(tally.unfinished.values())
            deadline = max(plan.deadline, plan.deadline.overtime(), key=Deadline.remaining)
            inputs = chain((run.input for run in suspects), (input for _, input in tests))
            _seek_a_wrong_answer(program, inputs, tally, deadline.share(_SHARE_AFTER_A_FAILURE))
        tally.is_complete = True
    return tally


def _in_full(program: Program, tests: Iterator[Test], tally: Tally, plan: Plan, every_test: bool) -> Iterator[Test]:
    """Each run gets the whole limit, as at a judge. Returns the tests that are left after a failure."""
    tests, left = tee(tests)  # the workers read ahead
    work = partial(_both_builds, program, math.inf, plan.deadline)
    with parallel_map(work, tests, plan.jobs, plan.deadline.overtime(math.inf)) as all_runs:
        for runs, (name, _) in zip(all_runs, left, strict=False):
            tally.add(name, runs, plan.deadline)
            plan.deadline.progress.doing = f"{program.name}: {len(tally.answered):,} grids answered"
            if tally.failures and not every_test:
                break
    return left


def _seek_a_wrong_answer(program: Program, inputs: Iterable[Input], tally: Tally, deadline: Deadline) -> None:
    """With brief runs. An input on which it hangs or crashes is tried again in pieces, until two of those do too."""
    for input in inputs:
        bad_runs = 0
        for part in filter(None, dict.fromkeys([input, *(input[start:end] for start, end in pairwise(_PIECES))])):
            if Verdict.WRONG_ANSWER in tally.failures or (tally.runs >= _HOPELESS_RUNS and not tally.answered):
                return
            runs = _both_builds(program, _brief(program, tally), deadline, ("", part))
            tally.add("", runs, deadline)
            bad_runs += runs[0].verdict not in (Verdict.ACCEPTED, Verdict.OUTPUT_FORMAT)
            if bad_runs in (0, 3):
                break


def _brief(program: Program, tally: Tally) -> float:
    """One grid's share of the limit, with time to start."""
    return program.timeout / MOST_MAZES + 2 * (tally.start_up if tally.runs else _SECONDS_TO_START)


def _both_builds(program: Program, seconds: float, deadline: Deadline, test: Test) -> list[Run]:
    """A run that has begun may finish, unless the user set the end. The sanitized build gets the quick inputs."""
    deadline.check()
    deadline = deadline.overtime(math.inf)
    run = program.run(test[1], deadline, seconds)
    is_quick = run.verdict == Verdict.ACCEPTED and run.seconds < program.timeout / MOST_MAZES
    # Undefined behaviour can make the optimised build loop, so the sanitized one gets an unfinished input too.
    if program.sanitized and deadline.remaining() > 0 and (is_quick or run.verdict == Verdict.UNFINISHED):
        return [run, program.run_sanitized(run.input, deadline, math.inf if is_quick else seconds)]
    return [run]
