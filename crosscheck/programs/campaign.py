"""Tests programs in turn: judge each, investigate what failed, and let their failures share inputs."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from treadlight.crosscheck.clock import Deadline, OutOfTime
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.diagnosis import mistake_in
from treadlight.crosscheck.programs.hints import ONLY_SANITIZED
from treadlight.crosscheck.programs.inputs import random_inputs
from treadlight.crosscheck.programs.investigation import Finding, investigate
from treadlight.crosscheck.programs.judging import Named, Tally, judge
from treadlight.crosscheck.programs.verdicts import (
    ACCEPTED,
    FAILURES,
    MEMORY_LIMIT,
    TIME_LIMIT,
    UNFINISHED,
    Input,
    Program,
)
from treadlight.crosscheck.puzzle import Puzzle
from treadlight.puzzles.draft import counted

_MOST_TESTS = 30


class Outcome(NamedTuple):
    program: Program
    tally: Tally
    failures: list[Finding]  # one of each kind, wrong answers first
    doubts: list[Finding]
    stopped_by: BaseException | None = None  # Ctrl-C or a dead worker


def outcome_of(program: Program, inputs: Iterator[Named], plan: Plan, every_input: bool = False) -> Outcome:
    tally = judge(program, inputs, plan, every_input)
    runs = [tally.failures[kind] for kind in FAILURES if kind in tally.failures]
    if tally.unfinished and TIME_LIMIT not in tally.failures:
        runs.append((next(iter(tally.unfinished.values())), max(1, len(tally.answered))))
    findings: list[Finding] = []
    stop = _unless_out_of_time(tally.stopped_by)
    for run, grids_until_found in runs:
        if run.verdict == UNFINISHED and any(finding.hint not in (None, ONLY_SANITIZED) for finding in findings):
            break  # a cause is known, and it may well make the program hang too
        if stop:  # what was found is still confirmed and reported
            plan = plan._replace(deadline=Deadline(time.monotonic(), is_firm=True))
        findings.append(investigate(program, run, grids_until_found, tally.start_up, plan))
        stop = stop or _unless_out_of_time(findings[-1].stopped_by)
    blamed = {finding.run.verdict: finding for finding in reversed(findings) if finding.doubt is None}
    blamed.pop(ACCEPTED, None)
    failures = [blamed[kind] for kind in FAILURES if kind in blamed]
    return Outcome(program, tally, failures, [finding for finding in findings if finding.doubt], stop)


def each_outcome(
    programs: Sequence[Program], inputs: Callable[[Plan], Iterator[Named]], plan: Plan, every_input: bool
) -> Iterator[Outcome]:
    """A program that fails early leaves its time to the others, if the user set the end."""
    usual_share = plan.deadline.remaining() / len(programs)
    for index, program in enumerate(programs):
        deadline = plan.deadline.shared_among(len(programs) - index).overtime(usual_share)
        own = plan._replace(deadline=deadline)
        outcome = outcome_of(program, inputs(own), own, every_input)
        yield outcome
        if outcome.stopped_by:
            raise outcome.stopped_by


def sharing_inputs(outcomes: list[Outcome], deadline: Deadline) -> list[Outcome]:
    """The same failures on as few inputs as greedy set cover finds. A hint stays with the input that bore it out."""
    cheap = [(o.program, f) for o in outcomes for f in o.failures if f.run.verdict not in (TIME_LIMIT, MEMORY_LIMIT)]
    covers = []
    for owner, original in cheap:
        cover = {original: original}
        for program, finding in cheap:
            if program is not owner and not (finding.hint or finding.repeats_that_differed or finding.run.sanitizer):
                run = program.run(original.run.input, deadline, 1 + 5 * finding.run.seconds)
                if run.verdict == finding.run.verdict:
                    cover[finding] = replace(finding, run=run, mistake=mistake_in(run, finding.misread))
        covers.append(cover)
    chosen: dict[Finding, Finding] = {}
    while len(chosen) < len(cheap):
        chosen = max(covers, key=lambda cover: len(cover.keys() - chosen.keys())) | chosen
    return [o._replace(failures=[chosen.get(finding, finding) for finding in o.failures]) for o in outcomes]


def defeat(
    program: Program, tests: dict[str, Input], puzzle: Puzzle, plan: Plan, seconds: float
) -> tuple[str | None, dict[str, Input]]:
    """How it went, or None if that is in doubt; and the suite, with one more test if it took that to defeat it."""
    program = program._replace(sanitized=None)  # a judge has no sanitizer

    def tested(inputs: Iterator[Named], plan: Plan) -> Outcome:
        outcome = outcome_of(program, inputs, plan)
        if isinstance(outcome.stopped_by, KeyboardInterrupt):
            raise outcome.stopped_by
        return outcome

    outcome = tested(iter(tests.items()), plan)
    verdicts = [finding.run.verdict for finding in outcome.failures]
    for name, (verdict, _) in outcome.tally.tests.items():
        if verdict in verdicts:
            return f"{verdict} on {name}", tests
    if not (outcome.failures or outcome.doubts or outcome.tally.stopped_by):
        plan = plan._replace(deadline=plan.deadline.overtime(seconds))
        outcome = tested(random_inputs(puzzle, plan), plan)
        if not (outcome.failures or outcome.doubts or outcome.stopped_by) and outcome.tally.answered:
            return f"not defeated, by the suite or by {counted(len(outcome.tally.answered), 'more grid')}", tests
    if not outcome.failures:
        return None, tests
    run = outcome.failures[0].run
    if len(tests) == _MOST_TESTS:
        return f"{run.verdict} on an input for which the suite has no room; crosscheck will show it", tests
    label = "-".join(re.findall(r"[A-Za-z0-9]+", Path(program.name).stem))[-30:].strip("-")
    name = f"defeats-{label or 'program'}-{len(tests)}"
    return f"{run.verdict} on {name}", tests | {name: run.input}


def _unless_out_of_time(stop: BaseException | None) -> BaseException | None:
    return None if isinstance(stop, OutOfTime) else stop
