"""Sends a program its inputs, and keeps the first failing run of each kind."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice, pairwise, tee

from treadlight.crosscheck.clock import Deadline, OutOfTime
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.pool import Pool, WorkerLost
from treadlight.crosscheck.programs.verdicts import (
    ACCEPTED,
    FAILURES,
    OUTPUT_FORMAT,
    UNFINISHED,
    WRONG_ANSWER,
    Input,
    Program,
    Run,
)
from treadlight.puzzles.judge import MOST_MAZES

STOPS = OutOfTime, WorkerLost, KeyboardInterrupt  # a step that one of these ends still returns what it has found

_FIRST_INPUTS = 5
_SHARE_AFTER_A_FAILURE = 1 / 4  # of the time left
_HOPELESS_RUNS = 8
_PIECES = (0, 2, 5, 10, 20, MOST_MAZES)  # where an input is cut
_SECONDS_THAT_ARE_NEVER_LONG = 0.3

Named = tuple[str, Input]


@dataclass
class Tally:
    answered: set[int] = field(default_factory=set)  # the grids' hashes
    runs: int = 0
    sanitized_runs: int = 0
    start_up: float = 0  # the quickest run that ended
    slowest: Run | None = None  # of those accepted
    most_bytes: int = 0
    tests: dict[str, tuple[str, float]] = field(default_factory=dict)  # each input's verdict and processor time
    failures: dict[str, tuple[Run, int]] = field(default_factory=dict)  # each with the grids answered until then
    unfinished: dict[str, Run] = field(default_factory=dict)
    stopped_by: BaseException | None = None

    def add(self, name: str, run: Run) -> None:
        if run.verdict in (ACCEPTED, WRONG_ANSWER, OUTPUT_FORMAT):
            self.answered.update(hash(result.grid) for result in run.input)
        if run.verdict in FAILURES:
            self.failures.setdefault(run.verdict, (run, max(1, len(self.answered))))
        if run.is_sanitized and run.verdict not in FAILURES:
            self.sanitized_runs += run.verdict == ACCEPTED
            return
        self.runs += 1
        if name:
            self.tests[name] = run.verdict, run.ending.seconds
            self.unfinished.pop(name, None)
            if run.verdict == UNFINISHED:
                self.unfinished[name] = run
        if run.ending.status is not None:
            self.start_up = min(self.start_up or math.inf, run.seconds)
        if run.verdict == ACCEPTED:
            self.slowest = max(self.slowest or run, run, key=lambda run: run.ending.seconds)
            self.most_bytes = max(self.most_bytes, run.ending.bytes)


def judge(program: Program, inputs: Iterator[Named], plan: Plan, every_input: bool = False) -> Tally:
    """Stops at a wrong answer, unless `every_input` is asked for. Any other failure may hide one, so it looks on."""
    tally = Tally()
    try:
        if every_input:
            _in_full(program, inputs, tally, plan, stops=False)
            return tally
        if program.sanitized is None:  # this shows how long it takes to start; C and C++ start at once
            _in_full(program, islice(inputs, 1), tally, plan._replace(jobs=1))
        # The first inputs are small. If one hangs it is put off, so that a wrong answer on the next is not missed.
        _in_a_hurry(program, islice(inputs, _FIRST_INPUTS), tally, plan.deadline)
        if not tally.failures:
            put_off = [(name, run.input) for name, run in tally.unfinished.items()]
            inputs = _in_full(program, chain(put_off, inputs), tally, plan)
        deadline = max(plan.deadline, plan.deadline.overtime(), key=Deadline.remaining)
        inputs = chain([("", run.input) for run, _ in tally.failures.values()], inputs)
        _in_a_hurry(program, inputs, tally, deadline.within(_SHARE_AFTER_A_FAILURE * deadline.remaining()))
    except STOPS as stop:
        tally.stopped_by = stop
    return tally


def _in_full(
    program: Program, inputs: Iterator[Named], tally: Tally, plan: Plan, stops: bool = True
) -> Iterator[Named]:
    """Each run gets the whole limit, as at a judge. Returns the inputs that are left after a failure."""
    inputs, left = tee(inputs)  # the pool reads ahead
    tasks = ((name, partial(_both_builds, program, input, math.inf, plan.deadline)) for name, input in inputs)
    with Pool(plan.jobs) as pool:
        for runs, (name, _) in zip(pool.in_order(tasks, plan.deadline.overtime(math.inf)), left, strict=False):
            _note(name, runs, tally, plan.deadline)
            plan.deadline.progress.doing = f"{program.name}: {len(tally.answered):,} grids answered"
            if stops and tally.failures:
                break
    return left


def _in_a_hurry(program: Program, inputs: Iterable[Named], tally: Tally, deadline: Deadline) -> None:
    """Each run gets one grid's share of the limit. An input on which it hangs or crashes is tried again in pieces."""

    def is_worth_going_on() -> bool:
        return WRONG_ANSWER not in tally.failures and bool(tally.answered or tally.runs < _HOPELESS_RUNS)

    def ends_well(name: str, input: Input) -> bool:
        runs = _both_builds(program, input, program.timeout / MOST_MAZES + 2 * tally.start_up, deadline)
        _note(name, runs, tally, deadline)
        return runs[0].verdict in (ACCEPTED, OUTPUT_FORMAT)

    for name, input in inputs:
        if not is_worth_going_on():
            return
        if not ends_well(name, input) and len(input) > _PIECES[1]:
            bad_pieces = 0
            for start, end in pairwise(_PIECES):
                if input[start:end] and bad_pieces < 2 and is_worth_going_on():
                    bad_pieces += not ends_well("", input[start:end])


def _note(name: str, runs: list[Run], tally: Tally, deadline: Deadline) -> None:
    """A run that the deadline has cut short leaves a doubt only if it was already far longer than the others."""
    if runs[0].verdict == UNFINISHED and deadline.remaining() <= 0:
        if runs[0].seconds > _SECONDS_THAT_ARE_NEVER_LONG + 3 * (tally.slowest.seconds if tally.slowest else 0):
            tally.add(name, runs[0])
        raise OutOfTime
    for run in runs:
        tally.add(name, run)


def _both_builds(program: Program, input: Input, seconds: float, deadline: Deadline) -> list[Run]:
    """A run that has begun may finish, unless the user set the end. The sanitized build gets the quick inputs."""
    deadline.check()
    deadline = deadline.overtime(math.inf)
    run = program.run(input, deadline, seconds)
    is_quick = run.verdict == ACCEPTED and run.seconds < program.timeout / MOST_MAZES
    if program.sanitized is None or deadline.remaining() <= 0 or not (is_quick or run.verdict == UNFINISHED):
        return [run]
    sanitized = program.run_sanitized(input, deadline, math.inf if is_quick else seconds)
    if run.verdict == UNFINISHED:  # undefined behaviour can make the optimised build loop
        return [sanitized if sanitized.verdict in FAILURES else run]
    return [run, sanitized]
