"""`crosscheck --against`."""

import signal
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from treadlight.commands.check import Check
from treadlight.commands.crosscheck import PROGRAM_SECONDS
from treadlight.crosscheck.clock import SECONDS_TO_FOLLOW_UP, Clock, OutOfTime
from treadlight.crosscheck.programs.building import program_for
from treadlight.crosscheck.programs.campaign import Purpose, judgement_of, share_inputs
from treadlight.crosscheck.programs.confirmation import tests_in_files
from treadlight.crosscheck.programs.inputs import drawn_inputs
from treadlight.crosscheck.programs.verdicts import Program
from treadlight.puzzles.errors import UsageError
from treadlight.puzzles.signals import ctrl_c_held, stopping_on
from treadlight.reports.common import Report
from treadlight.reports.programs import programs_report


def run(check: Check) -> Report:
    options, plan, answers, doubts = check.options, check.plan, check.answers, list[str]()
    with built(options.against, options.timeout, options.max_memory, plan.clock) as programs:
        files, judged = [], []
        with plan.clock.keeping_what_was_found():
            files = tests_in_files(check.entries(answers), answers, doubts, plan) if answers else []
        purpose = Purpose.ANY_FAILURE
        if answers:
            purpose = Purpose.EVERY_VERDICT if len(programs) > 1 else Purpose.FIRST_FAILURE
        for index, program in enumerate(programs):
            own = plan.until(plan.clock.turn(len(programs) - index).stage(check.usual_seconds(PROGRAM_SECONDS)))
            tests = iter(files) if answers else drawn_inputs(options.puzzle, own)
            judged.append(judgement_of(program, tests, own, purpose))
        with plan.clock.keeping_what_was_found():
            share_inputs(judged, plan.clock.stage(SECONDS_TO_FOLLOW_UP))
    doubts += check.stops()
    if answers and not doubts and not all(one.tally.is_complete for one in judged):
        doubts.append("time ran out before the check was finished")
    saved = {}
    for program, _, failures, in_doubt in judged:
        for finding in failures + in_doubt:
            grids = [result.grid for result in finding.run.input]
            saved[finding] = check.save(grids, finding.run.expected, "--against", program.name)
    return programs_report(judged, saved, check.seed, answers, doubts)


@contextmanager
def built(names: list[str], timeout: float, megabytes: float, clock: Clock) -> Iterator[list[Program]]:
    """They live in a scratch folder. A kill or a hang-up now unwinds, so that it goes, with all that is running."""
    kills = (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name))
    with stopping_on(*kills), ExitStack() as cleanup:
        with ctrl_c_held():
            scratch = tempfile.TemporaryDirectory(prefix="treadlight-")
            cleanup.callback(ctrl_c_held()(scratch.cleanup))
        try:
            folder = Path(scratch.name)
            programs = [program_for(name, timeout, megabytes, folder, clock.end()) for name in dict.fromkeys(names)]
        except OutOfTime:
            raise UsageError("--time ran out while the program was being built") from None
        yield programs
    if isinstance(clock.stopped_by, SystemExit):
        raise clock.stopped_by
