"""Turns a failing run into a finding: shrunk, repeated, explained, and confirmed by CP-SAT."""

from contextlib import suppress
from dataclasses import dataclass

from treadlight.crosscheck.clock import SECONDS_TO_FOLLOW_UP, OutOfTime
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.confirmation import second_opinion
from treadlight.crosscheck.programs.diagnosis import Diagnosis, Mistake, misread_rule, mistake_in
from treadlight.crosscheck.programs.hints import hint_for
from treadlight.crosscheck.programs.shrinking import shrink_input
from treadlight.crosscheck.programs.verdicts import LEAST_SECONDS, Input, Program, Run, Verdict, size_of
from treadlight.puzzles.judge import MOST_MAZES

_REPEATS = 5
_SECONDS_TO_CONFIRM = 1
_SHARE_FOR_SHRINKING = 0.8  # of the stage; the rest is for finding the cause
_TIMEOUTS_TO_SHRINK = 0.5  # a slow grid
_TIMEOUTS_TO_CONFIRM = 1.3
_KILLS = (-9, -15, 128 + 9, 128 + 15)  # SIGKILL and SIGTERM, as we or a shell would see them


@dataclass(eq=False)
class Finding:
    """It is filled in step by step, so that the deadline or Ctrl-C loses nothing."""

    run: Run
    grids_until_found: int
    fully_shrunk: bool = False
    repeats: int = 0  # further runs on the input,
    repeats_that_differed: int = 0  # and how many of them gave another verdict
    hint: str | None = None
    misread: Diagnosis | None = None
    mistake: Mistake | None = None
    doubt: str | None = "the check ended before CP-SAT had confirmed the answers"  # why no one is blamed


def investigate(program: Program, run: Run, grids_until_found: int, start_up: float, plan: Plan) -> Finding:
    """A run that was stopped on a slow grid is taken for a time limit. It stays unfinished if that is not borne out."""
    finding, seconds_for_a_grid = Finding(run, grids_until_found), program.seconds_for_a_slow_grid(start_up)
    with plan.clock.keeping_what_was_found():
        if run.verdict in (Verdict.TIME_LIMIT, Verdict.UNFINISHED):
            _shrink_a_time_limit(finding, program, seconds_for_a_grid, plan)
        if not finding.run.has_failed:
            return finding
        deadline = plan.clock.stage(SECONDS_TO_FOLLOW_UP)
        deadline = deadline.within(deadline.remaining() - _SECONDS_TO_CONFIRM)
        if finding.run.verdict != Verdict.TIME_LIMIT:
            run = finding.run  # confirming a time limit may have shown another failure
            _shrink_and_repeat(finding, program, plan.until(deadline.share(_SHARE_FOR_SHRINKING)))
        if not finding.repeats_that_differed:
            seconds = seconds_for_a_grid if finding.run.verdict == Verdict.TIME_LIMIT else _patience(finding.run)
            _explain(finding, program, seconds, plan.until(deadline))
    if finding.run.has_failed:
        with plan.clock.keeping_what_was_found():
            finding.doubt = _doubt(finding, run, program, plan)
            finding.mistake = mistake_in(finding.run, finding.misread)
    return finding


def _shrink_and_repeat(finding: Finding, program: Program, plan: Plan) -> None:
    first = finding.run
    run_on = program.run_sanitized if first.is_sanitized else program.run

    def fails(input: Input) -> bool:
        plan.clock.doing = f"shrinking, at {size_of(finding.run.input)}"
        run = run_on(input, plan.deadline, _patience(first))
        if run.verdict == first.verdict:
            finding.run = run
        else:
            plan.deadline.check()
        return finding.run is run

    with suppress(OutOfTime):
        shrink_input(first, fails, plan)
        runs_in_a_second = int(1 / max(finding.run.seconds, LEAST_SECONDS))
        for _ in range(max(1, min(_REPEATS, runs_in_a_second))):
            finding.repeats_that_differed += not fails(finding.run.input)
            finding.repeats += 1
        finding.fully_shrunk = not finding.repeats_that_differed


def _shrink_a_time_limit(finding: Finding, program: Program, seconds: float, plan: Plan) -> None:
    """Short runs find a slow grid and shrink it. Only then is a whole limit spent, on copies of it."""
    deadline, slow, is_smallest = plan.clock.end(), finding.run.input, False
    if deadline.remaining() < program.timeout:
        return
    spare = deadline.remaining() - _TIMEOUTS_TO_CONFIRM * program.timeout
    search = deadline.within(min(spare, _TIMEOUTS_TO_SHRINK * program.timeout))

    def is_slow(input: Input) -> bool:
        nonlocal slow
        deadline.clock.doing = f"shrinking a time limit, at {size_of(slow)}"
        slow = input if program.run(input, search, seconds).seconds > seconds else slow
        return slow is input

    with suppress(OutOfTime):
        shrink_input(finding.run, is_slow, plan.until(search))
        is_smallest = True
    # Alone, the smallest slow grid is either quick to pass or endless. Any other might pass after nearly a timeout.
    alone, copies = [slow] if is_smallest else [], slow * max(1, MOST_MAZES // len(slow))
    for input in dict.fromkeys([*alone, copies, *([finding.run.input] if finding.run.has_failed else [])]):
        deadline.clock.doing = f"confirming a time limit, on {size_of(input)}"
        if (run := program.run(input, deadline)).has_failed:
            finding.run, finding.fully_shrunk = run, is_smallest and set(input) == set(slow)
            return
        deadline.check()
    finding.repeats = finding.repeats_that_differed = 1


def _explain(finding: Finding, program: Program, seconds: float, plan: Plan) -> None:
    run, deadline = finding.run, plan.deadline
    deadline.clock.doing = "looking for the cause"
    if program.sanitized and not run.is_sanitized:
        finding.run = run._replace(sanitizer=program.run_sanitized(run.input, deadline, 1 + seconds).sanitizer)
    finding.hint = hint_for(program, finding.run, plan, seconds)
    if not finding.hint:
        finding.misread = misread_rule(program, run, plan)


def _doubt(finding: Finding, first: Run, program: Program, plan: Plan) -> str | None:
    run = finding.run
    # Someone else may have killed or paused it, so these count only once they have happened again.
    is_fragile = run.ending.status in _KILLS or run.ending.idle > program.timeout
    if run.ending is first.ending and (is_fragile or (run.verdict == Verdict.TIME_LIMIT and finding.repeats)):
        again = "not when it was repeated" if finding.repeats else "there was no time to repeat it"
        return f"one run is in doubt: {run.detail}, but {again}"
    plan.clock.doing = "confirming the answers"
    suspects = dict.fromkeys([run.input[run.first_difference].grid, *(r.grid for r in run.input[:MOST_MAZES])])
    if not all(second_opinion(grid, plan).proved for grid in suspects):
        return f"unconfirmed {run.verdict}: CP-SAT did not prove the answer. Try a longer --time-limit"
    return None


def _patience(run: Run) -> float:
    """An input that takes longer than this would have another verdict anyway, so there is no need to wait it out."""
    return 0.2 + 5 * run.seconds
