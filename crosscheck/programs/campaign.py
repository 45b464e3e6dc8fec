"""Tests programs in turn: judge each, investigate what failed, and let their failures share inputs."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from treadlight.crosscheck.clock import Deadline
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.diagnosis import mistake_in
from treadlight.crosscheck.programs.inputs import random_inputs
from treadlight.crosscheck.programs.investigation import Finding, investigate
from treadlight.crosscheck.programs.judging import Trial
from treadlight.crosscheck.programs.tally import Tally
from treadlight.crosscheck.programs.verdicts import Input, Program, Test, Verdict, text_of
from treadlight.puzzles.words import counted

_MOST_TESTS = 30


class Purpose(Enum):
    ANY_FAILURE = auto()  # on any legal input, such as copies of a slow grid
    FIRST_FAILURE = auto()  # on the tests as they stand
    EVERY_VERDICT = auto()


class Judgement(NamedTuple):
    program: Program
    tally: Tally
    failures: list[Finding]  # one of each kind, wrong answers first
    doubts: list[Finding]


def judgement_of(program: Program, tests: Iterator[Test], plan: Plan, purpose: Purpose) -> Judgement:
    trial, findings = Trial(program, tests, plan), []
    tally, clock, slow = trial.tally, plan.clock, None
    with clock.keeping_what_was_found():
        slow = None if purpose == Purpose.EVERY_VERDICT else trial.screen()
    seconds_left = plan.deadline.remaining()
    if slow or tally.failures:
        with clock.keeping_what_was_found():
            trial.seek_a_wrong_answer()
    if slow and purpose == Purpose.ANY_FAILURE and Verdict.TIME_LIMIT not in tally.failures:
        suspicion = investigate(program, slow, max(1, len(tally.answered)), tally.start_up, plan)
        findings = [suspicion] if suspicion.run.has_failed else []
    if purpose == Purpose.EVERY_VERDICT or (slow and not findings):
        with clock.keeping_what_was_found():
            trial.send_in_full(clock.stage(seconds_left), stop_at_a_failure=purpose != Purpose.EVERY_VERDICT)
    failed = (tally.failures[kind] for kind in Verdict if kind in tally.failures)
    findings += [investigate(program, run, grids, tally.start_up, plan) for run, grids in failed]
    if tally.unfinished and not findings:
        run = next(iter(tally.unfinished.values()))
        findings.append(Finding(run, 0, doubt=f"one run is in doubt: {run.detail}. A longer --time may show a hang"))
    blamed = {finding.run.verdict: finding for finding in reversed(findings) if finding.doubt is None}
    failures = [blamed[kind] for kind in Verdict if kind in blamed]
    return Judgement(program, tally, failures, [finding for finding in findings if finding.doubt])


def share_inputs(judgements: list[Judgement], deadline: Deadline) -> None:
    """Moves failures to each other's inputs, so that few are saved. A hint stays with the input that bore it out."""
    costly = Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT
    failures = [(one.program, each) for one in judgements for each in one.failures if each.run.verdict not in costly]
    chosen: list[tuple[Program, Input]] = []
    for program, finding in sorted(failures, key=lambda pair: (not pair[1].hint, -len(text_of(pair[1].run.input)))):
        is_movable = not (finding.hint or finding.repeats_that_differed or finding.run.sanitizer)
        for input in (input for owner, input in chosen if is_movable and owner is not program):
            if (run := program.run(input, deadline, 1 + 5 * finding.run.seconds)).verdict == finding.run.verdict:
                finding.run, finding.mistake = run, mistake_in(run, finding.misread)
                break
        else:
            chosen.append((program, finding.run.input))


def defeat(program: Program, tests: dict[str, Input], puzzle: str, plan: Plan, seconds: float) -> str | None:
    """How it went, or None if that is in doubt. The suite gains a test, if it takes that to defeat the program."""
    program = program._replace(sanitized=None)  # a judge has no sanitizer
    judged = judgement_of(program, iter(tests.items()), plan, Purpose.FIRST_FAILURE)
    for name, test in judged.tally.tests.items():
        if name and any(test["verdict"] == finding.run.verdict for finding in judged.failures):
            return f"{test['verdict']} on {name}"
    if judged.tally.is_complete and not (judged.failures or judged.doubts):
        plan = plan.until(plan.clock.stage(seconds))
        judged = judgement_of(program, random_inputs(puzzle, plan), plan, Purpose.ANY_FAILURE)
        if not (judged.failures or judged.doubts or plan.clock.stopped_by) and judged.tally.answered:
            return f"not defeated, by the suite or by {counted(len(judged.tally.answered), 'more grid')}"
    if not judged.failures:
        return None
    run = judged.failures[0].run
    if len(tests) == _MOST_TESTS:
        return f"{run.verdict} on an input for which the suite has no room; crosscheck will show it"
    name = f"defeats-program-{len(tests)}"
    tests[name] = run.input
    return f"{run.verdict} on {name}"
