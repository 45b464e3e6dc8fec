"""`crosscheck --against`."""

import math
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from treadlight.commands import harness
from treadlight.commands.checking import Check
from treadlight.crosscheck.answer_files import AnswerCheck
from treadlight.crosscheck.clock import OutOfTime
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.pool import exit_cleanly_when_killed
from treadlight.crosscheck.programs.campaign import Outcome, each_outcome, sharing_inputs
from treadlight.crosscheck.programs.confirmation import solved_cases
from treadlight.crosscheck.programs.inputs import drawn_inputs
from treadlight.crosscheck.programs.judging import Named, Tally
from treadlight.puzzles.errors import UsageError
from treadlight.reports.programs import ProgramsReport


def run(check: Check) -> ProgramsReport:
    options, plan = check.options, check.plan
    answers, cases = AnswerCheck(), list[Named]()

    def inputs(plan: Plan) -> Iterator[Named]:
        return iter(cases) if check.files else drawn_inputs(check.puzzles[0], plan)

    exit_cleanly_when_killed()
    with tempfile.TemporaryDirectory(prefix="crosscheck-") as scratch:
        try:
            deadline = plan.deadline.overtime(math.inf)
            programs = harness.programs(options.against, options.timeout, options.max_memory, Path(scratch), deadline)
        except OutOfTime:
            raise UsageError("--time ran out while the program was being built") from None
        outcomes = [Outcome(program, Tally(stopped_by=OutOfTime()), [], []) for program in programs]
        with check.keeping_what_was_found(), suppress(OutOfTime):
            if check.files:
                cases, doubts = solved_cases(check.entries(), answers, plan)
                check.doubts += doubts
            is_a_comparison = bool(check.files) and len(programs) > 1
            for index, outcome in enumerate(each_outcome(programs, inputs, plan, is_a_comparison)):
                outcomes[index] = outcome
            outcomes = sharing_inputs(outcomes, plan.deadline.overtime())
    if check.files and any(outcome.tally.stopped_by for outcome in outcomes) and not check.doubts:
        check.doubts.append("time ran out before the check was finished")
    saved = {
        finding: check.saver.save([result.grid for result in finding.run.input], finding.run.expected, program.name)
        for program, _, failures, doubts, _ in outcomes
        for finding in failures + doubts
    }
    return ProgramsReport(outcomes, saved, check.seed, answers if check.files else None, check.doubts)
